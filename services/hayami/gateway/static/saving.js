// Saving a review as a schema, and filling its table again with what the schema has learned.

import { perform } from "./activity.js";
import { ask, askOrStop, details, field } from "./dialogs.js";
import { html } from "./dom.js";
import { t } from "./language.js";
import { clearNotices, notify } from "./notices.js";
import { applySchema, putSchema, schemaNameField, writeSchema } from "./schemas.js";

/** The body of a PUT that makes the review's schema from nothing on the server. */
function wholeSchema({ saved, origin, options, batch }, edits) {
  if (saved) return { ...saved.schema, edits };
  if (origin.table.columns.length) return { documents: batch.documents, options, edits };
  // A schema cannot be learned without a column, so her first one is asked for outright.
  const { definition } = edits.find(({ op }) => op === "define");
  return {
    documents: batch.documents,
    options: { ...options, columns: [definition], discover: false },
    edits,
  };
}

async function store(review, name, edits, activity) {
  const { saved } = review;
  if (saved?.schema.name !== name) return putSchema(name, wholeSchema(review, edits), activity);
  try {
    return await writeSchema("PATCH", name, { edits }, saved.etag, activity);
  } catch (error) {
    if (error.code !== "schema_not_found") throw error;
    const warning = html("p", {}, t("schema.goneWarning"));
    await askOrStop(t("schema.gone", { name }), warning, { again: t("schema.again") });
    return putSchema(name, wholeSchema(review, edits), activity);
  }
}

function askHowToSave({ saved, batch }, purpose) {
  const least = saved?.schema.min_fit;
  const value = least === undefined ? "" : Number((least * 100).toPrecision(12));
  const attributes = { name: "min_fit", type: "number", min: 0, max: 100, step: "any", value };
  const minFit = html("input", { ...attributes, placeholder: t("options.auto") });
  const body = [
    html("p", {}, t(`schema.${purpose}Purpose`)),
    schemaNameField(saved?.schema.name ?? batch.name),
    details(t("column.more"), value !== "", field(t("schema.minFit"), minFit, t("schema.minFitHint"))),
  ];
  return ask(t("schema.save"), body, { save: t(purpose === "save" ? "save" : "schema.saveAndRefill") });
}

/** Resolves to whether it was saved. `purpose` is save or refill. */
export async function saveSchema(review, purpose = "save") {
  if (!review.isAligned || !review.table.columns.length) {
    clearNotices();
    notify("warning", () => t(review.isAligned ? "schema.noColumns" : "error.method_has_no_schema"));
    return false;
  }
  const answer = await askHowToSave(review, purpose);
  if (!answer) return false;
  const minFit = answer.min_fit === "" ? null : Number((answer.min_fit / 100).toPrecision(12));
  // With this there is always an edit, so even an unchanged table is checked against the server's schema.
  const edits = [...review.edits, { op: "set_min_fit", min_fit: minFit }];
  const task = (activity) => store(review, answer.name.trim(), edits, activity);
  // Cancelling could leave it unknown whether the edits were stored.
  const saved = await perform(t("busy.saving"), task, { cancellable: false });
  if (!saved) return false;
  review.markSaved(saved);
  notify("success", () => t("schema.saved", saved.schema));
  return true;
}

export async function refill(review) {
  if ((!review.saved || review.unsavedChanges) && !(await saveSchema(review, "refill"))) return;
  const applied = await perform(t("busy.applying"), (activity) =>
    applySchema(review.saved.schema.name, review.batch.documents, activity),
  );
  if (!applied) return;
  const count = changedCells(review.table, applied.table);
  review.make({ op: "refill", table: applied.table, saved: applied.saved });
  notify("success", () => t("schema.refilled", { ...applied.saved.schema, count }));
}

function changedCells(before, after) {
  const spans = (row, id) => String(row.cells[id]?.map(({ start, end }) => [start, end]));
  const changed = (row, index) =>
    after.columns.filter(({ id }) => spans(row, id) !== spans(before.rows[index], id)).length;
  return after.rows.reduce((count, row, index) => count + changed(row, index), 0);
}
