"""Word vectors, made short and comparable between vector models."""

from functools import lru_cache

import numpy as np

from hayami.clustering.aligned.arrays import hash_texts
from hayami.types.concepts import CONCEPT_KEYS, CONCEPTS
from hayami.types.vectors import Floats, WordVectors, unit

DIMENSIONS = 64
"""Tables are as good with these as with 300."""


class Space:
    """Unit vectors around the centre of the concept words. The last row is zero, for "no word"."""

    def __init__(self, vectors: WordVectors) -> None:
        self.rows = vectors.rows
        self.hashes = hash_texts([*vectors.keys, "<no word>"])
        anchors = [self.rows[key] for key in CONCEPT_KEYS]
        matrix = vectors.matrix
        axes, centre = _main_axes(matrix[anchors].tobytes())
        lengths = np.sqrt(np.einsum("wd,wd->w", matrix, matrix))[:, None]
        self.vectors: Floats = np.zeros((len(matrix) + 1, DIMENSIONS), np.float32)
        # A small model crowds all its words into one cone, which would make every pair look alike.
        self.vectors[:-1] = unit(matrix @ axes - lengths * centre)
        starts = np.cumsum([0, *map(len, CONCEPTS.values())])[:-1]
        self.concepts: Floats = self.vectors @ unit(np.add.reduceat(self.vectors[anchors], starts)).T
        """(words, concepts)"""


@lru_cache(maxsize=4)
def _main_axes(anchor_bytes: bytes) -> tuple[Floats, Floats]:
    """The (model's dimensions, DIMENSIONS) axes along which the concept words vary most, and their centre."""
    anchors = unit(np.frombuffer(anchor_bytes, np.float32).reshape(len(CONCEPT_KEYS), -1).astype(float))
    centre = anchors.mean(axis=0)
    around = unit(anchors - centre)
    # A schema must find the same axes on another machine, so the ramp breaks ties and settles signs.
    ramp = np.linspace(1, 2, len(centre))
    main = np.linalg.eigh(around.T @ around + np.diag(1e-4 * ramp))[1][:, -DIMENSIONS:]
    axes = np.pad(main * np.sign(ramp @ main), ((0, 0), (0, DIMENSIONS - main.shape[1])))
    return axes.astype(np.float32), (centre @ axes).astype(np.float32)
