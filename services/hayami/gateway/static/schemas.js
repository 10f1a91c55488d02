// The saved schemas: listing, applying, importing, exporting and deleting them.

import { perform } from "./activity.js";
import { parseJson, read, request, work } from "./api.js";
import { ask, askOrStop, confirmed, field, nameInput } from "./dialogs.js";
import { byId, html } from "./dom.js";
import { saveFile } from "./download.js";
import { t } from "./language.js";
import { notify } from "./notices.js";

const MAX_NAME_LENGTH = 60;
const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u;

const pathOf = (name) => `schemas/${encodeURIComponent(name)}`;
const listSchemas = (signal) => read(request("GET", "schemas", { signal }));
const withEtag = async (response) => ({ schema: await read(response), etag: response.headers.get("ETag") });
const getSchema = async (name, signal) => withEtag(await request("GET", pathOf(name), { signal }));

/** PUT or PATCH, on condition that the server holds `etag`'s schema, or none. Resolves to {schema, etag}. */
export const writeSchema = async (method, name, body, etag, activity) =>
  withEtag(await work(method, pathOf(name), body, activity, etag ? { "If-Match": etag } : {}));

/** Stores a schema in one request, having asked before it replaces another. */
export async function putSchema(name, body, activity) {
  const { schemas, damaged } = await listSchemas();
  const isNamed = (schema) => schema.name === name;
  // Read before she is asked, so that a later change or deletion is not overridden by her answer.
  const etag = schemas.some(isNamed) ? (await getSchema(name)).etag : null;
  if (etag || damaged.some(isNamed)) {
    const warning = html("p", {}, t("schema.replaceWarning"));
    await askOrStop(t("schema.exists", { name }), warning, { replace: t("schema.replace") });
  }
  return writeSchema("PUT", name, body, etag, activity);
}

/** Resolves to the table that the schema gives, and to the very revision that gave it. */
export async function applySchema(name, documents, activity) {
  const table = await read(work("POST", `${pathOf(name)}/apply`, { documents }, activity));
  const saved = await getSchema(name, activity.signal);
  if (saved.schema.revision !== table.revision) return applySchema(name, documents, activity);
  return { options: saved.schema.options, table, saved };
}

export function schemaNameField(suggestion) {
  const name = suggestion.replace(/^[.-]|[^\p{L}\p{N}_.-]+/gu, "_").slice(0, MAX_NAME_LENGTH);
  const input = nameInput(name, MAX_NAME_LENGTH, (typed) => (NAME.test(typed) ? "" : t("schema.nameHint")));
  return field(t("schema.name"), input, t("schema.nameHint"));
}

/** The schema that a file exports, or null. It holds documents too, and so could pass for a file of them. */
export async function exportedSchema(file) {
  if (!/^\s*\{/.test(await file.slice(0, 100).text())) return null;
  const text = await file.text();
  try {
    const content = text.includes('"format_version"') ? parseJson(text) : {};
    return content.format_version && Array.isArray(content.columns) ? content : null;
  } catch {
    // The server says what is wrong with it.
    return null;
  }
}

/** Resolves to the schema as it was stored, or to undefined. */
export async function importSchema(exported) {
  const columns = html("p", { lang: "ja" }, exported.columns.map((column) => column?.name).join("、"));
  const body = [schemaNameField(String(exported.name ?? "")), columns];
  const answer = await ask(t("schema.importTitle"), body, { import: t("schema.import") });
  if (!answer) return undefined;
  const task = (activity) => putSchema(answer.name.trim(), exported, activity);
  return (await perform(t("busy.saving"), task, { cancellable: false }))?.schema;
}

const exportSchema = (name) =>
  perform(t("busy.writing"), async ({ signal }) => {
    saveFile(await request("GET", pathOf(name), { signal }), `${name}.schema.json`);
  });

async function deleteSchema(name) {
  const title = t("schema.deleteTitle", { name });
  if (!(await confirmed(title, t("schema.deleteWarning"), t("schema.delete")))) return;
  if (await perform(t("busy.saving"), () => request("DELETE", pathOf(name)), { cancellable: false })) {
    notify("success", () => t("schema.deleted", { name }));
  }
}

/** `apply(name)` takes the schema that she chooses for her documents. */
export async function browseSchemas(apply) {
  const listing = await perform(t("busy.reading"), ({ signal }) => listSchemas(signal));
  if (!listing) return;
  const entry = (name, heading, note, actions) =>
    html(
      "li",
      { class: "bar" },
      html("div", {}, html("strong", {}, heading), note),
      actions.map((action) => html("button", { name: action, value: name }, t(`schema.${action}`))),
    );
  const entries = [
    ...listing.schemas.map((schema) => {
      const columns = html("small", {}, schema.columns.join("、"));
      return entry(schema.name, t("schema.revision", schema), columns, ["apply", "export", "delete"]);
    }),
    ...listing.damaged.map(({ name, code }) => {
      const reason = code === "newer_schema_format" ? code : "damaged_schema";
      return entry(name, name, html("small", { class: "problem" }, t(`error.${reason}`)), ["delete"]);
    }),
  ];
  const list = entries.length ? html("ul", { class: "schemas" }, entries) : html("p", {}, t("schema.none"));
  const importing = html("p", {}, html("button", { name: "import" }, t("schema.importTitle")));
  const answer = await ask(t("nav.schemas"), [list, importing]);
  const actions = { apply, export: exportSchema, delete: deleteSchema, import: () => byId("files").click() };
  for (const [action, name] of Object.entries(answer ?? {})) await actions[action](name);
}
