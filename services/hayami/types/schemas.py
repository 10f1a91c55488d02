"""Saved columns. This is the stored format: a change to it needs a new version and a migration."""

from typing import Literal

from hayami.types.documents import Document, Text
from hayami.types.model import Reply, Request
from hayami.types.options import ExtractOptions
from hayami.types.tables import ColumnType


class Example(Request):
    """A span of one of the schema's documents that belongs in a column."""

    document: str
    start: int
    end: int
    taught: bool = False
    """True when a person chose it; such examples outweigh the ones that Hayami found."""


class SchemaColumn(Request):
    id: str
    name: Text
    type: ColumnType = "noun"
    importance: float = 1.0
    examples: list[Example]
    empty_in: list[str] = []
    """Ids of the documents in which a person said that the column is empty."""


class Schema(Reply):
    format_version: Literal[1] = 1
    name: str
    revision: int = 1
    options: ExtractOptions = ExtractOptions()
    columns: list[SchemaColumn]
    next_column: int = 1
    """The number of the next new column id, so that a dropped column's id is never reused."""
    documents: list[Document]
    """The texts that the examples point into."""
    fingerprint: str = ""
    """Of the vectors, tokenizer rules, weights and examples that `profile` was built with."""
    profile: str = ""
    """Derived from the examples, and rebuilt from them when empty or when the fingerprint differs."""
