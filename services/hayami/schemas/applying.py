"""Filling a schema's columns for new documents. A row does not depend on its neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from scipy.special import expit

from hayami.clustering.columns.prediction import predict
from hayami.clustering.rows import EXPECTED_COVERAGE, CellMaker, Draft, make_table
from hayami.model import model_name
from hayami.schemas.knowledge import known_cells, of_the_kind, settled_in, taught_in, text_digest
from hayami.schemas.profiles import Fitted
from hayami.schemas.routing import classify
from hayami.types.batch import Batch
from hayami.types.schemas import Example, Schema, SchemaColumn
from hayami.types.tables import AppliedTable, Cell, Notice, RoutedRow, RoutedTable, SchemaColumns, Table

ROUTE_MIN_FIT = 0.5
_APPLY_MIN_FIT = {10: 0.2, 5: 0.05, 0: 0.0}
"""By the documents that the schema holds of its kind: a few say too little of it to turn others away.

It is lower than in routing, as a caller who names the schema expects most documents to be of its kind."""
_CERTAIN = 100.0
_UNSTATED_CONFIDENCE = 0.5


@dataclass
class Applier:
    """A schema, and a batch that was read with its options."""

    schema: Schema
    fitted: Fitted
    batch: Batch

    @cached_property
    def _held(self) -> dict[int, str]:
        """By place in the batch: the id under which the schema holds that text."""
        ids = {document.text: document.id for document in reversed(self.schema.documents)}
        return {index: ids[d.text] for index, d in enumerate(self.batch.documents) if d.text in ids}

    @cached_property
    def _maker(self) -> CellMaker:
        return CellMaker(self.batch.documents)

    @cached_property
    def logits(self) -> list[float | None]:
        """For each document, of being of the schema's kind; None where nothing is known of it."""
        kind, analyses = self.fitted.kind, self.batch.analysis.documents
        logits: list[float | None] = [*classify(kind, analyses)] if kind else [None] * len(analyses)
        accepted, learned_from = of_the_kind(self.schema), set(self.schema.learned_from)
        for index, document in enumerate(self.batch.documents):
            if self._held.get(index) in self.schema.rejected:
                logits[index] = -_CERTAIN
            elif self._held.get(index) in accepted or text_digest(document.text) in learned_from:
                # The words still decide between two schemas that were both learned from it.
                logits[index] = _CERTAIN + (logits[index] or 0.0)
        return logits

    @cached_property
    def fit(self) -> list[float | None]:
        return [None if logit is None else round(float(expit(logit)), 2) for logit in self.logits]

    def fitting(self, asked: float | None, default: float) -> list[int]:
        """The places of the documents that may get cells."""
        least = next(value for value in (asked, self.schema.min_fit, default) if value is not None)
        return [
            index
            for index, (fit, logit) in enumerate(zip(self.fit, self.logits, strict=True))
            if fit is None or (fit >= least and logit != -_CERTAIN)
        ]

    def table(self, chosen: list[int]) -> Table:
        """With cells for the documents at these places."""
        columns = self.schema.columns
        predicted, uncertainties = predict([self.fitted.columns[c.id] for c in columns], self.batch, chosen)
        held = {index: self._held[index] for index in chosen if index in self._held}
        drafts = [self._draft(*pair, held) for pair in zip(columns, predicted, strict=True)]
        table = make_table(self.batch, drafts)
        for column, uncertainty in zip(columns, uncertainties, strict=True):
            taught = taught_in(column) if held else set()
            for index in chosen:
                row = table.rows[index]
                row.uncertainty = row.uncertainty or 0.0
                if held.get(index) not in taught:
                    # A held document is evidence for itself, so the model is too sure of its stored guess.
                    doubts = [1 - cell.confidence for cell in row.cells.get(column.id, []) if index in held]
                    row.uncertainty = round(row.uncertainty + max([uncertainty.get(index, 0.0), *doubts]), 2)
                elif column.id not in row.cells:
                    row.taught_empty = [*(row.taught_empty or ()), column.id]
        for row, fit in zip(table.rows, self.fit, strict=True):
            row.fit, row.fits = fit, row.uncertainty is not None
            if not row.fits:
                row.omissions = []
        return table

    def _draft(self, column: SchemaColumn, predicted: dict[int, list[Cell]], held: dict[int, str]) -> Draft:
        if held:
            stored, settled = known_cells(column), settled_in(column)
            for index, document_id in held.items():
                if document_id in settled:
                    guesses = predicted.get(index, [])
                    predicted[index] = [
                        _cell(self._maker, index, e, column, guesses) for e in stored[document_id]
                    ]
        cells = {index: found for index, found in predicted.items() if found}
        return Draft(column.name, column.type, column.importance, cells, column.id, _is_expected(column))


def _cell(maker: CellMaker, index: int, example: Example, column: SchemaColumn, guesses: list[Cell]) -> Cell:
    span = example.start, example.end
    confidence = 1.0 if example.taught else example.confidence
    if confidence is None:
        confidence = next((c.confidence for c in guesses if (c.start, c.end) == span), _UNSTATED_CONFIDENCE)
    cell = maker.cell(index, *span, confidence, column.type)
    cell.taught = example.taught or None
    return cell


def _is_expected(column: SchemaColumn) -> bool:
    if column.expected is not None:
        return column.expected
    cells = known_cells(column).values()
    return any(cells) and sum(map(bool, cells)) >= EXPECTED_COVERAGE * len(cells)


def apply(applier: Applier, min_fit: float | None) -> AppliedTable:
    schema = applier.schema
    held = len(of_the_kind(schema))
    default = next(least for documents, least in _APPLY_MIN_FIT.items() if held >= documents)
    table = applier.table(applier.fitting(min_fit, default))
    return AppliedTable(
        columns=table.columns,
        rows=table.rows,
        model=model_name(schema.options.model),
        schema_name=schema.name,
        revision=schema.revision,
    )


def route(appliers: Sequence[Applier], min_fit: float | None) -> RoutedTable:
    # By logit, since neighbouring kinds may both round to a fit of 1.
    best: dict[int, tuple[float, str]] = {}
    for applier in appliers:
        for index in applier.fitting(min_fit, ROUTE_MIN_FIT):
            if (logit := applier.logits[index]) is not None:
                claim = logit, applier.schema.name
                best[index] = max(claim, best.get(index, claim))
    rows: dict[int, RoutedRow] = {}
    columns = {}
    for applier in appliers:
        schema = applier.schema
        table = applier.table([index for index, (_, name) in sorted(best.items()) if name == schema.name])
        columns[schema.name] = SchemaColumns(revision=schema.revision, columns=table.columns)
        for index, row in enumerate(table.rows):
            if row.fits or (
                index not in best and (index not in rows or (row.fit or 0) > (rows[index].fit or 0))
            ):
                rows[index] = RoutedRow(**dict(row), schema_name=schema.name if row.fits else None)
    return RoutedTable(
        schemas=columns,
        rows=[rows[index] for index in sorted(rows)],
        model=", ".join(sorted({model_name(applier.schema.options.model) for applier in appliers})),
        warnings=[_unroutable(applier.schema) for applier in appliers if applier.fitted.kind is None],
    )


def _unroutable(schema: Schema) -> Notice:
    message = (
        f"The schema {schema.name} holds no document of its kind, so none is routed to it. "
        "Teach it, or accept, some documents."
    )
    return Notice(code="schema_without_documents", message=message)
