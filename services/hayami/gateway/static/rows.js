// What a row's cells say, and who said it.

const DOUBTFUL_BELOW = 0.5;

export const cellsOf = (row, column) => row.cells[column.id] ?? [];
export const isDoubtful = (cell) => cell.confidence < DOUBTFUL_BELOW;
export const isTaughtEmpty = (row, column) => row.taught_empty?.includes(column.id) ?? false;
export const isOmission = (row, column) => row.omissions.includes(column.id) && !isTaughtEmpty(row, column);

/** How many of the cells are expected to be wrong. */
export const doubtOf = (cells) => cells.reduce((sum, { confidence }) => sum + 1 - confidence, 0);

/** A schema also counts what it may have missed; without one, the cells' confidences are all there is. */
export const uncertaintyOf = (row) => row.uncertainty ?? doubtOf(Object.values(row.cells).flat());
