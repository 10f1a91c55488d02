"""Fitting the affinity: logistic regression on pairs of phrases, with non-negative kernel weights."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from fitting.cases import Case
from fitting.networks import Examples, joined
from hayami.clustering.aligned.affinity import placing
from hayami.clustering.aligned.arrays import side_by_side
from hayami.clustering.aligned.candidates import NAMED_CUES, WINDOW
from hayami.clustering.aligned.pool import BLOCKS
from hayami.clustering.aligned.weights import Affinity, sigmoid

_NAMED = len(NAMED_CUES)
_CUES = _NAMED + 1
"""The window's slots share one weight."""
_KERNEL = 2 * _CUES + len(BLOCKS)


def fit_affinity(cases: Sequence[Case]) -> Affinity:
    random = np.random.default_rng(0)
    features, labels, weights = joined(_pairs(case, random) for case in cases)
    weights /= len(weights)
    centre, scale = (
        np.append(features.mean(axis=0)[:-1], np.float32(0)),
        np.maximum(features.std(axis=0), 0.1),
    )
    features = (features - centre) / scale

    def loss(guess: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds, penalised = features @ guess.astype(np.float32), np.append(guess[:-1], 0)
        value = weights @ (np.logaddexp(0, odds) - labels * odds) + 1e-4 * penalised @ penalised
        return float(value), features.T @ (weights * (sigmoid(odds) - labels)) + 2e-4 * penalised

    bounds = [(0 if index < _KERNEL else None, None) for index in range(len(centre))]
    fitted = minimize(loss, np.zeros(len(centre)), jac=True, bounds=bounds, options={"maxiter": 80}).x / scale
    fitted[-1] -= fitted @ centre
    cues, rare_cues, blocks, rest = np.split(fitted.astype(np.float32), [_CUES, 2 * _CUES, _KERNEL])
    return Affinity(*(np.pad(part, (0, 2 * WINDOW - 1), "edge") for part in (cues, rare_cues)), blocks, rest)


def _pairs(case: Case, random: np.random.Generator) -> Examples:
    """A weighted sample of the pairs in which the first phrase is a gold cell."""
    pool, typical = case.pool, case.typical.astype(np.float32)
    anchors = np.flatnonzero(typical.any(axis=1))
    together = typical[anchors] @ typical.T > 0
    is_clear = (together | (typical[anchors] @ case.labels.T == 0)) & (pool.row[anchors, None] != pool.row)
    # A long list would otherwise outweigh many short columns.
    weight = (typical[anchors] * 20 / typical.sum(axis=0).clip(8)).max(axis=1)
    types = pool.description.type
    chance = np.where(
        together, np.minimum(0.3 * weight[:, None], 1), np.where(types[anchors] @ types.T, 0.06, 0.015)
    )
    drawn = anchor, other = np.nonzero(is_clear & (random.random(chance.shape) < chance))
    one = anchors[anchor]
    cues, others = pool.cue_ids[one], pool.cue_ids[other]
    named = cues[:, :_NAMED] == others[:, :_NAMED]
    window = (cues[:, _NAMED:, None] == others[:, None, _NAMED:]).sum(axis=2)
    shared = np.hstack([named, window]) * (cues > 0)
    rare = shared * case.labelled.background.rarity()[cues]
    differing, summed = placing(pool)
    features = side_by_side(
        *(part for both in (shared, rare) for part in (both[:, :_NAMED], both[:, _NAMED:].sum(axis=1))),
        *((block[anchors] @ block.T)[drawn] for block in pool.blocks),
        np.abs(differing[one] - differing[other]),
        summed[one] + summed[other],
        np.ones(len(one)),
    )
    return (
        features,
        together[drawn],
        case.labelled.weight * weight[anchor] / chance[drawn] * np.where(together[drawn], 3, 1),
    )
