"""A Ward merge tree over unit vectors, and the cover and density of each of its clusters."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from hayami.types.vectors import Floats, Ints

Doubles = NDArray[np.float64]

_CHUNK = 512


@dataclass
class MergeTree:
    """Nodes 0 to n - 1 are the items; merge m makes node n + m and leaves n - 1 - m clusters.

    The items are laid out so that every node is one stretch of `order`.
    """

    merges: list[tuple[int, int]]
    heights: Doubles
    """(n - 1,), ascending."""
    order: Ints
    stretches: list[slice]
    """For each node."""
    cosines: Floats
    """(n, n), laid out as `order`."""
    densities: Doubles
    """For each node, the least cosine between two of its items; 1 for a single item."""
    filled: Ints
    """For each node, how many documents have one of its items."""

    @property
    def size(self) -> int:
        return len(self.order)

    def cut(self, k: int) -> list[int]:
        """The nodes that are the k clusters, in the order of their stretches."""
        done = self.size - k
        merged = {node for merge in self.merges[:done] for node in merge}
        return sorted(set(range(self.size + done)) - merged, key=lambda node: self.stretches[node].start)


def build_tree(vectors: Floats, documents: Sequence[set[int]]) -> MergeTree:
    """`vectors` is (n, dimensions), none zero. `documents` has, for each item, the documents that hold it."""
    size = len(vectors)
    steps = np.empty((0, 4))
    if size > 1:
        steps = linkage(distances(squareform(_cosines(vectors), checks=False)), "ward")
    lefts, rights, heights, sizes = steps.T
    merges = list(zip(map(int, lefts), map(int, rights), strict=True))
    stretches = _lay_out(merges, [1] * size + list(map(int, sizes)))
    order = np.argsort([stretch.start for stretch in stretches[:size]])
    # Computed again, because keeping the matrix through the linkage would double the peak of memory.
    cosines = _cosines(vectors[order])
    densities, filled = [1.0] * size, list(map(len, documents))
    holders = dict(enumerate(documents))
    for node, (left, right) in enumerate(merges, size):
        between = float(cosines[stretches[left], stretches[right]].min())
        densities.append(min(densities[left], densities[right], between))
        holders[node] = holders.pop(left) | holders.pop(right)
        filled.append(len(holders[node]))
    return MergeTree(merges, heights, order, stretches, cosines, np.array(densities), np.array(filled))


def distances(cosines: Floats) -> Doubles:
    """Euclidean, between unit vectors: Ward linkage is meaningless on any other."""
    squares = np.multiply(cosines, -2, dtype=np.float64)
    squares += 2
    return np.sqrt(squares, out=squares)


def _cosines(vectors: Floats) -> Floats:
    """Rounded from double precision, so that equal vectors give exactly 1 on any machine."""
    units = vectors.astype(np.float64)
    units /= np.linalg.norm(units, axis=1, keepdims=True)
    cosines = np.empty((len(units), len(units)), np.float32)
    for start in range(0, len(units), _CHUNK):
        cosines[start : start + _CHUNK] = units[start : start + _CHUNK] @ units.T
    return cosines


def _lay_out(merges: list[tuple[int, int]], sizes: list[int]) -> list[slice]:
    starts = [0] * len(sizes)
    for node, (left, right) in reversed(list(enumerate(merges, len(merges) + 1))):
        starts[left], starts[right] = starts[node], starts[node] + sizes[left]
    return [slice(start, start + size) for start, size in zip(starts, sizes, strict=True)]
