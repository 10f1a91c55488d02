"""Tokens as the span reader takes them."""

import re
import struct
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from functools import lru_cache
from zlib import crc32

import numpy as np

from hayami.expressions import find_expressions
from hayami.text import boilerplate_spans
from hayami.tokenizer.tokens import Tokens
from hayami.tokenizer.words import Word
from hayami.types.vectors import Bools, Ints
from hayami.types.words import IRREALIS, WORD, Gap, Tag, Words, WordTable

_MARKS = {
    **dict.fromkeys("、,", Tag.COMMA),
    **dict.fromkeys("。!?", Tag.FULL_STOP),
    **dict.fromkeys("([{〔【〈<", Tag.OPEN_BRACKET),
    **dict.fromkeys(")]}〕】〉>", Tag.CLOSE_BRACKET),
    **dict.fromkeys("「『“《", Tag.OPEN_QUOTE),
    **dict.fromkeys("」』”》", Tag.CLOSE_QUOTE),
    **dict.fromkeys("-‐‑–—―−~〜→", Tag.DASH),
    **dict.fromkeys("・=゠./", Tag.MIDDLE_DOT),
    ":": Tag.COLON,
}
_BY_UNIDIC_TAG = {
    "姓": Tag.SURNAME,
    "名": Tag.GIVEN_NAME,
    "人名": Tag.PERSON,
    "国": Tag.COUNTRY,
    "地名": Tag.PLACE,
    "固有名詞": Tag.PROPER_NOUN,
    "数詞": Tag.NUMERAL,
    "サ変可能": Tag.VERBAL_NOUN,
    "サ変形状詞可能": Tag.VERBAL_NOUN,
    "副詞可能": Tag.ADVERBIAL_NOUN,
    "助数詞可能": Tag.COUNTABLE_NOUN,
    "形状詞可能": Tag.ADJECTIVAL_NOUN,
    "形状詞": Tag.ADJECTIVAL_NOUN,
    "助数詞": Tag.COUNTER,
    "名詞": Tag.NOUN,
    "代名詞": Tag.PRONOUN,
    "接頭辞": Tag.PREFIX,
    "接尾辞": Tag.SUFFIX,
    "動詞": Tag.VERB,
    "形容詞": Tag.ADJECTIVE,
    "助動詞": Tag.AUXILIARY,
    "副詞": Tag.ADVERB,
    "接続詞": Tag.CONJUNCTION,
    "連体詞": Tag.ADNOMINAL,
    "格助詞": Tag.CASE_PARTICLE,
    "係助詞": Tag.BINDING_PARTICLE,
    "接続助詞": Tag.CONJUNCTIVE_PARTICLE,
    "助詞": Tag.OTHER_PARTICLE,
}
_INFLECTIONS = {"未然": IRREALIS, "連用": 2, "終止": 3, "連体": 4, "仮定": 5, "命令": 6, "意志": 7}
_LATIN = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏ]+")
_CLOSING_BRACKETS = re.compile(r"(?<=。)\n?[(【]([^()【】\n]{2,12})[)】]$", re.MULTILINE)
_NAME_PARTS = (Tag.SURNAME, Tag.GIVEN_NAME, Tag.PERSON, Tag.EDGE)
_LEXICAL = struct.Struct("<BBI")
_LEXICAL_FIELDS = np.dtype([(name, WORD[name]) for name in ("tag", "inflection", "identity")])


def _tag(word: Word) -> Tag:
    if word.surface.isspace():
        return Tag.EDGE
    if word.surface in _MARKS:
        return _MARKS[word.surface]
    if word.surface.isdecimal():
        return Tag.NUMERAL
    if _LATIN.fullmatch(word.surface):
        return Tag.LATIN
    if "①" <= word.surface[0] <= "⓿" or not any(map(str.isalnum, word.surface)):
        return Tag.SYMBOL
    return next((_BY_UNIDIC_TAG[tag] for tag in reversed(word.tags) if tag in _BY_UNIDIC_TAG), Tag.OTHER)


