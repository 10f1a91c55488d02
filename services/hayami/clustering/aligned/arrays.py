"""Small array tools."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from xxhash import xxh32_intdigest

from hayami.types.memo import Memo
from hayami.types.vectors import Bools, Floats, Ints

Hashes = NDArray[np.uint32]
# Most texts are particles and common words, and a look-up is cheaper than encoding them.
_known_hashes: Memo[str, int] = Memo(
    lambda text: xxh32_intdigest(text.encode()) if text else 0, limit=100_000
)


def hash_texts(texts: Sequence[str]) -> Hashes:
    """The same on every machine, unlike `hash`. The empty text is 0."""
    return np.fromiter(map(_known_hashes.__getitem__, texts), np.uint32, len(texts))


def hash_phrases(texts: Sequence[str]) -> tuple[Hashes, Hashes]:
    """A hash of each text, and its last character. For texts that are seldom seen twice; none is empty."""
    lengths = np.fromiter(map(len, texts), np.intp, len(texts))
    stops = np.cumsum(lengths)
    codes = np.frombuffer("".join(texts).encode("utf-32-le"), "<u4")
    places = np.arange(len(codes)) - np.repeat(stops - lengths, lengths)
    return np.add.reduceat(mix(codes, places, codes), stops - lengths, dtype=np.uint32), codes[stops - 1]


def mix(*parts: NDArray[Any]) -> Hashes:
    """One hash for each combination of values."""
    mixed = np.zeros(len(parts[0]), np.uint32)
    for part in parts:
        mixed = (mixed ^ part.astype(np.uint32, copy=False)) * np.uint32(0x9E3779B1) + np.uint32(0x7F4A7C15)
        mixed ^= mixed >> np.uint32(15)
    return mixed


def stable_order(values: NDArray[Any]) -> Ints:
    """A stable `argsort` of values that fit in 32 bits. NumPy sorts 16 bits by radix, which is far faster."""
    order = values.astype(np.uint16).argsort(kind="stable")
    high: NDArray[np.uint16] = (values >> 16).astype(np.uint16)
    return order[high[order].argsort(kind="stable")]


def opens_run(values: NDArray[Any]) -> Bools:
    """True where a value differs from the one before it."""
    opens = np.ones(len(values), bool)
    opens[1:] = values[1:] != values[:-1]
    return opens


def number(documents: Ints, values: NDArray[Any]) -> Ints:
    """Number the distinct (document, value) pairs from 0, in the order of the values.

    `values` has a row or an entry for each of the ascending `documents`.
    """
    flat = values.ravel()
    order = stable_order(flat)
    owners = np.repeat(documents, len(flat) // max(len(documents), 1))
    numbers = np.empty(len(flat), np.intp)
    numbers[order] = np.cumsum(opens_run(flat[order]) | opens_run(owners[order])) - 1
    return numbers.reshape(values.shape)


def rank_among_equals(keys: NDArray[Any]) -> Ints:
    """How many earlier entries have the same key."""
    order = stable_order(keys)
    places = np.arange(len(keys))
    ranks = np.empty(len(keys), np.intp)
    ranks[order] = places - np.maximum.accumulate(places * opens_run(keys[order]))
    return ranks


def nonzero(marks: Bools) -> tuple[Ints, Ints]:
    """As `np.nonzero` of a matrix, several times faster."""
    return np.divmod(np.flatnonzero(marks), max(marks.shape[1], 1))


def one_hot(values: Hashes, choices: Hashes) -> Floats:
    return np.equal.outer(values, choices).astype(np.float32)


def side_by_side(*features: NDArray[Any]) -> Floats:
    """(rows, features) from columns and blocks of columns."""
    return np.concatenate([f[:, None] if f.ndim == 1 else f for f in features], axis=1, dtype=np.float32)


def indicator(ids: Ints, width: int, values: Floats | None = None) -> csr_array:
    """(rows, width): each row of `ids` (rows, slots) marks its columns with 1, or with `values`."""
    data = np.ones(ids.size, np.float32) if values is None else values.ravel()
    return csr_array((data, ids.ravel(), np.arange(len(ids) + 1) * ids.shape[1]), shape=(len(ids), width))


class HashIndex:
    """Finds hashes among sorted ones that start with 0, mostly by their leading bits alone."""

    _SPARE_BITS = 15

    def __init__(self, hashes: Hashes) -> None:
        self._hashes = np.append(hashes, hashes[-1])
        counts = np.bincount(hashes >> self._SPARE_BITS, minlength=1 << (32 - self._SPARE_BITS))
        self._firsts = (np.cumsum(counts) - counts).astype(np.int32)

    def __getitem__(self, wanted: Hashes) -> Ints:
        """What is missing is given position 0."""
        flat = wanted.ravel()
        places = self._firsts.take(flat >> self._SPARE_BITS).astype(np.intp)
        further = np.flatnonzero(self._hashes.take(places) < flat)
        places[further] = self._hashes[:-1].searchsorted(flat[further])
        places *= self._hashes.take(places) == flat
        return places.reshape(wanted.shape)
