// The table view: its toolbar, and what the grid shows.

import { addColumn, editColumn } from "./columns.js";
import { byId, clamp, html } from "./dom.js";
import { download } from "./download.js";
import { Grid } from "./grid.js";
import { percent, t } from "./language.js";
import { FILTERS, search } from "./listing.js";
import { clearNotices } from "./notices.js";
import { cellsOf, isDoubtful, isOmission, isTaughtEmpty } from "./rows.js";
import { refill, saveSchema } from "./saving.js";
import { SourcePane } from "./source.js";
import { highlighted } from "./spans.js";

const WIDTH_SAMPLE = 200;
const CHARACTER_WIDTH = 14;
const PADDING = 28;
const LEAST_WIDTH = 116;

const displayLength = (text) => text.length - 0.4 * (text.match(/[ -~]/g)?.length ?? 0);

/** Wide enough for the header and for most texts; the longest take a second line. */
function widthFor(header, texts, most) {
  const lengths = texts
    .filter(Boolean)
    .map(displayLength)
    .sort((one, other) => one - other);
  const usual = lengths[Math.floor(lengths.length * 0.85)] ?? 0;
  return Math.ceil(
    clamp(Math.max(displayLength(header) + 1, usual) * CHARACTER_WIDTH + PADDING, LEAST_WIDTH, most),
  );
}

function widthsOf({ rows, columns }) {
  const sample = rows.slice(0, WIDTH_SAMPLE);
  const joined = (cells) => cells.map(({ text }) => text).join("、");
  const texts = (column) => sample.map((row) => joined(cellsOf(row, column)));
  const ids = sample.map(({ id }) => id);
  const most = (column) => (column.type === "sentence" ? 460 : 220);
  return [
    widthFor("", ids, 160),
    ...columns.map((column) => widthFor(column.name, texts(column), most(column))),
  ];
}

export class TableView {
  #filter = "all";
  #terms = [];
  // The {label, ids} of the rows behind a bar of a chart, while only they are listed.
  #subset = null;
  // Indexes of rows: those that the search and the subset leave, and those of them that are listed.
  #found = [];
  #listed = [];
  #onChange = ({ detail }) => this.#follow(detail);

