"""Documents as weighted words. The opening words count most, since they tell the kind of document."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from hayami.text.keys import spelling_of
from hayami.types.statements import LEAD, Statements
from hayami.types.vectors import Floats, Ints, WordVectors, unit
from hayami.types.word_classes import NAMES, PLAIN_NOUNS, WordClass

_HALF_WEIGHT_AT = 60
_MEANING_WEIGHT = 0.25
_OWN_WEIGHT: dict[str, float] = {**dict.fromkeys(sorted(NAMES), 0.3), WordClass.NUMERAL: 0.0}
"""That a document names a person says more about its kind than who it is. So a word of these classes
counts fully as its class, and only this much as itself."""
_COMMON_NOUNS = PLAIN_NOUNS | {WordClass.NOUN_SUFFIX}
_SUBJECT_WORDS = _COMMON_NOUNS | NAMES | {WordClass.LATIN, WordClass.VERB, WordClass.ADJECTIVE}


class _Feature(NamedTuple):
    key: str
    """Empty for the feature that stands for a whole class."""
    word_class: str

    @property
    def is_common_noun(self) -> bool:
        spelling = spelling_of(self.key)
        is_grammar = len(spelling) <= 2 and all("ぁ" <= character <= "ん" for character in spelling)
        return self.word_class in _COMMON_NOUNS and not is_grammar

    @property
    def tells_subject(self) -> bool:
        return bool(self.key) and self.word_class in _SUBJECT_WORDS


@dataclass
class Space:
    """Documents as unit vectors, twice: by the words they use, and by what those words mean."""

    words: csr_array
    meanings: Floats

    def similarity(self, rows: Ints) -> Floats:
        """(rows, rows), with a zero diagonal."""
        meanings = self.meanings[rows]
        return _pairs(self.words[rows], _MEANING_WEIGHT * meanings @ meanings.T)

    def pull(self, rows: Ints, weights: Floats) -> Floats:
        """(documents, groups): each document's similarity to the weighted sums of `rows`."""
        by_words = self.words @ (self.words[rows].T @ weights)
        total: Floats = by_words + _MEANING_WEIGHT * self.meanings @ (self.meanings[rows].T @ weights)
        return total


class Features:
    def __init__(self, documents: Sequence[Statements], vectors: WordVectors) -> None:
        ids: defaultdict[tuple[str, str], int] = defaultdict(count().__next__)
        tokens = [np.fromiter(map(ids.__getitem__, _lead(d)), np.intp) for d in documents]
        lengths = [len(row) for row in tokens]
        decay = (1 / (1 + np.arange(LEAD) / _HALF_WEIGHT_AT)).astype(np.float32)
        counts = csr_array(
            (np.concatenate([decay[:n] for n in lengths]), np.concatenate(tokens), np.cumsum([0, *lengths])),
            shape=(len(tokens), len(ids)),
        )
        words = list(map(_Feature._make, ids))
        features = [*words, *(_Feature("", word_class) for word_class in _OWN_WEIGHT)]
        self._counts = (counts @ _word_to_features(words, features)).sqrt()
        self._is_noun = np.array([feature.is_common_noun for feature in features], np.float32)
        self._is_subject = np.array([feature.tells_subject for feature in features], np.float32)
        self._vector_rows = np.array([vectors.rows.get(feature.key, -1) for feature in features])
        self._vectors = vectors.matrix

    def space(self, rows: Ints, *, style: bool) -> Space:
        """Weighted for telling these documents apart; with `style`, by their grammar too."""
        counts = self._counts[rows]
        document_frequency = np.bincount(counts.indices, minlength=counts.shape[1])
        idf = np.log((len(rows) + 1) / (document_frequency + 0.5)) * (document_frequency > 1)
        weights = np.sqrt(idf) if style else idf * self._is_subject
        words = _unit_rows(counts @ diags_array(weights.astype(np.float32)))
        known = np.flatnonzero((self._vector_rows >= 0) & (weights > 0))
        meanings = unit(words[:, known] @ unit(self._vectors[self._vector_rows[known]]))
        # What all documents share differs from one vector model to the next, so it is taken away.
        return Space(words, unit(meanings - meanings.mean(axis=0)))

    def noun_similarity(self, rows: Ints) -> Floats:
        """(rows, rows), with a zero diagonal. Unlike a Space, it does not depend on the rest of the batch."""
        return _pairs(_unit_rows(self._counts[rows].sign() @ diags_array(self._is_noun)), 0.0)


def _lead(document: Statements) -> Iterator[tuple[str, str]]:
    """The key and the class of each of its first words."""
    return zip(document.keys.split("\n", LEAD), document.classes[:LEAD], strict=False)


def _word_to_features(words: list[_Feature], features: list[_Feature]) -> csr_array:
    """(words, features), how much each word counts as each feature. The words are the first features."""
    class_columns = {features[column].word_class: column for column in range(len(words), len(features))}
    entries = [(row, row, _OWN_WEIGHT.get(word.word_class, 1.0)) for row, word in enumerate(words)]
    entries += [
        (row, class_columns[word.word_class], 1.0)
        for row, word in enumerate(words)
        if word.word_class in class_columns
    ]
    rows, columns, weights = zip(*entries, strict=True)
    return csr_array((np.array(weights, np.float32), (rows, columns)), shape=(len(words), len(features)))


def _unit_rows(matrix: csr_array) -> csr_array:
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    return csr_array(diags_array(1 / np.maximum(lengths, np.float32(1e-9))) @ matrix)


def _pairs(rows: csr_array, extra: Floats | float) -> Floats:
    similarity: Floats = (rows @ rows.T).toarray() + extra
    np.fill_diagonal(similarity, 0)
    return similarity
