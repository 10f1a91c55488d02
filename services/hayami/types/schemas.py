"""Saved columns. This is the stored format: a change to it needs a new version and a migration."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from hayami.types.documents import Document, Text
from hayami.types.model import Reply, Request
from hayami.types.options import ColumnDefinition, ExtractOptions
from hayami.types.tables import ColumnType

MAX_COLUMNS = 200

Probability = Annotated[float, Field(ge=0.0, le=1.0)]


class Example(Request):
    """A span of one of the schema's documents that belongs in a column."""

    document: str
    start: int
    end: int
    taught: bool = False
    """True when a person chose it; otherwise it is Hayami's guess."""
    confidence: Probability | None = None
    """Of a guess."""


class SchemaColumn(Request):
    """Of a document that none of these fields names, the column knows nothing."""

    id: str
    name: Text
    type: ColumnType = "noun"
    importance: float = 1.0
    definition: ColumnDefinition | None = None
    """What a person asked for; a rename leaves it. Absent for a column that Hayami found."""
    expected: bool | None = None
    """Whether an empty cell is an omission; unset, it is if half of the known cells are filled."""
    examples: list[Example] = []
    empty_in: list[str] = []
    """Ids of the documents in which a person said that the column is empty."""
    guessed_in: list[str] = []
    """Ids of the documents in which Hayami's guesses, or the lack of any, are the whole cell."""
    not_found: dict[str, list[Text]] = {}
    """By document id: the values of filled rows that are not in their text."""
    spellings: dict[Text, Text] = {}
    """A person's grouping of the column's values: each spelling, and the name of its group."""


class Schema(Reply):
    format_version: Literal[1, 2] = 2
    name: str
    revision: int = 1
    """Counts people's edits."""
    options: ExtractOptions = ExtractOptions()
    min_fit: Probability | None = None
    """The least `fit` of a document that gets cells; unset, the default."""
    columns: list[SchemaColumn]
    next_column: int = 1
    """The number of the next new column id, so that a dropped column's id is never reused."""
    documents: list[Document] = []
    """The texts that the examples point into."""
    accepted: list[str] = []
    """Ids of documents that are of the schema's kind. So is each one that has an example."""
    rejected: list[str] = []
    """Ids of the documents that a person said are not of its kind."""
    learned_from: list[str] = []
    """A digest of each text that it was learned from. These always fit, unless rejected."""


class SchemaProfile(Reply):
    """What a model derives from a schema. It is only ever kept in a cache."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    key: str
    data: bytes
