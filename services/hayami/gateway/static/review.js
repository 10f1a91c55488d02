// A table under review: where it started, and the changes made since it was made or last saved.

import { CHANGES, stateOf } from "./changes.js";

/** Dispatches "change", whose detail is {change, undone}. */
export class Review extends EventTarget {
  changes = [];
  // The state before any change, and after each.
  #states;
  #table = null;

  /** `origin` is {options, table, saved}; `saved` is the {schema, etag} whose columns the table has, if any. */
  constructor(batch, origin, changes = []) {
    super();
    Object.assign(this, { batch, origin });
    this.#states = [stateOf(origin)];
    for (const change of changes) this.#push(change);
  }

  get table() {
    const { table } = this.#states.at(-1);
    const coverage = ({ id }) => table.rows.filter((row) => id in row.cells).length / table.rows.length;
    this.#table ??= { ...table, columns: table.columns.map((c) => ({ ...c, coverage: coverage(c) })) };
    return this.#table;
  }

  get options() {
    return this.origin.options;
  }

  get saved() {
    return this.#states.at(-1).saved;
  }

  /** By column id: each spelling that she has placed, and its group. */
  get spellings() {
    return this.#states.at(-1).spellings;
  }

  get nextColumnId() {
    return `c${this.#states.at(-1).nextColumn}`;
  }

  get isAligned() {
    return this.options.method === "aligned" && this.options.level === "phrase";
  }

  get unsavedChanges() {
    return this.changes.filter(({ op }) => op !== "refill").length;
  }

  /** The unsaved changes, as edits of the saved schema or of the one that `options` would learn. */
  get edits() {
    return this.changes.flatMap((change, index) =>
      CHANGES[change.op].edits(change, this.batch.documents[change.row], this.#states[index + 1]),
    );
  }

  make(change) {
    this.#push(change);
    this.#announce({ change });
  }

  undo() {
    if (!this.changes.length) return;
    this.#states.pop();
    this.#announce({ change: this.changes.pop(), undone: true });
  }

  markSaved(saved) {
    this.origin = { options: this.options, table: this.table, saved };
    this.changes = [];
    this.#states = [stateOf(this.origin)];
    this.#announce({ change: { op: "save" } });
  }

  #push(change) {
    this.#states.push(CHANGES[change.op].show(this.#states.at(-1), change));
    this.changes.push(change);
  }

  #announce(detail) {
    this.#table = null;
    this.dispatchEvent(new CustomEvent("change", { detail }));
  }
}
