// The tabs, and what is said of the documents on show.

import { byId, fill, html } from "./dom.js";
import { t } from "./language.js";
import { describeSource } from "./reading.js";
import { TABS } from "./routes.js";
import { WHOLE } from "./workspace.js";

const MOST_SOURCES = 3;

export function onTab(go) {
  for (const [index, name] of TABS.entries()) {
    byId(`tab-${name}`).onclick = () => go(name);
    byId(`tab-${name}`).onkeydown = ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step) byId(`tab-${TABS.at((index + step) % TABS.length)}`).focus();
    };
  }
}

function drawSources(sources) {
  const described = sources.map(describeSource);
  const others = described.length - MOST_SOURCES;
  const shown = [
    ...described.slice(0, MOST_SOURCES),
    ...(others > 0 ? [t("reading.others", { count: others })] : []),
  ];
  Object.assign(byId("sources"), { textContent: shown.join(" · "), title: described.join("\n") });
}

/** `key` is the topic whose table is on show. */
export function drawMasthead(workspace, view, key) {
  for (const element of document.querySelectorAll("[data-in-workspace]")) element.hidden = !workspace;
  for (const name of TABS) byId(`tab-${name}`).ariaSelected = name === view;
  byId("tables").hidden = !workspace || workspace.reviews.size < 2 || view === "topics";
  if (!workspace) return;
  const { batch, options } = workspace.reviews.get(view === "topics" ? WHOLE : key);
  const facts = [byId("tables").hidden && batch.name, t("documents", { count: batch.documents.length })];
  if (view !== "topics" && options.method !== "aligned") facts.push(t(`method.${options.method}`));
  byId("batch").textContent = facts.filter(Boolean).join(" · ");
  const choice = ([value, review]) => html("option", { value, selected: value === key }, review.batch.name);
  fill(byId("tables"), [...workspace.reviews].map(choice));
  drawSources(workspace.feed.sources);
}
