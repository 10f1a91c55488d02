// Joins the views, and decides what is on show.

import { perform } from "./activity.js";
import { extract, read, request, work } from "./api.js";
import { CountsView } from "./counts.js";
import { showCurves } from "./curves.js";
import { confirmed } from "./dialogs.js";
import { byId } from "./dom.js";
import { askForKey, showKeyButton } from "./key.js";
import { switchLanguage, t, translatePage } from "./language.js";
import { drawMasthead, onTab } from "./masthead.js";
import { clearNotices, drawNotices, notify, notifyError, notifyWarnings } from "./notices.js";
import {
  askForOptions,
  chooseMethod,
  extractOptions,
  forgetReadOptions,
  nextReadOptions,
} from "./options.js";
import { readFiles, readNewFiles, snapshot } from "./reading.js";
import { currentRoute, pushRoute, replaceRoute, TABS } from "./routes.js";
import { applySchema, browseSchemas, exportedSchema, importSchema } from "./schemas.js";
import { StartView } from "./start.js";
import { keep } from "./storage.js";
import { TableView } from "./table.js";
import { TopicsView } from "./topics.js";
import { WHOLE, Workspace } from "./workspace.js";

let workspace = await Workspace.restore();
// The topic whose table was last on show.
let tableKey = WHOLE;
let info = null;

const review = () => workspace.reviews.get(tableKey);
const isAtStart = () => currentRoute().view === "start";

const startView = new StartView(bring);
const tableView = new TableView();
const topicsView = new TopicsView({
  openTable: async (key) => (workspace.reviews.has(key) || (await makeTable(key))) && go("table", key),
  makeTables,
  onSelect: (key) => replaceRoute({ view: "topics", key }),
});
const countsView = new CountsView({
  topicsOf: async (activity) => {
    if (!workspace.topics) workspace.setTopics(await summarize(activity));
    return workspace.topicAt(tableKey);
  },
  listRows(subset) {
    go("table");
    tableView.open(review(), subset);
  },
});

/** The address may be of documents that are no longer open. */
function reachable({ view, key }) {
  if (!workspace || view === "start") return { view: "start", key: WHOLE };
  if (view !== "topics") return { view, key: workspace.reviews.has(key) ? key : WHOLE };
  return workspace.topics
    ? { view, key: workspace.topicAt(key) ? key : WHOLE }
    : { view: "table", key: WHOLE };
}

function render() {
  const { view, key } = reachable(currentRoute());
  if (view !== "start" || !isAtStart()) replaceRoute({ view, key });
  if (view !== "start" && view !== "topics") tableKey = key;
  translatePage();
  for (const name of ["start", ...TABS]) byId(name).hidden = name !== view;
  drawMasthead(workspace, view, tableKey);
  drawAbout();
  if (view === "start") startView.render();
  else if (view === "topics") topicsView.show(workspace, key);
  else if (view === "counts") countsView.show(review());
  else if (view === "curves") showCurves(review().table, runPublished);
  else if (tableView.review === review()) tableView.render();
  else tableView.open(review());
}

function drawAbout() {
  byId("about").textContent = info ? t("start.about", { ...info, ...info.limits }) : "";
}

function go(view, key = tableKey) {
  pushRoute({ view, key });
  render();
}

function summarize(activity) {
  const { terms, stop_words, synonyms } = extractOptions();
  const body = {
    documents: workspace.feed.documents,
    options: { table_options: { terms, stop_words, synonyms } },
  };
  return read(work("POST", "summarize", body, activity));
}

async function findTopics() {
  const topics = await perform(t("busy.summarizing"), summarize);
  if (!topics) return;
  workspace.setTopics(topics);
  tableKey = WHOLE;
  go("topics");
  notifyWarnings(topics.warnings);
}

const openTab = (view) => (view === "topics" && !workspace.topics ? findTopics() : go(view));

async function mayDiscard(reviews = workspace?.reviews.values() ?? []) {
  const count = [...reviews].reduce((sum, each) => sum + (each?.unsavedChanges ?? 0), 0);
  return !count || confirmed(t("discard.title"), t("table.unsaved", { count }), t("discard.yes"));
}

const warnOf = (warnings) =>
  notifyWarnings(warnings, { mixed_batch: { label: "topics.open", run: () => openTab("topics") } });

/** Resolves to the origin of a review: by the saved `schema` if one is named, or else by the options. */
async function tabulate({ documents }, activity, { schema, options = extractOptions() } = {}) {
  activity.retitle(schema ? t("busy.applying") : t("busy.extracting", { count: documents.length }));
  if (schema) return applySchema(schema, documents, activity);
  return { options, table: await extract(documents, options, activity) };
}

