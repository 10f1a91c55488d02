// Errors, warnings and confirmations, in a strip under the masthead.

import { Dismissed } from "./dialogs.js";
import { button, byId, fill, html } from "./dom.js";
import { t } from "./language.js";
import { describeError, describeWarning } from "./problems.js";

let notices = [];

export function drawNotices() {
  fill(byId("notices"), notices.map(draw));
}

export function clearNotices() {
  notices = [];
  drawNotices();
}

function draw(notice) {
  const { kind, words, action } = notice;
  const close = () => {
    notices = notices.filter((other) => other !== notice);
    drawNotices();
  };
  return html(
    "div",
    { class: `notice ${kind}`, role: kind === "error" && "alert" },
    html("p", {}, words()),
    action && button(t(action.label), action.run),
    button("×", close, { class: "quiet", "aria-label": t("close") }),
  );
}

/**
 * `kind` is error, warning or success. `words()` is asked again when the language changes.
 * `action` is {label, run}, the label being a key of the page's words.
 */
export function notify(kind, words, action) {
  notices.push({ kind, words, action });
  byId("notices").append(draw(notices.at(-1)));
}

export function notifyError(error) {
  if (error instanceof Dismissed) return;
  // Anything but a refusal is a fault of the page, and belongs in the console as well.
  if (!error.status && typeof error.code !== "string") reportError(error);
  notify("error", () => describeError(error));
}

/** Warnings of one code, as a folder of files may give by the hundred, are told once. */
export function notifyWarnings(warnings = [], actions = {}) {
  for (const [code, [first, ...others]] of Map.groupBy(warnings, ({ code }) => code)) {
    const more = () => (others.length ? t("warning.more", { count: others.length }) : "");
    notify("warning", () => describeWarning(first) + more(), actions[code]);
  }
}