  constructor() {
    this.source = new SourcePane(() => byId("grid").focus());
    this.grid = new Grid(byId("grid"), {
      content: (row, column) => (row === 0 ? this.#header(column) : this.#cell({ row, column })),
      onSelect: ({ row, column }) => {
        // On the header, the pane keeps the first row, so that it never shows a stale one.
        const place = this.#place({ row: Math.max(1, row), column });
        this.source.show(this.review, place.index, place.column, this.#terms);
      },
      onOpen: (active) => {
        const { column } = this.#place(active);
        if (active.row > 0) this.source.focus();
        else if (column) editColumn(this.review, column);
      },
      onDelete: (active) => {
        const { index, row, column } = this.#place(active);
        if (!row || !column || !cellsOf(row, column).length) return;
        this.review.make({ op: "correct", row: index, column: column.id, spans: [] });
      },
    });
    byId("search").oninput = () => this.#list();
    for (const filter of byId("filters").children) {
      filter.onclick = () => {
        this.#filter = filter.value;
        this.#list();
      };
    }
    byId("subset").onclick = () => this.open(this.review);
    byId("next-doubtful").onclick = () => this.#goToNextDoubtful();
    byId("add-column").onclick = () => addColumn(this.review);
    byId("undo").onclick = () => this.review.undo();
    byId("refill").onclick = () => refill(this.review);
    byId("save").onclick = () => saveSchema(this.review);
    byId("download-table").onclick = () => download(this.review.table, this.review.batch, "table");
    byId("table").addEventListener("keydown", (event) => this.#press(event));
  }

  /** `subset` is the {label, ids} of the only rows to list. */
  open(review, subset = null) {
    this.review?.removeEventListener("change", this.#onChange);
    review.addEventListener("change", this.#onChange);
    this.review = review;
    this.#subset = subset;
    this.#listAll();
    byId("grid").focus();
  }

  render(active) {
    const { table, unsavedChanges: count, saved, changes, isAligned } = this.review;
    for (const filter of byId("filters").children) {
      const { length } = FILTERS[filter.value].rows(this.#found, table);
      filter.textContent = t(`filter.${filter.value}`, { count: length });
      filter.ariaPressed = filter.value === this.#filter;
      // A published method's confidence is no probability, and it learns nothing from corrections.
      filter.hidden = filter.value === "next" && !isAligned;
    }
    const found = { count: this.#found.length, total: table.rows.length };
    byId("found").value = this.#terms.length ? t("table.found", found) : "";
    byId("subset").hidden = !this.#subset;
    byId("subset").textContent = `${this.#subset?.label} ×`;
    byId("undo").disabled = changes.length === 0;
    byId("refill").hidden = !isAligned;
    byId("next-doubtful").disabled = FILTERS.doubtful.rows(this.#listed, table).length === 0;
    const status = [saved && t("schema.revision", saved.schema), count && t("table.unsaved", { count })];
    byId("unsaved").textContent = status.filter(Boolean).join(" · ");
    byId("no-rows").hidden = this.#listed.length > 0 && table.columns.length > 0;
    byId("no-rows").textContent = t(table.columns.length ? "table.noRows" : "table.noColumns");
    if (!byId("table").hidden) this.grid.show(this.#listed.length + 1, widthsOf(table), active);
  }

  #listAll() {
    this.#filter = "all";
    byId("search").value = "";
    this.#list();
  }

  #list(active) {
    const { table, batch } = this.review;
    const { rows, wants } = FILTERS[this.#filter];
    const isInSubset = (index) => this.#subset?.ids.has(table.rows[index].id) ?? true;
    this.#terms = byId("search").value.split(/\s+/).filter(Boolean);
    this.#found = search(batch.documents, this.#terms).filter(isInSubset);
    this.#listed = rows(this.#found, table);
    const first = { row: 1, column: 0 };
    this.render(active ?? (wants && this.#nextCell(first, wants)) ?? { row: 1, column: 1 });
  }

  /** Brings what has changed into view. */
  #follow({ change, undone }) {
    if (undone) clearNotices();
    if (change.op === "refill") return this.#list(this.#filter === "all" ? this.grid.active : undefined);
    // A corrected row stays listed though it may no longer match, so that it does not vanish mid-edit.
    if (change.row !== undefined && !this.#listed.includes(change.row)) this.open(this.review);
    const { active } = this.grid;
    const position = this.review.table.columns.findIndex(({ id }) => id === change.column);
    let row = change.row === undefined ? active.row : this.#listed.indexOf(change.row) + 1;
    if (change.op === "add" && !undone) {
      row = change.row === undefined ? Math.max(row, 1) : row + 1;
      byId("grid").focus();
    }
    return this.render({ row, column: position < 0 ? active.column : position + 1 });
  }

  /** The first cell after `from` that `wants`, going on from the top after the last row. */
  #nextCell(from, wants) {
    const width = this.review.table.columns.length;
    const cells = this.#listed.length * width;
    const after = from.row > 0 ? (from.row - 1) * width + from.column : 0;
    for (let step = 0; step < cells; step++) {
      const number = (after + step) % cells;
      const position = { row: Math.floor(number / width) + 1, column: (number % width) + 1 };
      const { row, column } = this.#place(position);
      if (wants(row, column)) return position;
    }
    return undefined;
  }

  #goToNextDoubtful() {
    const next = this.#nextCell(this.grid.active, FILTERS.doubtful.wants);
    byId("grid").focus();
    if (next) this.grid.select(next);
  }

  #press(event) {
    if (event.target.matches("input") || event.altKey) return;
    const withControl = event.ctrlKey || event.metaKey;
    if (event.key === "z" && withControl) this.review.undo();
    else if (event.key === "n" && !withControl) this.#goToNextDoubtful();
    else return;
    event.preventDefault();
  }

  #place({ row, column }) {
    const { rows, columns } = this.review.table;
    const index = this.#listed[row - 1];
    return { index, row: rows[index], column: columns[column - 1] };
  }

  #header(position) {
    const column = this.review.table.columns[position - 1];
    if (!column) return html("strong", {}, t("table.document"));
    const facts = `${t(`type.${column.type}`)} · ${percent(column.coverage)}`;
    return [html("strong", { lang: "ja", title: column.name }, column.name), html("small", {}, facts)];
  }

  #cell(position) {
    const { row, column } = this.#place(position);
    if (!column) {
      const trouble = row.error ? "row.error" : row.fits === false && "row.unfit";
      return [
        html("span", { title: row.id }, highlighted(row.id, this.#terms)),
        trouble && html("small", { class: "problem" }, t(trouble)),
      ];
    }
    if (isTaughtEmpty(row, column)) return html("span", { class: "omission taught" }, t("cell.none"));
    if (isOmission(row, column)) return html("span", { class: "omission" }, t("cell.omission"));
    const kind = (cell) => (cell.taught ? "taught" : isDoubtful(cell) ? "doubtful" : "");
    const values = cellsOf(row, column).map((cell, index) => [
      index > 0 && "、",
      html("span", { class: `value ${kind(cell)}` }, highlighted(cell.text, this.#terms)),
    ]);
    return html("div", { class: "values", lang: "ja" }, values);
  }
}
