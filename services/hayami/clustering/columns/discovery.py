"""Finding columns: each likely span is grown into a column, and the best that differ are kept."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from hayami.clustering.columns.candidates import Candidates
from hayami.clustering.columns.choices import LEAST_PROBABILITY
from hayami.clustering.columns.ranking import ColumnFeatures, rank_logits
from hayami.clustering.columns.rounds import Pool, no_rivals, with_seeds
from hayami.types.vectors import Floats, Ints

_SEED_DOCUMENTS = 10
_SEEDS = 220
_MOST_GROWN, _MOST_COLUMNS = 80, 40
_LEAST_GAIN = 0.1
_OVERLAP_COST, _SEED_OVERLAP_COST = 1.2, 0.9
Ranker = Callable[[Floats, int], Floats]
"""Rates the columns of a membership, given the number of the round."""


class Found(NamedTuple):
    logits: Floats
    """(documents, columns, spans)"""
    importance: Floats
    """(columns,), falling."""


def discover(pool: Pool, taken: Floats | None = None, rate: Ranker | None = None) -> Found:
    """`taken` is the membership of columns that are in the table already. Training gives its own `rate`."""
    rate = rate or _ranker(pool)
    seeds = _seeds(pool)
    first = pool.score(None, seeds, no_rivals(seeds.shape[1]))
    membership = with_seeds(first.probabilities(pool.layers), seeds)
    kept, _ = _select(pool, membership, rate(membership, 1), None, _MOST_GROWN, _SEED_OVERLAP_COST)
    scores = pool.score(None, membership[:, kept], no_rivals(len(kept)))
    membership = scores.probabilities(pool.layers)
    kept, gains = _select(
        pool, _decided(pool, membership), rate(membership, 2), taken, _MOST_COLUMNS, _OVERLAP_COST
    )
    return Found(scores.logits[:, kept], gains)


def _ranker(pool: Pool) -> Ranker:
    features = ColumnFeatures(pool)
    return lambda membership, round: np.asarray(
        expit(rank_logits(pool.layers, features.of(membership, round)))
    )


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
    overlap_cost: float,
) -> tuple[Ints, Floats]:
    """Columns in turn, each by its rating less the share of it that earlier ones hold; and those gains."""
    shares = (
        (membership / (membership.sum(axis=(0, 2))[:, None] + 1e-6)).swapaxes(0, 1).reshape(len(ratings), -1)
    )
    reach = _reach(pool, membership)
    held = (
        np.zeros(shares.shape[1], np.float32)
        if taken is None
        else _reach(pool, _decided(pool, taken)).max(axis=0)
    )
    ratings, gains = ratings.copy(), []
    order: list[int] = []
    while len(order) < most:
        gain = ratings * np.maximum(1 - overlap_cost * (shares @ held), 0)
        best = int(gain.argmax())
        if gain[best] < _LEAST_GAIN and order:
            break
        order.append(best)
        gains.append(gain[best])
        ratings[best] = 0
        held = np.maximum(held, reach[best])
    return np.array(order, np.intp), np.array(gains, np.float32)


def _decided(pool: Pool, membership: Floats) -> Floats:
    """With each cell's value counted in full, as the table will show it however doubtful it is."""
    is_filled = (membership @ pool.sameness).max(axis=-1, keepdims=True) > LEAST_PROBABILITY
    is_chosen = np.arange(membership.shape[-1]) == membership.argmax(axis=-1, keepdims=True)
    return np.asarray(np.maximum(membership, is_chosen & is_filled))


def _reach(pool: Pool, membership: Floats) -> Floats:
    """(columns, documents x spans), how far each column holds each span or one that is much the same."""
    reach = np.minimum(1.3 * membership @ pool.sameness, 1)
    return np.asarray(reach.swapaxes(0, 1).reshape(membership.shape[1], -1))
