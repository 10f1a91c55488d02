// Beside the table: the active cell in its document, and the form that corrects it.

import { askForNewColumn } from "./columns.js";
import { button, byId, fill, html } from "./dom.js";
import { percent, t } from "./language.js";
import { cellsOf, isCorrected, isDoubtful } from "./review.js";
import { marked, occurrences, selectedSpan } from "./spans.js";

const BOUNDS = { at_least: "≥", at_most: "≤", over: ">", under: "<" };

function describe(value) {
  const between = (...ends) =>
    ends
      .filter((end) => end != null)
      .map((end) => end.rawJSON ?? end)
      .join(" – ");
  const amount = between(value.date, value.end_date) || between(value.number, value.end_number);
  if (!amount) return value.text;
  return [BOUNDS[value.bound], value.approximate && "≈", amount, value.unit].filter(Boolean).join(" ");
}

export class SourcePane {
  #text = byId("source-text");
  #phrase = byId("phrase");
  // The span that the form would put into the cell, and the places where its text occurs.
  #candidate = null;
  #places = [];

  /** `done()` hands the keyboard back to the table. */
  constructor(done) {
    this.done = done;
    this.#phrase.oninput = () => {
      this.#propose(occurrences(this.document.text, this.#phrase.value.trim()));
      this.#drawText();
    };
    document.addEventListener("selectionchange", () => {
      const span = selectedSpan(this.#text);
      if (!span) return;
      this.#phrase.value = span.text;
      this.#propose(occurrences(this.document.text, span.text), span);
    });
    byId("occurrence").onclick = () => {
      this.#propose(this.#places, this.#places[(this.#place + 1) % this.#places.length]);
      this.#drawText();
    };
    byId("correct").onsubmit = (event) => {
      event.preventDefault();
      this.#submit(event.submitter.value);
    };
    byId("source").onkeydown = (event) => {
      if (event.key === "Escape" && !event.isComposing) done();
    };
  }

  /** Without a `column` it shows the row alone; without an `index`, nothing. */
  show(review, index, column) {
    byId("source").classList.toggle("blank", index === undefined);
    if (index === undefined) return;
    if (review.batch.documents[index] !== this.document) this.#text.scrollTop = 0;
    Object.assign(this, { review, index, column });
    this.document = review.batch.documents[index];
    this.row = review.table.rows[index];
    this.#phrase.value = "";
    this.#propose([]);
    this.#drawHead();
    this.#drawValues();
    this.#drawText();
  }

  focus() {
    this.#phrase.focus();
  }

  get #cells() {
    return this.column ? cellsOf(this.row, this.column) : [];
  }

  get #place() {
    return this.#places.findIndex(({ start }) => start === this.#candidate.start);
  }

  #propose(places, candidate = places[0]) {
    this.#places = places;
    this.#candidate = candidate;
    byId("occurrence").hidden = places.length < 2;
    byId("occurrence").textContent = t("correct.next", { place: this.#place + 1, count: places.length });
    byId("phrase-problem").value = this.#phrase.value.trim() && !candidate ? t("correct.absent") : "";
    for (const submit of byId("correct").querySelectorAll("button[value]")) {
      submit.disabled = !candidate || (!this.column && submit.value !== "column");
    }
  }

  async #submit(action) {
    const span = this.#candidate;
    if (action === "column") {
      const name = await askForNewColumn(this.review);
      if (name) this.review.addColumn(name, this.index, span);
      return this.done();
    }
    const apart = this.#cells.filter((cell) => cell.end <= span.start || span.end <= cell.start);
    return this.#correct(action === "add" ? [...apart, span] : [span]);
  }

  #correct(spans) {
    this.review.correct(this.index, this.column, spans);
    this.done();
  }

  #drawHead() {
    const { id, title, published } = this.document;
    const { error, fit, fits } = this.row;
    const facts = [id, published, fit !== undefined && t("source.fit", { fit: percent(fit) })];
    fill(
      byId("source-head"),
      html("p", { class: "small muted" }, facts.filter(Boolean).join(" · ")),
      title && html("h2", { lang: "ja" }, title),
      error && html("p", { class: "problem" }, `${t("row.error")}: ${error.message}`),
      fits === false && html("p", { class: "problem" }, t("source.unfit")),
    );
  }

  #drawText() {
    const found = this.review.table.columns.flatMap((column) =>
      cellsOf(this.row, column).map((cell) => ({ ...cell, kind: "other", title: column.name })),
    );
    const active = this.#cells.map((cell) => ({ ...cell, kind: "active", title: this.column.name }));
    const candidate = this.#candidate ? [{ ...this.#candidate, kind: "candidate" }] : [];
    fill(this.#text, marked(this.document.text, [...found, ...active, ...candidate]));
    const mark = this.#text.querySelector(".candidate") ?? this.#text.querySelector(".active");
    mark?.scrollIntoView({ block: "nearest" });
  }

  #drawValues() {
    if (!this.column) return fill(byId("cell-values"));
    const cells = this.#cells;
    const corrected = isCorrected(this.row, this.column);
    const value = (cell) =>
      html(
        "li",
        { class: "bar" },
        html("strong", { lang: "ja" }, cell.text),
        cell.value && html("code", {}, "→ ", describe(cell.value)),
        html(
          "span",
          { class: `small push ${isDoubtful(cell) ? "doubtful" : "muted"}` },
          corrected ? t("cell.corrected") : t("cell.confidence", { confidence: percent(cell.confidence) }),
        ),
        button("×", () => this.#correct(cells.filter((other) => other !== cell)), {
          class: "quiet",
          "aria-label": t("correct.remove", { text: cell.text }),
        }),
      );
    const emptiness = this.row.omissions.includes(this.column.id) ? "source.omitted" : "source.empty";
    const confirm = button(t("correct.confirm"), () => this.#correct(cells), { class: "quiet push" });
    return fill(
      byId("cell-values"),
      html(
        "div",
        { class: "bar" },
        html("h3", {}, this.column.name),
        cells.length > 0 && !corrected && confirm,
      ),
      cells.length ? html("ul", {}, cells.map(value)) : html("p", { class: "muted" }, t(emptiness)),
    );
  }
}
