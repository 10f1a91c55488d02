"""Fitting a network with one hidden layer. scikit-learn's takes neither soft labels nor dropout."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from hayami.clustering.aligned.weights import Network, sigmoid
from hayami.domain.vectors import Floats
from hayami.clustering.aligned.tuning import T

Examples = tuple[Floats, NDArray[np.generic], NDArray[np.generic]]
"""Features, labels from 0 to 1, and weights."""


def joined(parts: Iterable[Examples]) -> tuple[Floats, Floats, Floats]:
    features, labels, weights = (np.concatenate(part, dtype=np.float32) for part in zip(*parts, strict=True))
    used = weights > 0
    return features[used], labels[used], weights[used] / weights[used].mean()


def fit_network(parts, *, units, **options):
    parts = list(parts)
    nets = [fit_one(parts, units=units, seed=T["seed"] + i, **options) for i in range(T["ens"])]
    return Network(np.hstack([n.hidden for n in nets]), np.concatenate([n.hidden_bias for n in nets]), np.concatenate([n.output for n in nets]) / len(nets), float(np.mean([n.output_bias for n in nets])))


def fit_one(parts: Iterable[Examples], *, units: int, epochs: int, decay: float, dropout: float = 0.1, batch: int = 256, seed: int = 0) -> Network:
    """Weighted cross-entropy, by Adam with a falling rate."""
    features, labels, weights = joined(parts)
    random = np.random.default_rng(seed)
    centre, scale = features.mean(axis=0), np.maximum(features.std(axis=0), 0.2)
    features = (features - centre) / scale
    prior = np.average(labels, weights=weights)
    parameters = hidden, hidden_bias, output, output_bias = [
        array.astype(np.float32)
        for array in (
            random.normal(0, 0.5 / len(centre) ** 0.5, (len(centre), units)),
            np.zeros(units),
            random.normal(0, 0.5 / units**0.5, units),
            np.log([prior / (1 - prior)]),
        )
    ]
    means, squares = ([np.zeros_like(parameter) for parameter in parameters] for _ in range(2))
    batches = [rows for _ in range(epochs) for rows in np.array_split(random.permutation(len(labels)), -(-len(labels) // batch))]
    masks = (random.random((8 * batch, len(centre))) >= dropout) / np.float32(1 - dropout)
    for step, rows in enumerate(batches, 1):
        inputs = features[rows] * masks[random.integers(len(masks), size=len(rows))]
        active = np.maximum(inputs @ hidden + hidden_bias, 0)
        errors = (sigmoid(active @ output + output_bias) - labels[rows]) * weights[rows] / len(rows)
        back = np.outer(errors, output) * (active > 0)
        gradients = inputs.T @ back + decay * hidden, back.sum(axis=0), active.T @ errors + decay * output, errors.sum()
        rate = 4e-3 * (1 - step / (len(batches) + 1)) * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
        for parameter, gradient, mean, square in zip(parameters, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            parameter -= rate * mean / (np.sqrt(square) + 1e-7)
    # Dead units decay into denormal numbers, which are very slow to multiply.
    alive = np.abs(output) * np.linalg.norm(hidden, axis=0) > 1e-3
    hidden = np.round(hidden[:, alive] / scale[:, None], 4)
    return Network(hidden, hidden_bias[alive] - centre @ hidden, output[alive], float(output_bias[0]))
