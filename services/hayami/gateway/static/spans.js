// Spans of a document. The server counts code points; JavaScript strings count UTF-16 units.

import { html } from "./dom.js";
import { occurrences } from "./finding.js";

const codePoints = (text) => [...text].length;

/** The text as nodes, with a <mark> for each {start, end, kind, title}. Overlapping spans share one. */
export function marked(text, spans) {
  if (!spans.length) return [text];
  const characters = [...text];
  const cuts = new Set([0, characters.length, ...spans.flatMap(({ start, end }) => [start, end])]);
  const edges = [...cuts].sort((one, other) => one - other);
  const places = new Map(edges.map((edge, place) => [edge, place]));
  const covering = edges.map(() => []);
  for (const span of spans) {
    for (let place = places.get(span.start); edges[place] < span.end; place++) covering[place].push(span);
  }
  return edges.slice(1).map((end, place) => {
    const piece = characters.slice(edges[place], end).join("");
    const kinds = covering[place].map(({ kind }) => kind).join(" ");
    const title = covering[place].findLast((span) => span.title)?.title;
    return kinds ? html("mark", { class: kinds, title }, piece) : piece;
  });
}

export const hits = (text, terms) => occurrences(text, terms).map((span) => ({ ...span, kind: "hit" }));

/** The text, with the terms of a search marked. */
export const highlighted = (text, terms) => marked(text, hits(text, terms));

/** The span, marked, with up to `margin` characters on each side. */
export function excerpt(text, { start, end }, margin) {
  const characters = [...text];
  const slice = (from, to) => characters.slice(Math.max(0, from), to).join("");
  return [
    start > margin && "…",
    slice(start - margin, start),
    end > start && html("mark", { class: "active" }, slice(start, end)),
    slice(end, end + margin),
    end + margin < characters.length && "…",
  ];
}

/** The span that the user has selected inside `element`, without white space at its ends; or null. */
export function selectedSpan(element) {
  const selection = getSelection();
  const range = selection.rangeCount ? selection.getRangeAt(0) : null;
  if (!range || !element.contains(range.commonAncestorContainer)) return null;
  const selected = range.toString();
  const text = selected.trim();
  if (!text) return null;
  const before = new Range();
  before.setStart(element, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const start = codePoints(before.toString()) + selected.indexOf(text);
  return { text, start, end: start + codePoints(text) };
}
