"""A dictionary entry, read from MeCab's UniDic features."""

import re
from functools import cache

from msgspec import Struct

from hayami.types.word_classes import NAMES, WordClass

NOUN_FEATURES = "名詞,普通名詞,一般,*,*,*"

_PARTICLES = {
    "が": WordClass.GA,
    "は": WordClass.WA,
    "を": WordClass.WO,
    "に": WordClass.NI,
    "の": WordClass.NO,
    "と": WordClass.TO,
    "や": WordClass.YA,
    "で": WordClass.DE,
    "も": WordClass.MO,
    "から": WordClass.KARA,
    "まで": WordClass.MADE,
    "へ": WordClass.E,
    "より": WordClass.YORI,
}
_MARKS = {
    **dict.fromkeys("、,", WordClass.COMMA),
    **dict.fromkeys("。.!?", WordClass.FULL_STOP),
    **dict.fromkeys("([{〔【〈<", WordClass.OPEN_BRACKET),
    **dict.fromkeys(")]}〕】〉>", WordClass.CLOSE_BRACKET),
    **dict.fromkeys("「『“《", WordClass.OPEN_QUOTE),
    **dict.fromkeys("」』”》", WordClass.CLOSE_QUOTE),
    **dict.fromkeys("-‐‑–—―−~〜", WordClass.DASH),
    **dict.fromkeys("・=゠", WordClass.MIDDLE_DOT),
    ":": WordClass.COLON,
    "/": WordClass.SLASH,
    "%": WordClass.COUNTER,
    "\u3000": WordClass.SPACE,
}
_BY_TAG = {
    "数詞": WordClass.NUMERAL,
    "人名": WordClass.PERSON,
    "地名": WordClass.PLACE,
    "固有名詞": WordClass.PROPER_NOUN,
    "サ変可能": WordClass.VERBAL_NOUN,
    "サ変形状詞可能": WordClass.VERBAL_NOUN,
    "副詞可能": WordClass.ADVERBIAL_NOUN,
    "助数詞可能": WordClass.COUNTABLE_NOUN,
    "形状詞可能": WordClass.ADJECTIVAL_NOUN,
    "助数詞": WordClass.COUNTER,
    "形状詞的": WordClass.ADJECTIVAL_SUFFIX,
    "動詞的": WordClass.AUXILIARY,
    "形容詞的": WordClass.AUXILIARY,
    "助動詞語幹": WordClass.AUXILIARY,
    "名詞": WordClass.COMMON_NOUN,
    "形状詞": WordClass.ADJECTIVAL_NOUN,
    "代名詞": WordClass.PRONOUN,
    "接頭辞": WordClass.PREFIX,
    "接尾辞": WordClass.NOUN_SUFFIX,
    "動詞": WordClass.VERB,
    "形容詞": WordClass.ADJECTIVE,
    "助動詞": WordClass.AUXILIARY,
    "副詞": WordClass.ADVERB,
    "接続詞": WordClass.CONJUNCTION,
    "連体詞": WordClass.ADNOMINAL,
    "記号": WordClass.SYMBOL,
    "補助記号": WordClass.SYMBOL,
    "空白": WordClass.SPACE,
}
_UNCLASSIFIED = frozenset({WordClass.SYMBOL, WordClass.OTHER})
_LATIN = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏ]+")
# The dictionary calls these particles or symbols: 霧ヶ丘, ハーバーズ, and hiragana typed for ベ and ペ.
_PART_OF_NAME = re.compile("[ァ-ヺべぺ]")
_LETTERS = re.compile(r"[ァ-ヺ][ァ-ヺー・]+|[一-鿿々]+")
_GRAMMAR_FIELDS, _LEMMA_FIELD, _BASE_FIELD = 6, 7, 10


class Word(Struct, frozen=True, gc=False, eq=False):
    """Compared by identity, so that a cache finds it without hashing its fields."""

    surface: str
    word_class: WordClass
    tags: tuple[str, ...]
    """UniDic's four levels of part of speech."""
    conjugation: str
    form: str
    base: str
    """The dictionary form as this text spells it."""
    lemma: str
    key: str
    """The word's name for the embedding stage."""


def read_word(surface: str, features: str) -> Word:
    fields = features.split(",", _BASE_FIELD + 1)
    tags, conjugation, form, word_class = _read_grammar(*fields[:_GRAMMAR_FIELDS])
    # The dictionary is right about kanji, unless it takes them for a particle or a symbol.
    if word_class in _UNCLASSIFIED or not "一" <= surface[0] <= "鿿":
        word_class = _class_by_spelling(surface, tags, word_class)
    is_known = len(fields) > _BASE_FIELD and "," not in surface
    base = fields[_BASE_FIELD] if is_known else surface
    lemma = fields[_LEMMA_FIELD].partition("-")[0] if is_known else surface
    # The lemma of a name is its reading (東京 is トウキョウ), which would find another word.
    other = base.lower() if word_class is WordClass.LATIN else base if word_class in NAMES else lemma
    key = base if other in (base, "") else f"{base}\t{other}"
    return Word(surface, word_class, tags, conjugation, form, base, lemma, key)


@cache
def _read_grammar(*fields: str) -> tuple[tuple[str, ...], str, str, WordClass]:
    """Tags, conjugation, form and class. The dictionary has few such sets, so all words share them."""
    *tags, conjugation, form = fields
    word_class = next((_BY_TAG[tag] for tag in reversed(tags) if tag in _BY_TAG), WordClass.OTHER)
    return tuple(tags), conjugation, form, word_class


def _class_by_spelling(surface: str, tags: tuple[str, ...], by_tags: WordClass) -> WordClass:
    if surface in _MARKS:
        return _MARKS[surface]
    if surface.isdecimal():
        return WordClass.NUMERAL
    if "①" <= surface[0] <= "⓿":
        return WordClass.SYMBOL
    if _LATIN.fullmatch(surface):
        return WordClass.LATIN
    is_particle = tags[0] == "助詞"
    if (is_particle or by_tags is WordClass.SYMBOL) and _PART_OF_NAME.fullmatch(surface):
        return WordClass.COMMON_NOUN
    if is_particle:
        return _particle_class(surface, tags[1])
    if by_tags in _UNCLASSIFIED and _LETTERS.fullmatch(surface):
        return WordClass.COMMON_NOUN
    return by_tags if by_tags is WordClass.SPACE or any(map(str.isalnum, surface)) else WordClass.SYMBOL


def _particle_class(surface: str, tag: str) -> WordClass:
    if tag == "接続助詞":
        return WordClass.CONJUNCTIVE_PARTICLE
    if tag == "準体助詞":
        return WordClass.OTHER_PARTICLE
    return _PARTICLES.get(surface, WordClass.OTHER_PARTICLE)
