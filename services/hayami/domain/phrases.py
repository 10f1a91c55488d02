"""A typed phrase with its context."""

from msgspec import Struct

from hayami.domain.tables import ColumnType


class Trait:
    """Facts about a phrase's form and place that hold for any kind of document.

    Plain bits, because `enum.IntFlag` arithmetic would cost more than finding the phrase.
    """

    # How the span was cut
    CUT_LEFT = 1 << 0
    CUT_RIGHT = 1 << 1
    JOINED = 1 << 2
    HAS_PARTS = 1 << 3
    DOT_ITEM = 1 << 4
    REMAINDER = 1 << 5
    QUOTED = 1 << 6
    # What it is made of
    PROPER = 1 << 7
    KATAKANA = 1 << 8
    LATIN = 1 << 9
    HIRAGANA = 1 << 10
    DIGITS = 1 << 11
    VERBAL = 1 << 12
    ADVERBIAL = 1 << 13
    ADJECTIVAL = 1 << 14
    SUFFIXED = 1 << 15
    ONE_WORD = 1 << 16
    TITLED = 1 << 17
    ROLE = 1 << 18
    ORGANISATION = 1 << 19
    VAGUE = 1 << 20
    ATTRIBUTE = 1 << 21
    FULL_NAME = 1 << 22
    # Where it stands
    IN_BRACKETS = 1 << 23
    IN_QUOTES = 1 << 24
    LISTED = 1 << 25
    LIST_TAIL = 1 << 26
    OPENS_SENTENCE = 1 << 27
    ENDS_SENTENCE = 1 << 28
    BEFORE_BRACKET = 1 << 29
    PREDICATE = 1 << 30
    LABELLED = 1 << 31
    AFTER_ATTRIBUTE = 1 << 32
    MODIFIED = 1 << 33
    APPOSED = 1 << 34
    MAIN_CLAUSE = 1 << 35
    NEGATED = 1 << 36
    SOURCE = 1 << 37
    ON_SHORT_LINE = 1 << 38
    MENTIONED_BEFORE = 1 << 39
    IN_TITLE = 1 << 40
    FORCED = 1 << 41


TRAIT_COUNT = Trait.IN_TITLE.bit_length() - 1
"""The traits that fitted weights read. The rest come from the caller, not from the text."""


class Phrase(Struct, array_like=True, gc=False):
    """One candidate for a cell. Candidates may overlap: the column chooses among them.

    Context words are keys for the embedding stage, or empty. A date or number among them is written
    as its type in angle brackets.
    """

    start: int
    end: int
    text: str
    """Folded, and with a synonym read as its preferred word."""
    type: ColumnType
    form: str
    """A quantity's unit, the parts that a date has, or the kind of a name."""
    shape: str
    """Its runs of character classes."""
    traits: int
    head: str
    opening: str
    """Its first word."""
    before: str
    """The nearest content word on its left."""
    link: str
    """The particles and marks between `before` and the phrase."""
    particle: str
    """The particles and marks that follow it, or that follow its list."""
    after: str
    """The nearest content word on its right."""
    predicate: str
    topic: str
    """The word that its clause is about: 深さ in 深さは約10キロ."""
    label: str
    """The noun phrase that introduces it, whole, as a header might quote it."""
    mentions: int
    """How often its text occurs in the document, within longer phrases too."""
    sentence: int
    group: int
    """Phrases of one list, or cut from one run of nouns, share this number."""
    first_word: int
    """Its own words are `DocumentAnalysis.words[first_word:stop_word]`."""
    stop_word: int
