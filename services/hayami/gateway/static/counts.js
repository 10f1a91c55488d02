// The counts view: what to count, its chart, and the rows behind a bar.

import { perform } from "./activity.js";
import { read, work } from "./api.js";
import { barChart, crossTable } from "./charts.js";
import { field, select } from "./dialogs.js";
import { button, byId, fill, html } from "./dom.js";
import { download } from "./download.js";
import { showEvidence } from "./evidence.js";
import { t } from "./language.js";
import { notifyWarnings } from "./notices.js";
import { saveSchema } from "./saving.js";
import { SpellingsPane } from "./spellings.js";

const KINDS = ["values", "amounts", "dates"];
const PERIODS = ["year", "month", "day", "hour"];
const TOPS = [10, 20, 50, 100];

/** [value, label] pairs for all that the review's rows can be counted by. */
function axesOf({ table, batch }) {
  const fields = new Set(table.rows.flatMap(({ metadata }) => Object.keys(metadata ?? {})));
  return [
    ...table.columns.map(({ id, name }) => [id, name]),
    ...[...fields].map((name) => [`metadata.${name}`, t("counts.field", { name })]),
    ...(batch.documents.some(({ published }) => published) ? [["published", t("counts.published")]] : []),
    ["topic", t("counts.topic")],
  ];
}

/** The table with only these columns, which is far less to send. */
function narrowed({ columns, rows }, ids) {
  const cellsIn = (row) => Object.fromEntries(Object.entries(row.cells).filter(([id]) => ids.includes(id)));
  return {
    columns: columns.filter(({ id }) => ids.includes(id)),
    rows: rows.map((row) => ({ ...row, cells: cellsIn(row), omissions: [] })),
  };
}

export class CountsView {
  #pane = byId("counted");
  #spellings = new SpellingsPane();
  // By review: the options of POST /count that she has chosen.
  #choices = new WeakMap();
  #counts = null;
  #countedTable = null;
  #showsSpellings = false;

