// Errors, warnings and confirmations, in a strip under the masthead.

import { button, byId, html } from "./dom.js";
import { hasWords, t } from "./language.js";

export const clearNotices = () => byId("notices").replaceChildren();

/** `kind` is error, warning or success. `action` is {label, run}. */
export function notify(kind, headline, { detail, action } = {}) {
  const notice = html(
    "div",
    { class: `notice ${kind}`, role: kind === "error" && "alert" },
    html("p", {}, html("strong", {}, headline), detail && html("span", {}, detail)),
    action && button(action.label, action.run),
    button("×", () => notice.remove(), { class: "quiet", "aria-label": t("close") }),
  );
  byId("notices").append(notice);
}

/** The server writes in English, so its words follow a headline in the page's language. */
export function notifyError(error) {
  const key = [`error.${error.code}`, `error.${error.status}`].find(hasWords) ?? "error.other";
  const detail = error.code ? [error.detail, error.remedy].filter(Boolean).join(" ") : error.message;
  notify("error", t(key), { detail });
}

export function notifyWarning({ code, message }, action) {
  const key = `warning.${code}`;
  if (hasWords(key)) notify("warning", t(key), { action });
  else notify("warning", t("warning.other"), { detail: message, action });
}
