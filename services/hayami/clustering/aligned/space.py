"""Word vectors, made comparable between vector models."""

import numpy as np

from hayami.clustering.aligned.arrays import hash_texts
from hayami.domain.concepts import CONCEPT_KEYS, CONCEPTS
from hayami.domain.vectors import Floats, WordVectors, unit


class Space:
    """Unit vectors around the centre of the concept words. The last row is zero, for "no word"."""

    def __init__(self, vectors: WordVectors) -> None:
        self.rows = vectors.rows
        self.hashes = np.append(hash_texts(vectors.keys), np.uint32(0))
        matrix = np.zeros((len(vectors.keys) + 1, vectors.matrix.shape[1]), np.float32)
        matrix[:-1] = unit(vectors.matrix)
        anchors = [self.rows[key] for key in CONCEPT_KEYS]
        # A small model crowds all its words into one cone, which would make every pair look alike.
        np.subtract(matrix, matrix[anchors].mean(axis=0), out=matrix, where=matrix.any(axis=1, keepdims=True))
        self.vectors: Floats = unit(matrix)
        starts = np.cumsum([0, *map(len, CONCEPTS.values())])[:-1]
        self.concepts: Floats = self.vectors @ unit(np.add.reduceat(self.vectors[anchors], starts)).T
        """(words, concepts)"""
