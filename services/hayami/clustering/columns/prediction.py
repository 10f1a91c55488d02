"""Filling columns from their profiles. A row depends on no other row."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hayami.clustering.columns.candidates import Candidates
from hayami.clustering.columns.choices import Choice, choose, confidence
from hayami.clustering.columns.cues import BLOCK
from hayami.clustering.columns.members import member_statistics
from hayami.clustering.columns.profiles import Profile
from hayami.clustering.columns.reader import BLOCKS
from hayami.clustering.columns.reading import name_evidence_of, read_document
from hayami.clustering.columns.rounds import Pool
from hayami.clustering.columns.scorer import Members, score
from hayami.clustering.columns.span_types import fits_type
from hayami.clustering.columns.tuning import tuning_features
from hayami.clustering.rows import CellMaker
from hayami.model.weights import load_model
from hayami.types.batch import Batch
from hayami.types.tables import Cell, ColumnType
from hayami.types.vectors import Floats


class Predicted(NamedTuple):
    """Each is by column, then by the document's place in the batch."""

    cells: list[dict[int, list[Cell]]]
    uncertainty: list[dict[int, float]]
    """The probability that the cell, or its being empty, is wrong."""


def predict(profiles: Sequence[Profile], batch: Batch, indexes: Sequence[int]) -> Predicted:
    predicted = Predicted([{} for _ in profiles], [{} for _ in profiles])
    if not profiles:
        return predicted
    predictor = _Predictor(profiles)
    for index in indexes:
        if not (document := read_document(predictor.layers, batch, index)):
            continue
        maker = CellMaker(batch.documents)
        for column, (profile, logits) in enumerate(zip(profiles, predictor.logits(document), strict=True)):
            choices = choose(document, logits, is_list=profile.is_list)
            stated = float(np.exp(logits).sum())
            predicted.uncertainty[column][index] = (
                1 - choices[0].probability if choices else stated / (1 + stated)
            )
            if choices:
                predicted.cells[column][index] = cells_of(
                    maker, index, document, choices, profile.type, profile.importance
                )
    return predicted


def cells_of(
    maker: CellMaker,
    index: int,
    document: Candidates,
    choices: list[Choice],
    type: ColumnType,
    importance: float,
) -> list[Cell]:
    """In the order of the text."""
    return [
        maker.cell(index, start, end, confidence(probability, importance), type)
        for (start, end), probability in sorted((document.offsets[span].tolist(), p) for span, p in choices)
    ]


class _Predictor:
    def __init__(self, profiles: Sequence[Profile]) -> None:
        self.layers = load_model().layers
        # Columns compete with each other's names only, or a correction to one would move the others' cells.
        asked = [place for place, profile in enumerate(profiles) if profile.query]
        self._count = len(profiles)
        profiles = [*profiles, *(replace(profiles[place], examples=None) for place in asked)]
        owners = np.array([*range(self._count), *asked])
        self._rivals = (owners[:, None] != owners) * (np.arange(len(owners)) >= self._count).astype(
            np.float32
        )
        self._types = [profile.required_type for profile in profiles]
        self._queries = {place: p.query.query() for place, p in enumerate(profiles) if p.query}
        self._tunings = {
            place: p.examples.tuning.array()
            for place, p in enumerate(profiles)
            if p.examples and p.examples.tuning
        }
        self._is_known = np.array([profile.examples is not None for profile in profiles], np.float32)
        self._is_blank = np.array([not (profile.examples or profile.query) for profile in profiles])
        self._centroids = np.zeros((1, len(BLOCKS), len(profiles), BLOCK), np.float32)
        self._coefficients = np.zeros((len(profiles), len(BLOCKS) * BLOCK), np.float32)
        nothing = np.zeros((1, len(profiles)), np.float32)
        self._statistics = member_statistics(nothing, nothing, 0, are_given=True)
        for place, profile in enumerate(profiles):
            if examples := profile.examples:
                self._centroids[0, :, place] = examples.centroid.array()
                self._coefficients[place] = examples.coefficients.array()
                for name, value in examples.statistics.items():
                    self._statistics[name][0, place] = value

    def logits(self, document: Candidates) -> Floats:
        """(columns, spans)"""
        pool, named = Pool(self.layers, [document]), None
        if self._queries:
            evidence = name_evidence_of(pool, list(self._queries.values()))
            named = np.zeros((*evidence.shape[:2], len(self._types), len(document)), np.float32)
            named[:, :, list(self._queries)] = evidence
        regression = self._coefficients @ document.vectors.reshape(len(document), -1).T
        members = Members(self._centroids, regression[None], self._statistics, self._is_known)
        allowed = allowed_spans(document, self._types) * ~self._is_blank[:, None]
        logits: Floats = score(self.layers, pool.spans, named, members, self._rivals, allowed).logits[0]
        for place, coefficients in self._tunings.items():
            logits[place] += (
                tuning_features(pool.spans, logits[None, place])[0] @ coefficients * allowed[place]
            )
        return logits[: self._count]


def allowed_spans(document: Candidates, types: Sequence[ColumnType | None]) -> Floats:
    """(columns, spans), 1 where the span is of the type that the column requires."""
    allowed = np.ones((len(types), len(document)), np.float32)
    for own, wanted in zip(allowed, types, strict=True):
        if wanted:
            own[:] = fits_type(document.types, wanted)
    return allowed
