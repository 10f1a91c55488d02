// A person's changes to a table. Each is plain data, and is both shown at once and saved as a schema's edits.
// A state is {table, saved, nextColumn, spellings}, and is replaced, never altered.

import { cellsOf, doubtOf } from "./rows.js";

const isSameSpan = (one, other) => one.start === other.start && one.end === other.end;
const without = (columns, id) => columns.filter((column) => column.id !== id);
const withTable = (state, parts) => ({ ...state, table: { ...state.table, ...parts } });
const withRows = (state, change) => withTable(state, { rows: state.table.rows.map(change) });
const withRow = (state, index, change) =>
  withTable(state, { rows: state.table.rows.with(index, change(state.table.rows[index])) });

function withCells(row, id, cells) {
  const all = { ...row.cells, [id]: cells.toSorted((one, other) => one.start - other.start) };
  if (!cells.length) delete all[id];
  const others = (ids) => ids?.filter((other) => other !== id);
  return { ...row, cells: all, omissions: others(row.omissions), taught_empty: others(row.taught_empty) };
}

function withTaught(row, id, spans) {
  const cells = spans.map((span) => ({ ...span, confidence: 1, taught: true }));
  const taught = withCells(row, id, cells);
  if (row.uncertainty) taught.uncertainty = Math.max(0, row.uncertainty - doubtOf(cellsOf(row, { id })));
  if (!spans.length) taught.taught_empty = [...(taught.taught_empty ?? []), id];
  else if (row.fits === false) taught.fits = true;
  return taught;
}

const teaching = (document, column, spans) =>
  spans.map(({ start, end }) => ({ op: "teach", document, column, start, end }));

/** `saved` is the {schema, etag} whose columns the table has, if any. */
export function stateOf({ table, saved = null }) {
  // A schema numbers its columns in the order that they are added, so a new one's id is known beforehand.
  const numbers = table.columns.map(({ id }) => Number(id.slice(1)) || 0);
  const nextColumn = Math.max(saved?.schema.next_column ?? 1, ...numbers.map((number) => number + 1));
  const spellings = Object.fromEntries((saved?.schema.columns ?? []).map((c) => [c.id, c.spellings]));
  return { table, saved, nextColumn, spellings };
}

/**
 * By `op`: `show(state, change)` gives the next state, and `edits(change, document, state)` the edits that lead
 * to it. A change names its `column` by id and its `row` by index; `document` is that row's.
 */
export const CHANGES = {
  rename: {
    show: (state, { column, name }) =>
      withTable(state, {
        columns: state.table.columns.map((each) => (each.id === column ? { ...each, name } : each)),
      }),
    edits: ({ column, name }) => [{ op: "rename", column, name }],
  },

  move: {
    show(state, { column, position }) {
      const { columns } = state.table;
      const moved = columns.find(({ id }) => id === column);
      return withTable(state, { columns: without(columns, column).toSpliced(position, 0, moved) });
    },
    edits: (_, __, { table }) => [{ op: "reorder", columns: table.columns.map(({ id }) => id) }],
  },

  drop: {
    show: (state, { column }) =>
      withRows(withTable(state, { columns: without(state.table.columns, column) }), (row) =>
        withCells(row, column, []),
      ),
    edits: ({ column }) => [{ op: "drop", column }],
  },

  merge: {
    show(state, { column, other }) {
      const merged = withRows(state, (row) => {
        const own = cellsOf(row, { id: column });
        const isNew = (cell) => !own.some((each) => isSameSpan(each, cell));
        const taken = cellsOf(row, { id: other }).filter(isNew);
        return taken.length ? withCells(row, column, [...own, ...taken]) : row;
      });
      const { spellings } = state;
      merged.spellings = { ...spellings, [column]: { ...spellings[other], ...spellings[column] } };
      return CHANGES.drop.show(merged, { column: other });
    },
    edits: ({ column, other }) => [{ op: "merge", columns: [column, other] }],
  },

  /** The cell holds exactly `spans`, which may be none. */
  correct: {
    show: (state, { row, column, spans }) => withRow(state, row, (old) => withTaught(old, column, spans)),
    edits: ({ column, spans }, document) => [
      { op: "clear", document, column },
      ...teaching(document, column, spans),
    ],
  },

  /** `found` holds each row's guessed cells; `row` and `spans` are an example, if she gave one. */
  add: {
    show(state, { column, definition, type, found, row, spans }) {
      const added = { id: column, name: definition.name, type, importance: 1, coverage: 0 };
      const widened = withTable(state, { columns: [...state.table.columns, added] });
      const filled = withRows(widened, (each, index) =>
        found[index]?.length && each.fits !== false ? withCells(each, column, found[index]) : each,
      );
      const shown = spans ? CHANGES.correct.show(filled, { row, column, spans }) : filled;
      return { ...shown, nextColumn: state.nextColumn + 1 };
    },
    edits: ({ column, definition, spans = [] }, document) => [
      { op: "define", definition },
      ...teaching(document, column, spans),
    ],
  },

  reject: {
    show: (state, { row }) =>
      withRow(state, row, ({ id, metadata, error }) => ({
        id,
        metadata,
        error,
        cells: {},
        omissions: [],
        fits: false,
      })),
    edits: (_, document) => [{ op: "reject", document }],
  },

  accept: {
    show: (state, { row }) => withRow(state, row, (old) => ({ ...old, fits: true })),
    edits: (_, document) => [{ op: "accept", document }],
  },

  /** `spellings` gives each spelling the name of its group, or null to leave it to Hayami again. */
  spell: {
    show(state, { column, spellings }) {
      const said = Object.entries({ ...state.spellings[column], ...spellings });
      const own = Object.fromEntries(said.filter(([, group]) => group !== null));
      return { ...state, spellings: { ...state.spellings, [column]: own } };
    },
    edits: ({ column, spellings }) => [{ op: "spell", column, spellings }],
  },

  /** The table that the saved schema gives. */
  refill: {
    show: (_, change) => stateOf(change),
    edits: () => [],
  },
};
