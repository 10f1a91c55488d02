// The page's language, and its words.

import english from "./words-en.js";
import japanese from "./words-ja.js";

const WORDS = { en: english, ja: japanese };
const STORED = "hayami.language";

let language = localStorage.getItem(STORED) ?? (navigator.language.startsWith("ja") ? "ja" : "en");

export const hasWords = (key) => key in WORDS[language];

/** The words for `key`, with each {name} filled in. "one|many" chooses by `values.count`. */
export function t(key, values = {}) {
  const forms = WORDS[language][key].split("|");
  const form = values.count === 1 ? forms[0] : forms.at(-1);
  return form.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(language));
}

export const percent = (share) => `${Math.round(share * 100)}%`;

export function translatePage() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-text], [data-placeholder], [data-label]")) {
    const { text, placeholder, label } = element.dataset;
    if (text) element.textContent = t(text);
    if (placeholder) element.placeholder = t(placeholder);
    if (label) element.ariaLabel = t(label);
  }
}

export function switchLanguage() {
  language = language === "ja" ? "en" : "ja";
  localStorage.setItem(STORED, language);
}
