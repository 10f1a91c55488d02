"""Corrections to a schema. A column goes by its id or its name."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hayami.types.documents import Document, Text
from hayami.types.model import Request
from hayami.types.options import ColumnDefinition
from hayami.types.schemas import MAX_COLUMNS, Probability

MAX_EDITS = 10_000

ColumnName = Annotated[Text, Field(min_length=1, max_length=100)]
Spelling = Annotated[Text, Field(min_length=1, max_length=1000)]


class Rename(Request):
    op: Literal["rename"] = "rename"
    column: str
    name: ColumnName


class Drop(Request):
    op: Literal["drop"] = "drop"
    column: str


class Reorder(Request):
    op: Literal["reorder"] = "reorder"
    columns: list[str] = Field(min_length=1, max_length=MAX_COLUMNS)
    """These come first, in this order; the others follow as they were."""


class Merge(Request):
    op: Literal["merge"] = "merge"
    columns: list[str] = Field(min_length=2, max_length=MAX_COLUMNS)
    """The first keeps its id and place, and takes the examples of the others."""
    name: ColumnName | None = None


class Define(Request):
    """Asks for a column."""

    op: Literal["define"] = "define"
    definition: ColumnDefinition
    column: str | None = None
    """The column to redefine; unset, the one of the definition's name, which is added if there is none."""


class Teach(Request):
    """In this document, this span belongs in that column."""

    op: Literal["teach"] = "teach"
    document: Document | str
    """A document, or the id of one that the schema holds."""
    column: str | None = None
    """A column of the schema; or give `name`."""
    name: ColumnName | None = None
    """The name of a column, which is added if there is none."""
    start: int | None = Field(default=None, ge=0)
    end: int | None = Field(default=None, ge=1)
    text: Text | None = Field(default=None, min_length=1)
    """In place of `start` and `end`: text that occurs once in the document."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.column is None) == (self.name is None):
            raise ValueError("give either column or name")
        if (self.start is None) != (self.end is None) or (self.start is None and self.text is None):
            raise ValueError("give start and end, or text")
        return self


class Clear(Request):
    """In this document, that column is empty."""

    op: Literal["clear"] = "clear"
    document: Document | str
    """A document, or the id of one that the schema holds."""
    column: str


class Reject(Request):
    """This document is not of the schema's kind."""

    op: Literal["reject"] = "reject"
    document: Document | str
    """A document, or the id of one that the schema holds."""


class Accept(Request):
    """This document is of the schema's kind."""

    op: Literal["accept"] = "accept"
    document: Document | str
    """A document, or the id of one that the schema holds."""


class SetMinFit(Request):
    op: Literal["set_min_fit"] = "set_min_fit"
    min_fit: Probability | None = None
    """The least `fit` of a document that gets cells; unset, the default."""


class Spell(Request):
    """Joins and splits the spellings of a column's values."""

    op: Literal["spell"] = "spell"
    column: str
    spellings: dict[Spelling, Spelling | None] = Field(min_length=1, max_length=10_000)
    """Each spelling, and the name of its group; null forgets what was said of it."""


Edit = Annotated[
    Rename | Drop | Reorder | Merge | Define | Teach | Clear | Reject | Accept | SetMinFit | Spell,
    Field(discriminator="op"),
]


class EditRequest(Request):
    edits: list[Edit] = Field(min_length=1, max_length=MAX_EDITS)
    """Made in order: all of them, or none."""
