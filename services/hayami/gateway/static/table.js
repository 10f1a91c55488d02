// The table view: its toolbar, and what the grid shows.

import { editColumn } from "./columns.js";
import { byId, clamp, html } from "./dom.js";
import { download } from "./download.js";
import { Grid } from "./grid.js";
import { percent, t } from "./language.js";
import { cellsOf, isCorrected, isDoubtful } from "./review.js";
import { saveSchema } from "./schemas.js";
import { SourcePane } from "./source.js";

const WIDTH_SAMPLE = 200;
const CHARACTER_WIDTH = 14;
const PADDING = 28;
const LEAST_WIDTH = 116;

const FILTERS = {
  all: () => true,
  omissions: (row) => row.omissions.length > 0,
  doubtful: (row) => Object.values(row.cells).some((cells) => cells.some(isDoubtful)),
};

const fold = (text) => text.normalize("NFKC").toLowerCase();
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

export class TableView {
  #filter = "all";
  // The indexes of the rows that are listed.
  #listed = [];
  #searchable = null;

  constructor() {
    this.source = new SourcePane(() => byId("grid").focus());
    this.grid = new Grid(byId("grid"), {
      content: (row, column) => (row === 0 ? this.#header(column) : this.#cell({ row, column })),
      onSelect: ({ row, column }) => {
        const place = this.#place({ row: Math.max(1, row), column });
        // On the header, the pane keeps the first row, so that it never shows a stale one.
        this.source.show(this.review, place.index, place.column);
      },
      onOpen: (active) => {
        const { column } = this.#place(active);
        if (active.row > 0) this.source.focus();
        else if (column) editColumn(this.review, column);
      },
      onDelete: (active) => {
        const { index, row, column } = this.#place(active);
        if (row && column && cellsOf(row, column).length) this.review.correct(index, column, []);
      },
    });
    byId("search").oninput = () => this.#list();
    for (const filter of byId("filters").children) {
      filter.onclick = () => {
        this.#filter = filter.value;
        this.#list();
      };
    }
    byId("undo").onclick = () => this.review.undo();
    byId("grid").addEventListener("keydown", (event) => {
      if (event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.review.undo();
    });
    byId("save").onclick = () => saveSchema(this.review);
    byId("download-table").onclick = () => download(this.review.table, this.review.batch);
  }

  open(review) {
    this.review = review;
    this.#filter = "all";
    this.#searchable = null;
    byId("search").value = "";
    // A corrected row stays listed though it may no longer match, so that it does not vanish mid-edit.
    review.addEventListener("change", () => this.render());
    this.#list();
    byId("grid").focus();
  }

  render(active) {
    const { table, unsavedChanges: count, saved } = this.review;
    for (const filter of byId("filters").children) {
      const matches = table.rows.filter(FILTERS[filter.value]).length;
      filter.textContent = t(`filter.${filter.value}`, { count: matches });
      filter.ariaPressed = filter.value === this.#filter;
    }
    byId("undo").disabled = count === 0;
    const status = count ? t("table.unsaved", { count }) : saved ? t("schema.revision", saved.schema) : "";
    byId("unsaved").textContent = status;
    byId("no-rows").hidden = this.#listed.length > 0 && table.columns.length > 0;
    byId("no-rows").textContent = t(table.columns.length ? "table.noRows" : "table.noColumns");
    this.grid.show(this.#listed.length + 1, this.#widths(), active);
  }

  #list() {
    const { table, batch } = this.review;
    const query = fold(byId("search").value.trim());
    if (query)
      this.#searchable ??= batch.documents.map(({ id, title, text }) => fold([id, title, text].join("\n")));
    this.#listed = [...table.rows.keys()].filter(
      (index) =>
        FILTERS[this.#filter](table.rows[index]) && (!query || this.#searchable[index].includes(query)),
    );
    this.render({ row: 1, column: 1 });
  }

  #widths() {
    const { rows, columns } = this.review.table;
    const sample = rows.slice(0, WIDTH_SAMPLE);
    const texts = (column) =>
      sample.map((row) =>
        cellsOf(row, column)
          .map(({ text }) => text)
          .join("、"),
      );
    const most = (column) => (column.type === "sentence" ? 460 : 220);
    return [
      widthFor(
        "",
        sample.map(({ id }) => id),
        160,
      ),
      ...columns.map((column) => widthFor(column.name, texts(column), most(column))),
    ];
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
        html("span", { title: row.id }, row.id),
        trouble && html("small", { class: "problem" }, t(trouble)),
      ];
    }
    if (row.omissions.includes(column.id)) return html("span", { class: "omission" }, t("cell.omission"));
    const kind = (cell) => (isCorrected(row, column) ? "corrected" : isDoubtful(cell) ? "doubtful" : "");
    const values = cellsOf(row, column).map((cell, index) => [
      index > 0 && "、",
      html("span", { class: `value ${kind(cell)}` }, cell.text),
    ]);
    return html("div", { class: "values", lang: "ja" }, values);
  }
}
