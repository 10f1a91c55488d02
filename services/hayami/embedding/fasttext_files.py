"""fastText's two file formats. Both readers raise ValueError on a malformed file."""

import struct
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import fasttext
import numpy as np

from hayami.embedding.fingerprint import fingerprint
from hayami.embedding.word_table import WordTable
from hayami.types.vectors import Bools, Floats

_MAX_REMEMBERED = 40_000
_MAGIC = 793712314
_SUPERVISED = 3
# Of the header: the magic number, dimensions, kind of model, buckets and words.
_HEADER = struct.Struct("<i4xi24xii24xi")


class SubwordModel:
    """A `.bin` model, which makes up a vector for an unknown word from its character n-grams."""

    def __init__(self, name: str, path: Path) -> None:
        _check_header(path)
        self.name = name
        self.fingerprint = fingerprint(path)
        self._model = fasttext.load_model(str(path))
        self.dimensions: int = self._model.get_dimension()
        self._entry = lru_cache(_MAX_REMEMBERED)(self._compute_entry)

    def lookup(self, keys: Sequence[str]) -> tuple[Floats, Bools]:
        entries = list(map(self._entry, keys))
        # Joining bytes is several times faster than stacking arrays.
        vectors = np.frombuffer(bytearray().join([vector for vector, _ in entries]), np.float32)
        return vectors.reshape(-1, self.dimensions), np.array([known for _, known in entries], np.bool_)

    def frequent_vectors(self, limit: int) -> Floats:
        words = self._model.get_words(on_unicode_error="replace")[:limit]
        return np.array([self._model.get_word_vector(word) for word in words], np.float32)

    def _compute_entry(self, key: str) -> tuple[bytes, bool]:
        spellings = key.split("\t")
        known = [spelling for spelling in spellings if self._model.get_word_id(spelling) >= 0]
        return self._model.get_word_vector((known or spellings)[0]).tobytes(), bool(known)


def _check_header(path: Path) -> None:
    """fastText reads past the end of a cut-off file without noticing."""
    with path.open("rb") as file:
        header = file.read(_HEADER.size).ljust(_HEADER.size)
    magic, dimensions, kind, buckets, words = _HEADER.unpack(header)
    if magic != _MAGIC:
        raise ValueError("it is not a fastText .bin file")
    if kind == _SUPERVISED:
        raise ValueError("it is a classifier, not a model of word vectors")
    if path.stat().st_size < 4 * dimensions * (2 * words + buckets):
        raise ValueError("the file is cut short")


def read_vec(name: str, path: Path) -> WordTable:
    """A `.vec` file: a line with two sizes, then a word and its numbers on each line."""
    with path.open(encoding="utf-8-sig", errors="replace", newline="\n") as file:
        sizes = file.readline(100).split()
        if len(sizes) != 2 or not all(size.isdecimal() and int(size) for size in sizes):
            raise ValueError("its first line should hold the number of words and of dimensions")
        count, dimensions = map(int, sizes)
        if path.stat().st_size < 2 * count * dimensions:
            raise ValueError("the file is cut short")
        matrix = np.empty((count, dimensions), np.float32)
        words = []
        for row in range(count):
            word, *numbers = file.readline().rstrip().rsplit(" ", dimensions)
            if len(numbers) != dimensions:
                raise ValueError(f"line {row + 2} should hold a word and {dimensions} numbers")
            matrix[row] = numbers
            words.append(word)
    if not np.isfinite(matrix.sum()):
        raise ValueError("some of its numbers are not finite")
    rows = {word: row for row, word in reversed(list(enumerate(words)))}
    return WordTable(name, fingerprint(path), rows, matrix)
