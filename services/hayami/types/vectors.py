"""What the embedding stage hands to clustering."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]


@dataclass
class WordVectors:
    keys: list[str]
    matrix: Floats
    """(keys, dimensions), as the model has them; zeros where it has nothing."""
    known: Bools
    """(keys,), true where the word is in the model's vocabulary rather than made of subwords."""
    fingerprint: str
    classes: Ints | None = None
    """(keys,), each word's k-means class in the whole vocabulary or -1; only when asked for."""

    @cached_property
    def rows(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.keys)}


def unit(vectors: Floats) -> Floats:
    """Scale the last axis to length 1; a zero vector stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    scaled: Floats = vectors / np.maximum(lengths, np.float32(1e-9))
    return scaled


def quantise(matrix: Floats, limit: int, axis: int) -> tuple[NDArray[np.int8], Floats]:
    """Integers of at most `limit`, and the scales that give the matrix back."""
    scales = np.maximum(np.abs(matrix).max(axis=axis, keepdims=True), 1e-9) / limit
    return np.round(matrix / scales).astype(np.int8), scales.squeeze(axis).astype(np.float32)


def find_rows(rows: Mapping[str, int], keys: Sequence[str]) -> Ints:
    """For each key, the row of its first spelling that has one, or -1."""
    found = [
        rows[key] if key in rows else next((rows[s] for s in key.split("\t") if s in rows), -1)
        for key in keys
    ]
    return np.array(found, np.intp)
