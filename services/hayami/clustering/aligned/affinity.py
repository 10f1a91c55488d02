"""How alike the phrases of a pool are."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from hayami.clustering.aligned.arrays import indicator, side_by_side
from hayami.clustering.aligned.background import Background
from hayami.clustering.aligned.candidates import OWN_CUES, SLOTS
from hayami.clustering.aligned.pool import BLOCKS, OWN_BLOCKS, Pool
from hayami.clustering.aligned.space import DIMENSIONS
from hayami.clustering.aligned.weights import Affinity
from hayami.types.vectors import Floats, Ints

ROLE_DIMENSIONS = 24
OWN_SLOTS, OWN_DIMENSIONS = len(OWN_CUES), ROLE_DIMENSIONS + OWN_BLOCKS * DIMENSIONS
"""How much of an outline is of the phrase itself. The rest is of its context."""
_COMMON_CUE = 16


class Outlines(NamedTuple):
    """Two phrases are as alike as the product of their vectors, plus that of each shared cue's strengths."""

    strengths: Floats
    """(phrases, SLOTS)"""
    vectors: Floats
    bias: Floats
    """(phrases,), how readily each joins any other."""


def outline(pool: Pool, background: Background, weights: Affinity) -> Outlines:
    units = np.maximum(affinity_features(pool) @ weights.hidden + weights.hidden_bias, 0)
    cues, blocks, role, bias = np.split(
        units @ weights.output + weights.output_bias, np.cumsum([SLOTS, len(BLOCKS), ROLE_DIMENSIONS]), axis=1
    )
    vectors = np.hstack([role, *(pool.blocks * blocks.T[:, :, None])])
    return Outlines(cues * cue_scale(pool.cue_ids, background), vectors, bias[:, 0])


def affinity_features(pool: Pool) -> Floats:
    return side_by_side(*pool.description, pool.salience)


def placing(pool: Pool) -> Floats:
    """The features that `Affinity.distance` weighs."""
    place = pool.description.place
    return side_by_side(place[:, 0], place[:, 2], pool.salience)


def cue_scale(cue_ids: Ints, background: Background) -> Floats:
    """Sharing a rare cue says more than sharing a common one."""
    scale: Floats = np.sqrt(background.rarity[cue_ids]) * (cue_ids > 0)
    return scale


def kernels(cue_ids: Ints, outlines: Outlines) -> tuple[Floats, Floats]:
    """(phrases, phrases) likeness of the phrases in all respects, and of their contexts alone."""
    own, context = (
        _gram(indicator(ids, int(cue_ids.max()) + 1, strengths), vectors)
        for ids, strengths, vectors in zip(
            np.hsplit(cue_ids, [OWN_SLOTS]),
            np.hsplit(outlines.strengths, [OWN_SLOTS]),
            np.hsplit(outlines.vectors, [OWN_DIMENSIONS]),
            strict=True,
        )
    )
    own += context
    return own, context


def _gram(cues: csr_array, vectors: Floats) -> Floats:
    # A common cue touches most pairs, which a dense product does far faster than a sparse one.
    is_common = np.bincount(cues.indices, minlength=cues.shape[1]) > _COMMON_CUE
    dense = np.hstack([vectors, cues[:, is_common].toarray()])
    gram: Floats = dense @ dense.T
    rare = cues[:, ~is_common]
    shared = (rare @ rare.T).tocoo()
    gram[shared.row, shared.col] += shared.data
    return gram
