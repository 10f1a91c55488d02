"""Hashed surface features, which match exactly where documents are worded or laid out alike."""

from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from hayami.clustering.columns.ordinals import earlier_equal, run_ends, run_starts
from hayami.types.vectors import Bools, Floats, Ints
from hayami.types.words import Tag, WordTable

BLOCK = 64
"""The size of each block of a span's vector."""
Hashes = NDArray[np.uint64]
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_CODE_BITS = 13


def mix(*parts: NDArray[Any] | int) -> Hashes:
    """One hash of several."""
    mixed = np.ones(1, np.uint64)
    for part in parts:
        mixed = (mixed ^ (mixed >> np.uint64(29)) ^ np.asarray(part).astype(np.uint64)) * _MULTIPLIER
    return mixed


def _make_codes() -> Floats:
    # From our own hash, since NumPy's random streams may change between its releases.
    signs = mix(np.arange(BLOCK << _CODE_BITS), 1, 2) >> np.uint64(63)
    return ((signs.astype(np.float32) * 2 - 1) / np.float32(BLOCK**0.5)).reshape(-1, BLOCK)


_CODES = _make_codes()


def code_of(hashes: NDArray[Any]) -> Floats:
    """A unit vector for each hash. Those of different hashes are nearly at right angles."""
    return _CODES.take((mix(hashes, 0) >> np.uint64(64 - _CODE_BITS)).astype(np.intp), axis=0)


class Cues(NamedTuple):
    """By word. A span takes `left` and `place` from its first word, and `right` from its last."""

    left: dict[str, Hashes]
    right: dict[str, Hashes]
    place: dict[str, Hashes]
    spelling_sums: Hashes
    """Running sums of the words' hashed spellings, from which any span's follows."""


def find_cues(
    table: WordTable,
    characters: NDArray[np.uint32],
    sentences: Ints,
    is_grammar: Bools,
    shares: NDArray[np.float64],
) -> Cues:
    """`shares` is how far into the document each word is."""
    identity, gap = table["identity"], table["gap"]
    places = np.arange(len(table))
    before, after = np.maximum(places - 1, 0), np.minimum(places + 1, len(table) - 1)
    one_before, one_after = mix(identity[before], gap), mix(identity[after], gap[after])
    two_before, two_after = mix(one_before, one_before[before]), mix(one_after, one_after[after])
    content_before, content_after = run_starts(~is_grammar)[before], run_ends(~is_grammar)[after]
    ends_clause = (table["tag"] == Tag.VERB) | (table["tag"] == Tag.AUXILIARY)
    verb = run_ends(ends_clause)[after]
    predicate = np.where(table["tag"][verb - 1] == Tag.VERBAL_NOUN, verb - 1, verb)
    left = {
        "one_word": one_before,
        "two_words": two_before,
        "three_words": mix(two_before, two_before[before]),
        "content_word": identity[content_before],
        "second_content_word": identity[content_before[content_before]],
        "sentence_opening": identity[sentences.searchsorted(sentences)],
    }
    right = {
        "one_word": one_after,
        "two_words": two_after,
        "three_words": mix(two_after, two_after[after]),
        "content_word": identity[content_after],
        "second_content_word": identity[content_after[content_after]],
        "predicate": identity[predicate],
    }
    sort = np.where(table["tag"] == Tag.QUANTITY, identity, table["tag"])
    place = {
        "third": shares * 3,
        "quarter": shares * 4 + 0.5,
        "tenth": shares * 10,
        "distance": np.log2(places + 2) * 2,
        "sentence": sentences,
        "sentence_from_end": sentences[-1] - sentences,
        "ordinal": mix(sort, earlier_equal(sort)),
        "ordinal_in_sentence": mix(sort, earlier_equal(mix(sort, sentences))),
    }
    # Each character with its place in its word, or 12人 would be spelled as 21人.
    at = np.arange(len(characters))
    placed = mix(characters, at - table["start"][table["start"].searchsorted(at, "right") - 1], 0)
    sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(placed, dtype=np.uint64)])
    spellings = mix(sums[table["end"]] - sums[table["start"]], identity)
    return Cues(_salted(left), _salted(right), _salted(place), np.cumsum(spellings, dtype=np.uint64))


def inner_cues(table: WordTable, cues: Cues, last_characters: Ints, spans: Ints) -> dict[str, Hashes]:
    first, last = spans.T
    return _salted(
        {
            "text": cues.spelling_sums[last] - cues.spelling_sums[first - 1],
            "first_word": table["identity"][first],
            "last_word": table["identity"][last],
            "last_character": last_characters[last],
            "tags": mix(table["tag"][first], table["tag"][last]),
            "width": np.log2(last - first + 1),
        }
    )


def _salted(cues: dict[str, NDArray[Any]]) -> dict[str, Hashes]:
    """So that equal values of two cues do not match."""
    return {name: values.astype(np.uint64) + np.uint64(_salt(name)) for name, values in cues.items()}


def _salt(name: str) -> int:
    return crc32(name.encode()) << 24
