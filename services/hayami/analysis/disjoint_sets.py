"""Union-find in which the caller chooses the root, as SciPy's does not allow."""

from typing import Generic, TypeVar

T = TypeVar("T")


class DisjointSets(Generic[T]):
    def __init__(self) -> None:
        self._parents: dict[T, T] = {}

    def find(self, item: T) -> T:
        parents, root = self._parents, item
        while root in parents:
            root = parents[root]
        while item != root:
            parents[item], item = root, parents[item]
        return root

    def join(self, item: T, to: T) -> None:
        """The root of `to` becomes the root of both."""
        item, to = self.find(item), self.find(to)
        if item != to:
            self._parents[item] = to
