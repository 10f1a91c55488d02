"""Filling a saved schema's columns for new documents."""

from collections.abc import Sequence

import numpy as np
from cachetools.func import ttl_cache

from hayami.clustering.aligned import stored
from hayami.clustering.aligned.cells import fill
from hayami.clustering.aligned.model import LEAST_APPLIED_CHANCE, Applier, in_chunks
from hayami.clustering.aligned.sample import text_key
from hayami.clustering.aligned.space import Space
from hayami.clustering.aligned.weights import Weights, load_weights, sigmoid
from hayami.clustering.rows import EXPECTED_COVERAGE, Draft, make_cell, make_table
from hayami.errors import StaleSchema
from hayami.types.batch import Batch
from hayami.types.schemas import Schema
from hayami.types.tables import AppliedTable, RoutedRow, RoutedTable, SchemaColumns, Table
from hayami.types.vectors import Floats

LEAST_FIT = 0.4
_CERTAIN = 30


def apply(schema: Schema, batch: Batch) -> AppliedTable:
    (table,), _ = _tables([schema], batch)
    return AppliedTable(
        columns=table.columns, rows=table.rows, schema_name=schema.name, revision=schema.revision
    )


def route(schemas: Sequence[Schema], batch: Batch) -> RoutedTable:
    tables, odds = _tables(schemas, batch)
    rows = []
    # By log-odds, since neighbouring kinds may both round to a fit of 1.
    for index, best in enumerate(odds.argmax(axis=0).tolist()):
        row = tables[best].rows[index]
        rows.append(RoutedRow(**dict(row), schema_name=schemas[best].name if row.fits else None))
    columns = {
        s.name: SchemaColumns(revision=s.revision, columns=t.columns)
        for s, t in zip(schemas, tables, strict=True)
    }
    return RoutedTable(schemas=columns, rows=rows)


@ttl_cache(maxsize=128, ttl=60)
def _open(profile: str, weights: Weights) -> tuple[stored.Stored, Applier]:
    """Takes about 4 MB. Entries expire, or replaced revisions would stay in memory."""
    opened = stored.decode(profile)
    return opened, Applier(opened.model, weights)


def _opened(schema: Schema, batch: Batch) -> tuple[stored.Stored, Applier]:
    stale = StaleSchema(
        f"The profile of schema {schema.name!r} must be rebuilt from its examples.", value=schema.name
    )
    if schema.fingerprint != stored.fingerprint(schema, batch):
        raise stale
    try:
        return _open(schema.profile, load_weights())
    except (ValueError, IndexError) as error:
        raise stale from error


def _tables(schemas: Sequence[Schema], batch: Batch) -> tuple[list[Table], Floats]:
    """Each schema's table, and the (schemas, documents) log-odds of fitting."""
    opened = [_opened(schema, batch) for schema in schemas]
    drafts = [
        [
            Draft(column.name, column.type, column.importance, {}, column.id, coverage >= EXPECTED_COVERAGE)
            for column, coverage in zip(schema.columns, held.coverage, strict=True)
        ]
        for schema, (held, _) in zip(schemas, opened, strict=True)
    ]
    odds = np.full((len(schemas), len(batch.documents)), -_CERTAIN, np.float32)
    for indexes, candidates in in_chunks(batch, range(len(batch.documents)), Space(batch.vectors)):
        for (_, applier), columns, own_odds in zip(opened, drafts, odds, strict=True):
            verdict = applier.read(candidates)
            own_odds[indexes] = applier.kind_odds(verdict)
            fits = zip(indexes, _fits(own_odds[indexes]), strict=True)
            fitting = [[index] if fit >= LEAST_FIT else [] for index, fit in fits]
            fill(columns, batch, fitting, verdict.pool, verdict.chances, LEAST_APPLIED_CHANCE)
    for columns, own_odds, (held, _) in zip(drafts, odds, opened, strict=True):
        own_odds[_fill_held(columns, batch, held)] = _CERTAIN
    return [_table(batch, columns, _fits(own)) for columns, own in zip(drafts, odds, strict=True)], odds


def _fits(odds: Floats) -> list[float]:
    fits: list[float] = sigmoid(odds).astype(float).round(2).tolist()
    return fits


def _fill_held(drafts: list[Draft], batch: Batch, held: stored.Stored) -> list[int]:
    """Give the schema's own documents their stored cells, and say which have any."""
    filled = []
    for index, document in enumerate(batch.documents):
        for column, pins in held.pins.get(text_key(document.text), {}).items():
            drafts[column].cells.pop(index, None)
            if pins:
                filled.append(index)
                drafts[column].cells[index] = [make_cell(document, *pin) for pin in pins]
    return filled


def _table(batch: Batch, drafts: list[Draft], fits: list[float]) -> Table:
    table = make_table(batch, drafts)
    for row, fit in zip(table.rows, fits, strict=True):
        row.fit, row.fits = fit, fit >= LEAST_FIT
        if not row.fits:
            row.omissions = []
    return table
