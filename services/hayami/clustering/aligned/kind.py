"""Whether a document is of the kind that the columns were learned from."""

from dataclasses import dataclass

import numpy as np

from hayami.clustering.aligned.arrays import side_by_side
from hayami.clustering.aligned.candidates import NAMED_CUES
from hayami.clustering.aligned.pool import BLOCKS, Pool
from hayami.clustering.aligned.weights import sigmoid
from hayami.types.vectors import Floats, unit

_CUES = [
    NAMED_CUES.index(name)
    for name in ("text", "head", "ending", "predicate", "before link", "type after", "type form")
]
_BLOCKS = [BLOCKS.index(name) for name in ("head", "sentence", "predicate")]


@dataclass
class Kind:
    centres: Floats
    """(blocks, dimensions), the sum of the documents' gists."""
    column_weights: Floats
    usual: Floats
    """The mean of `_signs` over the documents, each measured against the others."""
    spread: Floats
    documents: int


def _shares(pool: Pool) -> Floats:
    """(phrases, 2): each phrase's part in its document, by salience and by being near the start."""
    weights = side_by_side(
        sigmoid(pool.salience), sigmoid(pool.salience) * np.exp(-pool.description.place[:, 0])
    )
    shares: Floats = weights / pool.row_sum(weights)[pool.row]
    return shares


def _gists(pool: Pool) -> Floats:
    """(rows, blocks, dimensions)"""
    shares = _shares(pool).mean(axis=1)
    return unit(np.stack([pool.weighted_row_sum(shares, pool.blocks[block]) for block in _BLOCKS], axis=1))


def _signs(pool: Pool, chances: Floats, column_weights: Floats, likeness: Floats) -> Floats:
    best = pool.row_max(chances)
    common = np.sqrt(pool.description.commonness[:, _CUES])
    return side_by_side(
        likeness,
        best @ column_weights,
        best**3 @ column_weights,
        *(pool.weighted_row_sum(shares, common) for shares in _shares(pool).T),
    )


def learn_kind(pool: Pool, chances: Floats, importance: Floats) -> Kind:
    gists = _gists(pool)
    centres = gists.sum(axis=0)
    weights = importance * pool.row_max(chances).mean(axis=0)
    weights /= max(weights.sum(), 1e-6)
    signs = _signs(pool, chances, weights, (gists * unit(centres - gists)).sum(axis=2))
    return Kind(centres, weights, signs.mean(axis=0), signs.std(axis=0), len(gists))


def kind_features(pool: Pool, chances: Floats, kind: Kind) -> Floats:
    """(rows, features) for `Weights.kind`."""
    signs = _signs(pool, chances, kind.column_weights, (_gists(pool) * unit(kind.centres)).sum(axis=2))
    standard = (signs - kind.usual) / (kind.spread + np.float32(0.03))
    ratio = (signs + np.float32(0.03)) / (np.abs(kind.usual) + np.float32(0.03))
    return side_by_side(standard.clip(-6, 2), ratio.clip(0, 1.5), signs[:, len(_BLOCKS) :])
