"""Measuring a table against a gold table."""

from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from hayami.types.documents import Document, Text
from hayami.types.model import Reply, Request
from hayami.types.options import ExtractOptions, Method
from hayami.types.schemas import Probability
from hayami.types.tables import Table

MAX_GOLD_COLUMNS = 200
MAX_SETS = 200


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
    row_ids: list[Text] | None = None
    """Of all its rows, the empty ones too, if they are known."""

    @classmethod
    def of(cls, table: Table) -> Self:
        cells: dict[str, dict[str, list[str]]] = {column.id: {} for column in table.columns}
        for row in table.rows:
            for column_id, values in row.cells.items():
                if column_id not in cells:
                    raise ValueError(f"row {row.id!r} fills {column_id!r}, which is not among the columns")
                cells[column_id][row.id] = [value.text for value in values]
        columns = [PlainColumn(name=column.name, cells=cells[column.id]) for column in table.columns]
        return cls(columns=columns, row_ids=[row.id for row in table.rows])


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
    """The name of the predicted column that it was compared with, if any."""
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


class GoldSet(GoldTable):
    """A gold table with its documents."""

    documents: list[Document]


class MethodEvaluation(Request):
    sets: list[GoldSet] = Field(min_length=1, max_length=MAX_SETS)
    methods: list[Method] = Field(min_length=2, max_length=len(get_args(Method)))
    """Each extracts a table from each set."""
    options: ExtractOptions = ExtractOptions()
    """All but `method` hold for every method."""


class MethodScore(Reply):
    method: Method
    f1: float
    table: float
    """With `f1`: the mean over the sets."""
    sets: list[TableScores]


class MethodComparison(Comparison):
    first: Method
    second: Method
    measure: Literal["f1", "table"]
    paired_by: Literal["set", "column"]
    """A single set is compared by the `f1` of its gold columns, which `sets` then counts."""


class MethodScores(Reply):
    methods: list[MethodScore]
    comparisons: list[MethodComparison]


class SchemaEvaluation(Request):
    """A document is of a schema's kind if that schema's gold table has a value for it."""

    documents: list[Document]
    schema_name: str | None = None
    gold: GoldTable | None = None
    """With `schema_name`: measures applying that schema."""
    golds: dict[str, GoldTable] | None = Field(default=None, min_length=1, max_length=MAX_SETS)
    """In their place, by schema name: measures routing among those schemas."""
    min_fit: Probability | None = None
    """The least fit of a document that gets cells. Unset, the schema's own."""

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if (self.gold is None) != (self.schema_name is None) or (self.gold is None) == (self.golds is None):
            raise ValueError('give "schema_name" and "gold", or "golds"')
        return self

    @property
    def by_schema(self) -> dict[str, GoldTable]:
        return {self.schema_name or "": self.gold} if self.gold else self.golds or {}


class RoutingScore(Reply):
    precision: float
    """The share of the documents let in that are of the kind."""
    recall: float
    f1: float
    strays: list[str]
    """Ids of the documents that were let in wrongly."""
    missed: list[str]


class SchemaScore(Reply):
    name: str
    revision: int
    table: float
    """The mean F1 of `columns`."""
    exact: float
    """The same by exact text."""
    columns: list[ColumnScore]
    """Each gold column against the schema's column of its name. Strays' cells count against it."""
    routing: RoutingScore


class PipelineScores(Reply):
    table: float
    """The mean over the schemas."""
    routing: RoutingScore
    """Over all documents: one that went to the wrong schema is both a stray and missed."""
    schemas: list[SchemaScore]
    model: str | None = None