@lru_cache(maxsize=60_000)
def _pack(word: Word) -> bytes:
    tag = _tag(word)
    identity = crc32(b"0" if tag == Tag.NUMERAL else word.base.lower().encode())
    return _LEXICAL.pack(tag, _INFLECTIONS.get(word.form[:2], 0), identity)


def read_words(tokens: Tokens, terms: Collection[str] = (), stop_words: Collection[str] = ()) -> Words:
    text, offsets = tokens.normalised.text, np.array(tokens.offsets)
    table = np.zeros(len(tokens.words), WORD)
    lexical = np.frombuffer(b"".join(map(_pack, tokens.words)), _LEXICAL_FIELDS)
    for name in _LEXICAL_FIELDS.names or ():
        table[name] = lexical[name]
    keys: dict[str, int] = {}
    table["key"] = [keys.setdefault(word.key, len(keys)) for word in tokens.words]
    table["start"], table["end"] = offsets[:-1], offsets[1:]
    for start, end in [*boilerplate_spans(text), *_signatures(table, text)]:
        table["is_barred"][bisect_left(tokens.offsets, start) : bisect_left(tokens.offsets, end)] = True
    is_term = np.array(
        [word.surface in terms for word in tokens.words] if terms else [False] * len(table), bool
    )
    _join_expressions(table, tokens, is_term)

    is_kept = table["tag"] != Tag.EDGE
    table = table[is_kept]
    table["gap"] = _gaps(table, text, offsets[[first for first, _ in tokens.sentences]])
    table["source_start"], table["source_end"] = table["start"], table["end"]
    if tokens.normalised.starts and tokens.normalised.ends:
        table["source_start"] = np.array(tokens.normalised.starts)[table["start"]]
        table["source_end"] = np.array(tokens.normalised.ends)[table["end"] - 1]
    stopped = _spelling(table, text, stop_words) if stop_words else []
    return Words(text, list(keys), table.tobytes(), np.flatnonzero(is_term[is_kept]).tolist(), stopped)


def _signatures(table: WordTable, text: str) -> Iterator[tuple[int, int]]:
    """A writer's or an agency's name in brackets after the last sentence."""
    for match in _CLOSING_BRACKETS.finditer(text):
        first, stop = table["start"].searchsorted(match.span(1))
        if np.isin(table["tag"][first:stop], _NAME_PARTS).all() or match[1].endswith(("通信", "新聞")):
            yield match.span()


def _join_expressions(table: WordTable, tokens: Tokens, is_term: Bools) -> None:
    """Each number or date goes into its last token, which is mostly its unit; the others are struck out."""
    tags, starts, identities = table["tag"], table["start"], table["identity"]
    for expression in find_expressions(tokens.normalised.text, None):
        for start, end in expression.cores:
            first, last = bisect_right(tokens.offsets, start) - 1, bisect_left(tokens.offsets, end) - 1
            if not is_term[first : last + 1].any():
                tags[first:last] = Tag.EDGE
                tags[last] = Tag.DATE if expression.type == "date" else Tag.QUANTITY
                starts[last] = starts[first]
                identities[last] ^= tags[last]


def _gaps(table: WordTable, text: str, sentence_starts: Ints) -> Ints:
    starts, previous_ends = table["start"], np.concatenate([[0], table["end"]])[:-1]

    def has_between(positions: Ints) -> Bools:
        return positions.searchsorted(starts, "right") > positions.searchsorted(previous_ends)

    line_starts = np.array([match.end() for match in re.finditer("\n", text)], np.intp)
    conditions = [has_between(line_starts), has_between(sentence_starts), starts > previous_ends]
    return np.select(conditions, [Gap.LINE, Gap.SENTENCE, Gap.SPACE], Gap.NONE)


def _spelling(table: WordTable, text: str, phrases: Collection[str]) -> list[tuple[int, int]]:
    """The ranges of words that spell one of the phrases."""
    starts, ends = table["start"].tolist(), table["end"].tolist()
    longest = max(map(len, phrases))
    return [
        (first, last + 1)
        for first, start in enumerate(starts)
        for last in range(first, bisect_right(ends, start + longest))
        if text[start : ends[last]] in phrases
    ]
