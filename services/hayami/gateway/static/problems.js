// The server's refusals and warnings in the page's words. Its own are in English, and meant for programmers.

import { hasWords, isEnglish, t } from "./language.js";

const PLACES = ["file", "sheet", "line", "document"];

function located(facts, words) {
  const places = PLACES.filter((name) => facts[name]).map((name) => t(`place.${name}`, facts));
  return places.length ? t("place.of", { place: t("list", { items: places }), words }) : words;
}

/** For a code that has no words of its own. */
const unworded = (key, code, message) =>
  [t(key), isEnglish() && message ? message : code && `(${code})`].filter(Boolean).join(" ");

/** The page's name for the option or property at a path such as options.columns[1].name. */
function fieldName(path = "") {
  const keys = path.split(/\W+/).flatMap((name) => [`field.${name}`, `options.${name}`]);
  const key = keys.find(hasWords);
  return key && t(key);
}

export function describeError({ code, status, detail, value, limit, field, facts = {} }) {
  const megabytes = limit >= 2 ** 20 ? Math.floor(limit / 2 ** 20) : undefined;
  const values = { ...facts, value, limit, megabytes, field: fieldName(field) };
  const key = [`error.${code}.${facts.reason}`, `error.${code}`].find(hasWords);
  const general = hasWords(`error.${status}`) ? `error.${status}` : "error.other";
  return located(facts, key ? t(key, values) : unworded(general, code, detail));
}

export function describeWarning(warning) {
  const { code, message } = warning;
  const key = `warning.${code}`;
  return located(warning, hasWords(key) ? t(key, warning) : unworded("warning.other", code, message));
}
