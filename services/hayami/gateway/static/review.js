// A table under review, with its corrections as the edits of PATCH /schemas/{name}.
// A change replaces the table and never alters it, so undoing is going back to the one before.

const DOUBTFUL_BELOW = 0.5;

export const cellsOf = (row, column) => row.cells[column.id] ?? [];
export const isCorrected = (row, column) => row.corrected?.includes(column.id) ?? false;
export const isDoubtful = (cell) => cell.confidence < DOUBTFUL_BELOW;

const overlap = (one, other) => one.start < other.end && other.start < one.end;
const isSameSpan = (one, other) => one.start === other.start && one.end === other.end;

function withCells(row, columnId, cells) {
  const all = { ...row.cells, [columnId]: cells.toSorted((one, other) => one.start - other.start) };
  if (!cells.length) delete all[columnId];
  return { ...row, cells: all, omissions: row.omissions.filter((id) => id !== columnId) };
}

function withCorrection(row, columnId, cells) {
  return { ...withCells(row, columnId, cells), corrected: [...(row.corrected ?? []), columnId] };
}

export class Review extends EventTarget {
  #history = [];
  #addedColumns = 0;

  /** `saved` is the {schema, etag} whose columns the table has, if it has a saved schema's. */
  constructor({ batch, options, table, saved = null }) {
    super();
    Object.assign(this, { batch, options, table, saved });
  }

  get canBeSaved() {
    return (
      this.options.method === "aligned" && this.options.level === "phrase" && this.table.columns.length > 0
    );
  }

  get unsavedChanges() {
    return this.#history.length;
  }

  rename(column, name) {
    const columns = this.table.columns.map((each) => (each.id === column.id ? { ...each, name } : each));
    this.#change({ columns }, [{ op: "rename", column: column.id, name }]);
  }

  move(column, position) {
    const columns = this.#without(column).toSpliced(position, 0, this.#column(column.id));
    this.#change({ columns }, [{ op: "reorder", columns: columns.map(({ id }) => id) }]);
  }

  drop(column) {
    const rows = this.table.rows.map((row) => withCells(row, column.id, []));
    this.#change({ columns: this.#without(column), rows }, [{ op: "drop", column: column.id }]);
  }

  merge(kept, other) {
    const rows = this.table.rows.map((row) => {
      const own = cellsOf(row, kept);
      const taken = cellsOf(row, other).filter((cell) => !own.some((each) => isSameSpan(each, cell)));
      const put = isCorrected(row, other) ? withCorrection : withCells;
      return withCells(taken.length ? put(row, kept.id, [...own, ...taken]) : row, other.id, []);
    });
    this.#change({ columns: this.#without(other), rows }, [{ op: "merge", columns: [kept.id, other.id] }]);
  }

  /** Says that in row `index` the column holds exactly `spans`, which may be none. */
  correct(index, column, spans) {
    const document = this.batch.documents[index];
    const taught = spans.map(({ start, end }) => ({ op: "teach", document, column: column.id, start, end }));
    const rows = this.#corrected(index, column, spans);
    this.#change({ rows }, [{ op: "clear", document, column: column.id }, ...taught]);
  }

  addColumn(name, index, span) {
    const column = { id: `new${++this.#addedColumns}`, name, type: "noun", importance: 1, coverage: 0 };
    const edit = {
      op: "teach",
      document: this.batch.documents[index],
      name,
      start: span.start,
      end: span.end,
    };
    const rows = this.#corrected(index, column, [span]);
    this.#change({ columns: [...this.table.columns, column], rows }, [edit], column.id);
  }

  undo() {
    if (this.#history.length) this.#show(this.#history.pop().before);
  }

  /** The unsaved changes as edits of `schema`. */
  editsFor(schema) {
    const idOf = this.#idsIn(schema);
    return this.#history
      .flatMap(({ edits }) => edits)
      .map((edit) => ({ ...edit, column: idOf(edit.column), columns: edit.columns?.map(idOf) }));
  }

  /** Records that `editsFor(base)` made `saved`. */
  markSaved(base, saved) {
    const idOf = this.#idsIn(base);
    const columns = this.table.columns.map((column) => ({ ...column, id: idOf(column.id) }));
    const rows = this.table.rows.map((row) => ({
      ...row,
      cells: Object.fromEntries(Object.entries(row.cells).map(([id, cells]) => [idOf(id), cells])),
      corrected: row.corrected?.map(idOf),
    }));
    this.saved = saved;
    this.#history = [];
    this.#show({ ...this.table, columns, rows });
  }

  /** Takes the table that the saved schema gives, but keeps each corrected cell. */
  refill(table, saved) {
    const rows = table.rows.map((row, index) => {
      const old = this.table.rows[index];
      const corrected = table.columns.filter((column) => isCorrected(old, column));
      return corrected.reduce((kept, column) => withCorrection(kept, column.id, cellsOf(old, column)), row);
    });
    this.saved = saved;
    this.#history = [];
    this.#show({ ...table, rows });
  }

  #column = (id) => this.table.columns.find((column) => column.id === id);

  #without = ({ id }) => this.table.columns.filter((column) => column.id !== id);

  // A schema numbers its new columns from `next_column`, in the order that they are added.
  #idsIn(schema) {
    const added = this.#history.map(({ addedId }) => addedId).filter(Boolean);
    return (id) => (added.includes(id) ? `c${schema.next_column + added.indexOf(id)}` : id);
  }

  #corrected(index, column, spans) {
    let row = this.table.rows[index];
    // As in a schema, a phrase leaves the column that it was found in when it is put into another.
    for (const other of this.#without(column)) {
      const givesWay = isCorrected(row, other) ? isSameSpan : overlap;
      const left = cellsOf(row, other).filter((cell) => !spans.some((span) => givesWay(cell, span)));
      if (left.length < cellsOf(row, other).length) row = withCells(row, other.id, left);
    }
    const cells = spans.map((span) => ({ ...span, confidence: 1 }));
    return this.table.rows.with(index, withCorrection(row, column.id, cells));
  }

  #change(parts, edits, addedId) {
    this.#history.push({ before: this.table, edits, addedId });
    this.#show({ ...this.table, ...parts });
  }

  #show(table) {
    const coverage = ({ id }) => table.rows.filter((row) => id in row.cells).length / table.rows.length;
    this.table = {
      ...table,
      columns: table.columns.map((column) => ({ ...column, coverage: coverage(column) })),
    };
    this.dispatchEvent(new Event("change"));
  }
}
