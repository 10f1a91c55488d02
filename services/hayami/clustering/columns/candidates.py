"""The spans of a document that may become cells, each with its vector."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hayami.clustering.columns import reader
from hayami.clustering.columns.cues import Hashes
from hayami.clustering.columns.name_matches import Wording, match_names
from hayami.clustering.columns.ordinals import earlier_equal
from hayami.clustering.columns.passages import Passage
from hayami.clustering.columns.scorer import Spans
from hayami.clustering.columns.span_types import span_types
from hayami.model.layers import Array, Layers
from hayami.types.vectors import Bools, Floats, Ints

_PER_WORD = 0.42
_FEWEST, _MOST = 44, 1024
_TERM_PRIOR = 1.0
"""The least logit of one of the caller's forced terms."""


@dataclass
class Candidates:
    passages: list[Passage]
    spans: list[Ints]
    """By passage. The arrays below run through all of them in turn."""
    priors: Floats
    vectors: Array
    traits: Array

    def __len__(self) -> int:
        return len(self.priors)

    @cached_property
    def words(self) -> Ints:
        """(spans, 2), counted in the whole document."""
        return np.concatenate(
            [spans + p.offset - 1 for p, spans in zip(self.passages, self.spans, strict=True)]
        )

    @cached_property
    def offsets(self) -> Ints:
        """(spans, 2), in the text as it was sent."""
        return np.concatenate(list(map(source_offsets, self.passages, self.spans)))

    @cached_property
    def spellings(self) -> Hashes:
        """Equal for two mentions of one value."""
        sums = [passage.cues.spelling_sums for passage in self.passages]
        return np.concatenate(
            [s[spans[:, 1]] - s[spans[:, 0] - 1] for s, spans in zip(sums, self.spans, strict=True)]
        )

    def surroundings(self) -> dict[str, Hashes]:
        """The two words before each span, and the two after it."""
        pairs = list(zip(self.passages, self.spans, strict=True))
        return {
            "before": np.concatenate([p.cues.left["two_words"][spans[:, 0]] for p, spans in pairs]),
            "after": np.concatenate([p.cues.right["two_words"][spans[:, 1]] for p, spans in pairs]),
        }

    @cached_property
    def overlaps(self) -> Bools:
        first, last = self.words.T
        return np.asarray((first[:, None] <= last) & (first <= last[:, None]))

    @cached_property
    def likeness(self) -> Floats:
        """1 for two mentions of a value; 0.5 where one holds the other and is at most twice as long."""
        starts, ends = self.offsets.T
        holds = (starts[:, None] <= starts) & (ends <= ends[:, None])
        holds &= (ends - starts)[:, None] <= 2 * (ends - starts)
        is_same = self.spellings[:, None] == self.spellings
        is_near = is_same.astype(np.float32) @ (holds | holds.T) @ is_same > 0
        return np.asarray(np.maximum(is_same, is_near * np.float32(0.5)))

    @cached_property
    def types(self) -> Ints:
        """Indexes into `TYPES`."""
        return np.concatenate(list(map(span_types, self.passages, self.spans)))

    def locate(self, index: int) -> tuple[Passage, int, int]:
        """A candidate's passage, and its first and last word there."""
        for passage, spans in zip(self.passages, self.spans, strict=True):
            if index < len(spans):
                return passage, int(spans[index, 0]), int(spans[index, 1])
            index -= len(spans)
        raise IndexError(index)

    def match_names(self, wordings: Sequence[Wording]) -> Floats:
        matches = [
            match_names(wordings, p, spans) for p, spans in zip(self.passages, self.spans, strict=True)
        ]
        return np.concatenate(matches, axis=-1)


def source_offsets(passage: Passage, spans: Ints) -> Ints:
    words = passage.words
    return np.stack([words["source_start"][spans[:, 0]], words["source_end"][spans[:, 1]]], 1).astype(np.intp)


