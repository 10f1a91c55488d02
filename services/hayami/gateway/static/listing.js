// Which rows the table lists, and in what order.

import { normalise, patternOf } from "./finding.js";
import { cellsOf, isDoubtful, isOmission, uncertaintyOf } from "./rows.js";

const ROWS_TO_CORRECT = 10;

const hasDoubtful = (row, column) => cellsOf(row, column).some(isDoubtful);

const rowsWith =
  (test) =>
  (indexes, { rows, columns }) =>
    indexes.filter((index) => columns.some((column) => test(rows[index], column)));

/** By name: `rows(indexes, table)` chooses among rows, and `wants(row, column)` says which cells to look at. */
export const FILTERS = {
  all: { rows: (indexes) => indexes },
  omissions: { rows: rowsWith(isOmission), wants: isOmission },
  doubtful: { rows: rowsWith(hasDoubtful), wants: hasDoubtful },
  next: {
    rows: (indexes, { rows }) =>
      indexes
        .map((index) => [index, uncertaintyOf(rows[index])])
        .filter(([, uncertainty]) => uncertainty > 0)
        .sort(([, one], [, other]) => other - one)
        .slice(0, ROWS_TO_CORRECT)
        .map(([index]) => index),
    wants: (row, column) => hasDoubtful(row, column) || isOmission(row, column),
  },
};

const searchable = new WeakMap();

/** The indexes of the documents whose id, title or text holds each of the terms. */
export function search(documents, terms) {
  if (!terms.length) return [...documents.keys()];
  if (!searchable.has(documents)) {
    searchable.set(
      documents,
      documents.map(({ id, title, text }) => normalise([id, title, text].join("\0"))),
    );
  }
  const patterns = terms.map((term) => patternOf(term));
  const texts = searchable.get(documents);
  return [...texts.keys()].filter((index) => patterns.every((pattern) => pattern.test(texts[index])));
}
