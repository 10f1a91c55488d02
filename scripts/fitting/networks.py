"""Fitting a network with one hidden layer. scikit-learn's takes neither soft labels nor dropout."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hayami.clustering.aligned.weights import Network, sigmoid
from hayami.types.vectors import Floats

Examples = tuple[Floats, NDArray[np.generic], NDArray[np.generic]]
"""Features, labels from 0 to 1, and weights."""


class Recipe(NamedTuple):
    units: int
    epochs: int
    decay: float
    members: int
    dropout: float = 0.1
    batch: int = 256


class Adam:
    """Changes the parameters in place, at a rate that falls to nothing over `steps`."""

    def __init__(self, parameters: Sequence[Floats], steps: int) -> None:
        self._states = [(array, np.zeros_like(array), np.zeros_like(array)) for array in parameters]
        self._steps, self._done = steps, 0

    def step(self, *gradients: Floats) -> None:
        self._done = done = self._done + 1
        rate = 4e-3 * (1 - done / (self._steps + 1)) * (1 - 0.999**done) ** 0.5 / (1 - 0.9**done)
        for (parameter, mean, square), gradient in zip(self._states, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            parameter -= rate * mean / (np.sqrt(square) + 1e-7)


def joined(parts: Iterable[Examples]) -> tuple[Floats, Floats, Floats]:
    features, labels, weights = (np.concatenate(part, dtype=np.float32) for part in zip(*parts, strict=True))
    used = weights > 0
    return features[used], labels[used], weights[used] / weights[used].mean()


def fit_network(parts: Iterable[Examples], recipe: Recipe) -> Network:
    """The mean of several networks from different seeds, which is again one network, only wider."""
    features, labels, weights = joined(parts)
    centre, scale = features.mean(axis=0), np.maximum(features.std(axis=0), 0.2)
    features -= centre
    features /= scale
    members = [_fit_one(features, labels, weights, recipe, seed) for seed in range(recipe.members)]
    hidden = np.hstack([member.hidden for member in members])
    output = np.concatenate([member.output for member in members]) / len(members)
    # Dead units decay into denormal numbers, which are very slow to multiply.
    alive = np.abs(output) * np.linalg.norm(hidden, axis=0) > 1e-3
    hidden = np.round(hidden[:, alive] / scale[:, None], 4)
    hidden_bias = np.concatenate([member.hidden_bias for member in members])[alive] - centre @ hidden
    return Network(hidden, hidden_bias, output[alive], fmean(member.output_bias for member in members))


def _fit_one(features: Floats, labels: Floats, weights: Floats, recipe: Recipe, seed: int) -> Network:
    """By weighted cross-entropy."""
    units, epochs, decay, _, dropout, batch = recipe
    random, width = np.random.default_rng(seed), features.shape[1]
    prior = np.average(labels, weights=weights)
    parameters = hidden, hidden_bias, output, output_bias = [
        array.astype(np.float32)
        for array in (
            random.normal(0, 0.5 / width**0.5, (width, units)),
            np.zeros(units),
            random.normal(0, 0.5 / units**0.5, units),
            np.log([prior / (1 - prior)]),
        )
    ]
    batches = [
        rows
        for _ in range(epochs)
        for rows in np.array_split(random.permutation(len(labels)), -(-len(labels) // batch))
    ]
    masks = (random.random((8 * batch, width)) >= dropout) / np.float32(1 - dropout)
    adam = Adam(parameters, len(batches))
    for rows in batches:
        inputs = features[rows] * masks[random.integers(len(masks), size=len(rows))]
        active = np.maximum(inputs @ hidden + hidden_bias, 0)
        errors = (sigmoid(active @ output + output_bias) - labels[rows]) * weights[rows] / len(rows)
        back = np.outer(errors, output) * (active > 0)
        adam.step(
            inputs.T @ back + decay * hidden,
            back.sum(axis=0),
            active.T @ errors + decay * output,
            errors.sum(),
        )
    return Network(hidden, hidden_bias, output, float(output_bias[0]))
