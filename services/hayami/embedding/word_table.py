"""Vectors of whole words, as a `.vec` file has them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hayami.types.vectors import Bools, Floats, find_rows


@dataclass(eq=False)
class WordTable:
    name: str
    fingerprint: str
    rows: dict[str, int]
    matrix: Floats
    """(words, dimensions), most frequent first."""

    @property
    def dimensions(self) -> int:
        return int(self.matrix.shape[1])

    def lookup(self, keys: Sequence[str]) -> tuple[Floats, Bools]:
        rows = find_rows(self.rows, keys)
        return np.where(rows[:, None] < 0, np.float32(0), self.matrix[rows]), rows >= 0

    def frequent_vectors(self, limit: int) -> Floats:
        return self.matrix[:limit]
