"""The product's layers on PyTorch, which gives them gradients and dropout."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from hayami.model.layers import Array, Layers
from hayami.types.vectors import Floats, Ints


class TrainableLayers(Layers):
    """A parameter is made when it is first used, unless `weights` has it."""

    prefers_small_arrays = False

    def __init__(self, weights: Mapping[str, Floats], *, has_dropout: bool = True) -> None:
        super().__init__({})
        self.parameters = {name: torch.tensor(array, requires_grad=True) for name, array in weights.items()}
        self._has_dropout = has_dropout

    def export(self) -> dict[str, Floats]:
        return {name: self.values(parameter).copy() for name, parameter in self.parameters.items()}

    def matrix(self, name: str, widths: Mapping[str, int], size: int) -> Array:
        return self.join_matrix(name, widths, size)

    def parameter(self, name: str, shape: tuple[int, ...], scale: float) -> Array:
        if name not in self.parameters:
            self.parameters[name] = (torch.randn(shape) * scale).requires_grad_()
        return self.parameters[name]

    def constant(self, array: NDArray[Any]) -> Array:
        return torch.from_numpy(np.asarray(array, np.float32))

    def values(self, x: Array) -> Floats:
        return np.asarray(x.detach().numpy())

    def dropout(self, x: Array, rate: float) -> Array:
        return x * ((torch.rand(x.shape) >= rate) / (1 - rate)) if self._has_dropout else x

    def take(self, x: Array, rows: Ints) -> Array:
        return x.index_select(0, torch.from_numpy(rows.flatten())).reshape(*rows.shape, *x.shape[1:])

    def mix(self, matrix: Array, stacked: Array) -> Array:
        # `@` would transpose and copy the large operand.
        return torch.bmm(matrix.expand(len(stacked), -1, -1), stacked)

    def concatenate(self, parts: Sequence[Array], axis: int) -> Array:
        return torch.cat(list(parts), axis) if len(parts) > 1 else parts[0]

    def relu(self, x: Array) -> Array:
        return x.relu()

    def exp(self, x: Array) -> Array:
        return x.exp()

    def log(self, x: Array) -> Array:
        return x.log()

    def tanh(self, x: Array) -> Array:
        return x.tanh()

    def max(self, x: Array) -> Array:
        return x.max(-1).values

    def softmax(self, x: Array) -> Array:
        return x.softmax(-1)

    def unit(self, x: Array) -> Array:
        return x * ((x * x).sum(-1, keepdim=True) + 1e-12).rsqrt()
