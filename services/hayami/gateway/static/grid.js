// A grid that holds only the cells in view. Row 0 is the header; it and column 0 stay in place.

import { clamp, fill, html } from "./dom.js";

const ROW_HEIGHT = 50;
const SPARE_ROWS = 4;

const pixels = (number) => `${number}px`;
const range = (first, end) => Array.from({ length: Math.max(0, end - first) }, (_, index) => first + index);

export class Grid {
  active = { row: 1, column: 1 };
  #rowCount = 0;
  #edges = [0];
  #drawn = "";

  /** `content(row, column)` gives a cell's children; the handlers take the active {row, column}. */
  constructor(element, { content, onSelect, onOpen, onDelete }) {
    Object.assign(this, { element, content, onSelect, onOpen, onDelete });
    element.addEventListener("scroll", () => this.#draw());
    element.addEventListener("click", (event) => this.#click(event));
    element.addEventListener("keydown", (event) => this.#press(event));
    new ResizeObserver(() => this.#draw()).observe(element);
  }

  /** Draws afresh. `rowCount` includes the header. */
  show(rowCount, widths, active = this.active) {
    this.#rowCount = rowCount;
    this.#edges = [0];
    for (const width of widths) this.#edges.push(this.#edges.at(-1) + width);
    this.element.ariaRowCount = rowCount;
    this.element.ariaColCount = widths.length;
    this.#drawn = "";
    this.#draw();
    this.select(active);
  }

  select({ row, column }) {
    this.active = {
      row: clamp(row, 0, this.#rowCount - 1),
      column: clamp(column, 0, this.#edges.length - 2),
    };
    this.#scrollToActive();
    this.#draw();
    this.#markActive();
    this.onSelect(this.active);
    // In a narrow window the page scrolls too.
    this.element.querySelector("[aria-selected]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #scrollToActive() {
    const { element } = this;
    const { row, column } = this.active;
    if (row > 0) {
      const least = (row + 1) * ROW_HEIGHT - element.clientHeight;
      element.scrollTop = Math.min(Math.max(element.scrollTop, least), (row - 1) * ROW_HEIGHT);
    }
    const least = this.#edges[column + 1] - element.clientWidth;
    element.scrollLeft = Math.min(Math.max(element.scrollLeft, least), this.#edges[column] - this.#edges[1]);
  }

  #draw() {
    if (!this.#rowCount) return;
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.element;
    const firstRow = Math.max(1, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const endRow = Math.min(this.#rowCount, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS);
    const columns = range(1, this.#edges.length - 1).filter(
      (column) => this.#edges[column + 1] > scrollLeft && this.#edges[column] < scrollLeft + clientWidth,
    );
    const inView = `${firstRow} ${endRow} ${columns}`;
    if (inView === this.#drawn) return;
    this.#drawn = inView;
    const style = { width: pixels(this.#edges.at(-1)), height: pixels(this.#rowCount * ROW_HEIGHT) };
    const rows = [0, ...range(firstRow, endRow)].map((row) => this.#row(row, [0, ...columns]));
    fill(this.element, html("div", { role: "rowgroup", style }, rows));
    this.#markActive();
  }

  #row(row, columns) {
    const cell = (column) => {
      const role = row === 0 ? "columnheader" : column === 0 ? "rowheader" : "gridcell";
      const left = this.#edges[column];
      const style = { left: pixels(left), width: pixels(this.#edges[column + 1] - left) };
      const attributes = { role, style, id: `cell-${row}-${column}`, "aria-colindex": column + 1 };
      return html("div", attributes, this.content(row, column));
    };
    const style = { top: pixels(row * ROW_HEIGHT), height: pixels(ROW_HEIGHT) };
    return html("div", { role: "row", style, "aria-rowindex": row + 1 }, columns.map(cell));
  }

  #markActive() {
    const id = `cell-${this.active.row}-${this.active.column}`;
    this.element.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    document.getElementById(id)?.setAttribute("aria-selected", true);
    this.element.setAttribute("aria-activedescendant", id);
  }

  #click(event) {
    const cell = event.target.closest("[aria-colindex]");
    if (!cell) return;
    this.select({ row: cell.parentElement.ariaRowIndex - 1, column: cell.ariaColIndex - 1 });
    if (this.active.row === 0 || event.detail === 2) this.onOpen(this.active);
  }

  #press(event) {
    if (event.altKey) return;
    const { row, column } = this.active;
    const page = Math.max(1, Math.floor(this.element.clientHeight / ROW_HEIGHT) - 1);
    const toCorner = event.ctrlKey || event.metaKey;
    const target = {
      ArrowUp: { row: row - 1, column },
      ArrowDown: { row: row + 1, column },
      ArrowLeft: { row, column: column - 1 },
      ArrowRight: { row, column: column + 1 },
      PageUp: { row: Math.max(1, row - page), column },
      PageDown: { row: row + page, column },
      Home: { row: toCorner ? 1 : row, column: 0 },
      End: { row: toCorner ? Infinity : row, column: Infinity },
    }[event.key];
    if (target) this.select(target);
    else if (event.key === "Enter" || event.key === "F2") this.onOpen(this.active);
    else if (event.key === "Delete" || event.key === "Backspace") this.onDelete(this.active);
    else return;
    event.preventDefault();
  }
}
