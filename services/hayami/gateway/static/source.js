// Beside the table: the active cell in its document, and the form that corrects it.

import { addColumn } from "./columns.js";
import { button, byId, fill, html } from "./dom.js";
import { contextOf, likeliestOccurrences, normalise, occurrences } from "./finding.js";
import { percent, t } from "./language.js";
import { describeWarning } from "./problems.js";
import { cellsOf, isDoubtful, isOmission, isTaughtEmpty } from "./rows.js";
import { highlighted, hits, marked, selectedSpan } from "./spans.js";

const CONTEXT_ROWS = 50;
const BOUNDS = { at_least: "≥", at_most: "≤", over: ">", under: "<" };

function describe(value) {
  const between = (...ends) =>
    ends
      .filter((end) => end != null)
      .map((end) => end.rawJSON ?? end)
      .join(" – ");
  const amount = between(value.date, value.end_date) || between(value.number, value.end_number);
  if (!amount) return value.text ?? [value.prefecture, value.municipality].join("");
  return [BOUNDS[value.bound], value.approximate && "≈", amount, value.unit].filter(Boolean).join(" ");
}

export class SourcePane {
  #text = byId("source-text");
  #phrase = byId("phrase");
  // The span that the form would put into the cell, and the places where its text occurs.
  #candidate = null;
  #places = [];
  #terms = [];

  /** `done()` hands the keyboard back to the table. */
  constructor(done) {
    this.done = done;
    this.#phrase.oninput = () => {
      this.#propose(this.#findTyped());
      this.#drawText();
    };
    document.addEventListener("selectionchange", () => {
      const span = selectedSpan(this.#text);
      if (!span) return;
      this.#phrase.value = span.text;
      this.#propose(occurrences(this.document.text, [span.text]), span);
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
      if (event.key !== "Escape" || event.isComposing) return;
      this.#forgetPhrase();
      this.#drawText();
      done();
    };
  }

  /** Without a `column` it shows the row alone; without an `index`, nothing. `terms` are the search's. */
  show(review, index, column, terms) {
    byId("source").classList.toggle("blank", index === undefined);
    if (index === undefined) return;
    const isSameDocument = review.batch.documents[index] === this.document;
    Object.assign(this, { review, index, column });
    this.document = review.batch.documents[index];
    this.row = review.table.rows[index];
    this.#terms = terms;
    // She may choose the phrase first, and then the cell to put it in.
    if (isSameDocument) this.#propose(this.#places, this.#candidate);
    else {
      this.#text.scrollTop = 0;
      this.#forgetPhrase();
    }
    this.#drawHead();
    this.#drawValues();
    this.#drawText();
  }

  focus() {
    this.#phrase.focus();
    this.#phrase.select();
  }

  get #cells() {
    return this.column ? cellsOf(this.row, this.column) : [];
  }

  get #place() {
    return this.#places.findIndex(({ start }) => start === this.#candidate.start);
  }

  /** Of several places, prefers one that follows the column's name, or what its other cells follow. */
  #findTyped() {
    const { table, batch } = this.review;
    const contextsIn = (row, index) =>
      cellsOf(row, this.column).map((cell) => contextOf(batch.documents[index].text, cell));
    const seen = this.column ? table.rows.slice(0, CONTEXT_ROWS).flatMap(contextsIn) : [];
    const contexts = seen.filter((context, index) => seen.indexOf(context) < index);
    if (this.column) contexts.push(normalise(this.column.name));
    const cells = Object.values(this.row.cells).flat();
    return likeliestOccurrences(this.document.text, this.#phrase.value, { contexts, cells });
  }

  #forgetPhrase() {
    this.#phrase.value = "";
    this.#propose([]);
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
      await addColumn(this.review, { row: this.index, spans: [span] });
      return this.done();
    }
    const apart = this.#cells.filter((cell) => cell.end <= span.start || span.end <= cell.start);
    return this.#correct(action === "add" ? [...apart, span] : [span]);
  }

  #correct(spans) {
    this.#forgetPhrase();
    this.#make({ op: "correct", column: this.column.id, spans });
  }

  #make(change) {
    this.review.make({ ...change, row: this.index });
    this.done();
  }

  #drawHead() {
    const { id, title, published } = this.document;
    const { error, fit, fits } = this.row;
    const facts = [id, published, fit !== undefined && t("source.fit", { fit: percent(fit) })];
    const op = fits === false ? "accept" : "reject";
    const classify = button(t(`source.${op}`), () => this.#make({ op }), { class: "push small" });
    fill(
      byId("source-head"),
      html(
        "div",
        { class: "bar muted" },
        html("p", { class: "small" }, facts.filter(Boolean).join(" · ")),
        this.review.isAligned && classify,
      ),
      title && html("h2", { lang: "ja" }, highlighted(title, this.#terms)),
      error && html("p", { class: "problem" }, describeWarning(error)),
      fits === false && html("p", { class: "problem" }, t("source.unfit")),
    );
  }

  #drawText() {
    const { text } = this.document;
    const found = this.review.table.columns.flatMap((column) =>
      cellsOf(this.row, column).map((cell) => ({ ...cell, kind: "other", title: column.name })),
    );
    const active = this.#cells.map((cell) => ({ ...cell, kind: "active", title: this.column.name }));
    const candidate = this.#candidate ? [{ ...this.#candidate, kind: "candidate" }] : [];
    fill(this.#text, marked(text, [...found, ...active, ...hits(text, this.#terms), ...candidate]));
    const isSearching = document.activeElement === byId("search");
    const kinds = [".candidate", ...(isSearching ? [".hit", ".active"] : [".active", ".hit"])];
    const mark = kinds.map((kind) => this.#text.querySelector(kind)).find(Boolean);
    mark?.scrollIntoView({ block: "nearest" });
  }

  #drawValues() {
    const { row, column } = this;
    if (!column) return fill(byId("cell-values"));
    const cells = this.#cells;
    const value = (cell) =>
      html(
        "li",
        { class: "bar" },
        html("strong", { lang: "ja" }, cell.text),
        cell.value && describe(cell.value) && html("code", {}, "→ ", describe(cell.value)),
        html(
          "span",
          { class: `small push ${isDoubtful(cell) ? "doubtful" : "muted"}` },
          cell.taught ? t("cell.taught") : t("cell.confidence", { confidence: percent(cell.confidence) }),
        ),
        button("×", () => this.#correct(cells.filter((other) => other !== cell)), {
          class: "quiet",
          "aria-label": t("correct.remove", { text: cell.text }),
        }),
      );
    const isHers = cells.length ? cells.every(({ taught }) => taught) : isTaughtEmpty(row, column);
    const emptiness = isHers ? "source.emptied" : isOmission(row, column) ? "source.omitted" : "source.empty";
    const confirm = button(t("correct.confirm"), () => this.#correct(cells), { class: "quiet push" });
    return fill(
      byId("cell-values"),
      html("div", { class: "bar" }, html("h3", {}, column.name), !isHers && row.fits !== false && confirm),
      cells.length ? html("ul", {}, cells.map(value)) : html("p", { class: "muted" }, t(emptiness)),
    );
  }
}
