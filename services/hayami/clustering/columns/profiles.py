"""A column's profile: what its examples have in common, by which it is filled in other documents."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from hayami.clustering.columns.candidates import Candidates, covering_spans, padded
from hayami.clustering.columns.choices import is_list
from hayami.clustering.columns.members import Regression, member_statistics, softened
from hayami.clustering.columns.name_matches import Wording
from hayami.clustering.columns.reading import (
    Query,
    in_fixed_order,
    name_evidence_of,
    read_document,
    read_query,
)
from hayami.clustering.columns.rounds import Pool, no_rivals
from hayami.clustering.columns.tuning import fit_tuning
from hayami.model.layers import Layers
from hayami.model.weights import load_model
from hayami.types.batch import Batch
from hayami.types.options import ColumnDefinition
from hayami.types.tables import ColumnType
from hayami.types.vectors import Bools, Floats

_MOST_DOCUMENTS = 300
_MOST_CHARACTERS = 200_000
_TAUGHT_TO_HALVE_GUESSES = 0.5
_LEAST_TAUGHT_TO_TUNE = 6


@dataclass
class LabelledColumn:
    spans: dict[int, list[tuple[int, int]]]
    """By the document's place in the batch. A document that is absent is unknown, not empty."""
    type: ColumnType
    importance: float
    definition: ColumnDefinition | None = None
    """Only for a column that was asked for: a name that Hayami or a later edit gave says nothing."""
    taught: set[int] = field(default_factory=set)
    """The documents in which a person has said what the cell holds."""


class Stored(Struct, array_like=True):
    """An array that can be serialised."""

    dtype: str
    shape: tuple[int, ...]
    data: bytes

    @classmethod
    def of(cls, array: NDArray[Any]) -> "Stored":
        return cls(array.dtype.str, array.shape, array.tobytes())

    def array(self) -> NDArray[Any]:
        return np.frombuffer(self.data, self.dtype).reshape(self.shape)


class StoredQuery(Struct):
    vectors: Stored
    traits: Stored
    wordings: list[list[Stored]]

    def query(self) -> Query:
        wordings = [Wording(*(part.array() for part in wording)) for wording in self.wordings]
        return Query(self.vectors.array(), self.traits.array(), wordings)


class Examples(Struct):
    centroid: Stored
    coefficients: Stored
    statistics: dict[str, float]
    tuning: Stored | None = None


class Profile(Struct):
    type: ColumnType
    importance: float
    required_type: ColumnType | None
    is_list: bool
    query: StoredQuery | None
    examples: Examples | None = None


def fit_profiles(
    batch: Batch, columns: Sequence[LabelledColumn], read: Mapping[int, Candidates] | None = None
) -> list[Profile]:
    """Each depends on its own column's definition and documents, so a correction harms no other column.

    `read` has documents that need no reading again.
    """
    layers = load_model().layers
    known = [_documents_to_fit(batch, column) for column in columns]
    documents = dict(read or {})
    for index in {index for own in known for index in own} - documents.keys():
        required = [span for column in columns for span in column.spans.get(index, ())]
        if candidates := read_document(layers, batch, index, required):
            documents[index] = candidates
    # Columns that know the same documents equally well share the dear part of the fit.
    groups: dict[tuple[tuple[int, float], ...], list[int]] = {}
    for place, (column, own) in enumerate(zip(columns, known, strict=True)):
        guess_weight = 1 / (1 + len(column.taught) / _TAUGHT_TO_HALVE_GUESSES)
        weighted = tuple((i, 1.0 if i in column.taught else guess_weight) for i in own if i in documents)
        groups.setdefault(weighted, []).append(place)
    profiles = [_define(layers, batch, column) for column in columns]
    for weighted, places in groups.items():
        if not weighted:
            continue
        indexes, weights = zip(*weighted, strict=True)
        pool = Pool(layers, [documents[index] for index in indexes])
        cells = [[columns[place].spans[index] for place in places] for index in indexes]
        membership = padded(list(map(_membership, pool.documents, cells)))
        fitted = _fit_examples(pool, membership, np.array(weights, np.float32))
        for place, examples, members in zip(places, fitted, membership.swapaxes(0, 1), strict=True):
            is_taught = np.isin(indexes, list(columns[place].taught))
            # That a name has found nothing so far says little of the next document.
            if members.any() or is_taught.any():
                profiles[place].examples = examples
            if is_taught.sum() >= _LEAST_TAUGHT_TO_TUNE:
                examples.tuning = Stored.of(_tune(pool, profiles[place], members, is_taught))
    return profiles


