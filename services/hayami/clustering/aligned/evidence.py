"""What a column's members in other documents say about a phrase.

A phrase is never evidence for itself: when columns are learned, its whole document is left out, so it
meets them just as a new document meets a saved schema.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack
from scipy.sparse import csr_array

from hayami.clustering.aligned.affinity import cue_strengths, kernels
from hayami.clustering.aligned.arrays import indicator, number, side_by_side
from hayami.clustering.aligned.background import Background
from hayami.clustering.aligned.candidates import NAMED_CUES, OWN_CUES, WINDOW
from hayami.clustering.aligned.pool import OWN_BLOCKS, Pool
from hayami.clustering.aligned.weights import Affinity
from hayami.domain.vectors import Floats, Ints

RIDGE = 0.7
"""The regression's penalty, in units of a phrase's mean likeness to itself."""
_PLAUSIBLE = 0.04
_PRIOR_ROWS = np.float32(0.3)


class Evidence(NamedTuple):
    """One entry for each plausible pair of a phrase and a column."""

    phrase: Ints
    column: Ints
    share: Floats
    """For each cue, the share of the column that has it."""
    precision: Floats
    """For each cue, the share of the phrases with it that are in the column."""
    cosine: Floats
    """For each block, the mean cosine with the column's members."""
    regression: Floats
    """Membership as ridge regression predicts it, from everything and from the context alone."""


@dataclass
class Profile:
    """All that a new document needs to know of the columns' members."""

    cue_ids: Ints
    """(phrases, SLOTS) of the pool that it was learned from."""
    membership: Floats
    votes: Floats
    coefficients: Floats
    """(phrases, 2 * columns), the regressions' dual solutions."""
    directions: list[Floats]
    """For each block, (dimensions, 3 * columns): the members' sum, then the regressions' weights."""


def votes_of(pool: Pool, membership: Floats) -> Floats:
    """Membership scaled so that a list counts no more than its best item."""
    votes: Floats = membership * (pool.row_max(membership) / pool.row_sum(membership).clip(1e-6))[pool.row]
    return votes


class _Tally:
    """Sums over the phrases of other documents that share a cue."""

    def __init__(self, pool: Pool) -> None:
        # A use is one document's use of a cue. Use 0 stands for all that no other document shares.
        uses = number(pool.document[:, None], pool.cue_ids)
        cue_of_use = np.zeros(uses.max() + 1, np.intp)
        cue_of_use[uses] = pool.cue_ids
        is_shared = (np.bincount(cue_of_use)[cue_of_use] > 1) & (cue_of_use > 0)
        self._uses = np.where(is_shared, np.cumsum(is_shared), 0)[uses]
        self._cues = np.unique(np.append(0, cue_of_use[is_shared]), return_inverse=True)[1]
        self._by_use = indicator(self._uses, len(self._cues)).T.tocsr()
        self._by_cue = indicator(self._cues[:, None], int(self._cues.max()) + 1).T.tocsr()

    def __call__(self, values: Floats, phrase: Ints, column: Ints) -> Floats:
        """(pairs, SLOTS) from (phrases, columns) values."""
        own = self._by_use @ csr_array(values)
        others = ((self._by_cue @ own)[self._cues] - own).toarray()
        sums: Floats = others.take(self._uses[phrase] * values.shape[1] + column[:, None])
        return sums


