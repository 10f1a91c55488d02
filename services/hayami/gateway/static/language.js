// The page's language, and its words.

import englishProblems from "./problems-en.js";
import japaneseProblems from "./problems-ja.js";
import english from "./words-en.js";
import japanese from "./words-ja.js";

const WORDS = { en: { ...english, ...englishProblems }, ja: { ...japanese, ...japaneseProblems } };
const STORED = "hayami.language";
const PLACEHOLDER = /\{(\w+)\}/g;

let language = localStorage.getItem(STORED) ?? (navigator.language.startsWith("ja") ? "ja" : "en");

export const isEnglish = () => language === "en";
export const hasWords = (key) => key in WORDS[language];

/**
 * The words for `key`, with each {name} filled in. "one|many" chooses by `values.count`, and
 * a [part in brackets] is left out unless all its values are given.
 */
export function t(key, values = {}) {
  const forms = WORDS[language][key].split("|");
  const isGiven = ([, name]) => values[name] != null;
  const written = (value) =>
    Array.isArray(value) ? value.join(WORDS[language].comma) : (value ?? "").toLocaleString(language);
  return (values.count === 1 ? forms[0] : forms.at(-1))
    .replace(/\[(.*?)\]/g, (_, part) => ([...part.matchAll(PLACEHOLDER)].every(isGiven) ? part : ""))
    .replace(PLACEHOLDER, (_, name) => written(values[name]));
}

export const percent = (share) => `${Math.round(share * 100)}%`;

export function translatePage() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll(
    "[data-text], [data-placeholder], [data-label], [data-title]",
  )) {
    const { text, placeholder, label, title } = element.dataset;
    if (text) element.textContent = t(text);
    if (placeholder) element.placeholder = t(placeholder);
    if (label) element.ariaLabel = t(label);
    if (title) element.title = t(title);
  }
}

export function switchLanguage() {
  language = language === "ja" ? "en" : "ja";
  localStorage.setItem(STORED, language);
}
