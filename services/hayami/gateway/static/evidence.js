// A list of documents, each quoted around the span that brought it there.

import { fill, html, pagedList } from "./dom.js";
import { t } from "./language.js";
import { excerpt } from "./spans.js";

const DOCUMENTS_AT_ONCE = 30;
const MARGIN = 70;

function quotation({ document: { id, title, text }, start = 0, end = 0 }) {
  return html(
    "li",
    { lang: "ja" },
    html("p", { class: "small muted" }, [id, title].filter(Boolean).join(" · ")),
    html("p", {}, excerpt(text, { start, end }, MARGIN)),
  );
}

/** `quoted` holds {document, start, end}; without a span, a document's opening is shown. */
export function showEvidence(pane, heading, quoted, action) {
  const count = html("small", {}, t("documents", { count: quoted.length }));
  const head = html("div", { class: "bar" }, html("h3", {}, heading, " ", count), action);
  fill(pane, head, pagedList(quoted, quotation, DOCUMENTS_AT_ONCE, t("more"))).scrollTop = 0;
}
