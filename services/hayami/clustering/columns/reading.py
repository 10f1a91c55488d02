"""A batch's documents and column names, as the span reader reads them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from hayami.clustering.columns.candidates import Candidates, read_candidates, with_edges
from hayami.clustering.columns.name_matches import Wording, wording_of
from hayami.clustering.columns.passages import make_passages
from hayami.clustering.columns.rounds import Pool, read_names
from hayami.model.layers import Layers
from hayami.model.projection import unpack
from hayami.types.batch import Batch
from hayami.types.options import ColumnDefinition
from hayami.types.vectors import Floats, unit
from hayami.types.words import Words

_MOST_SAMPLED, _FEWEST_SAMPLED = 40, 10
_MOST_SAMPLED_CHARACTERS = 20_000
_LONGEST_OVER_TYPICAL, _NEVER_TOO_LONG = 2.2, 700


class Query(NamedTuple):
    """What a column's definition asks for."""

    vectors: Floats
    traits: Floats
    wordings: list[Wording]
    """Of its name, and of its description if it has one."""


def read_document(
    layers: Layers, batch: Batch, index: int, required: Sequence[tuple[int, int]] = ()
) -> Candidates | None:
    """None for a document in which nothing could be a cell."""
    words = batch.analysis.documents[index].reader_words
    if words is None or not words.packed:
        return None
    return read_candidates(layers, make_passages(words), _encoded(words), required)


def read_query(layers: Layers, batch: Batch, definition: ColumnDefinition) -> Query:
    vectors, traits, wordings = [], [], []
    for text in definition.wordings:
        words = batch.analysis.names[text]
        passage, encoded = make_passages(words)[0], _encoded(words)
        vector, trait = read_names(layers, [passage], None if encoded is None else with_edges(encoded))
        vectors.append(vector[0])
        traits.append(trait[0])
        wordings.append(wording_of(passage))
    # A name such as X1 says nothing, so its description speaks for it.
    weights = np.array([0.1 if definition.name.isascii() else 1.5, 1][: len(vectors)], np.float32)
    return Query(unit(np.average(vectors, 0, weights)), np.average(traits, 0, weights), wordings)


def name_evidence_of(pool: Pool, queries: Sequence[Query]) -> Floats:
    vectors, traits, wordings = zip(*queries, strict=True)
    return np.asarray(pool.name_evidence(np.stack(vectors), np.stack(traits), wordings))


def _encoded(words: Words) -> Floats | None:
    return None if words.encoded is None else unpack(words.encoded)


def distinct_documents(batch: Batch) -> list[int]:
    """The places of the readable documents, less copies, in an order that the batch's own does not affect."""
    places: dict[str, int] = {}
    for index, (document, analysis) in enumerate(zip(batch.documents, batch.analysis.documents, strict=True)):
        if analysis.reader_words and analysis.reader_words.packed:
            places.setdefault(document.text, index)
    return in_fixed_order(batch, list(places.values()))


def in_fixed_order(batch: Batch, indexes: list[int]) -> list[int]:
    return sorted(indexes, key=lambda index: xxh3_64_intdigest(batch.documents[index].text.encode()))


def sample_of(batch: Batch) -> list[int]:
    """The documents that columns are learned from. Their number is bounded, which keeps the cost linear."""
    distinct = distinct_documents(batch)
    # The sample is padded to its longest document, so the few that are far longer than the rest stay out.
    typical = np.median([len(batch.documents[index].text) for index in distinct] or [0])
    longest = max(_LONGEST_OVER_TYPICAL * typical, _NEVER_TOO_LONG)
    sample = [index for index in distinct if len(batch.documents[index].text) <= longest][:_MOST_SAMPLED]
    lengths = np.cumsum([len(batch.documents[index].text) for index in sample])
    return sample[: max(int(lengths.searchsorted(_MOST_SAMPLED_CHARACTERS)), _FEWEST_SAMPLED)]
