// Modal questions.

import { button, html } from "./dom.js";
import { t } from "./language.js";

/** Ends the work that a dismissed question belonged to, with nothing to show. */
export class Dismissed extends Error {}

/**
 * Resolves to the form's fields, with the pressed button's value as `action`; or to null if dismissed.
 * `actions` maps values to labels. The first is the one that Enter presses.
 */
export function ask(title, body, actions = {}) {
  const submits = Object.entries(actions).map(([value, label], index) =>
    html("button", { name: "action", value, class: index === 0 && "primary" }, label),
  );
  const dismiss = button(t(submits.length ? "cancel" : "close"), () => dialog.close(), { class: "quiet" });
  const form = html(
    "form",
    {},
    html("h2", {}, title),
    body,
    html("div", { class: "bar actions" }, submits, dismiss),
  );
  const dialog = html("dialog", { "aria-label": title }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    const end = (answer) => {
      dialog.close();
      dialog.remove();
      resolve(answer);
    };
    // The close event comes a frame later, by when the next key may have been pressed.
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      end(Object.fromEntries(new FormData(form, event.submitter)));
    });
    dialog.addEventListener("close", () => end(null));
  });
}

export async function askOrStop(...question) {
  const answer = await ask(...question);
  if (!answer) throw new Dismissed();
  return answer;
}

export const confirmed = async (title, message, label) =>
  (await ask(title, html("p", {}, message), { yes: label })) !== null;

export const field = (label, control, hint) =>
  html("label", { class: "field" }, html("span", {}, label), control, hint && html("small", {}, hint));

export const checkbox = (name, label, checked = false) =>
  html("label", { class: "choice" }, html("input", { type: "checkbox", name, checked }), label);

export const details = (summary, open, ...body) =>
  html("details", { open }, html("summary", {}, summary), body);

export const fields = (...controls) => html("div", { class: "fields" }, controls);

/** `choices` holds [value, label] pairs. */
export const select = (attributes, choices, chosen) =>
  html(
    "select",
    attributes,
    choices.map(([value, label]) => html("option", { value, selected: value === chosen }, label)),
  );

/** `choices` holds [value, label, hint] triples; the first is chosen. */
export const radios = (name, choices) =>
  choices.map(([value, label, hint], index) =>
    html(
      "label",
      { class: "choice" },
      html("input", { type: "radio", name, value, checked: index === 0 }),
      html("span", {}, label, hint && html("small", {}, hint)),
    ),
  );

/** An input for a name. `objection(name)` gives the reason to refuse it, or "". */
export function nameInput(value, maxlength, objection) {
  const input = html("input", { name: "name", value, maxlength, required: true, autocomplete: "off" });
  const check = () => input.setCustomValidity(objection(input.value.trim()));
  check();
  input.addEventListener("input", check);
  input.addEventListener("focus", () => input.select());
  return input;
}
