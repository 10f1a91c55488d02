"""What a column's members in other documents say about a phrase.

A phrase is never evidence for itself: when columns are learned, its whole document is left out, so it
meets them just as a new document meets a saved schema.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack
from scipy.sparse import csr_array

from hayami.clustering.aligned.affinity import OWN_DIMENSIONS, OWN_SLOTS, kernels, outline
from hayami.clustering.aligned.arrays import indicator, nonzero, number, opens_run, side_by_side
from hayami.clustering.aligned.background import Background
from hayami.clustering.aligned.candidates import NAMED_CUES, SLOTS, WINDOW
from hayami.clustering.aligned.pool import Pool
from hayami.clustering.aligned.weights import Affinity
from hayami.types.vectors import Floats, Ints

RIDGE = 0.7
"""The regression's penalty, in units of a phrase's mean likeness to itself."""
_PLAUSIBLE = 0.1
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
    strengths: Floats
    membership: Floats
    votes: Floats
    centres: Floats
    """(BLOCKS, DIMENSIONS, columns), the members' sum."""
    coefficients: Floats
    """(phrases, 2 * columns), the regressions' dual solutions."""
    directions: Floats
    """(dimensions, 2 * columns), the regressions' weights for an outline's vector."""


def votes_of(pool: Pool, membership: Floats) -> Floats:
    """Membership scaled so that a list counts no more than its best item."""
    votes: Floats = membership * (pool.row_max(membership) / pool.row_sum(membership).clip(1e-6))[pool.row]
    return votes


class _Tally:
    """Sums over the phrases of other documents that share a cue."""

    def __init__(self, pool: Pool) -> None:
        # A use is one document's use of a cue. Use 0 stands for all that no other document shares.
        uses = number(pool.document, pool.cue_ids)
        cue_of_use = np.zeros(uses.max() + 1, np.intp)
        cue_of_use[uses] = pool.cue_ids
        is_shared = np.bincount(cue_of_use)[cue_of_use] > 1
        self._uses = np.where(is_shared, np.cumsum(is_shared), 0)[uses]
        self._cues = np.cumsum(is_shared & opens_run(cue_of_use), dtype=np.intp)[uses] * is_shared[uses]

    def __call__(
        self, votes: Floats, membership: Floats, phrase: Ints, column: Ints
    ) -> tuple[Floats, Floats]:
        """(pairs, SLOTS) sums of each of two (phrases, columns) arrays."""
        member, member_of = members = nonzero(membership > 0)
        # As one complex number, both are added and fetched in one pass over memory.
        values = np.repeat(votes[members] + np.complex64(1j) * membership[members], SLOTS)

        def sums(ids: Ints) -> NDArray[np.complex64]:
            width = ids.max() + 1
            table = np.zeros(width * votes.shape[1], np.complex64)
            np.add.at(table, (ids[member] + width * member_of[:, None]).ravel(), values)
            found: NDArray[np.complex64] = table.take(ids[phrase] + width * column[:, None])
            return found

        others = sums(self._cues) - sums(self._uses)
        return others.real, others.imag


class Learner:
    """Evidence for the phrases of the pool that the columns are made of."""

    def __init__(self, pool: Pool, background: Background, weights: Affinity) -> None:
        self.pool, self.background = pool, background
        self.outlines = outline(pool, background, weights)
        self.kernel, context = kernels(pool.cue_ids, self.outlines)
        self._rows = [slice(*bounds) for bounds in pairwise([*pool.row_starts.tolist(), pool.size])]
        self._inverses = [_invert(self.kernel), _invert(context)]
        self._row_inverses = [
            [np.linalg.inv(inverse[row, row]) for row in self._rows] for inverse in self._inverses
        ]
        self._row_cosines = [pool.blocks[:, row] @ pool.blocks[:, row].mT for row in self._rows]
        self._tally = _Tally(pool)

    def evidence(self, membership: Floats) -> Evidence:
        pool, votes = self.pool, votes_of(self.pool, membership)
        members = csr_array(membership.T)
        regression = np.stack([self._held_out(part, membership, members) for part in range(2)])
        phrase, column = nonzero((regression.max(axis=0) > _PLAUSIBLE) | (membership > 0))
        # Leaving a document out is a subtraction, since each of these is a sum over members.
        cosine = pool.blocks @ (pool.blocks.mT @ votes)
        for row, cosines in zip(self._rows, self._row_cosines, strict=True):
            cosine[:, row] -= cosines @ votes[row]
        votes_with, members_with = self._tally(votes, membership, phrase, column)
        row_votes = pool.row_sum(votes)
        total = (row_votes.sum(axis=0) - row_votes)[pool.row[phrase], column]
        return _evidence(pool, phrase, column, votes_with, members_with, total, cosine, regression)

    def profile(self, membership: Floats) -> Profile:
        pool, votes = self.pool, votes_of(self.pool, membership)
        strengths, vectors, _ = self.outlines
        coefficients = np.hstack([inverse @ membership for inverse in self._inverses])
        directions = vectors.T @ coefficients
        directions[:OWN_DIMENSIONS, membership.shape[1] :] = 0
        return Profile(
            pool.cue_ids, strengths, membership, votes, pool.blocks.mT @ votes, coefficients, directions
        )

    def _held_out(self, part: int, membership: Floats, members: csr_array) -> Floats:
        """Ridge regression's prediction for each document from all the others, in closed form."""
        coefficients = (members @ self._inverses[part]).T
        errors = [
            inverse @ coefficients[row]
            for row, inverse in zip(self._rows, self._row_inverses[part], strict=True)
        ]
        predicted: Floats = membership - np.vstack(errors)
        return predicted


class Reader:
    """Evidence for the phrases of new documents."""

    def __init__(self, profile: Profile, background: Background, weights: Affinity) -> None:
        self._profile, self._background, self._weights = profile, background, weights
        cues, columns = len(background.cues), profile.membership.shape[1]
        self._cue_weights = indicator(profile.cue_ids, cues, profile.strengths).T @ profile.coefficients
        self._cue_weights[profile.cue_ids[:, :OWN_SLOTS], columns:] = 0
        # Few cues belong to a member, so only those get a row of the tallies. Row 0 is for the others.
        is_member = profile.membership.any(axis=1)
        held = np.union1d([0], profile.cue_ids[is_member])
        self._rows = np.zeros(cues, np.intp)
        self._rows[held] = np.arange(len(held))
        tally = indicator(self._rows[profile.cue_ids], len(held)).T
        self._votes_with, self._members_with = tally @ profile.votes, tally @ profile.membership
        self._total = profile.votes.sum(axis=0)

    def evidence(self, pool: Pool) -> Evidence:
        strengths, vectors, _ = outline(pool, self._background, self._weights)
        both = vectors @ self._profile.directions
        both += indicator(pool.cue_ids, len(self._rows), strengths) @ self._cue_weights
        regression = np.stack(np.hsplit(both, 2))
        phrase, column = nonzero(regression.max(axis=0) > _PLAUSIBLE)
        cues = self._rows[pool.cue_ids[phrase]], column[:, None]
        return _evidence(
            pool,
            phrase,
            column,
            self._votes_with[cues],
            self._members_with[cues],
            self._total[column],
            pool.blocks @ self._profile.centres,
            regression,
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