/** Makes a topic's table, in place of any that it has, and resolves to whether it did. */
async function makeTable(key, how) {
  if (!(await mayDiscard([workspace.reviews.get(key)]))) return false;
  const origin = await perform("", (activity) => tabulate(workspace.batchOf(key), activity, how));
  if (!origin) return false;
  workspace.setTable(key, origin);
  warnOf(origin.table.warnings);
  return true;
}

async function makeTables(keys) {
  await perform("", async (activity) => {
    for (const [index, key] of keys.entries()) {
      const { name, documents } = workspace.batchOf(key);
      const options = extractOptions();
      activity.retitle(t("busy.topic", { name, place: index + 1, count: keys.length }));
      workspace.setTable(key, { options, table: await extract(documents, options, activity) });
    }
  });
  render();
}

/** Replaces the workspace. `readBatch(signal)` resolves to its files and their reading. */
async function openWorkspace(name, readBatch, schema) {
  if (!(await mayDiscard())) return;
  const opened = await perform(t("busy.reading"), async (activity) => {
    const { files, warnings, ...reading } = await readBatch(activity.signal);
    const feed = { name: name ?? batchName(files), ...reading };
    return { feed, files, warnings, origin: await tabulate(feed, activity, { schema }) };
  });
  if (!opened) return;
  workspace = new Workspace(opened.feed, opened.files);
  workspace.setTable(WHOLE, opened.origin);
  forgetReadOptions();
  warnOf([...opened.warnings, ...opened.origin.table.warnings]);
  go("table", WHOLE);
}

const batchName = (files) =>
  (files.length === 1 && files[0].name.replace(/(\.\w+)?(\.gz)?$/, "")) || "documents";

/** Opens files of documents, having imported any exported schemas among them. */
async function bring({ files: given, name, readOptions = nextReadOptions() }) {
  const [files, exports] = [[], []];
  const isRead = await perform(t("busy.reading"), async () => {
    for (const file of await Promise.all(given.map(snapshot))) {
      const exported = await exportedSchema(file);
      (exported ? exports : files).push(exported ?? file);
    }
    return true;
  });
  if (!isRead) return;
  for (const exported of exports) {
    const schema = await importSchema(exported);
    if (!schema) return;
    if (isAtStart() || files.length) startView.useSchema(schema.name);
    const action = !isAtStart() && { label: "schema.apply", run: () => useSchema(schema.name) };
    notify("success", () => t("schema.imported", schema), action);
  }
  if (!files.length) return;
  const readBatch = async (signal) => ({ files, ...(await readNewFiles(files, readOptions, signal)) });
  await openWorkspace(name, readBatch, startView.schema);
}

async function useSchema(schema) {
  if (isAtStart()) startView.useSchema(schema);
  else if (await makeTable(tableKey, { schema })) go("table");
}

async function runPublished() {
  if (!(await makeTable(tableKey, { options: { ...extractOptions(), columns: [], method: "okazaki" } })))
    return;
  chooseMethod("okazaki");
  go("curves");
}

async function changeOptions() {
  const { view } = currentRoute();
  const action = { start: "options.use", topics: "options.resummarize" }[view] ?? "options.rerun";
  const answer = await askForOptions(view === "start" ? null : workspace.feed, t(action));
  if (!answer) return;
  if (view === "start") render();
  else if (answer.readOptions) {
    const { files, feed } = workspace;
    await openWorkspace(feed.name, async (signal) => ({
      files,
      ...(await readFiles(files, answer.readOptions, signal)),
    }));
  } else if (view === "topics") {
    const ofTopics = [...workspace.reviews].filter(([key]) => key !== WHOLE).map(([, each]) => each);
    if (await mayDiscard(ofTopics)) await findTopics();
  } else if (await makeTable(tableKey)) render();
}

onTab(openTab);
byId("tables").onchange = ({ target }) => go(isAtStart() ? "table" : currentRoute().view, target.value);
byId("restart").onclick = async () => {
  if (!(await mayDiscard())) return;
  workspace = null;
  keep(new Map());
  clearNotices();
  go("start");
  byId("asked").focus();
};
byId("open-options").onclick = changeOptions;
byId("open-schemas").onclick = () => browseSchemas(useSchema);
byId("open-key").onclick = () => askForKey({ refused: false });
byId("language").onclick = () => {
  switchLanguage();
  drawNotices();
  render();
};
addEventListener("popstate", () => {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.requestClose();
  clearNotices();
  render();
});
// A reload loses nothing, but it cannot be told from closing the tab.
addEventListener("beforeunload", (event) => {
  if (workspace?.reviews.values().some(({ unsavedChanges }) => unsavedChanges)) event.preventDefault();
});

showKeyButton();
render();
// This is also where a server that wants a key first asks for one.
info = await read(request("GET", "info")).catch(notifyError);
drawAbout();
