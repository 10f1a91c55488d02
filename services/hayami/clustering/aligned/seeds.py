"""The first drafts of columns, cut from a tree of the phrases."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from hayami.clustering.aligned.affinity import placing
from hayami.clustering.aligned.evidence import Learner
from hayami.clustering.aligned.pool import Pool
from hayami.clustering.aligned.weights import Affinity, sigmoid
from hayami.types.vectors import Floats, Ints, unit

_CUTS = ((0.3, 32), (0.55, 16), (0.75, 16), (0.87, 16))
"""(least affinity, most new columns). The finer cuts part roles that are much alike, such as two dates."""
_SAME_DOCUMENT = 0.1
"""Two phrases of one document seldom share a column, however alike they are."""


def seed_columns(learner: Learner, weights: Affinity) -> Floats:
    """(phrases, columns) membership from one average-linkage tree, cut at several heights."""
    pool, bias = learner.pool, learner.outlines.bias
    odds = learner.kernel + bias[:, None]
    odds += bias
    for feature, weight in zip(placing(pool).T, weights.distance, strict=True):
        odds += weight * np.abs(feature[:, None] - feature)
    affinity = sigmoid(odds)
    for first, stop in pairwise([*pool.row_starts, pool.size]):
        affinity[first:stop, first:stop] = _SAME_DOCUMENT
    tree = linkage(1 - squareform(affinity, checks=False), "average")

    members = np.zeros((pool.size, 0), np.float32)
    for least_affinity, most in _CUTS:
        labels = cut_at(tree, 1 - least_affinity)
        clusters = _best_clusters(
            pool, (labels[:, None] == np.flatnonzero(np.bincount(labels) > 1)).astype(np.float32)
        )
        is_new = (unit(clusters.T) @ unit(members.T).T).max(axis=1, initial=0) < 0.85
        members = np.hstack([members, clusters[:, is_new][:, :most]])
    # Within a document, the phrase nearest to the cluster counts most.
    nearness = (affinity @ members) * members
    nearness /= pool.row_max(nearness).clip(1e-6)[pool.row]
    membership: Floats = np.float32(0.8) * np.square(np.square(nearness))
    return membership


def cut_at(tree: NDArray[np.float64], height: float) -> Ints:
    """Each leaf's highest node at or under `height`. SciPy's `fcluster` spends longer checking the tree."""
    leaves = len(tree) + 1
    merges = np.flatnonzero(tree[:, 2] <= height)
    above = np.arange(2 * leaves - 1)
    above[tree[merges, :2].astype(np.intp)] = leaves + merges[:, None]
    for _ in range(leaves.bit_length()):
        above = above[above]
    return above[:leaves]


def _best_clusters(pool: Pool, members: Floats) -> Floats:
    """(phrases, clusters) of those that span documents, the widest and most salient first."""
    presence = pool.row_max(members * np.sqrt(sigmoid(pool.salience))[:, None])
    order = np.argsort(-presence.sum(axis=0), kind="stable")
    return members[:, order[np.count_nonzero(presence, axis=0)[order] > 1]]
