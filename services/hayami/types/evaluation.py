"""Measuring a table against a gold table."""

from typing import Annotated, Self

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from hayami.types.documents import Document, Text
from hayami.types.model import Reply, Request
from hayami.types.options import ExtractOptions
from hayami.types.tables import Table

MAX_GOLD_COLUMNS = 200


def _as_list(values: object) -> object:
    return [] if values is None else values if isinstance(values, list) else [values]


class PlainColumn(Request):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: Text
    also_named: list[Text] = []
    """In a gold table: other headers that count as right."""
    cells: dict[Text, Annotated[list[Text], BeforeValidator(_as_list)]]
    """Each document's values, by document id."""


class PlainTable(Request):
    """A table of bare texts. Other fields are ignored, so a file may keep its documents and notes."""

    model_config = ConfigDict(extra="ignore")

    columns: list[PlainColumn]
    """Most important first."""

    @classmethod
    def of(cls, table: Table) -> Self:
        cells: dict[str, dict[str, list[str]]] = {column.id: {} for column in table.columns}
        for row in table.rows:
            for column_id, values in row.cells.items():
                if column_id not in cells:
                    raise ValueError(f"row {row.id!r} fills {column_id!r}, which is not among the columns")
                cells[column_id][row.id] = [value.text for value in values]
        return cls(columns=[PlainColumn(name=c.name, cells=cells[c.id]) for c in table.columns])


class GoldTable(PlainTable):
    columns: list[PlainColumn] = Field(min_length=1, max_length=MAX_GOLD_COLUMNS)


def _read_reply(table: object) -> object:
    if isinstance(table, dict) and "rows" in table:
        table = Table.model_validate(table)
    return PlainTable.of(table) if isinstance(table, Table) else table


class TableEvaluation(Request):
    gold: GoldTable
    predicted: (
        Annotated[PlainTable, BeforeValidator(_read_reply, json_schema_input_type=PlainTable | Table)] | None
    ) = None
    """A plain table, or a reply of `/extract`."""
    documents: list[Document] | None = None
    """In place of `predicted`: the documents to extract a table from."""
    options: ExtractOptions = ExtractOptions()
    """How to extract from `documents`."""

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.predicted is None) == (self.documents is None):
            raise ValueError('give either "predicted" or "documents", and not both')
        return self


class ColumnScore(Reply):
    name: str
    """Of the gold column."""
    matched: str | None = None
    """The name of the predicted column with the best F1; absent when none shares a value."""
    precision: float
    recall: float
    f1: float


class TableScores(Reply):
    f1: float
    """The thesis measure: the mean over gold columns of the best F1 in any predicted column."""
    exact: float
    """Mean F1 by exact text, each of the first 15 predicted columns serving one gold column at most."""
    table: float
    """As `exact`, but a value may also contain the other, if at most twice as long and no number is cut."""
    named: float
    """The share of gold columns found (`table` F1 of 0.5 or more) under an accepted name."""
    useful: float
    """The share of the first five predicted columns that are gold columns."""
    columns: list[ColumnScore]
    """The thesis measure for each gold column."""


class Comparison(Reply):
    """A paired two-sided t-test over several sets."""

    sets: int
    difference: float
    """The mean of the first method's figure less the second's."""
    t: float | None = None
    """Absent when the difference is the same in every set."""
    p: float
