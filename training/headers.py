"""Fits the classifier that picks headers, once the reader is trained."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hayami.clustering.columns.candidates import source_offsets
from hayami.clustering.columns.headers import (
    KnownColumns,
    Members,
    describe_members,
    header_features,
    score_headers,
)
from hayami.model.layers import Layers
from hayami.types.vectors import Floats
from training.classifier import fit_classifier
from training.examples import Kind
from training.fitting import Weights

_DOCUMENTS = 10
_FOLDS = 10
_NEAR_NAME = 0.25


class _Column(NamedTuple):
    kind: int
    names: list[str]
    members: Members
    text: str


def fit_headers(kinds: Sequence[Kind], reader: Weights) -> tuple[Weights, list[list[str]]]:
    """The classifier's weights with the training columns' signatures, and those columns' names."""
    layers = Layers(reader)
    columns = [column for number, kind in enumerate(kinds) for column in _describe(layers, number, kind)]
    rows: list[dict[str, Floats]] = []
    targets: list[float] = []
    for fold in range(_FOLDS):
        # A kind borrows no name from itself, as a new kind cannot.
        known = _known([column for column in columns if column.kind % _FOLDS != fold])
        for column in (column for column in columns if column.kind % _FOLDS == fold):
            headers, features = header_features(column.members, column.text, known)
            if headers:
                rows.append(features)
                targets += [_credit(header, column.names) for header in headers]
    weights = fit_classifier(score_headers, rows, np.array(targets, np.float32))
    known = _known(columns)
    return weights | {
        "known.signatures": known.signatures,
        "known.kinds": known.kinds.astype(np.float32),
    }, known.headers


def _credit(header: str, names: list[str]) -> float:
    """A header that only holds an accepted name, or is held in one, is often right too."""
    is_near = any((name in header or header in name) and abs(len(name) - len(header)) <= 3 for name in names)
    return 1.0 if header in names else _NEAR_NAME * is_near


def _describe(layers: Layers, number: int, kind: Kind) -> list[_Column]:
    documents, cells = [], []
    for example in kind.examples[:_DOCUMENTS]:
        best = source_offsets(example.passage, example.passage.spans[example.credit.argmax(axis=1)]).tolist()
        documents.append(example.read(layers, best))
        places = [int((documents[-1].offsets == span).all(axis=1).argmax()) for span in best]
        cells.append(np.array(places, np.intp))
    text = "\n".join(document.passages[0].text for document in documents)
    columns = []
    for column, names in enumerate(kind.names):
        spans = [own[e.columns == column].tolist() for e, own in zip(kind.examples, cells, strict=False)]
        if sum(map(bool, spans)) > 1:
            columns.append(
                _Column(number, [n.passage.text for n in names], describe_members(documents, spans), text)
            )
    return columns


def _known(columns: list[_Column]) -> KnownColumns:
    signatures = np.stack([column.members.signature for column in columns])
    return KnownColumns(signatures, [column.names for column in columns], np.array([c.kind for c in columns]))
