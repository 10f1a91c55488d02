"""The class of a word: its part of speech, or the particle or mark that it is."""

from enum import StrEnum


class WordClass(StrEnum):
    """Each value is one character, so that a text's classes form a string. Refer to them by name."""

    COMMON_NOUN = "n"
    VERBAL_NOUN = "v"  # 発売
    ADVERBIAL_NOUN = "a"  # 午後
    COUNTABLE_NOUN = "c"  # 時間
    ADJECTIVAL_NOUN = "j"  # 安全
    PERSON = "P"
    PLACE = "L"
    PROPER_NOUN = "O"
    LATIN = "E"
    NUMERAL = "D"
    PRONOUN = "r"

    PREFIX = "p"
    NOUN_SUFFIX = "s"
    COUNTER = "u"
    ADJECTIVAL_SUFFIX = "J"  # 的

    VERB = "V"
    ADJECTIVE = "A"
    AUXILIARY = "x"
    ADVERB = "B"
    CONJUNCTION = "C"
    ADNOMINAL = "R"
    OTHER = "?"

    GA = "g"
    WA = "h"
    WO = "w"
    NI = "i"
    NO = "o"
    TO = "t"
    YA = "y"
    DE = "d"
    MO = "m"
    KARA = "k"
    MADE = "z"
    E = "e"
    YORI = "f"
    CONJUNCTIVE_PARTICLE = "T"  # て, ば
    OTHER_PARTICLE = "q"

    COMMA = ","
    FULL_STOP = "."
    OPEN_BRACKET = "("
    CLOSE_BRACKET = ")"
    OPEN_QUOTE = "["
    CLOSE_QUOTE = "]"
    MIDDLE_DOT = "*"
    DASH = "-"
    COLON = ":"
    SLASH = "/"
    SPACE = "_"
    SYMBOL = "#"

    # These depend on a word's surroundings, so the dictionary never gives them.
    BRACKETED = "~"
    QUOTED = "Q"
    CONJUNCTIVE_NOUN = "F"  # ため, 場合
    LINE_BREAK = "|"
    EDGE = "$"  # Before the first word, and after the last.


NAMES = frozenset({WordClass.PERSON, WordClass.PLACE, WordClass.PROPER_NOUN})
PLAIN_NOUNS = frozenset({WordClass.COMMON_NOUN, WordClass.VERBAL_NOUN, WordClass.ADJECTIVAL_NOUN})
NOUNS = PLAIN_NOUNS | NAMES | {WordClass.LATIN, WordClass.ADVERBIAL_NOUN, WordClass.COUNTABLE_NOUN}
SUFFIXES = frozenset({WordClass.NOUN_SUFFIX, WordClass.COUNTER, WordClass.ADJECTIVAL_SUFFIX})
COMPOUND_PARTS = NOUNS | SUFFIXES | {WordClass.PREFIX, WordClass.NUMERAL}
CONTENT_WORDS = NOUNS | {WordClass.NOUN_SUFFIX, WordClass.VERB, WordClass.ADJECTIVE, WordClass.ADVERB}
CASE_PARTICLES = frozenset(
    WordClass[name] for name in ("GA", "WO", "NI", "TO", "DE", "KARA", "MADE", "E", "YORI")
)
TOPIC_PARTICLES = frozenset({WordClass.WA, WordClass.MO})

GROUPS = {
    "NAME": NAMES,
    "PLAIN_NOUN": PLAIN_NOUNS,
    "NOUN": NOUNS,
    "SUFFIX": SUFFIXES,
    "COMPOUND_PART": COMPOUND_PARTS,
    "CASE_PARTICLE": CASE_PARTICLES,
    "TOPIC_PARTICLE": TOPIC_PARTICLES,
}
"""What a tag pattern may name besides single classes."""
