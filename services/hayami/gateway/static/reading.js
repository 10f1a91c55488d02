// Reading files into documents, asking whatever each leaves unclear.

import { Problem, read, request } from "./api.js";
import { askOrStop, checkbox, radios } from "./dialogs.js";
import { html } from "./dom.js";
import { t } from "./language.js";

const QUESTIONS = ["unclear_sheet", "unclear_text_column", "unknown_column"];

/** Read options, with these `chosen` ones for one file. */
export const withFileOptions = (options, file, chosen) => ({
  ...options,
  per_file: { ...options.per_file, [file]: { ...options.per_file?.[file], ...chosen } },
});

/** A copy in memory, which can be read again after the file itself has changed. `file` may be a promise. */
export async function snapshot(file) {
  const { name } = await file;
  const content = await (await file).arrayBuffer().catch(() => {
    throw new Problem({ code: "unreadable_file", facts: { file: name } });
  });
  return new File([content], name);
}

function send(files, options, signal) {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  for (const [name, value] of Object.entries(options)) {
    body.append(name, name === "per_file" ? JSON.stringify(value) : value);
  }
  return read(request("POST", "documents", { body, signal }));
}

/** `standing` holds, by option, the answers that she gave for all the files. */
async function answerTo({ field, facts: { file, sheet, choices } }, standing, hasSeveralFiles) {
  if (choices.includes(standing[field])) return standing[field];
  const body = [
    html("p", { class: "muted" }, t("reading.place", { file, sheet })),
    radios(
      "choice",
      choices.map((name) => [name, name]),
    ),
    hasSeveralFiles && checkbox("always", t("reading.always")),
  ];
  const answer = await askOrStop(t(`reading.${field}`), body, { use: t("options.use") });
  if (answer.always) standing[field] = answer.choice;
  return answer.choice;
}

/** Resolves to {documents, sources, warnings}, and the `readOptions` that hold her answers. */
export async function readFiles(files, options, signal) {
  const standing = {};
  for (let readOptions = options; ;) {
    try {
      return { ...(await send(files, readOptions, signal)), readOptions };
    } catch (error) {
      const { code, field, facts } = error;
      if (code === "duplicate_id" && readOptions.id_column !== "") {
        const message = html("p", {}, t("reading.sameId", error));
        await askOrStop(t("error.duplicate_id"), message, { number: t("reading.number") });
        readOptions = { ...readOptions, id_column: "" };
        continue;
      }
      if (!QUESTIONS.includes(code) || !facts?.choices.length) throw error;
      // An answer that has not settled this file is not given again unasked.
      if (readOptions.per_file?.[facts.file]?.[field] === standing[field]) delete standing[field];
      const answer = await answerTo(error, standing, files.length > 1 || facts.file !== files[0].name);
      readOptions = withFileOptions(readOptions, facts.file, { [field]: answer });
    }
  }
}

/** As `readFiles`, and offers to split the files that look like several articles. */
export async function readNewFiles(files, options, signal) {
  const reading = await readFiles(files, options, signal);
  const splittable = reading.warnings.filter(({ code }) => code === "several_articles");
  if (!splittable.length) return reading;
  const choices = splittable.map((notice, index) => checkbox(index, t("reading.articles", notice), true));
  const actions = { split: t("reading.split"), keep: t("reading.keep") };
  const answer = await askOrStop(t("reading.splitTitle"), choices, actions);
  const chosen = splittable.filter((_, index) => answer.action === "split" && index in answer);
  const split = (all, { file }) => withFileOptions(all, file, { input_format: "blocks" });
  return chosen.length ? readFiles(files, chosen.reduce(split, reading.readOptions), signal) : reading;
}

/** Which sheet and column each file's documents came from. */
export const describeSource = (source) => t("reading.source", { ...source, count: source.documents });
