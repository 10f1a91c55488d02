// Saving a review as a schema, and the list of saved schemas.

import { perform } from "./activity.js";
import { read, request, work } from "./api.js";
import { ask, confirmed, field, nameInput } from "./dialogs.js";
import { html } from "./dom.js";
import { saveFile } from "./download.js";
import { t } from "./language.js";
import { clearNotices, notify } from "./notices.js";

const MAX_NAME_LENGTH = 60;
const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u;
const EDITS_PER_REQUEST = 1000;

const pathOf = (name) => `schemas/${encodeURIComponent(name)}`;
const listSchemas = async (signal) => (await read(request("GET", "schemas", { signal }))).schemas;
const withEtag = async (response) => ({ schema: await read(response), etag: response.headers.get("ETag") });

/** Resolves to the table that the schema gives, and to the very revision that gave it. */
export async function applySchema(name, documents, activity) {
  const table = await read(work("POST", `${pathOf(name)}/apply`, { documents }, activity));
  const saved = await withEtag(await request("GET", pathOf(name), { signal: activity.signal }));
  return saved.schema.revision === table.revision ? { table, saved } : applySchema(name, documents, activity);
}

/** Stores the review's columns as they were before its unsaved changes; null if the user backs out. */
async function storeBase(review, name, activity) {
  if (review.saved?.schema.name === name && (await listSchemas()).some((each) => each.name === name))
    return review.saved;
  const body = review.saved?.schema ?? { documents: review.batch.documents, options: review.options };
  const put = async (headers) => withEtag(await work("PUT", pathOf(name), body, activity, headers));
  try {
    return await put({});
  } catch (error) {
    if (error.code !== "schema_exists") throw error;
    const replace = await confirmed(
      t("schema.exists", { name }),
      t("schema.replaceWarning"),
      t("schema.replace"),
    );
    return replace ? put({ "If-Match": "*" }) : null;
  }
}

async function store(review, name, activity) {
  const base = await storeBase(review, name, activity);
  if (!base) return null;
  const edits = review.editsFor(base.schema);
  let saved = base;
  while (edits.length) {
    const body = { edits: edits.splice(0, EDITS_PER_REQUEST) };
    saved = await withEtag(await work("PATCH", pathOf(name), body, activity, { "If-Match": saved.etag }));
  }
  review.markSaved(base.schema, saved);
  return saved.schema;
}

function refill(review) {
  return perform(t("busy.applying"), async (activity) => {
    const { table, saved } = await applySchema(review.saved.schema.name, review.batch.documents, activity);
    review.refill(table, saved);
  });
}

export async function saveSchema(review) {
  if (!review.canBeSaved) {
    clearNotices();
    notify("warning", t(review.table.columns.length ? "schema.onlyAligned" : "schema.noColumns"));
    return;
  }
  const suggestion = review.saved?.schema.name ?? review.batch.name.replace(/^[.-]|[^\p{L}\p{N}_.-]+/gu, "_");
  const objection = (name) => (NAME.test(name) ? "" : t("schema.nameHint"));
  const input = nameInput(suggestion.slice(0, MAX_NAME_LENGTH), MAX_NAME_LENGTH, objection);
  const body = [html("p", {}, t("schema.purpose")), field(t("schema.name"), input, t("schema.nameHint"))];
  const answer = await ask(t("schema.save"), body, { save: t("save") });
  if (!answer) return;
  // Cancelling could leave it unknown whether the edits were stored.
  const task = (activity) => store(review, answer.name.trim(), activity);
  const schema = await perform(t("busy.saving"), task, { cancellable: false });
  if (!schema) return;
  notify("success", t("schema.saved", schema), {
    action: { label: t("schema.refill"), run: () => refill(review) },
  });
  // The offer would discard any later change, so it lapses with the first.
  review.addEventListener("change", clearNotices, { once: true });
}

const ACTIONS = {
  export: (name) =>
    perform(t("busy.writing"), async ({ signal }) => {
      const response = await request("GET", pathOf(name), { signal });
      saveFile(await response.blob(), `${name}.schema.json`);
    }),
  async delete(name) {
    if (!(await confirmed(t("schema.deleteTitle", { name }), t("schema.deleteWarning"), t("schema.delete"))))
      return;
    if (await perform(t("busy.saving"), () => request("DELETE", pathOf(name)), { cancellable: false })) {
      notify("success", t("schema.deleted", { name }));
    }
  },
};

/** `apply(name)` is given while documents are open. */
export async function browseSchemas(apply) {
  const schemas = await perform(t("busy.reading"), ({ signal }) => listSchemas(signal));
  if (!schemas) return;
  const actions = apply ? { apply, ...ACTIONS } : ACTIONS;
  const entry = (schema) =>
    html(
      "li",
      { class: "bar" },
      html(
        "div",
        {},
        html("strong", {}, t("schema.revision", schema)),
        html("small", {}, schema.columns.join("、")),
      ),
      Object.keys(actions).map((name) => html("button", { name, value: schema.name }, t(`schema.${name}`))),
    );
  const list = html("ul", { class: "schemas" }, schemas.map(entry));
  const answer = await ask(t("nav.schemas"), schemas.length ? list : html("p", {}, t("schema.none")));
  for (const [action, name] of Object.entries(answer ?? {})) await actions[action](name);
}
