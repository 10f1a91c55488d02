"""The bundled fastText model: 8-bit vectors of words and of character n-grams."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from hayami.types.vectors import Bools, Floats, Ints, find_rows, unit

BUNDLED = Path(__file__).with_name("word_vectors.npz")
NGRAM_LENGTHS = (2, 3)
_LONGEST_SPELLED = 40


def ngrams(word: str) -> list[str]:
    """As fastText cuts them, with marks for the word's two ends."""
    marked = f"<{word[:_LONGEST_SPELLED]}>"
    return [marked[at : at + length] for length in NGRAM_LENGTHS for at in range(len(marked) - length + 1)]


class CompactVectors:
    name = "hayami-fasttext"

    def __init__(self, path: Path) -> None:
        with np.load(path) as arrays:
            words, grams = (arrays[name].tobytes().decode().split("\n") for name in ("words", "ngrams"))
            self._integers, self._scales = arrays["integers"], arrays["scales"]
            self._mean, self._whitening = arrays["mean"], arrays["whitening"]
            self.fingerprint = str(arrays["fingerprint"])
        self.dimensions: int = self._integers.shape[1]
        self._word_rows = {word: row for row, word in enumerate(words)}
        self._ngram_rows = {gram: row for row, gram in enumerate(grams, len(words))}

    def lookup(self, keys: Sequence[str]) -> tuple[Floats, Bools]:
        rows = find_rows(self._word_rows, keys)
        vectors = self._vectors(rows)
        for index in np.flatnonzero(rows < 0).tolist():
            grams = ngrams(keys[index].partition("\t")[0])
            parts = [self._ngram_rows[gram] for gram in grams if gram in self._ngram_rows]
            vectors[index] = self._vectors(np.array(parts, np.intp)).sum(axis=0) / max(len(parts), 1)
        return vectors, rows >= 0

    def whitened(self, keys: Sequence[str]) -> Floats:
        """Unit vectors whose cosine is near 0 for unrelated words, with the widest axes first."""
        vectors, _ = self.lookup(keys)
        return unit((unit(vectors) - self._mean * vectors.any(axis=1, keepdims=True)) @ self._whitening)

    def frequent_vectors(self, limit: int) -> Floats:
        return self._vectors(np.arange(min(limit, len(self._word_rows))))

    def _vectors(self, rows: Ints) -> Floats:
        vectors: Floats = self._integers[rows] * self._scales[rows, None]
        return vectors


@cache
def bundled_vectors() -> CompactVectors:
    return CompactVectors(BUNDLED)
