"""A sentence as the published methods see it."""

from msgspec import Struct

from hayami.types.tables import ColumnType


class Compound(Struct, array_like=True, gc=False):
    """A run of nouns, numerals and counters. One noun alone is a compound too."""

    start: int
    end: int
    type: ColumnType
    key: str
    parts: list[str]
    """The key of each of its words."""
    nouns: list[str]
    """Those of `parts` that count towards the sentence's vector, and that may name a column."""


class Sentence(Struct, array_like=True, gc=False):
    start: int
    end: int
    compounds: list[Compound]
