// Joins the views, and holds what is open.

import { perform } from "./activity.js";
import { read, request, work } from "./api.js";
import { showCurves } from "./curves.js";
import { confirmed } from "./dialogs.js";
import { byId } from "./dom.js";
import { askForKey, showKeyButton } from "./key.js";
import { switchLanguage, t, translatePage } from "./language.js";
import { clearNotices, notifyError, notifyWarning } from "./notices.js";
import { askForOptions, chooseMethod, extractOptions } from "./options.js";
import { Review } from "./review.js";
import { applySchema, browseSchemas } from "./schemas.js";
import { StartView } from "./start.js";
import { TableView } from "./table.js";
import { TopicsView } from "./topics.js";

const TABS = ["table", "topics", "curves"];

let view = "start";
let review = null;
// The batch that the user brought, and its topic tree once asked for. A review may be of one topic of it.
let feed = null;
let info = null;

const startView = new StartView((batch) => extract(batch, { batch }));
const tableView = new TableView();
const topicsView = new TopicsView((batch) => extract(batch));

function renderAbout() {
  byId("about").textContent = info ? t("start.about", { ...info, ...info.limits }) : "";
}

function render() {
  translatePage();
  for (const name of ["start", ...TABS]) byId(name).hidden = name !== view;
  for (const element of document.querySelectorAll("[data-in-workspace]")) element.hidden = view === "start";
  for (const name of TABS) Object.assign(byId(`tab-${name}`), { ariaSelected: name === view });
  if (view === "start") {
    startView.render();
    renderAbout();
    return;
  }
  const { name, documents } = view === "topics" ? feed.batch : review.batch;
  const { method } = review.options;
  const facts = [name, t("documents", { count: documents.length })];
  if (view !== "topics" && method !== "aligned") facts.push(t(`method.${method}`));
  byId("batch").textContent = facts.join(" · ");
  if (view === "topics") topicsView.show(feed.batch, feed.topics);
  else if (view === "curves") showCurves(review.table, runPublished);
  else if (tableView.review === review) tableView.render();
  else tableView.open(review);
}

async function go(name) {
  if (name === "topics" && !feed.topics) {
    const body = { documents: feed.batch.documents };
    feed.topics = await perform(t("busy.summarizing"), (activity) =>
      read(work("POST", "summarize", body, activity)),
    );
    if (!feed.topics) return;
    feed.topics.warnings?.forEach((warning) => notifyWarning(warning));
  }
  view = name;
  render();
}

async function mayDiscard() {
  const count = review?.unsavedChanges;
  return !count || confirmed(t("discard.title"), t("table.unsaved", { count }), t("discard.yes"));
}

/** Replaces the review with the one that `task` describes, and resolves to whether it did. */
async function openReview(title, task, ofFeed = feed) {
  const parts = (await mayDiscard()) && (await perform(title, task));
  if (!parts) return false;
  review = new Review(parts);
  feed = ofFeed;
  await go("table");
  const toTopics = { label: t("topics.open"), run: () => go("topics") };
  for (const warning of review.table.warnings)
    notifyWarning(warning, warning.code === "mixed_batch" && toTopics);
  return true;
}

function extract(batch, ofFeed = feed, options = extractOptions()) {
  const body = { documents: batch.documents, options };
  const task = async (activity) => ({
    batch,
    options,
    table: await read(work("POST", "extract", body, activity)),
  });
  return openReview(t("busy.extracting", { count: batch.documents.length }), task, ofFeed);
}

function apply(name) {
  const { batch } = review;
  return openReview(t("busy.applying"), async (activity) => {
    const { table, saved } = await applySchema(name, batch.documents, activity);
    return { batch, options: saved.schema.options, table, saved };
  });
}

async function runPublished() {
  if (!(await extract(review.batch, feed, { ...extractOptions(), method: "okazaki" }))) return;
  chooseMethod("okazaki");
  await go("curves");
}

for (const [index, name] of TABS.entries()) {
  byId(`tab-${name}`).onclick = () => go(name);
  byId(`tab-${name}`).onkeydown = ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) byId(`tab-${TABS.at((index + step) % TABS.length)}`).focus();
  };
}
byId("restart").onclick = async () => {
  if (!(await mayDiscard())) return;
  review = feed = null;
  clearNotices();
  await go("start");
  byId("choose").focus();
};
byId("open-options").onclick = async () => {
  if ((await askForOptions({ rerun: review !== null })) && review) await extract(review.batch);
};
byId("open-schemas").onclick = () => browseSchemas(review && apply);
byId("open-key").onclick = () => askForKey({ refused: false });
byId("language").onclick = () => {
  switchLanguage();
  render();
};
addEventListener("beforeunload", (event) => {
  if (review?.unsavedChanges) event.preventDefault();
});

showKeyButton();
render();
// This is also where a server that wants a key first asks for one.
info = await read(request("GET", "info")).catch(notifyError);
renderAbout();