def _documents_to_fit(batch: Batch, column: LabelledColumn) -> list[int]:
    ordered = sorted(in_fixed_order(batch, list(column.spans)), key=lambda index: index not in column.taught)
    lengths = np.cumsum([min(len(batch.documents[index].text), 2000) for index in ordered])
    return ordered[: min(_MOST_DOCUMENTS, int(lengths.searchsorted(_MOST_CHARACTERS)))]


def _fit_examples(pool: Pool, membership: Floats, weights: Floats) -> list[Examples]:
    weighted = membership * weights[:, None, None]
    count, squares = weighted.sum(axis=(0, 2)), (weighted * membership).sum(axis=(0, 2))
    centroids = (weighted[:, None] @ pool.spans.vectors).sum(axis=0) / softened(count)[:, None]
    roots = np.sqrt(weights)[:, None]
    regression = Regression(pool.spans.vectors, pool.spans.mask * roots)
    coefficients = (
        regression.coefficients(membership * roots[..., None]) * (weights.sum() / softened(count))[:, None]
    )
    statistics = member_statistics(count, squares, float(weights.sum()), are_given=True)
    return [
        Examples(
            Stored.of(centroids[:, column]),
            Stored.of(coefficients[column]),
            {name: float(values[column]) for name, values in statistics.items()},
        )
        for column in range(len(count))
    ]


def _membership(document: Candidates, cells: list[list[tuple[int, int]]]) -> Floats:
    """(columns, spans)"""
    membership = np.zeros((len(cells), len(document)), np.float32)
    for own, offsets in zip(membership, cells, strict=True):
        for passage in document.passages:
            for words in covering_spans(passage, offsets) + passage.offset - 1:
                own[(document.words == words).all(axis=1)] = 1
    return np.asarray(membership / np.maximum(membership.sum(axis=1, keepdims=True), 1))


def _tune(pool: Pool, profile: Profile, members: Floats, is_taught: Bools) -> Floats:
    """`members` is (documents, spans)."""
    named = name_evidence_of(pool, [profile.query.query()]) if profile.query else None
    logits = pool.score(named, members[:, None], no_rivals(1), are_given=True).logits[:, 0]
    mentions = np.zeros((len(members), max(1, (members > 0).sum(axis=1).max()), members.shape[1]), np.float32)
    for own, document, row in zip(mentions, pool.documents, members, strict=True):
        is_same = document.spellings[np.flatnonzero(row), None] == document.spellings
        own[: len(is_same), : len(document)] = is_same
    return fit_tuning(pool.spans, logits, mentions, is_taught.astype(np.float32))


def _define(layers: Layers, batch: Batch, column: LabelledColumn) -> Profile:
    """Without its examples yet."""
    definition, query = column.definition, None
    if definition:
        vectors, traits, wordings = read_query(layers, batch, definition)
        parts = [[Stored.of(np.asarray(part)) for part in wording] for wording in wordings]
        query = StoredQuery(Stored.of(vectors), Stored.of(traits), parts)
    multiple = definition.multiple if definition else None
    taught = [column.spans[index] for index in column.taught if column.spans.get(index)]
    judged = is_list(list(column.spans.values())) or (bool(taught) and is_list(taught))
    required_type = definition.type if definition else None
    # A column that a person has taught is one that she wants.
    importance = 1.0 if column.taught else column.importance
    return Profile(column.type, importance, required_type, judged if multiple is None else multiple, query)
