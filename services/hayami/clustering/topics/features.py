"""Documents as weighted words. The opening words count most, since they tell the kind of document."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy.sparse import csr_array, diags_array

from hayami.types.statements import LEAD, Statements
from hayami.types.vectors import Floats, Ints, WordVectors, unit

_HALF_WEIGHT_AT = 60
_NAME_WEIGHT = 0.3
_MEANING_WEIGHT = 0.25
_NAMES_AND_NUMBERS = "PLOD"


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
        tokens = [np.fromiter(map(ids.__getitem__, d.tokens(LEAD)), np.intp) for d in documents]
        lengths = [len(row) for row in tokens]
        decay = (1 / (1 + np.arange(LEAD) / _HALF_WEIGHT_AT)).astype(np.float32)
        counts = csr_array(
            (np.concatenate([decay[:n] for n in lengths]), np.concatenate(tokens), np.cumsum([0, *lengths])),
            shape=(len(tokens), len(ids)),
        )
        self._counts = (counts @ _to_features(list(ids))).sqrt()
        padding = [("", "")] * len(_NAMES_AND_NUMBERS)
        features = [*ids, *padding]
        self._is_noun = np.array([_is_common_noun(*feature) for feature in features], np.float32)
        self._is_subject = np.array([code != "" and code in "nvjsPLOEVA" for _, code in features], np.float32)
        self._vector_rows = np.array([vectors.rows.get(key, -1) for key, _ in features])
        self._vectors = vectors.matrix

    def space(self, rows: Ints, *, style: bool) -> Space:
        """Weighted for telling these documents apart; with `style`, by their grammar too."""
        counts = self._counts[rows]
        frequency = np.bincount(counts.indices, minlength=counts.shape[1])
        rarity = np.log((len(rows) + 1) / (frequency + 0.5)) * (frequency > 1)
        weights = np.sqrt(rarity) if style else rarity * self._is_subject
        words = _unit_rows(counts @ diags_array(weights.astype(np.float32)))
        known = np.flatnonzero((self._vector_rows >= 0) & (weights > 0))
        meanings = unit(words[:, known] @ unit(self._vectors[self._vector_rows[known]]))
        # What all documents share differs from one vector model to the next, so it is taken away.
        return Space(words, unit(meanings - meanings.mean(axis=0)))

    def noun_similarity(self, rows: Ints) -> Floats:
        """(rows, rows), with a zero diagonal. Unlike a Space, it does not depend on the rest of the batch."""
        return _pairs(_unit_rows(self._counts[rows].sign() @ diags_array(self._is_noun)), 0.0)


def _is_common_noun(key: str, code: str) -> bool:
    spelling = key.partition("\t")[0]
    return (
        code != ""
        and code in "nvjs"
        and not (len(spelling) <= 2 and "ぁ" <= min(spelling) <= max(spelling) <= "ん")
    )


def _to_features(tokens: list[tuple[str, str]]) -> csr_array:
    """(tokens, tokens + 4). That a document names a person says more about its kind than who it is."""
    classes = np.array([_NAMES_AND_NUMBERS.find(code) for _, code in tokens])
    own = np.where(classes < 0, 1.0, np.where(classes == _NAMES_AND_NUMBERS.index("D"), 0.0, _NAME_WEIGHT))
    rows, named = np.arange(len(tokens)), np.flatnonzero(classes >= 0)
    places = np.concatenate([rows, named]), np.concatenate([rows, len(tokens) + classes[named]])
    weights = np.concatenate([own, np.ones(len(named))]).astype(np.float32)
    return csr_array((weights, places), shape=(len(tokens), len(tokens) + len(_NAMES_AND_NUMBERS)))


def _unit_rows(matrix: csr_array) -> csr_array:
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    return csr_array(diags_array(1 / np.maximum(lengths, np.float32(1e-9))) @ matrix)


def _pairs(rows: csr_array, extra: Floats | float) -> Floats:
    similarity: Floats = (rows @ rows.T).toarray() + extra
    np.fill_diagonal(similarity, 0)
    return similarity
