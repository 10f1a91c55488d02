"""How alike the phrases of a pool are, and the first columns that follow from it."""

from itertools import pairwise

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from hayami.clustering.aligned.arrays import indicator, side_by_side
from hayami.clustering.aligned.background import Background
from hayami.clustering.aligned.candidates import OWN_CUES
from hayami.clustering.aligned.pool import OWN_BLOCKS, Pool
from hayami.clustering.aligned.weights import Affinity, sigmoid
from hayami.domain.vectors import Floats, Ints, unit

_CUTS = ((0.3, 45), (0.55, 20), (0.75, 20), (0.87, 20))
"""(least affinity, most new columns). The finer cuts part roles that are much alike, such as two dates."""
_COMMON_CUE = 16
_SAME_DOCUMENT = 0.1
"""Two phrases of one document seldom share a column, however alike they are."""


def cue_strengths(cue_ids: Ints, background: Background, weights: Affinity) -> Floats:
    """(phrases, SLOTS). Two phrases that share a cue gain the product of its strengths."""
    strengths: Floats = np.sqrt(weights.cues + weights.rare_cues * background.rarity()[cue_ids]) * (
        cue_ids > 0
    )
    return strengths


def kernels(pool: Pool, background: Background, weights: Affinity) -> tuple[Floats, Floats]:
    """(phrases, phrases) likeness of the phrases in all respects, and of their contexts alone."""
    strengths = cue_strengths(pool.cue_ids, background, weights)
    # A block without weight is left with no dimensions.
    blocks = [
        (block if weight else block[:, :0]) * np.sqrt(weight)
        for block, weight in zip(pool.blocks, weights.blocks, strict=True)
    ]
    own, context = (
        _gram(indicator(pool.cue_ids[:, slots], len(background.cues), strengths[:, slots]), blocks[part])
        for slots, part in (
            (slice(len(OWN_CUES)), slice(OWN_BLOCKS)),
            (slice(len(OWN_CUES), None), slice(OWN_BLOCKS, None)),
        )
    )
    own += context
    return own, context


def _gram(cues: csr_array, blocks: list[Floats]) -> Floats:
    # A common cue touches most pairs, which a dense product does far faster than a sparse one.
    is_common = np.bincount(cues.indices, minlength=cues.shape[1]) > _COMMON_CUE
    dense = np.hstack([*blocks, cues[:, is_common].toarray()])
    gram: Floats = dense @ dense.T
    rare = cues[:, ~is_common]
    shared = (rare @ rare.T).tocoo()
    gram[shared.row, shared.col] += shared.data
    return gram


def placing(pool: Pool) -> tuple[Floats, Floats]:
    """For `Affinity.rest`: features whose difference counts, and features whose sum does."""
    place = pool.description.place
    return side_by_side(place[:, 0], place[:, 2], pool.salience), side_by_side(
        place[:, 0], pool.salience, pool.description.type
    )


def seed_columns(pool: Pool, kernel: Floats, weights: Affinity) -> Floats:
    """(phrases, columns) membership from one average-linkage tree, cut at several heights."""
    differing, summed = placing(pool)
    each = summed @ weights.rest[differing.shape[1] : -1] + weights.rest[-1] / 2
    odds = kernel + each[:, None]
    odds += each
    for feature, weight in zip(differing.T, weights.rest, strict=False):
        odds += weight * np.abs(feature[:, None] - feature)
    affinity = sigmoid(odds)
    for first, stop in pairwise([*pool.row_starts, pool.size]):
        affinity[first:stop, first:stop] = _SAME_DOCUMENT
    tree = linkage(1 - squareform(affinity, checks=False), "average")

    members = np.zeros((pool.size, 0), np.float32)
    for least_affinity, most in _CUTS:
        labels = fcluster(tree, 1 - least_affinity, "distance")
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


def _best_clusters(pool: Pool, members: Floats) -> Floats:
    """(phrases, clusters) of those that span documents, the widest and most salient first."""
    presence = pool.row_max(members * np.sqrt(sigmoid(pool.salience))[:, None])
    order = np.argsort(-presence.sum(axis=0), kind="stable")
    return members[:, order[np.count_nonzero(presence, axis=0)[order] > 1]]
