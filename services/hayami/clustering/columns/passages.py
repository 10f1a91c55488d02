"""A stretch of a document, as the features that the span reader takes."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from hayami.clustering.columns.cues import Cues, code_of, find_cues
from hayami.clustering.columns.ordinals import count_equal, earlier_equal, run_starts
from hayami.model.word_vectors import bundled_vectors
from hayami.types.vectors import Bools, Floats, Ints, unit
from hayami.types.words import IRREALIS, WORD, Gap, Tag, Words, WordTable

LONGEST_SPAN = 20
_LONGEST_PASSAGE = 2000
_CHARACTER_BUCKETS = 2039
_SCRIPTS = np.array([ord(first) for first in "0:A{ぁァ㐀ꀀ"])
CATEGORIES = {
    "tag": len(Tag),
    "inflection": 8,
    "gap": len(Gap),
    "first_character": _CHARACTER_BUCKETS,
    "last_character": _CHARACTER_BUCKETS,
    "script": 9 * 6,
    "depth": 3,
    "mention": 3 * 3,
    "position": 12,
    "sentence": 6,
    "sentence_length": 8,
}
"""A word's categorical features, and how many values each has."""


def tag_mask(*tags: Tag) -> Bools:
    """Index it with words' tags to see which are among these."""
    return np.isin(np.arange(len(Tag)), tags)


_PARTICLES = (Tag.CASE_PARTICLE, Tag.BINDING_PARTICLE, Tag.CONJUNCTIVE_PARTICLE, Tag.OTHER_PARTICLE)
_SEPARATORS = (Tag.EDGE, Tag.COMMA, Tag.FULL_STOP, Tag.MIDDLE_DOT, Tag.DASH, Tag.COLON, Tag.CONJUNCTION)
OPENS = tag_mask(Tag.OPEN_BRACKET, Tag.OPEN_QUOTE)
CLOSES = tag_mask(Tag.CLOSE_BRACKET, Tag.CLOSE_QUOTE)
IS_GRAMMAR = tag_mask(*_PARTICLES, *_SEPARATORS, Tag.AUXILIARY, Tag.SYMBOL) | OPENS | CLOSES
_MAY_START = ~(tag_mask(*_PARTICLES, *_SEPARATORS, Tag.AUXILIARY) | CLOSES)
_MAY_END = ~(tag_mask(*_PARTICLES[:3], *_SEPARATORS, Tag.ADNOMINAL) | OPENS)


@dataclass
class Passage:
    """Every array has a row for each word, with an edge before the first and after the last."""

    text: str
    words: WordTable
    keys: list[str]
    categories: dict[str, Ints]
    word_vectors: NDArray[np.float16]
    meanings: Floats
    """Unit vectors by which words are compared across documents: near for like words, equal for the same."""
    cues: Cues
    sentences: Ints
    spans: Ints
    """(spans, 2), the first and last word of each span that could be a cell."""
    terms: Ints
    offset: int
    """How many of the document's words come before it."""


