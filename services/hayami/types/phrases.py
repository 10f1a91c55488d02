"""A typed phrase with its context."""

from msgspec import Struct

from hayami.types.tables import ColumnType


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
    HAS_LEAD_IN = 1 << 5
    OPENS_WITH_PLACE = 1 << 6
    JOINS_ALIKE = 1 << 7
    REMAINDER = 1 << 8
    QUOTED = 1 << 9
    # What it is made of
    PROPER = 1 << 10
    KATAKANA = 1 << 11
    LATIN = 1 << 12
    HIRAGANA = 1 << 13
    DIGITS = 1 << 14
    VERBAL = 1 << 15
    ADVERBIAL = 1 << 16
    ADJECTIVAL = 1 << 17
    SUFFIXED = 1 << 18
    ONE_WORD = 1 << 19
    TITLED = 1 << 20
    ROLE = 1 << 21
    ORGANISATION = 1 << 22
    VAGUE = 1 << 23
    ATTRIBUTE = 1 << 24
    FULL_NAME = 1 << 25
    # Where it stands
    IN_BRACKETS = 1 << 26
    IN_QUOTES = 1 << 27
    LISTED = 1 << 28
    LIST_TAIL = 1 << 29
    OPENS_SENTENCE = 1 << 30
    ENDS_SENTENCE = 1 << 31
    BEFORE_BRACKET = 1 << 32
    PREDICATE = 1 << 33
    LABELLED = 1 << 34
    AFTER_ATTRIBUTE = 1 << 35
    MODIFIED = 1 << 36
    APPOSED = 1 << 37
    HAS_ACTION = 1 << 38
    MAIN_CLAUSE = 1 << 39
    NEGATED = 1 << 40
    SOURCE = 1 << 41
    ON_SHORT_LINE = 1 << 42
    MENTIONED_BEFORE = 1 << 43
    SHORT_FORM = 1 << 44
    IN_TITLE = 1 << 45
    FORCED = 1 << 46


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
    full_span: tuple[int, int] | None = None
    """For a person named by surname alone, where the document gives the full name."""

    @property
    def cell_span(self) -> tuple[int, int]:
        return self.full_span or (self.start, self.end)
