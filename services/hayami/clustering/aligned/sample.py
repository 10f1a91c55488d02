"""The documents that columns are learned from."""

from xxhash import xxh3_64_intdigest

from hayami.clustering.aligned.pool import room
from hayami.types.batch import Batch

MOST_DOCUMENTS = 40
MOST_PHRASES = 1500
"""Learning costs the cube of this, and a larger sample adds little."""
MOST_CANDIDATES = 120_000
"""Bounds the memory that very long documents take."""


def text_key(text: str) -> int:
    return xxh3_64_intdigest(text.encode())


def usable(batch: Batch) -> list[int]:
    """Documents that have phrases, each text once, in an order that does not depend on the batch's."""
    keyed = sorted(
        (text_key(document.text), document.id, index)
        for index, (document, analysis) in enumerate(
            zip(batch.documents, batch.analysis.documents, strict=True)
        )
        if analysis.phrases
    )
    return list({key: index for key, _, index in reversed(keyed)}.values())[::-1]


def first_that_fit(batch: Batch, indexes: list[int]) -> list[int]:
    phrases = candidates = 0
    for count, index in enumerate(indexes[:MOST_DOCUMENTS]):
        analysis = batch.analysis.documents[index]
        phrases += min(len(analysis.phrases), int(room(analysis.length)))
        candidates += len(analysis.phrases)
        if phrases > MOST_PHRASES or (candidates > MOST_CANDIDATES and count >= 3):
            return indexes[:count]
    return indexes[:MOST_DOCUMENTS]
