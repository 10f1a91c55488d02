"""Counts of a table's rows: how they are asked for, and the bars that come back."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field
from pydantic_core import from_json

from hayami.types.documents import Document, Text
from hayami.types.model import Reply, Request
from hayami.types.options import MAX_ASKED_COLUMNS, ExtractOptions
from hayami.types.sources import Source
from hayami.types.tables import Notice, Table
from hayami.types.topics import MAX_PATH_DEPTH, Topic

AxisKind = Literal["values", "amounts", "dates"]
AxisSource = Literal["column", "metadata", "topic", "published"]
Period = Literal["year", "month", "day", "hour"]
METADATA, TOPIC, PUBLISHED = "metadata.", "topic", "published"
MAX_BARS = 1000
MAX_CROSSINGS = 5_000_000

AxisName = Annotated[Text, Field(min_length=1, max_length=200)]
Spellings = Annotated[
    dict[Text, dict[Text, Text]],
    # A flag or a form field can only hold text.
    BeforeValidator(lambda given: from_json(given) if isinstance(given, str) else given),
]


class CountOptions(Request):
    of: list[AxisName] = Field(default=[], max_length=MAX_ASKED_COLUMNS)
    """What to count: columns, metadata fields, `topic` or `published`. Unset, every column."""
    by: AxisName | None = None
    """Cross-tabulate by this column or metadata field, or by `topic` or `published`."""
    kind: AxisKind | None = None
    """Count the commonest values, a histogram of amounts, or dates over time. Unset, what the cells hold."""
    top: int = Field(default=20, ge=1, le=MAX_BARS)
    """How many of the commonest values get a bar of their own."""
    bins: int = Field(default=10, ge=1, le=100)
    """About how many bars a histogram has."""
    unit: Text | None = Field(default=None, max_length=50)
    """The unit of a histogram, such as cm or 億円. Unset, the commonest."""
    period: Period | None = None
    """What one bar of dates covers; `hour` is the hour of the day. Unset, what suits their range."""
    topic_depth: int = Field(default=1, ge=1, le=MAX_PATH_DEPTH)
    """The level of the topics that are counted: 1 is the top level."""
    exact: bool = False
    """Count each spelling by itself, apart from those that `spellings` or the schema joins."""
    spellings: Spellings = {}
    """By column, each spelling and the name of its group, as JSON. One that names itself is split off."""
    table_options: ExtractOptions = ExtractOptions()
    """How the table is made when there is neither a table nor a schema."""


class TableRequest(Request):
    """Of a verb that works on a table: one that is finished, or one that it makes from the documents."""

    documents: list[Document] = []
    table: Table | None = None
    """A finished table. Without one, the documents are read."""
    schema_name: str | None = None
    """A saved schema, which gives the columns and remembers their spellings."""


class CountRequest(TableRequest):
    topics: Topic | None = None
    """A finished topic tree. Without one, `topic` is the documents' `path`, or is found from their texts."""
    options: CountOptions = CountOptions()


class Spelling(Reply):
    text: str
    """As the cells have it."""
    count: int
    taught: bool | None = None
    """True when a person put it in its group."""


class SpellingGroup(Reply):
    name: str
    """Its commonest form, or the name that a person gave it. It is the label of its bar."""
    count: int
    spellings: list[Spelling]
    """Commonest first."""


class Crossing(Reply):
    """The rows that a bar shares with one bar of `by`."""

    by: int
    """That bar's index in `by.bars`."""
    count: int
    rows: list[str]


class Bar(Reply):
    label: str
    count: int
    """Of rows. A row with several values is in several bars, and once in each."""
    rows: list[str]
    """Their ids, in the table's order."""
    rest: Literal["other", "empty"] | None = None
    """Marks the last bars: rows with a value that has no bar of its own, and rows with no value."""
    low: float | None = None
    high: float | None = None
    """In a histogram: low <= amount < high, in the axis's unit. An open end is absent."""
    crossings: list[Crossing] | None = None
    """With `by`. Those of no rows are left out."""


class Axis(Reply):
    name: str
    source: AxisSource
    column: str | None = None
    """The column's id."""
    kind: AxisKind
    unit: str | None = None
    """Of a histogram."""
    period: Period | None = None
    """Of dates."""
    bars: list[Bar]
    """Values come commonest first; amounts and dates ascend, with the empty bars between them."""
    groups: list[SpellingGroup] | None = None
    """Of a column's values: all of them, commonest first, with their spellings."""


class Counts(Reply):
    counts: list[Axis]
    """One for each thing that was counted."""
    by: Axis | None = None
    """What they are cross-tabulated by."""
    total: int
    """The rows that were counted: all but those that failed, or that do not fit the schema."""
    table: Table | None = None
    """The table, when it was made from the documents."""
    warnings: list[Notice] = []
    sources: list[Source] | None = None
    """With files: what was read from each."""