def make_passages(words: Words) -> list[Passage]:
    """One, unless the document is so long that reading it whole would take much memory."""
    table = words.table
    cuts = [0]
    while len(table) - cuts[-1] > _LONGEST_PASSAGE:
        half = cuts[-1] + _LONGEST_PASSAGE // 2
        cuts.append(half + int(np.minimum(table["gap"][half : half + _LONGEST_PASSAGE // 2], 2).argmax()))
    return [_make_passage(words, first, stop) for first, stop in pairwise([*cuts, len(table)])]


def _make_passage(words: Words, first: int, stop: int) -> Passage:
    whole = words.table
    table = np.zeros(stop - first + 2, WORD)
    table[1:-1] = whole[first:stop]
    table["gap"][[1, -1]] = Gap.LINE
    table["start"][0] = table["end"][0] = table["start"][1]
    table["start"][-1] = table["end"][-1] = table["end"][-2]
    is_word = table["tag"] != Tag.EDGE
    used, rows = np.unique(table["key"][1:-1], return_inverse=True)
    vectors = np.zeros((len(table), bundled_vectors().dimensions), np.float32)
    vectors[1:-1] = bundled_vectors().whitened([words.keys[key] for key in used.tolist()])[rows]
    codes = code_of(table["identity"])
    meanings = unit(unit(vectors[:, : codes.shape[1]]) + codes * np.float32(0.5)) * is_word[:, None]

    origin = int(table["start"][0])
    text = words.text[origin : table["end"][-1]]
    table["start"] -= origin
    table["end"] -= origin
    characters = code_points(text + " ")
    opening, closing = (characters[at] * is_word for at in (table["start"], table["end"].astype(np.intp) - 1))
    starts_sentence = table["gap"] >= Gap.SENTENCE
    sentences: Ints = np.cumsum(starts_sentence, dtype=np.intp)
    depths = _bracket_depths(table["tag"], starts_sentence)
    positions = first + np.arange(len(table))
    categories = {
        "tag": table["tag"],
        "inflection": table["inflection"],
        "gap": table["gap"],
        "first_character": opening % _CHARACTER_BUCKETS,
        "last_character": closing % _CHARACTER_BUCKETS,
        "script": _SCRIPTS.searchsorted(opening, "right") * 6 + np.minimum(table["end"] - table["start"], 5),
        "depth": np.clip(depths, 0, 2),
        "mention": np.minimum(earlier_equal(table["identity"]), 2) * 3
        + np.minimum(count_equal(table["identity"]) - 1, 2),
        "position": np.minimum(np.log2(positions + 1) * 1.3, 11),
        "sentence": np.minimum(sentences + 5 * bool(first), 5),
        "sentence_length": np.minimum(np.log2(np.bincount(sentences)[sentences]), 7),
    }
    stop_words = [(a - first + 1, b - first) for a, b in words.stop_words if first <= a and b <= stop]
    return Passage(
        text,
        table,
        words.keys,
        {name: ids.astype(np.intp) for name, ids in categories.items()},
        vectors.astype(np.float16),
        meanings,
        find_cues(table, characters, sentences, IS_GRAMMAR[table["tag"]], positions / (len(whole) + 2)),
        sentences,
        _without_stop_words(_possible_spans(table, sentences, depths), stop_words, table["tag"]),
        np.array([term - first + 1 for term in words.terms if first <= term < stop], np.intp),
        first,
    )


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


def _bracket_depths(tags: NDArray[np.uint8], starts_sentence: Bools) -> Ints:
    """How many brackets are open after each word, counting from the start of its sentence."""
    steps = OPENS[tags].astype(np.intp) - CLOSES[tags]
    depths = np.cumsum(steps)
    return np.asarray(depths - (depths - steps)[run_starts(starts_sentence)])


def _possible_spans(table: WordTable, sentences: Ints, depths: Ints) -> Ints:
    """Those within a sentence that start and end on a fitting word, and whose brackets pair up."""
    tags = table["tag"]
    firsts = np.flatnonzero(_MAY_START[tags])
    lasts = np.minimum(firsts[:, None] + np.arange(LONGEST_SPAN), len(table) - 1)
    inner = depths[lasts] - (depths - OPENS[tags])[firsts, None]
    is_broken = (inner < 0) | table["is_barred"][lasts] | (sentences[lasts] != sentences[firsts, None])
    # A verb in its irrealis form is only half a word: 挟ま of 挟まれ.
    may_end = _MAY_END[tags] & (table["inflection"] != IRREALIS)
    is_possible = may_end[lasts] & (inner == 0) & ~np.logical_or.accumulate(is_broken, axis=1)
    rows, widths = np.nonzero(is_possible)
    return np.stack([firsts[rows], firsts[rows] + widths], axis=1)


def _without_stop_words(spans: Ints, stop_words: list[tuple[int, int]], tags: NDArray[np.uint8]) -> Ints:
    """A stop word bars the spans in which it stands alone (気象庁の観測), but not its compounds."""
    for first, last in stop_words:
        is_free_before = (spans[:, 0] == first) | ((spans[:, 0] < first) & IS_GRAMMAR[tags[first - 1]])
        is_free_after = (spans[:, 1] == last) | ((spans[:, 1] > last) & IS_GRAMMAR[tags[last + 1]])
        is_part = (spans[:, 0] >= first) & (spans[:, 1] <= last)
        spans = spans[~(is_free_before & is_free_after | is_part)]
    return spans
