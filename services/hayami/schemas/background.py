"""The words of a document's lead, weighted against a bundled sample of Japanese text.

The sample holds no text: only the hashes of each document's words, and where each first occurs.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from xxhash import xxh32_intdigest

from hayami.clustering.columns.passages import IS_GRAMMAR, tag_mask
from hayami.types.analysis import DocumentAnalysis
from hayami.types.words import Gap, Tag

PATH = Path(__file__).with_name("background.npz")
_BUCKETS = 1 << 16
_LEAD_WORDS = 150
_IS_CONTENT = ~(IS_GRAMMAR | tag_mask(Tag.NUMERAL, Tag.DATE, Tag.QUANTITY))
_HALF_WEIGHT_AT = 40
_PREDICATE_WORDS = 3
_PREDICATE_POSITION = 17
"""They count once more, as features of their own, with the weight of a word at this position."""


@dataclass
class Background:
    features: csr_array
    idf: NDArray[np.float64]


def content_keys(document: DocumentAnalysis) -> tuple[list[str], int]:
    """Its words in order, less grammar, numbers and dates; and how many are of its first sentence."""
    if not (words := document.reader_words):
        return [], 0
    table = words.table
    is_content, sentences = _IS_CONTENT[table["tag"]], np.cumsum(table["gap"] >= Gap.SENTENCE)
    keys = [words.keys[key] for key in table["key"][is_content].tolist()]
    return keys, int((sentences[is_content] <= 1).sum())


def lead_positions(documents: Sequence[DocumentAnalysis]) -> csr_array:
    """(documents, hashed words): where in the lead the word first occurs, counting from 1."""
    words, positions, bounds = [], [], [0]
    for document in documents:
        first: dict[int, int] = {}
        keys, first_sentence = content_keys(document)
        for position, key in enumerate(keys[:_LEAD_WORDS], 1):
            first.setdefault(word_bucket(key), position)
        # The first sentence ends in its main predicate, which says what happened: 死去した or 出馬する.
        for key in keys[:first_sentence][-_PREDICATE_WORDS:]:
            first.setdefault(word_bucket(key, seed=1), _PREDICATE_POSITION)
        words += sorted(first)
        positions += [first[word] for word in sorted(first)]
        bounds.append(len(words))
    return _matrix(np.array(positions), np.array(words), np.array(bounds))


def word_bucket(key: str, seed: int = 0) -> int:
    return xxh32_intdigest(key.partition("\t")[0].encode(), seed) % _BUCKETS


def lead_features(documents: Sequence[DocumentAnalysis]) -> csr_array:
    return _weighted(lead_positions(documents), load_background().idf)


def save_background(documents: Sequence[DocumentAnalysis], path: Path) -> None:
    leads = lead_positions(documents)
    np.savez_compressed(
        path, positions=leads.data, words=leads.indices.astype(np.uint16), bounds=leads.indptr
    )


@cache
def load_background() -> Background:
    with np.load(PATH) as arrays:
        leads = _matrix(arrays["positions"], arrays["words"], arrays["bounds"])
    document_frequency = np.bincount(leads.indices, minlength=_BUCKETS)
    idf = np.log((leads.shape[0] + 1) / (document_frequency + 1))
    return Background(_weighted(leads, idf), idf)


def _matrix(
    positions: NDArray[np.integer], words: NDArray[np.integer], bounds: NDArray[np.integer]
) -> csr_array:
    parts = positions.astype(np.uint8), words.astype(np.int32), bounds.astype(np.int32)
    return csr_array(parts, shape=(len(bounds) - 1, _BUCKETS))


def _weighted(leads: csr_array, idf: NDArray[np.float64]) -> csr_array:
    """Rows of unit length, in which rare and early words count most."""
    weights = idf[leads.indices] / (1 + leads.data / _HALF_WEIGHT_AT)
    rows = np.repeat(np.arange(leads.shape[0]), np.diff(leads.indptr))
    lengths = np.sqrt(np.bincount(rows, weights**2))
    return csr_array((weights / lengths[rows], leads.indices, leads.indptr), shape=leads.shape)
