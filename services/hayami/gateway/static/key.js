// The API key. It is kept for this tab only.

import { ask, field } from "./dialogs.js";
import { byId, html } from "./dom.js";
import { t } from "./language.js";

const STORED = "hayami.key";

export const storedKey = () => sessionStorage.getItem(STORED);

/** Resolves to whether a key was entered. */
export async function askForKey({ refused }) {
  // A header can carry nothing but ASCII.
  const input = html("input", { name: "key", type: "password", required: true, pattern: " *[!-~]+ *" });
  const answer = await ask(
    t("key.title"),
    [
      html("p", { class: refused && "problem" }, t(refused ? "key.refused" : "key.needed")),
      field(t("key.title"), input, t("key.hint")),
    ],
    { use: t("key.use") },
  );
  if (answer) sessionStorage.setItem(STORED, answer.key.trim());
  byId("open-key").hidden = false;
  return answer !== null;
}

export function showKeyButton() {
  byId("open-key").hidden = !storedKey();
}
