"""Small array tools."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from xxhash import xxh32_intdigest

from hayami.domain.vectors import Floats, Ints

Hashes = NDArray[np.uint32]
_HASH_OF_NOTHING = xxh32_intdigest(b"")


def hash_texts(texts: Sequence[str]) -> Hashes:
    """The same on every machine, unlike `hash`. The empty text is 0."""
    hashes = np.fromiter(map(xxh32_intdigest, map(str.encode, texts)), np.uint32, len(texts))
    hashes[hashes == _HASH_OF_NOTHING] = 0
    return hashes


def mix(*parts: NDArray[Any]) -> Hashes:
    """One hash for each combination of values."""
    mixed = np.zeros(len(parts[0]), np.uint32)
    for part in parts:
        mixed = (mixed ^ part.astype(np.uint32, copy=False)) * np.uint32(0x9E3779B1) + np.uint32(0x7F4A7C15)
        mixed ^= mixed >> np.uint32(15)
    return mixed


def number(documents: Ints, values: NDArray[Any]) -> Ints:
    """Number the distinct (document, value) pairs from 0; a value must fit in 32 bits."""
    keys = (documents.astype(np.int64) << 32) | values.astype(np.int64)
    return np.unique(keys, return_inverse=True)[1].reshape(keys.shape)


def rank_among_equals(keys: NDArray[Any]) -> Ints:
    """How many earlier entries have the same key."""
    order = np.argsort(keys, kind="stable")
    places = np.arange(len(keys))
    is_first = np.ones(len(keys), bool)
    is_first[1:] = np.diff(keys[order]) != 0
    ranks = np.empty(len(keys), np.intp)
    ranks[order] = places - np.maximum.accumulate(places * is_first)
    return ranks


def one_hot(values: Hashes, choices: Hashes) -> Floats:
    return np.equal.outer(values, choices).astype(np.float32)


def side_by_side(*features: NDArray[Any]) -> Floats:
    """(rows, features) from columns and blocks of columns."""
    return np.concatenate([f[:, None] if f.ndim == 1 else f for f in features], axis=1, dtype=np.float32)


def indicator(ids: Ints, width: int, values: Floats | None = None) -> csr_array:
    """(rows, width): each row of `ids` (rows, slots) marks its columns with 1, or with `values`."""
    data = np.ones(ids.size, np.float32) if values is None else values.ravel()
    return csr_array((data, ids.ravel(), np.arange(len(ids) + 1) * ids.shape[1]), shape=(len(ids), width))


def find(sorted_values: Hashes, wanted: Hashes) -> Ints:
    """Positions in `sorted_values`, which starts with 0; what is missing is given position 0."""
    places = np.searchsorted(sorted_values, wanted).clip(max=len(sorted_values) - 1)
    found: Ints = places * (sorted_values[places] == wanted)
    return found
