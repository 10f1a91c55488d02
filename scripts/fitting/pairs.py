"""Fitting the affinity on pairs of phrases."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import block_diag

from fitting.cases import Case
from fitting.networks import Adam, Recipe
from hayami.clustering.aligned.affinity import ROLE_DIMENSIONS, affinity_features, cue_scale, placing
from hayami.clustering.aligned.arrays import indicator, side_by_side
from hayami.clustering.aligned.candidates import NAMED_CUES, WINDOW
from hayami.clustering.aligned.pool import BLOCKS
from hayami.clustering.aligned.weights import Affinity, sigmoid
from hayami.types.vectors import Bools, Floats, Ints

_RECIPE = Recipe(units=40, epochs=12, decay=3e-4, members=3)
_NAMED = len(NAMED_CUES)
_WEIGHED = _NAMED + 1 + len(BLOCKS)
"""The named cues, the window, whose slots share one weight, and the blocks."""


class Pairs(NamedTuple):
    features: Floats
    """(phrases, features) of one pool."""
    one: Ints
    other: Ints
    shared: Floats
    """(pairs, outputs): what the product of the two phrases' outputs is multiplied by."""
    distances: Floats
    labels: Bools
    weights: Floats


def fit_affinity(cases: Sequence[Case]) -> Affinity:
    """The mean of several kernels from different seeds, which is again one network, only wider."""
    members = [_fit_one(cases, np.random.default_rng(seed)) for seed in range(_RECIPE.members)]
    hidden = np.hstack([member.hidden for member in members])
    hidden_bias = np.concatenate([member.hidden_bias for member in members])
    # Each member's outputs, from all the units and then the constant 1.
    layers = np.vstack(
        [block_diag(*(member.output for member in members)), np.concatenate([m.output_bias for m in members])]
    )
    own = np.stack(np.hsplit(layers, len(members)))
    output, role = own.mean(axis=0), slice(-1 - ROLE_DIMENSIONS, -1)
    # The members' role vectors lie in spaces of their own, so they are joined and cut to their main axes.
    roles = np.hstack(own[:, :, role]) / len(members) ** 0.5
    units = np.maximum(np.vstack([affinity_features(case.pool) for case in cases]) @ hidden + hidden_bias, 0)
    vectors = units @ roles[:-1] + roles[-1]
    output[:, role] = roles @ np.linalg.eigh(vectors.T @ vectors)[1][:, -ROLE_DIMENSIONS:]
    output = output.round(4)
    return Affinity(
        hidden, hidden_bias, output[:-1], output[-1], np.mean([m.distance for m in members], axis=0)
    )


def _fit_one(cases: Sequence[Case], random: np.random.Generator) -> Affinity:
    units, epochs, decay, _, dropout, _ = _RECIPE
    sets = [pairs for case in cases if len((pairs := _pairs(case, random)).labels)]
    features = np.concatenate([pairs.features for pairs in sets])
    centre, scale = features.mean(axis=0), np.maximum(features.std(axis=0), 0.2)
    usual_weight = np.mean([pairs.weights.sum() for pairs in sets])
    outputs = sets[0].shared.shape[1] + 1
    parameters = hidden, hidden_bias, output, output_bias, distance = [
        array.astype(np.float32)
        for array in (
            random.normal(0, 0.5 / len(centre) ** 0.5, (len(centre), units)),
            np.zeros(units),
            random.normal(0, 0.2 / units**0.5, (units, outputs)),
            np.concatenate([np.full(_WEIGHED, 0.5), np.zeros(outputs - _WEIGHED - 1), [-2.5]]),
            np.full(sets[0].distances.shape[1], -0.4),
        )
    ]
    adam = Adam(parameters, epochs * len(sets))
    masks = (random.random((2000, len(centre))) >= dropout) / (scale * np.float32(1 - dropout))
    for index in np.concatenate([random.permutation(len(sets)) for _ in range(epochs)]):
        pairs = sets[index]
        inputs = (pairs.features - centre) * masks[random.integers(len(masks), size=len(pairs.features))]
        active = np.maximum(inputs @ hidden + hidden_bias, 0)
        results = active @ output + output_bias
        one, other = results[pairs.one], results[pairs.other]
        odds = np.einsum("po,po,po->p", one[:, :-1], other[:, :-1], pairs.shared)
        odds += one[:, -1] + other[:, -1] + pairs.distances @ distance
        errors = (sigmoid(odds) - pairs.labels) * pairs.weights / usual_weight
        slopes = pairs.shared * errors[:, None]
        by_result = sum(
            indicator(ends[:, None], len(inputs)).T @ side_by_side(slopes * partner[:, :-1], errors)
            for ends, partner in ((pairs.one, other), (pairs.other, one))
        )
        back = by_result @ output.T * (active > 0)
        adam.step(
            inputs.T @ back + decay * hidden,
            back.sum(axis=0),
            active.T @ by_result + decay * output,
            by_result.sum(axis=0),
            errors @ pairs.distances,
        )
    hidden = np.round(hidden / scale[:, None], 4)
    slots = np.insert(np.arange(outputs), _NAMED, np.full(2 * WINDOW - 1, _NAMED))
    return Affinity(hidden, hidden_bias - centre @ hidden, output[:, slots], output_bias[slots], distance)


def _pairs(case: Case, random: np.random.Generator) -> Pairs:
    """A weighted sample of the pairs in which the first phrase is a gold cell."""
    pool, typical = case.pool, case.typical.astype(np.float32)
    anchors = np.flatnonzero(typical.any(axis=1))
    together = typical[anchors] @ typical.T > 0
    is_clear = (together | (typical[anchors] @ case.labels.T == 0)) & (pool.row[anchors, None] != pool.row)
    # A long list would otherwise outweigh many short columns.
    weight = (typical[anchors] * 20 / typical.sum(axis=0).clip(8)).max(axis=1)
    types = pool.description.type
    chance = np.where(
        together, np.minimum(0.3 * weight[:, None], 1), np.where(types[anchors] @ types.T, 0.08, 0.015)
    )
    drawn = anchor, other = np.nonzero(is_clear & (random.random(chance.shape) < chance))
    one = anchors[anchor]
    cues, others = pool.cue_ids[one], pool.cue_ids[other]
    named = cues[:, :_NAMED] == others[:, :_NAMED]
    window = (cues[:, _NAMED:, None] == others[:, None, _NAMED:]).sum(axis=2)
    shared = np.hstack([named, window]) * cue_scale(cues, case.labelled.background) ** 2
    places = placing(pool)
    weights = case.labelled.weight * weight[anchor] / chance[drawn] * np.where(together[drawn], 3, 1)
    return Pairs(
        affinity_features(pool),
        one,
        other,
        side_by_side(
            shared[:, :_NAMED],
            shared[:, _NAMED:].sum(axis=1),
            (pool.blocks[:, anchors] @ pool.blocks.mT)[:, anchor, other].T,
            np.ones((len(one), ROLE_DIMENSIONS)),
        ),
        np.abs(places[one] - places[other]),
        together[drawn],
        weights.astype(np.float32),
    )
