// How files are read and tables are made.

import { ask, field, select } from "./dialogs.js";
import { html } from "./dom.js";
import { t } from "./language.js";

const METHODS = ["aligned", "okazaki", "silhouette", "uppertail", "kmeans"];
const READING = ["text_column", "id_column", "sheet"];

// The form's fields, as typed.
let chosen = { method: "aligned", level: "phrase", sentence_clustering: "on" };

const lines = (text = "") =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

function synonyms(text) {
  const groups = lines(text).map((line) => line.split(/\s*[,、，=＝]\s*/).filter(Boolean));
  const byPreferred = Map.groupBy(
    groups.filter((words) => words.length > 1),
    ([preferred]) => preferred,
  );
  return Object.fromEntries(
    [...byPreferred].map(([word, own]) => [word, own.flatMap((words) => words.slice(1))]),
  );
}

export const extractOptions = () => ({
  method: chosen.method,
  level: chosen.level,
  sentence_clustering: "sentence_clustering" in chosen,
  terms: lines(chosen.terms),
  stop_words: lines(chosen.stop_words),
  synonyms: synonyms(chosen.synonyms),
  max_columns: Number(chosen.max_columns) || null,
  min_coverage: Number(chosen.min_coverage ?? 0) / 100,
});

export const readOptions = () =>
  Object.fromEntries(READING.filter((name) => chosen[name]).map((name) => [name, chosen[name]]));

export function chooseMethod(method) {
  chosen.method = method;
}

/** Resolves to whether the options were accepted. `rerun` says that a table is open. */
export async function askForOptions({ rerun }) {
  const labelled = (name, control) => field(t(`options.${name}`), control);
  const choice = (name, values) =>
    labelled(
      name,
      select(
        { name },
        values.map((value) => [value, t(`${name}.${value}`)]),
        chosen[name],
      ),
    );
  const input = (name, attributes) =>
    labelled(
      name,
      html("input", { name, value: chosen[name], placeholder: t("options.auto"), ...attributes }),
    );
  const list = (name) =>
    labelled(name, html("textarea", { name, rows: 3, placeholder: t(`options.${name}Hint`) }, chosen[name]));
  const group = (...fields) => html("div", { class: "fields" }, fields);
  const clustering = {
    type: "checkbox",
    name: "sentence_clustering",
    checked: "sentence_clustering" in chosen,
  };

  const answer = await ask(
    t("nav.options"),
    [
      group(choice("method", METHODS), choice("level", ["phrase", "sentence"])),
      html("label", { class: "choice" }, html("input", clustering), t("options.sentence_clustering")),
      group(
        input("max_columns", { type: "number", min: 1 }),
        input("min_coverage", { type: "number", min: 0, max: 100 }),
      ),
      group(list("terms"), list("stop_words")),
      list("synonyms"),
      html(
        "details",
        { open: READING.some((name) => chosen[name]) },
        html("summary", {}, t("options.reading")),
        group(READING.map((name) => input(name))),
      ),
    ],
    { use: t(rerun ? "options.rerun" : "options.use") },
  );
  chosen = answer ?? chosen;
  return answer !== null;
}