  /** `topicsOf(activity)` resolves to the topic tree; `listRows({label, ids})` opens the table. */
  constructor({ topicsOf, listRows }) {
    Object.assign(this, { topicsOf, listRows });
    byId("counts-undo").onclick = () => {
      this.review.undo();
      this.show(this.review);
    };
    byId("counts-save").onclick = () => saveSchema(this.review).then(() => this.#drawToolbar());
    byId("counts-download").onclick = () => download(this.#counts, this.review.batch, "counts");
    byId("open-spellings").onclick = () => {
      this.#showsSpellings = true;
      this.#drawPane();
      this.#pane.scrollIntoView({ block: "nearest" });
    };
  }

  show(review) {
    this.review = review;
    const axes = axesOf(review).map(([value]) => value);
    const { of, by } = this.#chosen ?? {};
    if (!axes.includes(of) || (by && !axes.includes(by))) {
      const column = review.table.columns.find(({ type }) => type !== "date");
      this.#choices.set(review, { of: column?.id ?? axes[0] });
    }
    return review.table === this.#countedTable ? this.#draw() : this.#count();
  }

  get #chosen() {
    return this.#choices.get(this.review);
  }

  #choose(changed) {
    // How one thing is counted seldom suits the next.
    const kept = "of" in changed ? { by: this.#chosen.by, top: this.#chosen.top } : this.#chosen;
    this.#choices.set(this.review, { ...kept, ...changed });
    return this.#count();
  }

  async #count() {
    const { review } = this;
    const { table } = review;
    const { of, ...options } = this.#chosen;
    const axes = [of, options.by];
    const spellings = Object.fromEntries(axes.filter(Boolean).map((id) => [id, review.spellings[id]]));
    const task = async (activity) => {
      const body = {
        table: narrowed(table, axes),
        documents: review.batch.documents,
        topics: axes.includes("topic") ? await this.topicsOf(activity) : undefined,
        options: { ...options, of: [of], spellings },
      };
      return read(work("POST", "count", body, activity));
    };
    this.#counts = await perform(t("busy.counting"), task);
    this.#countedTable = this.#counts && table;
    notifyWarnings(this.#counts?.warnings);
    this.#draw();
  }

  #draw() {
    this.#drawToolbar();
    this.#drawPane();
    if (!this.#counts) return fill(byId("chart"));
    const { counts, by, total } = this.#counts;
    const [axis] = counts;
    const choose = (event, label, ids) => this.#listBar(event.currentTarget, label, ids);
    const labels = new Map(axesOf(this.review));
    const heading = t("counts.title", {
      of: labels.get(this.#chosen.of),
      by: labels.get(this.#chosen.by),
      unit: axis.unit || undefined,
    });
    return fill(
      byId("chart"),
      html("h2", {}, heading, " ", html("small", {}, t("documents", { count: total }))),
      by ? crossTable(axis, by, choose) : barChart(axis, total, choose),
    );
  }

  #drawToolbar() {
    const axis = this.#counts?.counts[0];
    const chosen = this.#chosen;
    // After a refusal there is no axis, and the choice that caused it must stay within reach.
    const kind = chosen.kind ?? axis?.kind ?? (chosen.unit ? "amounts" : chosen.period ? "dates" : "values");
    const control = (name, choices, value) => {
      const onchange = ({ target }) => this.#choose({ [name]: target.value || undefined });
      const attributes = { id: `count-${name}`, onchange };
      const element = choices
        ? select(attributes, choices, value)
        : html("input", { ...attributes, value, size: 6 });
      return field(t(`counts.${name}`), element);
    };
    const worded = (prefix, values) => values.map((value) => [value, t(`${prefix}.${value}`)]);
    const tops = TOPS.map((top) => [String(top), top]);
    const axes = axesOf(this.review);
    const focused = document.activeElement.id;
    fill(
      byId("count-options"),
      control("of", axes, chosen.of),
      control("by", [["", t("options.none")], ...axes], chosen.by),
      control("kind", worded("kind", KINDS), kind),
      kind === "values" && control("top", tops, chosen.top ?? "20"),
      kind === "dates" && control("period", worded("period", PERIODS), chosen.period ?? axis?.period),
      kind === "amounts" && control("unit", null, chosen.unit ?? axis?.unit),
    );
    if (focused.startsWith("count-")) byId(focused)?.focus();
    byId("open-spellings").disabled = !(axis?.groups && axis.column);
    byId("counts-undo").disabled = this.review.changes.at(-1)?.op !== "spell";
    byId("counts-download").disabled = !axis;
  }

  #drawPane() {
    const axis = this.#counts?.counts[0];
    if (!this.#showsSpellings || !axis?.groups || !axis.column) {
      fill(this.#pane, html("p", { class: "empty muted" }, t("counts.hint")));
      return;
    }
    this.#spellings.show(this.#pane, axis, (spellings) => {
      this.review.make({ op: "spell", column: axis.column, spellings });
      this.#count();
    });
  }

  #listBar(element, label, rows) {
    const { table, batch } = this.review;
    const { column, groups } = this.#counts.counts[0];
    const ids = new Set(rows);
    // Of a cell's several values, the one that is in this bar.
    const group = groups?.find(({ name }) => label === name || label.startsWith(`${name} × `));
    const isInBar = (cell) => group?.spellings.some(({ text }) => text === cell.text);
    const quoted = table.rows.flatMap((row, index) => {
      if (!ids.has(row.id)) return [];
      const cells = row.cells[column] ?? [];
      return [{ ...(cells.find(isInBar) ?? cells[0]), document: batch.documents[index] }];
    });
    byId("chart").querySelector("[aria-current]")?.removeAttribute("aria-current");
    element.ariaCurrent = true;
    this.#showsSpellings = false;
    const open = button(t("counts.inTable"), () => this.listRows({ label, ids }), { class: "push" });
    showEvidence(this.#pane, label, quoted, open);
    this.#pane.scrollIntoView({ block: "nearest" });
  }
}
