"""The layers that the networks are written in.

Here they run on NumPy with fixed weights. Training overrides the primitives with PyTorch's, so each network
is written once.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hayami.errors import ModelUnavailable
from hayami.types.vectors import Floats, Ints, unit

Array = Any
"""A NumPy array, or in training a PyTorch tensor."""
Features = Mapping[str, Array]
"""Each feature has weights under its own name, so their order means nothing."""


class Layers:
    prefers_small_arrays = True
    """NumPy is quicker a document at a time, which needs no padding and stays in the processor's cache."""

    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self.weights = weights
        self._joined: dict[tuple[str, ...], Floats] = {}

    def linear(self, name: str, features: Features, size: int) -> Array:
        """Mixes features that lie along the last axis."""
        given = self.concatenate(list(features.values()), -1)
        matrix = self.matrix(name, {feature: x.shape[-1] for feature, x in features.items()}, size)
        mixed = given.reshape(-1, given.shape[-1]) @ matrix + self.parameter(f"{name}.bias", (size,), 0.0)
        return mixed.reshape(*given.shape[:-1], size)

    def pointwise(self, name: str, features: Features, size: int) -> Array:
        """Mixes the features of (documents, features, columns, spans) arrays, without a bias."""
        given = self.concatenate(list(features.values()), 1)
        matrix = self.matrix(name, {feature: x.shape[1] for feature, x in features.items()}, size)
        documents, count, columns, spans = given.shape
        mixed = self.mix(matrix.T, given.reshape(documents, count, columns * spans))
        return mixed.reshape(documents, size, columns, spans)

    def embed(self, name: str, ids: Ints, count: int, size: int) -> Array:
        return self.take(self.parameter(name, (count, size), 0.1), ids)

    def matrix(self, name: str, widths: Mapping[str, int], size: int) -> Array:
        key = (name, *widths)
        if key not in self._joined:
            self._joined[key] = self.join_matrix(name, widths, size)
        return self._joined[key]

    def join_matrix(self, name: str, widths: Mapping[str, int], size: int) -> Array:
        scale = sum(widths.values()) ** -0.5
        parts = [
            self.parameter(f"{name}.{feature}", (width, size), scale) for feature, width in widths.items()
        ]
        return self.concatenate(parts, 0)

    # The primitives.

    def parameter(self, name: str, shape: tuple[int, ...], scale: float) -> Array:
        """`scale` is the deviation of its random values before training."""
        if name not in self.weights or self.weights[name].shape != shape:
            raise ModelUnavailable(
                f"The weights were not fitted on the feature {name} of shape {shape}.",
                value=name,
                remedy="Install Hayami again, or train weights for this code.",
            )
        return self.weights[name]

    def constant(self, array: NDArray[Any]) -> Array:
        return np.asarray(array, np.float32)

    def values(self, x: Array) -> Floats:
        """Its numbers, through which no gradient flows."""
        return np.asarray(x)

    def dropout(self, x: Array, rate: float) -> Array:
        return x

    def take(self, x: Array, rows: Ints) -> Array:
        return x.take(rows, axis=0)

    def mix(self, matrix: Array, stacked: Array) -> Array:
        return matrix @ stacked

    def concatenate(self, parts: Sequence[Array], axis: int) -> Array:
        return np.concatenate(parts, axis) if len(parts) > 1 else parts[0]

    def relu(self, x: Array) -> Array:
        return np.maximum(x, np.float32(0))

    def exp(self, x: Array) -> Array:
        return np.exp(x)

    def log(self, x: Array) -> Array:
        return np.log(x)

    def tanh(self, x: Array) -> Array:
        return np.tanh(x)

    def max(self, x: Array) -> Array:
        return x.max(axis=-1)

    def softmax(self, x: Array) -> Array:
        raised = np.exp(x - x.max(axis=-1, keepdims=True))
        return raised / raised.sum(axis=-1, keepdims=True)

    def unit(self, x: Array) -> Array:
        return unit(x)
