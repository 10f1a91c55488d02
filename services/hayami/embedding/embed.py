"""The embedding stage."""

from collections.abc import Sequence

from hayami.embedding.classes import classify
from hayami.embedding.model import VectorModel
from hayami.types.vectors import WordVectors


def embed(model: VectorModel, keys: Sequence[str], *, classes: bool = False) -> WordVectors:
    """A key gets the vector of its first spelling in the vocabulary, else of its first one's subwords."""
    matrix, known = model.lookup(keys)
    word_classes = classify(model, matrix, known) if classes else None
    return WordVectors(list(keys), matrix, known, model.fingerprint, word_classes)
