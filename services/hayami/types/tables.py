"""The table that callers get back."""

from typing import Literal

from pydantic import ConfigDict, JsonValue

from hayami.types.model import Reply
from hayami.types.sources import Source

ColumnType = Literal["date", "quantity", "place", "person", "name", "noun", "sentence"]
Bound = Literal["at_least", "at_most", "over", "under"]
CutRule = Literal["okazaki", "silhouette", "uppertail"]


class Value(Reply):
    """A cell's normalised meaning. It is absent where the text leaves doubt."""

    model_config = ConfigDict(frozen=True)  # Cells over the same expression share one.

    date: str | None = None
    """ISO 8601, as precise as the text and the document's `published` date allow."""
    end_date: str | None = None
    """With a range: its last date, `date` being its first."""
    number: int | float | None = None
    end_number: int | float | None = None
    """With a range: its other end."""
    unit: str | None = None
    approximate: bool | None = None
    bound: Bound | None = None
    """The number or date is a limit, as in 80人以上 or 3月まで."""
    ordinal: bool | None = None
    """The number is a place in a series, as in 第3代."""
    text: str | None = None
    """The phrase with a reference such as 同県 resolved."""
    amount: int | float | None = None
    """`number` in `canonical_unit`, so that a column can be summed."""
    end_amount: int | float | None = None
    canonical_unit: str | None = None
    """One for each kind of measure, such as m, kg, s or JPY."""
    year: int | None = None
    month: int | None = None
    day: int | None = None
    """With `year` and `month`: the parts of `date` that are known."""
    zone: str | None = None
    """The stated time zone of `date`: an offset such as +09:00, or `local` where the text gives none."""
    change: Literal["increase", "decrease"] | None = None
    """The number is the size of a change, as in 3.5%減."""
    prefecture: str | None = None
    municipality: str | None = None


class FoundValue(Reply):
    text: str
    """Always `document.text[start:end]`, in code points."""
    start: int
    end: int
    value: Value


class Cell(Reply):
    text: str
    """Always `document.text[start:end]`, in code points."""
    start: int
    end: int
    confidence: float
    value: Value | None = None
    taught: bool | None = None
    """True for a cell that a person supplied or corrected."""


class Column(Reply):
    id: str
    name: str
    type: ColumnType
    importance: float
    coverage: float
    """The share of documents that fill the column."""
    sentence_column: str | None = None
    """With a published method: the id, in `sentence_columns`, of the sentences that its words came from."""


class Notice(Reply):
    code: str
    message: str
    names: list[str] | None = None
    """With `mixed_batch`: the largest kinds of document. With `empty_column`: the column."""


class Row(Reply):
    id: str
    cells: dict[str, list[Cell]] = {}
    """By column id; empty columns are left out."""
    omissions: list[str] = []
    """Ids of the important columns that the document leaves empty."""
    metadata: dict[str, JsonValue] | None = None
    error: Notice | None = None
    """Why the document could not be processed."""
    fit: float | None = None
    """With a schema: from 0 to 1, how much the document is of the schema's kind."""
    fits: bool | None = None
    """With a schema: false for a document of another kind, which gets no cells."""
    uncertainty: float | None = None
    """With a schema: how many of the row's cells are expected to be wrong; correct the highest first."""
    taught_empty: list[str] | None = None
    """With a schema: ids of the columns that a person said are empty here."""


class Term(Reply):
    text: str
    score: float


class Cut(Reply):
    """The curves behind a published method's choice of a number of clusters."""

    stage: Literal["sentences", "words"]
    sentence_column: str | None = None
    """Whose words were clustered."""
    rule: CutRule
    items: int
    """How many different sentences or words were clustered."""
    chosen: int
    k: list[int]
    """The numbers of clusters at which the curves are sampled; `chosen` is among them."""
    cover: list[float]
    density: list[float]
    score: list[float]
    """By rule: norm(density) x norm(cover), the mean silhouette, or the height of the last merge."""
    threshold: float | None = None
    """The upper tail rule's limit on the height."""


class Table(Reply):
    columns: list[Column]
    """Most important first."""
    rows: list[Row]
    """One for each document, in the order given."""
    terms: list[Term] = []
    """The batch's top terms by FLR."""
    warnings: list[Notice] = []
    sentence_columns: list[Column] | None = None
    """With a published method: the sentence columns that the word columns came from."""
    cuts: list[Cut] | None = None
    model: str | None = None
    """The name and version of the model that read the cells."""
    sources: list[Source] | None = None
    """With files: what was read from each."""


class AppliedTable(Table):
    """A table in the columns of a saved schema."""

    schema_name: str
    revision: int


class RoutedRow(Row):
    schema_name: str | None = None
    """The schema that fits best; absent when none fits."""


class SchemaColumns(Reply):
    revision: int
    columns: list[Column]


class RoutedTable(Reply):
    """A mixed stream, each row in the columns of its own schema."""

    schemas: dict[str, SchemaColumns]
    rows: list[RoutedRow]
    warnings: list[Notice] = []
    model: str | None = None
    """The name and version of the model that read the cells."""
    sources: list[Source] | None = None
    """With files: what was read from each."""


class ValueRow(Reply):
    id: str
    values: list[FoundValue] = []
    """In the order of the text."""
    metadata: dict[str, JsonValue] | None = None


class ValueTable(Reply):
    """The dates and quantities in each document."""

    rows: list[ValueRow]
    warnings: list[Notice] = []
    sources: list[Source] | None = None
    """With files: what was read from each."""
