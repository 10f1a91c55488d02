// Dialogs that rename, move, merge, drop and add columns.

import { ask, field, nameInput, select } from "./dialogs.js";
import { html } from "./dom.js";
import { t } from "./language.js";

const MAX_NAME_LENGTH = 100;

function nameField(value, others) {
  const objection = (name) =>
    !name ? t("column.blank") : others.some((column) => column.name === name) ? t("column.taken") : "";
  return field(t("column.name"), nameInput(value, MAX_NAME_LENGTH, objection));
}

export async function askForNewColumn(review) {
  const answer = await ask(t("correct.column"), nameField("", review.table.columns), {
    add: t("column.add"),
  });
  return answer?.name.trim();
}

export async function editColumn(review, column) {
  const { columns } = review.table;
  const others = columns.filter((other) => other !== column);
  const position = columns.indexOf(column);
  const positions = columns.map((_, index) => [index, index + 1]);
  const partners = [["", t("column.noMerge")], ...others.map(({ id, name }) => [id, name])];
  const answer = await ask(
    t("column.title", { name: column.name }),
    [
      nameField(column.name, others),
      html(
        "div",
        { class: "fields" },
        field(t("column.position"), select({ name: "position" }, positions, position)),
        field(t("column.merge"), select({ name: "merge" }, partners)),
      ),
    ],
    { change: t("column.change"), drop: t("column.drop") },
  );
  if (!answer) return;
  if (answer.action === "drop") return review.drop(column);
  if (answer.name.trim() !== column.name) review.rename(column, answer.name.trim());
  if (Number(answer.position) !== position) review.move(column, Number(answer.position));
  if (answer.merge)
    review.merge(
      column,
      others.find(({ id }) => id === answer.merge),
    );
}
