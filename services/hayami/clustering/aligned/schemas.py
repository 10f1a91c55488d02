"""Learning a schema, building its profile, and applying it."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from hayami.clustering.aligned import stored
from hayami.clustering.aligned.cells import chosen_cells, column_types, fill
from hayami.clustering.aligned.discovery import reassign
from hayami.clustering.aligned.membership import LEAST_CHANCE
from hayami.clustering.aligned.model import LEAST_APPLIED_CHANCE, Applier, in_chunks, make_model
from hayami.clustering.aligned.sample import text_key
from hayami.clustering.aligned.space import Space
from hayami.clustering.aligned.table import align
from hayami.clustering.aligned.teaching import Lesson, study
from hayami.clustering.aligned.weights import Weights, load_weights
from hayami.clustering.extract import with_remarks
from hayami.clustering.rows import EXPECTED_COVERAGE, Draft, make_cell, make_table
from hayami.domain.analysis import Analysis
from hayami.domain.batch import Batch
from hayami.domain.errors import StaleSchema
from hayami.domain.options import ExtractOptions
from hayami.domain.schemas import Example, Schema, SchemaColumn
from hayami.domain.tables import AppliedTable, RoutedRow, RoutedTable, SchemaColumns, Table

LEAST_FIT = 0.4


def learn(batch: Batch, options: ExtractOptions, name: str) -> Schema:
    return learn_with_table(batch, options, name)[0]


def learn_with_table(batch: Batch, options: ExtractOptions, name: str) -> tuple[Schema, Table]:
    aligned = align(batch, options, load_weights())
    table, sampled = aligned.table, sorted(aligned.sampled)
    rows = [table.rows[index] for index in sampled]
    columns = [
        SchemaColumn(
            id=column.id,
            name=column.name,
            type=column.type,
            importance=column.importance,
            examples=[
                Example(document=row.id, start=cell.start, end=cell.end)
                for row in rows
                for cell in row.cells.get(column.id, [])
            ],
        )
        for column in table.columns
    ]
    documents = [
        batch.documents[index].model_copy(update={"metadata": None, "path": None}) for index in sampled
    ]
    schema = Schema(
        name=name, options=options, columns=columns, next_column=len(columns) + 1, documents=documents
    )
    if columns:
        analysis = Analysis(
            [batch.analysis.documents[index] for index in sampled],
            batch.analysis.keys,
            batch.analysis.fingerprint,
        )
        schema = build(schema, Batch(documents, analysis, batch.vectors))
    return schema, with_remarks(table, batch, options)


def build(schema: Schema, batch: Batch) -> Schema:
    """`batch` is the schema's own documents, analysed so that each example is a phrase."""
    weights = load_weights()
    lesson = learner, membership, _ = study(schema, batch, weights)
    pool = learner.pool
    importance = np.array([column.importance for column in schema.columns], np.float32).clip(0.01, 1)
    coverage = np.count_nonzero(pool.row_max(membership) > LEAST_CHANCE, axis=0) / len(pool.row_starts)
    model = make_model(learner, membership, importance, weights)
    columns = [
        column.model_copy(update={"type": kind}) if column.type == "noun" else column
        for column, kind in zip(schema.columns, column_types(pool, membership), strict=True)
    ]
    profile = stored.encode(stored.Stored(model, _pins(schema, batch, lesson, weights), coverage.tolist()))
    built = schema.model_copy(update={"columns": columns, "profile": profile})
    built.fingerprint = stored.fingerprint(built, batch)
    return built


