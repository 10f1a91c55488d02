"""A cache for what is looked up once for every word or run."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A hit is a plain dictionary look-up, at half the cost of `lru_cache`. When full, it starts afresh."""

    __slots__ = ("_limit", "_read")

    def __init__(self, read: Callable[[K], V], *, limit: int) -> None:
        self._read, self._limit = read, limit

    def __missing__(self, key: K) -> V:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._read(key)
        return value
