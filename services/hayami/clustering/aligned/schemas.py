"""Learning a schema, and building its profile from its examples."""

import numpy as np

from hayami.clustering.aligned import stored
from hayami.clustering.aligned.cells import chosen_cells, column_types
from hayami.clustering.aligned.discovery import reassign
from hayami.clustering.aligned.membership import LEAST_CHANCE
from hayami.clustering.aligned.model import make_model
from hayami.clustering.aligned.sample import text_key
from hayami.clustering.aligned.table import align
from hayami.clustering.aligned.teaching import Lesson, study
from hayami.clustering.aligned.weights import Weights, load_weights
from hayami.clustering.extract import with_remarks
from hayami.types.analysis import Analysis
from hayami.types.batch import Batch
from hayami.types.options import ExtractOptions
from hayami.types.schemas import Example, Schema, SchemaColumn
from hayami.types.tables import Table


def learn(batch: Batch, options: ExtractOptions, name: str) -> Schema:
    return _learn(batch, options, name)[0]


def learn_with_table(batch: Batch, options: ExtractOptions, name: str) -> tuple[Schema, Table]:
    schema, table = _learn(batch, options, name)
    return schema, with_remarks(table, batch, options)


def _learn(batch: Batch, options: ExtractOptions, name: str) -> tuple[Schema, Table]:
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
    return schema, table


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
            span = example.start, example.end
            phrases = batch.analysis.documents[places[example.document]].phrases
            kind = next(
                (phrase.type for phrase in phrases if (phrase.start, phrase.end) == span), column.type
            )
            taught.setdefault(places[example.document], []).append((*span, 1.0, kind))
        for index, cells in taught.items():
            pins.setdefault(keys[index], {})[number] = sorted(cells)
    return pins
