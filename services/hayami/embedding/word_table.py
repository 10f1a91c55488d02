"""Vectors of whole words, found by hash so that no list of words has to be loaded."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from hayami.types.vectors import Bools, Floats, Ints

Hashes = NDArray[np.uint64]

_MAX_REMEMBERED = 200_000
_MAX_BYTES = 96
_KANA = re.compile("[ぁ-ゖ]+")
_ABSENT, _UNSEEN = -1, -2
_MULTIPLIER, _SHIFT = np.uint64(0xC6A4A7935BD1E995), np.uint64(47)


def hash_words(words: Sequence[str]) -> Hashes:
    """MurmurHash64A with seed 1, which is how spaCy names a word. Only the first 96 bytes are mixed in."""
    encoded = [word.encode() for word in words]
    lengths = np.fromiter(map(len, encoded), np.uint64, len(encoded))
    width = min(int(lengths.max(initial=0)), _MAX_BYTES) // 8 + 1
    blocks = np.array(encoded, dtype=f"S{8 * width}").view("<u8").reshape(-1, width)
    mixed = blocks * _MULTIPLIER
    mixed = (mixed ^ (mixed >> _SHIFT)) * _MULTIPLIER
    hashes = np.uint64(1) ^ (lengths * _MULTIPLIER)
    for index in range(width):
        block = np.where(lengths >= 8 * index + 8, mixed[:, index], blocks[:, index])
        hashes = np.where(lengths > 8 * index, (hashes ^ block) * _MULTIPLIER, hashes)
    hashes = (hashes ^ (hashes >> _SHIFT)) * _MULTIPLIER
    return np.asarray(hashes ^ (hashes >> _SHIFT))


@dataclass(eq=False)
class WordTable:
    name: str
    fingerprint: str
    hashes: Hashes
    """(words,), ascending."""
    rows: NDArray[np.int32]
    """(words,), the row of `matrix` for each hash; words may share one."""
    matrix: Floats
    """(rows, dimensions), most frequent first."""
    ranks: NDArray[np.int32] | None = None
    """(words,), places by frequency; given for a model that was trained on normalised spellings."""
    _remembered: dict[str, int] = field(default_factory=dict, repr=False)

    @property
    def dimensions(self) -> int:
        return int(self.matrix.shape[1])

    def lookup(self, keys: Sequence[str]) -> tuple[Floats, Bools]:
        rows = np.fromiter(map(self._remembered.get, keys, repeat(_UNSEEN)), np.intp, len(keys))
        if len(unseen := np.flatnonzero(rows == _UNSEEN)):
            new_keys = [keys[index] for index in unseen.tolist()]
            rows[unseen] = found = self._find(new_keys)
            if len(self._remembered) > _MAX_REMEMBERED:
                self._remembered.clear()
            self._remembered.update(zip(new_keys, found.tolist(), strict=True))
        vectors = self.matrix.take(rows, axis=0)
        vectors[rows == _ABSENT] = 0
        return vectors, rows != _ABSENT

    def frequent_vectors(self, limit: int) -> Floats:
        return self.matrix[:limit]

    def _find(self, keys: list[str]) -> Ints:
        """The row of each key's first spelling that the table has."""
        spellings = "\t".join(keys).split("\t")
        wanted = hash_words(spellings)
        owners = np.repeat(np.arange(len(keys)), [key.count("\t") + 1 for key in keys])
        places = np.minimum(self.hashes.searchsorted(wanted), len(self.hashes) - 1)
        hits = self.hashes[places] == wanted
        if self.ranks is not None:
            # Such a model knows する only as a rare leftover: the real word is the commoner 為る.
            ranks = self.ranks[places]
            outranked = (owners[:-1] == owners[1:]) & hits[1:] & (ranks[1:] < ranks[:-1])
            hits[[at for at in np.flatnonzero(outranked).tolist() if _KANA.fullmatch(spellings[at])]] = False
        found, first_hits = np.unique(owners[hits], return_index=True)
        rows = np.full(len(keys), _ABSENT, np.intp)
        rows[found] = self.rows[places[hits][first_hits]]
        return rows