def _pins(
    schema: Schema, batch: Batch, lesson: Lesson, weights: Weights
) -> dict[int, dict[int, list[stored.Pin]]]:
    """The rows of the schema's own documents. Applied afresh, each would be evidence for itself."""
    pool, keys = lesson.learner.pool, [text_key(document.text) for document in batch.documents]
    pins: dict[int, dict[int, list[stored.Pin]]] = {
        keys[index]: {column: [] for column in range(len(schema.columns))} for index in lesson.sampled
    }
    chances = np.maximum(
        reassign(lesson.learner, lesson.membership, weights.final)[0], np.float32(LEAST_CHANCE + 0.01)
    )
    for document, number, phrase, chance in chosen_cells(pool, chances * (lesson.membership > LEAST_CHANCE)):
        pins[keys[lesson.sampled[document]]][number].append((*phrase.cell_span, chance, phrase.type))

    places = {document.id: index for index, document in enumerate(batch.documents)}
    for number, column in enumerate(schema.columns):
        taught: dict[int, list[stored.Pin]] = {places[document]: [] for document in column.empty_in}
        for example in (example for example in column.examples if example.taught):
            span, phrases = (
                (example.start, example.end),
                batch.analysis.documents[places[example.document]].phrases,
            )
            kind = next(
                (phrase.type for phrase in phrases if (phrase.start, phrase.end) == span), column.type
            )
            taught.setdefault(places[example.document], []).append((*span, 1.0, kind))
        for index, cells in taught.items():
            pins.setdefault(keys[index], {})[number] = sorted(cells)
    return pins


def apply(schema: Schema, batch: Batch) -> AppliedTable:
    (table,) = _tables([schema], batch)
    return AppliedTable(
        columns=table.columns, rows=table.rows, schema_name=schema.name, revision=schema.revision
    )


def route(schemas: Sequence[Schema], batch: Batch) -> RoutedTable:
    tables = _tables(schemas, batch)
    rows = []
    for rivals in zip(*(table.rows for table in tables), strict=True):
        schema, row = max(zip(schemas, rivals, strict=True), key=lambda pair: (pair[1].fits, pair[1].fit))
        rows.append(RoutedRow(**dict(row), schema_name=schema.name if row.fits else None))
    columns = {
        s.name: SchemaColumns(revision=s.revision, columns=t.columns)
        for s, t in zip(schemas, tables, strict=True)
    }
    return RoutedTable(schemas=columns, rows=rows)


@lru_cache(maxsize=32)
def _open(profile: str, weights: Weights) -> tuple[stored.Stored, Applier]:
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


def _tables(schemas: Sequence[Schema], batch: Batch) -> list[Table]:
    opened = [_opened(schema, batch) for schema in schemas]
    drafts = [
        [
            Draft(column.name, column.type, column.importance, {}, column.id, coverage >= EXPECTED_COVERAGE)
            for column, coverage in zip(schema.columns, held.coverage, strict=True)
        ]
        for schema, (held, _) in zip(schemas, opened, strict=True)
    ]
    fits = [[0.0] * len(batch.documents) for _ in schemas]
    for indexes, candidates in in_chunks(batch, range(len(batch.documents)), Space(batch.vectors)):
        for (_, applier), columns, fit in zip(opened, drafts, fits, strict=True):
            verdict = applier.read(candidates)
            for index, value in zip(indexes, applier.fit(verdict), strict=True):
                fit[index] = value
            fitting = [[index] if fit[index] >= LEAST_FIT else [] for index in indexes]
            fill(columns, batch, fitting, verdict.pool, verdict.chances, LEAST_APPLIED_CHANCE)
    return [
        _table(batch, columns, fit, held)
        for columns, fit, (held, _) in zip(drafts, fits, opened, strict=True)
    ]


def _table(batch: Batch, drafts: list[Draft], fits: list[float], held: stored.Stored) -> Table:
    for index, document in enumerate(batch.documents):
        for column, pins in held.pins.get(text_key(document.text), {}).items():
            drafts[column].cells.pop(index, None)
            if pins:
                fits[index] = 1.0
                drafts[column].cells[index] = [make_cell(document, *pin) for pin in pins]
    table = make_table(batch, drafts)
    for row, fit in zip(table.rows, fits, strict=True):
        row.fit, row.fits = fit, fit >= LEAST_FIT
        if not row.fits:
            row.omissions = []
    return table