def most_likely(spans: Ints, priors: Floats, words: int, most: int = _MOST) -> Ints:
    """Which of a passage's possible spans to keep, in their order."""
    order = np.argsort(-priors, kind="stable")
    # Many readings of one obvious value would crowd out the only reading of a doubtful one.
    crowding = np.log1p(earlier_equal(spans[order, 0])) + np.log1p(earlier_equal(spans[order, 1]))
    count = min(max(int(words * _PER_WORD), _FEWEST), most)
    return np.sort(order[np.argsort(crowding - priors[order], kind="stable")[:count]])


def read_candidates(
    layers: Layers, passages: list[Passage], encoded: Floats | None, required: Sequence[tuple[int, int]] = ()
) -> Candidates | None:
    """None if nothing could be a cell.

    `required` are spans of the text as sent, such as a schema's examples, to keep whatever their prior.
    """
    words = sum(len(passage.words) for passage in passages)
    parts = []
    for passage in passages:
        own = None if encoded is None else with_edges(encoded[passage.offset :][: len(passage.words) - 2])
        text = reader.encode(layers, [passage], own)
        wanted = covering_spans(passage, required)
        extra = np.concatenate([np.stack([passage.terms, passage.terms], axis=1), wanted])
        spans = np.unique(np.concatenate([passage.spans, extra]), axis=0) if len(extra) else passage.spans
        if not len(spans):
            continue
        proposed: Floats = reader.propose(layers, text, spans)
        is_term = (spans[:, 0] == spans[:, 1]) & np.isin(spans[:, 0], passage.terms)
        priors = np.asarray(np.where(is_term, np.maximum(proposed, _TERM_PRIOR), proposed), np.float32)
        keep = np.isin(span_keys(spans), span_keys(wanted))
        keep[most_likely(spans, priors, len(passage.words), 1 + _MOST * len(passage.words) // words)] = True
        parts.append((passage, spans[keep], priors[keep], *reader.describe(layers, text, [spans[keep]])))
    if not parts:
        return None
    kept, chosen, *arrays = zip(*parts, strict=True)
    return Candidates(list(kept), list(chosen), *map(np.concatenate, arrays))


def span_keys(spans: Ints) -> Ints:
    """One number for each span, in their order."""
    return np.asarray(spans[:, 0] << 32 | spans[:, 1])


def with_edges(encoded: Floats) -> Floats:
    edge = np.zeros((1, encoded.shape[1]), np.float32)
    return np.concatenate([edge, encoded, edge])


def covering_spans(passage: Passage, offsets: Sequence[tuple[int, int]]) -> Ints:
    """The words that each span of the text as sent touches, for those that touch any here."""
    starts, ends = np.array(offsets, np.intp).reshape(-1, 2).T
    words = passage.words[1:-1]
    spans = np.stack(
        [words["source_end"].searchsorted(starts, "right") + 1, words["source_start"].searchsorted(ends)], 1
    )
    return np.asarray(spans[spans[:, 0] <= spans[:, 1]])


def stack(layers: Layers, documents: Sequence[Candidates]) -> Spans:
    counts = np.array([len(document) for document in documents])
    places = np.arange(counts.max())
    mask = places < counts[:, None]
    rows = (np.cumsum(counts) - counts)[:, None] + np.minimum(places, counts[:, None] - 1)
    overlaps = np.zeros((len(documents), len(places), len(places)), np.float32)
    for own, document in zip(overlaps, documents, strict=True):
        own[: len(document), : len(document)] = document.overlaps
    return Spans(
        layers.take(layers.concatenate([document.vectors for document in documents], 0), rows).swapaxes(1, 2),
        layers.take(layers.concatenate([document.traits for document in documents], 0), rows),
        np.concatenate([document.priors for document in documents])[rows],
        mask.astype(np.float32),
        overlaps,
    )


def padded(by_document: Sequence[NDArray[Any]]) -> Floats:
    """Arrays whose last axis is a document's spans, stacked as `stack` does."""
    longest = max(array.shape[-1] for array in by_document)
    stacked = np.zeros((len(by_document), *by_document[0].shape[:-1], longest), np.float32)
    for own, array in zip(stacked, by_document, strict=True):
        own[..., : array.shape[-1]] = array
    return stacked
