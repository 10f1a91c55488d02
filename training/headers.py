"""Fits the classifier that picks headers, once the reader is trained."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from hayami.clustering.columns.candidates import read_candidates, source_offsets
from hayami.clustering.columns.headers import (
    KnownColumns,
    Members,
    describe_members,
    header_features,
    score_headers,
)
from hayami.model.layers import Layers
from hayami.model.projection import project
from hayami.types.vectors import Floats
from training.examples import Kind
from training.fitting import Weights
from training.layers import TrainableLayers

_DOCUMENTS = 10
_FOLDS = 10
_STEPS = 400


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
    targets: list[bool] = []
    for fold in range(_FOLDS):
        # A kind borrows no name from itself, as a new kind cannot.
        known = _known([column for column in columns if column.kind % _FOLDS != fold])
        for column in (column for column in columns if column.kind % _FOLDS == fold):
            headers, features = header_features(column.members, column.text, known)
            if headers:
                rows.append(features)
                targets += [
                    any(n in header and len(header) <= len(n) + 2 for n in column.names) for header in headers
                ]
    weights = _fit({name: np.concatenate([row[name] for row in rows]) for name in rows[0]}, targets)
    known = _known(columns)
    return weights | {
        "known.signatures": known.signatures,
        "known.kinds": known.kinds.astype(np.float32),
    }, known.headers


def _describe(layers: Layers, number: int, kind: Kind) -> list[_Column]:
    documents, cells = [], []
    for example in kind.examples[:_DOCUMENTS]:
        best = source_offsets(example.passage, example.passage.spans[example.credit.argmax(axis=1)]).tolist()
        encoded = project(layers, example.encoded.astype(np.float32))
        documents.append(read_candidates(layers, [example.passage], encoded, best))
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


def _fit(features: dict[str, Floats], targets: list[bool]) -> Weights:
    torch.manual_seed(0)
    layers = TrainableLayers({})
    score_headers(layers, features)  # Makes the parameters.
    optimiser = torch.optim.AdamW(layers.parameters.values(), 0.02, weight_decay=0.02)
    wanted = torch.tensor(targets, dtype=torch.float32)
    for _ in range(_STEPS):
        optimiser.zero_grad()
        binary_cross_entropy_with_logits(score_headers(layers, features), wanted).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
    return layers.export()
