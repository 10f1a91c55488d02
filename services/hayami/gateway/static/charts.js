// The charts of a count. Every bar and figure is a button that lists its rows.

import { button, html } from "./dom.js";
import { percent, t } from "./language.js";

const MOST_LABELS = 16;
const DARKEST_SHADE = 55;

export const labelOf = (bar) => (bar.rest ? t(`counts.${bar.rest}`) : bar.label);

const largest = (items) => items.reduce((most, { count }) => Math.max(most, count), 1);
const share = (count, most) => `${Math.min(100, (100 * count) / most)}%`;

function barButton(bar, children, choose) {
  const name = t("counts.bar", { label: labelOf(bar), count: bar.count });
  const attributes = { "aria-label": name, title: name, disabled: !bar.count, class: bar.rest && "rest" };
  return button(children, (event) => choose(event, labelOf(bar), bar.rows), attributes);
}

function horizontal(bars, most, total, choose) {
  const draw = (bar) =>
    barButton(
      bar,
      [
        html("span", { class: "label", lang: "ja" }, labelOf(bar)),
        html("span", { class: "track" }, html("i", { style: { width: share(bar.count, most) } })),
        html("span", {}, bar.count.toLocaleString()),
        html("small", {}, percent(bar.count / total)),
      ],
      choose,
    );
  return html("div", { class: "bars" }, bars.map(draw));
}

function vertical(bars, most, choose) {
  const step = Math.ceil(bars.length / MOST_LABELS);
  const draw = (bar, index) =>
    barButton(
      bar,
      [
        html(
          "span",
          { class: "track" },
          html("i", { style: { height: share(bar.count, most) } }),
          step <= 3 && bar.count > 0 && html("small", {}, bar.count.toLocaleString()),
        ),
        html("small", { class: "label" }, index % step === 0 && bar.label),
      ],
      choose,
    );
  return html("div", { class: step > 1 ? "histogram dense" : "histogram" }, bars.map(draw));
}

/** `choose(event, label, ids)` takes the chosen bar. */
export function barChart({ kind, bars }, total, choose) {
  const [own, rest] = [bars.filter((bar) => !bar.rest), bars.filter((bar) => bar.rest)];
  // The rest may dwarf every value, so it does not set the scale.
  if (kind === "values") return horizontal(bars, largest(own), total, choose);
  return [vertical(own, largest(own), choose), horizontal(rest, total, total, choose)];
}

/** A table of the bars of `axis` by those of `by`, shaded by count. */
export function crossTable(axis, by, choose) {
  const ofValues = (bar) => (bar.rest ? [] : (bar.crossings ?? []).filter((c) => !by.bars[c.by].rest));
  const most = largest(axis.bars.flatMap(ofValues));
  const figure = ({ count, rows }, label, style = {}) => {
    const attributes = { "aria-label": t("counts.bar", { label, count }), style };
    return button(count.toLocaleString(), (event) => choose(event, label, rows), attributes);
  };
  const line = (bar) => {
    const crossings = new Map(bar.crossings?.map((crossing) => [crossing.by, crossing]));
    const cell = (other, index) => {
      const crossing = crossings.get(index);
      if (!crossing) return html("td");
      const shade = bar.rest || other.rest ? 0 : (DARKEST_SHADE * crossing.count) / most;
      const backgroundColor = `color-mix(in srgb, var(--accent) ${shade}%, transparent)`;
      return html("td", {}, figure(crossing, `${labelOf(bar)} × ${labelOf(other)}`, { backgroundColor }));
    };
    const heading = html("th", { scope: "row", lang: "ja" }, labelOf(bar));
    return html("tr", {}, heading, html("td", {}, figure(bar, labelOf(bar))), by.bars.map(cell));
  };
  const headers = by.bars.map((bar) => html("th", { scope: "col", lang: "ja" }, labelOf(bar)));
  const totals = by.bars.map((bar) => html("td", {}, figure(bar, labelOf(bar))));
  return html(
    "table",
    { class: "figures crossings" },
    html("thead", {}, html("tr", {}, html("td"), html("th", { scope: "col" }, t("total")), headers)),
    html("tbody", {}, axis.bars.map(line)),
    html("tfoot", {}, html("tr", {}, html("th", { scope: "row" }, t("total")), html("td"), totals)),
  );
}
