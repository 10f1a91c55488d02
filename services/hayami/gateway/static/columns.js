// Dialogs that add, rename, move, merge and drop columns.

import { perform } from "./activity.js";
import { extract } from "./api.js";
import { ask, details, field, fields, nameInput, select } from "./dialogs.js";
import { html } from "./dom.js";
import { t } from "./language.js";
import { notifyWarnings } from "./notices.js";
import { cellsOf } from "./rows.js";

const MAX_NAME_LENGTH = 100;
const MAX_DESCRIPTION_LENGTH = 500;
const TYPES = ["date", "quantity", "place", "person", "name", "noun"];

function nameField(value, others) {
  const taken = others.map(({ name }) => name.normalize("NFKC"));
  const objection = (name) => {
    if (value && name === value) return "";
    if (!/[\p{L}\p{N}]/u.test(name)) return t("column.blank");
    return taken.includes(name.normalize("NFKC")) ? t("column.taken") : "";
  };
  return field(t("column.name"), nameInput(value, MAX_NAME_LENGTH, objection));
}

async function askForDefinition(columns) {
  const types = [["", t("options.auto")], ...TYPES.map((type) => [type, t(`type.${type}`)])];
  const description = html("input", { name: "description", lang: "ja", maxlength: MAX_DESCRIPTION_LENGTH });
  const more = fields(
    field(t("column.description"), description),
    field(t("column.type"), select({ name: "type" }, types)),
  );
  const body = [nameField("", columns), details(t("column.more"), false, more)];
  const answer = await ask(t("correct.column"), body, { add: t("column.add") });
  if (!answer) return null;
  return {
    name: answer.name.trim(),
    description: answer.description.trim() || undefined,
    type: answer.type || undefined,
  };
}

/** Asks for a name, and fills the column for every row. `example` is a {row, spans} that she has chosen. */
export async function addColumn(review, example = {}) {
  const definition = await askForDefinition(review.table.columns);
  if (!definition) return;
  const options = {
    ...review.options,
    method: "aligned",
    level: "phrase",
    columns: [definition],
    discover: false,
  };
  const table = await perform(t("busy.filling", definition), (activity) =>
    extract(review.batch.documents, options, activity),
  );
  if (!table) return;
  const [column] = table.columns;
  const found = table.rows.map((row) => cellsOf(row, column));
  review.make({ op: "add", column: review.nextColumnId, definition, type: column.type, found, ...example });
  notifyWarnings(table.warnings.filter(({ code }) => code === "empty_column" && !example.spans));
}

export async function editColumn(review, { id: column, name }) {
  const { columns } = review.table;
  const others = columns.filter(({ id }) => id !== column);
  const position = columns.findIndex(({ id }) => id === column);
  const positions = columns.map((_, index) => [index, index + 1]);
  const partners = [["", t("column.noMerge")], ...others.map(({ id, name }) => [id, name])];
  const answer = await ask(
    t("column.title", { name }),
    [
      nameField(name, others),
      fields(
        field(t("column.position"), select({ name: "position" }, positions, position)),
        field(t("column.merge"), select({ name: "merge" }, partners)),
      ),
    ],
    { change: t("column.change"), drop: t("column.drop") },
  );
  if (!answer) return;
  if (answer.action === "drop") return review.make({ op: "drop", column });
  const [newName, newPosition] = [answer.name.trim(), Number(answer.position)];
  if (newName !== name) review.make({ op: "rename", column, name: newName });
  if (newPosition !== position) review.make({ op: "move", column, position: newPosition });
  if (answer.merge) review.make({ op: "merge", column, other: answer.merge });
}
