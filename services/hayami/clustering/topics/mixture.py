"""Whether a batch plainly holds several kinds of document, which one table cannot serve."""

from collections import Counter
from itertools import chain

import numpy as np

from hayami.clustering.topics.overlap import mean_similarities, overlap
from hayami.types.batch import Batch
from hayami.types.tables import Notice
from hayami.types.vectors import Floats

_SAMPLE, _OPENING_RUNS, _AXES = 48, 30, 3
_LEAST_GROUP = 4
_UNRELATED, _LEAST_COHESION = 0.18, 0.04


def mixed_batch_notice(batch: Batch) -> Notice | None:
    """Reads a fixed number of documents' `noun_runs`, however large the batch."""
    if _least_overlap(batch) >= _UNRELATED:
        return None
    return Notice(
        code="mixed_batch",
        message="These documents seem to be of several kinds, so few columns suit them all. "
        "POST /summarize with options.tables (hayami summarize --tables) makes a table for each kind.",
    )


def _least_overlap(batch: Batch) -> float:
    """Between the documents at the two ends of each of the batch's main axes."""
    similarity = _similarity(_sample(batch))
    size = len(similarity)
    if size < 2 * _LEAST_GROUP:
        return 1.0
    centred = similarity - similarity.mean(axis=0)
    _, axes = np.linalg.eigh(centred - centred.mean(axis=1, keepdims=True))
    np.fill_diagonal(similarity, 0)
    ranks = axes[:, -_AXES:].argsort(axis=0, kind="stable").argsort(axis=0)
    end = max(_LEAST_GROUP, size // 4)
    ends = np.hstack([ranks < end, ranks >= size - end]).astype(np.float32)
    means = mean_similarities(similarity, ends)
    # Documents that share nothing with each other are no kind.
    are_kinds = means.diagonal().reshape(2, _AXES).min(axis=0) >= _LEAST_COHESION
    return float(overlap(means).diagonal(_AXES).min(initial=1.0, where=are_kinds))


def _sample(batch: Batch) -> list[list[str]]:
    documents = batch.analysis.documents
    # Steps of the golden ratio cover the batch evenly, and fall in with no period of its order.
    places = (np.arange(_SAMPLE) * 0.618034 % 1 * len(documents)).astype(int).tolist()
    sample = documents if len(documents) <= _SAMPLE else [documents[place] for place in sorted(set(places))]
    openings = dict.fromkeys("\t".join(document.noun_runs[:_OPENING_RUNS]) for document in sample)
    return [list(dict.fromkeys(opening.split("\t"))) for opening in openings if opening]


def _similarity(documents: list[list[str]]) -> Floats:
    """(documents, documents), the cosine over the nouns that occur in more than one."""
    shared = [noun for noun, count in Counter(chain.from_iterable(documents)).items() if count > 1]
    columns = {noun: column for column, noun in enumerate(shared)}
    nouns = np.zeros((len(documents), len(shared)), np.float32)
    for row, document in zip(nouns, documents, strict=True):
        row[[columns[noun] for noun in document if noun in columns]] = len(document) ** -0.5
    return nouns @ nouns.T
