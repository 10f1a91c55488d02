"""The phrases that are salient enough to compete for cells."""

from operator import attrgetter

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from hayami.clustering.aligned.arrays import indicator, nonzero, opens_run, rank_among_equals, side_by_side
from hayami.clustering.aligned.background import Commonness
from hayami.clustering.aligned.candidates import WINDOW, Candidates
from hayami.clustering.aligned.salience import Description, describe
from hayami.clustering.aligned.space import DIMENSIONS
from hayami.clustering.aligned.weights import Network
from hayami.types.phrases import TRAIT_COUNT, Trait
from hayami.types.vectors import Bools, Floats, Ints, unit

_LEAST_SALIENCE = -2.8
_LEAST_KEPT = 12
_MOST_OVERLAPPING = 8
_FAVOUR = {Trait.FORCED: 3.0, Trait.IN_TITLE: 0.5}
"""Added to the log-odds of salience: what the caller points at is likelier to be wanted."""
OWN_BLOCKS = 3
BLOCKS = ("phrase", "head", "traits", "before", "after", "predicate", "topic", "sentence", "window")
"""The vectors of a phrase. The first OWN_BLOCKS are of the phrase itself, the rest of its context."""


def room(length: ArrayLike) -> Ints:
    """How many phrases a document of this many characters may keep."""
    phrases: Ints = np.minimum(20 + np.multiply(length, 0.04), 70).astype(np.intp)
    return phrases


class Pool:
    """Arrays have one entry for each kept phrase, in the order of the documents and of the text."""

    def __init__(
        self, candidates: Candidates, common: Commonness, salience: Network, wanted: Bools | None = None
    ) -> None:
        """`wanted` marks the candidates to keep however they score."""
        description = describe(candidates, common)
        odds = salience(side_by_side(*description))
        for trait, favour in _FAVOUR.items():
            odds[candidates.traits & trait != 0] += favour
        self.source = self._select(candidates, odds, wanted)
        """Each phrase's place among the candidates."""
        kept = self.source
        self.candidates = candidates
        self.phrases = [candidates.phrases[index] for index in kept.tolist()]
        self.size = len(kept)
        self.salience: Floats = odds[kept]
        self.description = Description(*(features[kept] for features in description))
        self.cue_ids, self.cue_counts = common.ids[kept], common.phrases[kept]
        self.document, self.start, self.end = (
            candidates.document[kept],
            candidates.start[kept],
            candidates.end[kept],
        )
        self.text = candidates.text[kept]
        is_first = opens_run(self.document)
        self.row_starts: Ints = np.flatnonzero(is_first)
        self.row: Ints = np.cumsum(is_first) - 1
        """Like `document`, but not counting documents without phrases."""
        self.overlapping = self._overlapping()
        """Each two different phrases that share text, both ways round."""
        ones = np.ones(len(self.overlapping[0]), np.float32)
        self.overlaps = csr_array((ones, self.overlapping), shape=(self.size, self.size))
        self.same_text, self.same_group, self.same_sentence = (
            _Peers(ids[kept]) for ids in (candidates.text, candidates.group, candidates.sentence_id)
        )
        self.blocks = self._blocks()
        """(BLOCKS, phrases, DIMENSIONS) of unit or zero vectors."""

    def row_max(self, values: Floats) -> Floats:
        return np.maximum.reduceat(values, self.row_starts)

    def row_sum(self, values: Floats) -> Floats:
        return np.add.reduceat(values, self.row_starts)

    def weighted_row_sum(self, weights: Floats, values: Floats) -> Floats:
        sums: Floats = (
            csr_array((weights, np.arange(self.size), np.append(self.row_starts, self.size))) @ values
        )
        return sums

    @staticmethod
    def _select(candidates: Candidates, odds: Floats, wanted: Bools | None) -> Ints:
        order = np.argsort(-odds, kind="stable")
        ranks = np.empty(len(odds), np.intp)
        ranks[order] = rank_among_equals(candidates.document[order])
        keep = (ranks < room(candidates.length)) & ((odds > _LEAST_SALIENCE) | (ranks < _LEAST_KEPT))
        return np.flatnonzero(keep if wanted is None else keep | wanted)

    def _overlapping(self) -> tuple[Ints, Ints]:
        later = np.arange(self.size)[:, None] + np.arange(1, _MOST_OVERLAPPING + 1)
        overlap = (
            (later < self.size)
            & (self.document.take(later, mode="clip") == self.document[:, None])
            & (self.start.take(later, mode="clip") < self.end[:, None])
        )
        one, other = nonzero(overlap)[0], later[overlap]
        return np.append(one, other), np.append(other, one)

    def _blocks(self) -> Floats:
        c, kept = self.candidates, self.source
        space = c.space

        def word(field: str) -> Floats:
            return space.vectors[[space.rows.get(key, -1) for key in map(attrgetter(field), self.phrases)]]

        def span(first: Ints, stop: Ints) -> Floats:
            bounds = np.append(0, np.cumsum(stop - first))
            words = c.words[np.arange(bounds[-1]) + np.repeat(first - bounds[:-1], stop - first)]
            counts = csr_array(
                (np.ones(len(words), np.float32), words, bounds), shape=(len(first), len(space.vectors))
            )
            return unit(counts @ space.vectors)

        near = np.delete(c.window[kept], [WINDOW - 1, 2 * WINDOW - 1], axis=1)
        return np.stack(
            [
                span(c.first_word[kept], c.stop_word[kept]),
                word("head"),
                np.pad(unit(self.description.traits), ((0, 0), (0, DIMENSIONS - TRAIT_COUNT))),
                word("before"),
                word("after"),
                word("predicate"),
                word("topic"),
                span(c.sentence_bounds[:-1], c.sentence_bounds[1:])[c.sentence_id[kept]],
                unit(indicator(near, len(space.vectors)) @ space.vectors),
            ]
        )


class _Peers:
    """Sums over the other phrases that have the same id."""

    def __init__(self, ids: Ints) -> None:
        self._ids = ids
        self._members = indicator(ids[:, None], int(ids.max()) + 1).T

    def __matmul__(self, values: Floats) -> Floats:
        others: Floats = np.maximum((self._members @ values)[self._ids] - values, 0)
        return others