class Learner:
    """Evidence for the phrases of the pool that the columns are made of."""

    def __init__(self, pool: Pool, background: Background, weights: Affinity) -> None:
        self.pool, self.background, self._weights = pool, background, weights
        self.kernel, context = kernels(pool, background, weights)
        self._rows = [slice(*bounds) for bounds in pairwise([*pool.row_starts.tolist(), pool.size])]
        self._inverses = [_invert(self.kernel), _invert(context)]
        self._row_inverses = [
            [np.linalg.inv(inverse[row, row]) for row in self._rows] for inverse in self._inverses
        ]
        self._row_cosines = [
            np.stack([block[row] @ block[row].T for block in pool.blocks]) for row in self._rows
        ]
        self._tally = _Tally(pool)

    def evidence(self, membership: Floats) -> Evidence:
        pool, votes = self.pool, votes_of(self.pool, membership)
        regression = np.stack([self._held_out(part, membership) for part in range(2)])
        phrase, column = np.nonzero((regression.max(axis=0) > _PLAUSIBLE) | (membership > 0))
        # Leaving a document out is a subtraction, since each of these is a sum over members.
        members = csr_array(votes.T)
        cosine = np.stack([block @ (members @ block).T for block in pool.blocks])
        for row, cosines in zip(self._rows, self._row_cosines, strict=True):
            cosine[:, row] -= cosines @ votes[row]
        votes_with, members_with = (self._tally(values, phrase, column) for values in (votes, membership))
        row_votes = pool.row_sum(votes)
        total = (row_votes.sum(axis=0) - row_votes)[pool.row[phrase], column]
        return _evidence(pool, phrase, column, votes_with, members_with, total, cosine, regression)

    def profile(self, membership: Floats) -> Profile:
        pool, votes = self.pool, votes_of(self.pool, membership)
        whole, context = (inverse @ membership for inverse in self._inverses)
        directions = [
            block.T @ np.hstack([votes, weight * whole, weight * context * (index >= OWN_BLOCKS)])
            for index, (block, weight) in enumerate(zip(pool.blocks, self._weights.blocks, strict=True))
        ]
        return Profile(pool.cue_ids, membership, votes, np.hstack([whole, context]), directions)

    def _held_out(self, part: int, membership: Floats) -> Floats:
        """Ridge regression's prediction for each document from all the others, in closed form."""
        coefficients = self._inverses[part] @ membership
        errors = [
            inverse @ coefficients[row]
            for row, inverse in zip(self._rows, self._row_inverses[part], strict=True)
        ]
        predicted: Floats = membership - np.vstack(errors)
        return predicted


class Reader:
    """Evidence for the phrases of new documents."""

    def __init__(self, profile: Profile, background: Background, weights: Affinity) -> None:
        self._directions, self._total = profile.directions, profile.votes.sum(axis=0)
        self._background, self._weights = background, weights
        cues, columns = len(background.cues), profile.membership.shape[1]
        tally = indicator(profile.cue_ids, cues, (profile.cue_ids > 0).astype(np.float32)).T
        self._votes_with, self._members_with = tally @ profile.votes, tally @ profile.membership
        self._cue_weights = self._strengths(profile.cue_ids).T @ profile.coefficients
        self._cue_weights[profile.cue_ids[:, : len(OWN_CUES)], columns:] = 0

    def evidence(self, pool: Pool) -> Evidence:
        columns = len(self._total)
        products = np.stack(
            [block @ directions for block, directions in zip(pool.blocks, self._directions, strict=True)]
        )
        both = products[:, :, columns:].sum(axis=0) + self._strengths(pool.cue_ids) @ self._cue_weights
        regression = np.stack([both[:, :columns], both[:, columns:]])
        phrase, column = np.nonzero(regression.max(axis=0) > _PLAUSIBLE)
        cues = pool.cue_ids[phrase], column[:, None]
        return _evidence(
            pool,
            phrase,
            column,
            self._votes_with[cues],
            self._members_with[cues],
            self._total[column],
            products,
            regression,
        )

    def _strengths(self, cue_ids: Ints) -> csr_array:
        return indicator(
            cue_ids, len(self._background.cues), cue_strengths(cue_ids, self._background, self._weights)
        )


def _invert(kernel: Floats) -> Floats:
    ridged = kernel.copy()
    ridged.flat[:: len(kernel) + 1] += RIDGE * kernel.diagonal().mean() + 1e-3
    upper = lapack.spotri(lapack.spotrf(ridged.T, overwrite_a=True)[0], overwrite_c=True)[0]
    inverse: Floats = upper + upper.T
    inverse.flat[:: len(kernel) + 1] /= 2
    return inverse


def _evidence(
    pool: Pool,
    phrase: Ints,
    column: Ints,
    votes_with: Floats,
    members_with: Floats,
    total: Floats,
    cosine: Floats,
    regression: Floats,
) -> Evidence:
    total = (total + _PRIOR_ROWS)[:, None]
    return Evidence(
        phrase,
        column,
        _pool_window(votes_with / total),
        _pool_window(members_with / (pool.cue_counts[phrase] + 1)),
        cosine[:, phrase, column].T / total,
        regression[:, phrase, column].T,
    )


def _pool_window(values: Floats) -> Floats:
    """The words on either side count wherever in the window they stand."""
    named = len(NAMED_CUES)
    values = values.clip(0, 1)
    window = np.ascontiguousarray(values[:, named:].T)
    return side_by_side(
        values[:, :named], window[:WINDOW].max(axis=0), window[WINDOW:].max(axis=0), window.mean(axis=0)
    )
