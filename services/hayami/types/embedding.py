"""What the embedding stage makes of one shard."""

from msgspec import Struct


class Embedding(Struct):
    """Arrays are held as bytes, so that it travels between workers as it is."""

    keys: list[str]
    dimensions: int
    word_vectors: bytes
    """float32 (keys, dimensions)"""
    known: bytes
    """bool (keys,), true where the word is in the model's vocabulary."""
    fingerprint: str
    classes: list[int] | None = None
    """Each word's k-means class, when the reading asks for it."""
    encoded: list[bytes] | None = None
    """For the accurate model: `Words.encoded` of each text in `Analysis.texts`."""
