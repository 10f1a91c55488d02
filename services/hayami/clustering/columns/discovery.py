"""Finding columns: each likely span is grown into a column, and the best that differ are kept."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from hayami.clustering.columns.candidates import Candidates
from hayami.clustering.columns.rounds import Pool, all_rivals, with_seeds
from hayami.clustering.columns.scorer import Scores, rate_columns
from hayami.types.vectors import Floats, Ints

_SEED_DOCUMENTS = 6
_SEEDS = 150
_MOST_GROWN, _MOST_COLUMNS = 80, 40
_LEAST_GAIN = 0.08
LEAST_IMPORTANCE = 0.15


class Found(NamedTuple):
    logits: Floats
    """(documents, columns, spans)"""
    importance: Floats
    """(columns,), falling."""


def discover(pool: Pool, taken: Floats | None = None) -> Found:
    """`taken` is the membership of columns that are in the table already."""
    seeds = _seeds(pool)
    scores = pool.score(None, seeds, _no_rivals(seeds))
    membership = with_seeds(scores.probabilities(pool.layers), seeds)
    kept, _ = _select(pool, membership, _rate(pool, scores), None, _MOST_GROWN, overlap_cost=0.9)
    scores = pool.score(None, membership[:, kept], _no_rivals(membership[:, kept]))
    for _ in range(2):
        membership = scores.probabilities(pool.layers)
        kept, _ = _select(pool, membership, _rate(pool, scores), taken, _MOST_COLUMNS)
        if not len(kept):
            return Found(scores.logits[:, :0], np.zeros(0, np.float32))
        scores = pool.score(None, membership[:, kept], all_rivals(len(kept)))
    kept, gains = _select(pool, scores.probabilities(pool.layers), _rate(pool, scores), taken, _MOST_COLUMNS)
    is_wanted = gains >= LEAST_IMPORTANCE
    return Found(scores.logits[:, kept[is_wanted]], gains[is_wanted])


def _no_rivals(membership: Floats) -> Floats:
    return np.zeros((membership.shape[1], membership.shape[1]), np.float32)


def _rate(pool: Pool, scores: Scores) -> Floats:
    return np.asarray(expit(rate_columns(pool.layers, pool.spans, scores)))


def _seeds(pool: Pool) -> Floats:
    """(documents, seeds, spans). They come from a few documents, so as to reach the less obvious values."""
    richness = [-float(expit(document.priors).sum()) for document in pool.documents]
    chosen = np.argsort(richness, kind="stable")[:_SEED_DOCUMENTS].tolist()
    places = [(at, span) for at in chosen for span in _distinct(pool.documents[at])[: _SEEDS // len(chosen)]]
    documents, spans = np.array(places).T
    seeds = np.zeros((len(pool.documents), len(places), pool.spans.mask.shape[1]), np.float32)
    seeds[documents, np.arange(len(places)), spans] = 1
    return seeds


def _distinct(document: Candidates) -> list[int]:
    """The likeliest spans first, without their repeats and near readings."""
    spans: list[int] = []
    is_open = np.ones(len(document), bool)
    for span in np.argsort(-document.priors, kind="stable").tolist():
        if is_open[span]:
            spans.append(span)
            is_open &= document.likeness[span] == 0
    return spans


def _select(
    pool: Pool,
    membership: Floats,
    ratings: Floats,
    taken: Floats | None,
    most: int,
    overlap_cost: float = 1.3,
) -> tuple[Ints, Floats]:
    """Columns in turn, each by its rating less the share of it that earlier ones hold; and those gains."""
    shares = (
        (membership / (membership.sum(axis=(0, 2))[:, None] + 1e-6)).swapaxes(0, 1).reshape(len(ratings), -1)
    )
    reach = _reach(pool, membership)
    held = np.zeros(shares.shape[1], np.float32) if taken is None else _reach(pool, taken).max(axis=0)
    ratings, order, gains = ratings.copy(), [], []
    while len(order) < most:
        gain = ratings * np.maximum(1 - overlap_cost * (shares @ held), 0)
        best = int(gain.argmax())
        if gain[best] < _LEAST_GAIN and (order or taken is not None):
            break
        order.append(best)
        gains.append(gain[best])
        ratings[best] = 0
        held = np.maximum(held, reach[best])
    return np.array(order, np.intp), np.array(gains, np.float32)


def _reach(pool: Pool, membership: Floats) -> Floats:
    """(columns, documents x spans), how far each column holds each span or one that is much the same."""
    reach = np.minimum(1.3 * membership @ pool.sameness, 1)
    return np.asarray(reach.swapaxes(0, 1).reshape(membership.shape[1], -1))
