"""The topic tree that callers get back, and how it is made."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from hayami.types.documents import Text
from hayami.types.model import Reply, Request
from hayami.types.options import ExtractOptions
from hayami.types.patterns import parse_pattern
from hayami.types.sources import Source
from hayami.types.tables import Notice, Table

MAX_PATH_DEPTH = 32
MAX_TOPICS = 50_000


def _checked(pattern: str) -> str:
    parse_pattern(pattern)
    return pattern


PatternText = Annotated[Text, Field(max_length=100), AfterValidator(_checked)]


class SummarizeOptions(Request):
    sentences: int = Field(default=30, ge=0, le=1000)
    """The most representative sentences for each topic."""
    patterns: list[PatternText] = Field(default=[], max_length=50)
    """Extraction patterns to add to the built-in ones, such as `で+が+動詞` or `で+発売する`."""
    tables: bool = False
    """Add a table to each topic at `table_depth`. Asking for columns, or for another depth, implies it."""
    table_depth: int = Field(default=1, ge=0, le=MAX_PATH_DEPTH)
    """The level of the tree whose topics get the tables: 1 is the top level, and 0 the root."""
    table_options: ExtractOptions = ExtractOptions()
    """How those tables are made. Its terms, stop words and synonyms also hold for the topics."""

    @model_validator(mode="after")
    def _imply_tables(self) -> Self:
        self.tables = self.tables or bool(self.table_options.columns) or self.table_depth != 1
        return self


class Span(Reply):
    """Where a document says a sentence, in code points of its text."""

    document: str
    start: int
    end: int
    possible: bool = False
    """True where the document says only that it can happen (おそれがある)."""


class TopicSentence(Reply):
    text: str
    """A short sentence in dictionary form."""
    documents: list[str] = []
    """The ids of the topic's documents that say it, in the order given."""
    spans: list[Span] = []
    """One for each of those documents."""
    possible: bool = False
    """True when most of those documents say only that it can happen."""
    score: float = 0.0
    """Weighted PMI against the parent topic; at the root, the share of documents that say it."""


class Topic(Reply):
    name: str
    documents: list[str]
    """Ids, those of its children included, in the order given."""
    sentences: list[TopicSentence]
    """Best first."""
    children: list["Topic"] = []
    table: Table | None = None
    """With `options.tables`."""
    warnings: list[Notice] | None = None
    """At the root: the documents that could not be analysed."""
    sources: list[Source] | None = None
    """At the root, with files: what was read from each."""

    def walk(self, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], "Topic"]]:
        """This topic and all below it, parents first, each with the names that lead to it."""
        yield path, self
        for child in self.children:
            yield from child.walk((*path, child.name))
