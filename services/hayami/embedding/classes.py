"""Akano's word classes: k-means over the model's vocabulary."""

from functools import cache
from pathlib import Path

import numpy as np

from hayami.embedding.cache import cached_folder
from hayami.embedding.model import VectorModel
from hayami.types.vectors import Bools, Floats, Ints, unit

_CLASSES = 2000
_LEAST_WORDS_PER_CLASS = 10
_MAX_FITTED_WORDS = 50_000
_MAX_ITERATIONS = 20
_CHUNK = 4096


@cache
def class_centres(model: VectorModel, cache_dir: Path) -> Floats:
    """(classes, dimensions), fitted once on the commonest words and kept on disk."""

    def fit(folder: Path) -> None:
        from sklearn.cluster import KMeans
        from threadpoolctl import threadpool_limits

        words = unit(model.frequent_vectors(_MAX_FITTED_WORDS))
        count = max(1, min(_CLASSES, len(words) // _LEAST_WORDS_PER_CLASS))
        kmeans = KMeans(count, init="random", n_init=1, max_iter=_MAX_ITERATIONS, random_state=0)
        with threadpool_limits(1):  # Threads add up in no fixed order.
            np.save(folder / "centres.npy", kmeans.fit(words).cluster_centers_)

    centres: Floats = np.load(cached_folder(cache_dir, f"classes-1-{model.fingerprint}", fit) / "centres.npy")
    return centres


def classify(model: VectorModel, cache_dir: Path, vectors: Floats, known: Bools) -> Ints:
    """The class of the nearest centre, or -1 for a word outside the vocabulary."""
    centres = class_centres(model, cache_dir)
    half_squares = np.square(centres).sum(axis=1) / 2
    classes = np.full(len(vectors), -1, np.intp)
    rows = np.flatnonzero(known)
    for start in range(0, len(rows), _CHUNK):
        chunk = rows[start : start + _CHUNK]
        classes[chunk] = (unit(vectors[chunk]) @ centres.T - half_squares).argmax(axis=1)
    return classes
