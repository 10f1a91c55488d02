"""A document's words, as the tokenizer hands them to the span reader."""

from enum import IntEnum

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray


class Tag(IntEnum):
    """A word's part of speech, or the sort of mark that it is. The weights depend on these numbers."""

    EDGE = 0
    NOUN = 1
    VERBAL_NOUN = 2
    ADVERBIAL_NOUN = 3
    COUNTABLE_NOUN = 4
    ADJECTIVAL_NOUN = 5
    SURNAME = 6
    GIVEN_NAME = 7
    PERSON = 8
    PLACE = 9
    COUNTRY = 10
    PROPER_NOUN = 11
    LATIN = 12
    NUMERAL = 13
    DATE = 14
    QUANTITY = 15
    PREFIX = 16
    SUFFIX = 17
    COUNTER = 18
    VERB = 19
    ADJECTIVE = 20
    PRONOUN = 21
    ADVERB = 22
    ADNOMINAL = 23
    OTHER = 24
    AUXILIARY = 25
    CONJUNCTION = 26
    CASE_PARTICLE = 27
    BINDING_PARTICLE = 28
    CONJUNCTIVE_PARTICLE = 29
    OTHER_PARTICLE = 30
    COMMA = 31
    FULL_STOP = 32
    OPEN_BRACKET = 33
    CLOSE_BRACKET = 34
    OPEN_QUOTE = 35
    CLOSE_QUOTE = 36
    MIDDLE_DOT = 37
    DASH = 38
    COLON = 39
    SYMBOL = 40


class Gap(IntEnum):
    """What parts a word from the one before it."""

    NONE = 0
    SPACE = 1
    SENTENCE = 2
    LINE = 3


IRREALIS = 1
"""The `inflection` of 未然形."""

WORD = np.dtype(
    [
        ("tag", "u1"),
        ("inflection", "u1"),
        ("identity", "u4"),  # A hash of its dictionary form, in which all numbers are alike.
        ("key", "u4"),  # An index into `Words.keys`.
        ("start", "u4"),  # In `Words.text`.
        ("end", "u4"),
        ("source_start", "u4"),  # In the text as it was sent.
        ("source_end", "u4"),
        ("gap", "u1"),
        ("is_barred", "?"),  # No cell may hold it.
    ]
)
WordTable = NDArray[np.void]


class Words(Struct):
    """White space is left out, and a whole number or date is one word, so that no cell can cut one."""

    text: str
    """Normalised."""
    keys: list[str]
    packed: bytes
    """An array of `WORD`."""
    terms: list[int] = []
    """The words that are the caller's forced terms."""
    stop_words: list[tuple[int, int]] = []
    """The ranges of words that spell one of the caller's stop words."""
    encoded: bytes | None = None
    """Each word's vector in its context, which the embedding stage adds for the accurate model."""

    @property
    def table(self) -> WordTable:
        return np.frombuffer(self.packed, WORD)
