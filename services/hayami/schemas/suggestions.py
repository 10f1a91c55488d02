"""Which rows to correct next."""

from hayami.types.schema_requests import Suggestion
from hayami.types.tables import Row, Table

_COLUMNS = 3


def rows_to_correct(table: Table, count: int) -> list[Suggestion]:
    """The most uncertain rows of a schema's table, worst first."""
    names = {column.id: column.name for column in table.columns}
    rows = sorted((row for row in table.rows if row.uncertainty), key=lambda row: -(row.uncertainty or 0.0))
    return [
        Suggestion(id=row.id, uncertainty=row.uncertainty or 0.0, columns=[names[c] for c in _doubtful(row)])
        for row in rows[:count]
    ]


def _doubtful(row: Row) -> list[str]:
    """Omissions, and then the least confident guesses."""
    omissions = [column for column in row.omissions if column not in (row.taught_empty or ())]
    guesses = [
        (cell.confidence, column) for column, cells in row.cells.items() for cell in cells if not cell.taught
    ]
    return list(dict.fromkeys([*omissions, *(column for _, column in sorted(guesses))]))[:_COLUMNS]
