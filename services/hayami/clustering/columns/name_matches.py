"""How near a column's name stands to each span: 営業利益は… states the column 営業利益."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hayami.clustering.columns.ordinals import run_ends, run_starts
from hayami.clustering.columns.passages import IS_GRAMMAR, Passage, code_points
from hayami.types.vectors import Floats, Ints

PARTS = ("characters", "character_pairs", "like_words")
PLACES = ("just_before", "before", "inside", "just_after", "after", "in_sentence", "in_passage")
_LIKE = 0.45
_SHIFT = 21
"""The bits of a code point."""


class Wording(NamedTuple):
    """The parts of a name that are looked for in the text."""

    characters: Ints
    character_pairs: Ints
    meanings: Floats


def wording_of(name: Passage) -> Wording:
    is_content = ~IS_GRAMMAR[name.words["tag"]]
    characters = _characters(name.text)
    content = [characters[word["start"] : word["end"]] for word in name.words[is_content]]
    singles = np.unique(np.concatenate([characters[:0], *content]))
    return Wording(singles, np.unique(_pairs(characters)[:-1]), name.meanings[is_content])


def match_names(wordings: Sequence[Wording], passage: Passage, spans: Ints) -> Floats:
    """(PARTS x PLACES, names, spans), the share of each name's parts that stand at each place."""
    characters = _characters(passage.text)
    singles, pairs, meanings = (np.concatenate(parts) for parts in zip(*wordings, strict=True))
    by_character = np.concatenate([singles[:, None] == characters, pairs[:, None] == _pairs(characters)])
    counts = np.pad(by_character.cumsum(axis=1, dtype=np.int32), ((0, 0), (1, 0)))
    by_word = counts[:, passage.words["end"]] > counts[:, passage.words["start"]]
    hits = np.concatenate([by_word, meanings @ passage.meanings.T > _LIKE])

    sizes = [len(part) for parts in zip(*wordings, strict=True) for part in parts]
    shares = np.repeat(np.eye(len(sizes), dtype=np.float32) / np.maximum(sizes, 1), sizes, axis=1)
    occurs = hits.any(axis=1)
    hits, shares = hits[occurs], shares[:, occurs].astype(np.float32)
    first, last = spans.T
    previous, following = run_starts(hits), run_ends(hits)
    edge = hits.shape[1] - 1
    before, after = previous[:, first - 1], following[:, last + 1]
    gap_before = np.where(before > 0, first - 1 - before, edge + 100).astype(np.float32)
    gap_after = np.where(after < edge, after - last - 1, edge + 100).astype(np.float32)
    sentence = passage.sentences[first]
    places = {
        "just_before": 1 / (1 + (gap_before / 3) ** 2),
        "before": 1 / (1 + (gap_before / 10) ** 2),
        "inside": previous[:, last] >= first,
        "just_after": 1 / (1 + (gap_after / 2) ** 2),
        "after": 1 / (1 + (gap_after / 8) ** 2),
        "in_sentence": (passage.sentences[previous[:, last]] == sentence)
        | (passage.sentences[after] == sentence),
        "in_passage": np.ones_like(gap_before),
    }
    matched = shares @ np.stack([places[place] for place in PLACES], dtype=np.float32)
    by_part = matched.reshape(len(PLACES), len(PARTS), len(wordings), len(spans)).swapaxes(0, 1)
    return np.asarray(by_part.reshape(len(PARTS) * len(PLACES), len(wordings), len(spans)))


def _characters(text: str) -> Ints:
    points = code_points(text).astype(np.intp)
    return np.where((points >= ord("A")) & (points <= ord("Z")), points + ord("a") - ord("A"), points)


def _pairs(characters: Ints) -> Ints:
    return np.asarray(characters << _SHIFT | np.append(characters[1:], 0)[: len(characters)])
