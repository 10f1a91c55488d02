// The curves behind a published method's choice of a number of clusters.

import { field, select } from "./dialogs.js";
import { button, byId, clamp, fill, html, svg } from "./dom.js";
import { t } from "./language.js";

const WIDTH = 400;
const HEIGHT = 280;
const PLOT = { left: 44, right: WIDTH - 16, top: 24, bottom: HEIGHT - 42 };
const K_TICKS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000];

const scale = (from, to, low, high) => (value) => low + ((value - from) / (to - from || 1)) * (high - low);

/** Round numbers that span the values, about five of them. */
function ticksFor(values) {
  const [least, most] = [Math.min(0, ...values), Math.max(...values)];
  const rough = (most - least || 1) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].find((factor) => factor * power >= rough) * power;
  const first = Math.floor(least / step);
  const length = Math.max(2, Math.ceil(most / step) - first + 1);
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(6)));
}

/** Gives the figure, and `point(index)`, which moves its marker. `onPoint(index)` follows the mouse. */
function chart(cut, measure, onPoint) {
  const values = cut[measure];
  const threshold = measure === "score" ? cut.threshold : undefined;
  const ticks = ticksFor([...values, threshold ?? 0]);
  const y = scale(ticks[0], ticks.at(-1), PLOT.bottom, PLOT.top);
  // Most of the change is among the first few clusters, so k runs on a log scale.
  const logX = scale(Math.log(cut.k[0]), Math.log(cut.k.at(-1)), PLOT.left, PLOT.right);
  const x = (k) => logX(Math.log(k));
  const across = (value, kind) => svg("path", { class: kind, d: `M${PLOT.left} ${y(value)}H${PLOT.right}` });
  const label = (text, x, y, anchor = "middle") => svg("text", { x, y, "text-anchor": anchor }, text);
  const name = measure === "score" ? `score.${cut.rule}` : `curves.${measure}`;
  const marker = svg("circle", { r: 4.5 });
  const reading = html("output", { class: "push" });

  const onpointermove = ({ currentTarget, clientX }) => {
    const box = currentTarget.getBoundingClientRect();
    const distances = cut.k.map((k) => Math.abs(x(k) - ((clientX - box.left) / box.width) * WIDTH));
    onPoint(distances.indexOf(Math.min(...distances)));
  };
  const plot = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t(name), onpointermove },
    ticks.map((tick) => [across(tick, "rule"), label(tick, PLOT.left - 8, y(tick) + 4, "end")]),
    K_TICKS.filter((k) => cut.k[0] <= k && k <= cut.k.at(-1)).map((k) => label(k, x(k), PLOT.bottom + 18)),
    label(t("curves.k"), (PLOT.left + PLOT.right) / 2, HEIGHT - 4),
    threshold !== undefined && across(threshold, "threshold"),
    svg("path", { class: "chosen", d: `M${x(cut.chosen)} ${PLOT.top - 4}V${PLOT.bottom}` }),
    label(`k = ${cut.chosen}`, clamp(x(cut.chosen), PLOT.left, PLOT.right - 12), PLOT.top - 10),
    svg("polyline", { points: cut.k.map((k, index) => `${x(k)},${y(values[index])}`).join(" ") }),
    marker,
  );
  const caption = html("figcaption", { class: "bar" }, html("h3", {}, t(name)), reading);
  const figure = html("figure", { class: "card" }, caption, plot, html("small", {}, t(`${name}Hint`)));
  const point = (index) => {
    marker.setAttribute("cx", x(cut.k[index]));
    marker.setAttribute("cy", y(values[index]));
    reading.value = `${values[index].toFixed(3)} (k = ${cut.k[index]})`;
  };
  return { figure, point };
}

function charts(cut) {
  const chosen = cut.k.indexOf(cut.chosen);
  let pointed;
  const point = (index) => {
    pointed = clamp(index, 0, cut.k.length - 1);
    for (const each of all) each.point(pointed);
  };
  const all = ["cover", "density", "score"].map((measure) => chart(cut, measure, point));
  point(chosen);
  const onkeydown = ({ key }) => point(pointed + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0));
  const attributes = { class: "charts", tabindex: 0, onkeydown, onpointerleave: () => point(chosen) };
  return [
    html("p", {}, t(`curves.${cut.stage}Summary`, { ...cut, rule: t(`method.${cut.rule}`) })),
    html(
      "div",
      attributes,
      all.map(({ figure }) => figure),
    ),
  ];
}

/** For each sentence column: its words, the clusters that they were cut into, and the columns that remain. */
function tally({ cuts, columns, sentence_columns: sources }, choose) {
  const entries = sources.map(({ id, name }) => {
    const cut = cuts.find((each) => each.sentence_column === id);
    const own = columns.filter((column) => column.sentence_column === id);
    // Too few words for a tree make their columns without a cut.
    return { name, cut, own, clusters: cut?.chosen ?? own.length };
  });
  const line = (heading, ...cells) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, heading),
      cells.map((cell) => html("td", {}, cell)),
    );
  const entryLine = ({ name, cut, own, clusters }) =>
    line(
      cut ? button(name, () => choose(cut), { class: "quiet" }) : name,
      cut?.items ?? "",
      clusters,
      own.length,
    );
  const clusters = entries.reduce((sum, entry) => sum + entry.clusters, 0);
  const kept = entries.reduce((sum, { own }) => sum + own.length, 0);
  const headers = ["source", "words", "clusters", "columns"];
  const sentences = cuts.find(({ stage }) => stage === "sentences");
  const rule = cuts.find(({ stage }) => stage === "words")?.rule;
  return [
    html(
      "ol",
      { class: "steps" },
      sentences && html("li", {}, t("curves.firstStage", { ...sentences, count: sources.length })),
      rule && html("li", {}, t("curves.secondStage", { rule: t(`method.${rule}`) })),
    ),
    html(
      "table",
      { class: "figures" },
      html(
        "thead",
        {},
        html(
          "tr",
          {},
          headers.map((name) => html("th", {}, t(`curves.${name}`))),
        ),
      ),
      html("tbody", {}, entries.map(entryLine)),
      html("tfoot", {}, line(t("total"), "", clusters, kept)),
    ),
    kept < clusters && html("p", { class: "muted" }, t("curves.leftOut", { count: clusters - kept })),
  ];
}

/** `runPublished()` makes the table again by a method that has curves. */
export function showCurves(table, runPublished) {
  const { cuts, sentence_columns: sentenceColumns } = table;
  const heading = html("h2", {}, t("curves.title"));
  if (!cuts?.length) {
    const run = button(t("curves.run"), runPublished, { class: "primary" });
    fill(byId("curves"), html("div", { class: "empty" }, heading, html("p", {}, t("curves.none")), run));
    return;
  }
  const nameOf = (cut) => {
    const column = sentenceColumns?.find(({ id }) => id === cut.sentence_column);
    return column ? t("curves.wordsOf", column) : t(`curves.${cut.stage}`);
  };
  const body = html("div");
  const chooser = select(
    { onchange: () => draw(cuts[chooser.value]) },
    cuts.map((cut, index) => [index, nameOf(cut)]),
  );
  const draw = (cut) => {
    chooser.value = cuts.indexOf(cut);
    return fill(body, charts(cut));
  };
  const choose = (cut) => draw(cut).scrollIntoView({ block: "nearest" });
  // The method's own rule cuts the words; the sentences are cut alike by every method.
  draw(cuts.find(({ stage }) => stage === "words") ?? cuts[0]);
  fill(
    byId("curves"),
    heading,
    sentenceColumns && tally(table, choose),
    field(t("curves.which"), chooser),
    body,
  );
}
