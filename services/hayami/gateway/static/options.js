// How files are read and tables are made.

import { ask, checkbox, details, field, fields, select } from "./dialogs.js";
import { html } from "./dom.js";
import { t } from "./language.js";
import { withFileOptions } from "./reading.js";

const METHODS = ["aligned", "okazaki", "silhouette", "uppertail", "kmeans"];
const ROLES = ["text_column", "id_column", "title_column", "published_column"];
const FOR_NEXT_FILES = ["text_column", "id_column", "sheet"];
const DEFAULTS = { method: "aligned", level: "phrase", model: "accurate", sentence_clustering: "on" };
const MOST_OPEN_FILES = 4;
const STORED = "hayami.options";

// The form's fields, as typed.
let chosen = JSON.parse(sessionStorage.getItem(STORED)) ?? DEFAULTS;

function choose(changed) {
  chosen = { ...chosen, ...changed };
  sessionStorage.setItem(STORED, JSON.stringify(chosen));
}

const split = (text = "", separator = "\n") => [
  ...new Set(
    text
      .split(separator)
      .map((part) => part.trim())
      .filter(Boolean),
  ),
];

function synonyms(text) {
  const groups = split(text).map((line) => split(line, /[,、，=＝]/));
  const byPreferred = Map.groupBy(
    groups.filter((words) => words.length > 1),
    ([preferred]) => preferred,
  );
  return Object.fromEntries(
    [...byPreferred].map(([word, own]) => [word, own.flatMap((words) => words.slice(1))]),
  );
}

export const extractOptions = () => ({
  columns: split(chosen.columns, /[,、，\t\u3000]/),
  discover: Boolean(chosen.discover),
  model: chosen.model,
  method: chosen.method,
  level: chosen.level,
  sentence_clustering: Boolean(chosen.sentence_clustering),
  terms: split(chosen.terms),
  stop_words: split(chosen.stop_words),
  synonyms: synonyms(chosen.synonyms),
  max_columns: Number(chosen.max_columns) || null,
  min_coverage: Number(chosen.min_coverage ?? 0) / 100,
});

export const chosenColumns = () => ({ columns: chosen.columns ?? "", discover: Boolean(chosen.discover) });

/** Only the default method fills columns that are asked for, so choosing either rules out the other. */
export const chooseColumns = (asked) => choose({ ...asked, method: "aligned", level: "phrase" });
export const chooseMethod = (method) => choose({ method, columns: "" });

/** What she has said of the files that she is about to open. */
export const nextReadOptions = () =>
  Object.fromEntries(FOR_NEXT_FILES.filter((name) => chosen[name]).map((name) => [name, chosen[name]]));

/** A sheet or column belongs to the files that it was named for. */
export const forgetReadOptions = () => choose(Object.fromEntries(FOR_NEXT_FILES.map((name) => [name, ""])));

const labelled = (name, control) => field(t(`options.${name}`), control);

const input = (name, attributes) =>
  labelled(name, html("input", { name, value: chosen[name], placeholder: t("options.auto"), ...attributes }));

/** Gives a file's controls, and `changed()`, the read options that she has set with them. */
function sourceControls(source) {
  const same = (names) => names.map((name) => [name, name]);
  const controls = {};
  if (source.sheets?.length > 1) {
    // Another sheet has other columns.
    const onchange = ({ target }) => {
      for (const role of ROLES) controls[role].disabled = target.value !== source.sheet;
    };
    controls.sheet = select({ onchange }, same(source.sheets), source.sheet);
  }
  for (const role of ROLES) {
    const none = role === "text_column" ? [] : [["", t("options.none")]];
    controls[role] = select({}, [...none, ...same(source.columns ?? [])], source[role] ?? "");
  }
  const changed = () => {
    if (controls.text_column.disabled) {
      return { sheet: controls.sheet.value, ...Object.fromEntries(ROLES.map((role) => [role, undefined])) };
    }
    const roles = ROLES.filter((role) => controls[role].value !== (source[role] ?? ""));
    if (!roles.length) return null;
    return { sheet: source.sheet, ...Object.fromEntries(roles.map((role) => [role, controls[role].value])) };
  };
  const labels = Object.entries(controls).map(([name, control]) => labelled(name, control));
  const element = html("fieldset", {}, html("legend", {}, source.file), fields(labels));
  return { element, changed, file: source.file };
}

function tableControls() {
  const choice = (name, values) =>
    labelled(
      name,
      select(
        { name, onchange: allowColumns },
        values.map((value) => [value, t(`${name}.${value}`)]),
        chosen[name],
      ),
    );
  const list = (name) =>
    labelled(name, html("textarea", { name, rows: 2, placeholder: t(`options.${name}Hint`) }, chosen[name]));
  const asked = html(
    "fieldset",
    { class: "plain" },
    input("columns", { lang: "ja", placeholder: t("options.columnsHint") }),
    checkbox("discover", t("options.discover"), Boolean(chosen.discover)),
  );
  const [method, level] = [choice("method", METHODS), choice("level", ["phrase", "sentence"])];
  function allowColumns() {
    asked.disabled = method.control.value !== "aligned" || level.control.value !== "phrase";
  }
  allowColumns();
  return [
    asked,
    fields(method, level, choice("model", ["accurate", "fast"])),
    checkbox("sentence_clustering", t("options.sentence_clustering"), Boolean(chosen.sentence_clustering)),
    fields(
      input("max_columns", { type: "number", min: 1, max: 10_000 }),
      input("min_coverage", { type: "number", min: 0, max: 100 }),
    ),
    fields(list("terms"), list("stop_words")),
    list("synonyms"),
  ];
}

/**
 * Resolves to null if dismissed. Otherwise to {readOptions}, which are set if the files of `feed`, the
 * documents on show, must be read again. `action` labels the button.
 */
export async function askForOptions(feed, action) {
  const files = (feed?.sources ?? []).filter((source) => source.text_column).map(sourceControls);
  const reading = feed
    ? files.length > 0 &&
      details(t("options.reading"), files.length <= MOST_OPEN_FILES, ...files.map(({ element }) => element))
    : details(
        t("options.nextReading"),
        FOR_NEXT_FILES.some((name) => chosen[name]),
        fields(FOR_NEXT_FILES.map((name) => input(name))),
      );
  const body = html(
    "div",
    { class: "scrolling" },
    feed ? [reading, tableControls()] : [tableControls(), reading],
  );
  const answer = await ask(t("nav.options"), body, { use: action });
  if (!answer) return null;
  // A box that is unticked or disabled is not among the answers.
  chosen = {};
  choose(answer);
  const changed = files.filter((file) => file.changed());
  const add = (options, file) => withFileOptions(options, file.file, file.changed());
  return { readOptions: changed.length ? changed.reduce(add, feed.readOptions) : null };
}
