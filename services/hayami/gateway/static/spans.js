// Spans of a document. The server counts code points; JavaScript strings count UTF-16 units.

import { html } from "./dom.js";

const codePoints = (text) => [...text].length;

/** The text as nodes, with a <mark> for each {start, end, kind, title}. Where spans overlap, the last wins. */
export function marked(text, spans) {
  const characters = [...text];
  const cuts = new Set([0, characters.length, ...spans.flatMap(({ start, end }) => [start, end])]);
  const edges = [...cuts].sort((one, other) => one - other);
  return edges.slice(1).map((end, index) => {
    const start = edges[index];
    const piece = characters.slice(start, end).join("");
    const span = spans.findLast((each) => each.start <= start && end <= each.end);
    return span ? html("mark", { class: span.kind, title: span.title }, piece) : piece;
  });
}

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

export function occurrences(text, phrase) {
  if (!phrase) return [];
  const length = codePoints(phrase);
  let position = 0;
  return text
    .split(phrase)
    .slice(0, -1)
    .map((before) => {
      const start = position + codePoints(before);
      position = start + length;
      return { text: phrase, start, end: position };
    });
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
