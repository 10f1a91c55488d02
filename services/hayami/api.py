"""Hayami's verbs, run in the calling process.

Options come as keywords, as `options` (a model or a dict), or both, in which case the keywords win.
`settings` stands in for the HAYAMI_* environment variables. `progress` is called with the stage and the
share of the work that is done.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hayami.arguments.common import (
    Data,
    Documents,
    Edits,
    Fields,
    Progress,
    as_documents,
    as_edits,
    as_fields,
    as_list,
    as_options,
    corpus_texts,
    read_paths,
)
from hayami.arguments.evaluation import Golds, as_evaluation
from hayami.arguments.learning import Filled, as_learning, reported
from hayami.arguments.tables import Tabular, table_fields
from hayami.formats.names import StrPath
from hayami.formats.options import ReadOptions
from hayami.formats.read import warned
from hayami.held_schemas import HeldSchemas
from hayami.jobs.local import run
from hayami.jobs.pipeline import Extract, Summarize
from hayami.jobs.verbs.schemas import Learn
from hayami.jobs.verbs.scoring import scoring_task
from hayami.jobs.verbs.values import Values
from hayami.schemas.checks import check_name
from hayami.schemas.edits import edit_schema
from hayami.schemas.files import edit_file, read_schema, write_schema
from hayami.settings import Settings
from hayami.types.counts import CountOptions, CountRequest, Counts
from hayami.types.documents import Document
from hayami.types.events import EventOptions, EventRequest, EventTable
from hayami.types.options import ExtractOptions, Method
from hayami.types.requests import Scores
from hayami.types.schema_requests import ApplyOptions
from hayami.types.schemas import Schema
from hayami.types.tables import AppliedTable, RoutedTable, Table, ValueTable
from hayami.types.topics import SummarizeOptions, Topic
from hayami.validation import validated

if TYPE_CHECKING:
    from hayami.embedding.training import Trained


def read(*paths: StrPath, settings: Settings | None = None, **keywords: object) -> list[Document]:
    """The documents of files and folders. `-` is standard input."""
    return warned(read_paths(paths, validated(ReadOptions, keywords), settings))


def extract(
    documents: Documents,
    options: ExtractOptions | Fields | None = None,
    *,
    settings: Settings | None = None,
    progress: Progress | None = None,
    **keywords: object,
) -> Table:
    """Finds the columns of documents of one kind, and fills a row for each."""
    task = Extract(as_options(ExtractOptions, options, keywords))
    return run(task, as_documents(documents), settings=settings, progress=progress)


def summarize(
    documents: Documents,
    options: SummarizeOptions | Fields | None = None,
    *,
    settings: Settings | None = None,
    progress: Progress | None = None,
    **keywords: object,
) -> Topic:
    """The root of a topic tree, with representative sentences for each topic."""
    task = Summarize(as_options(SummarizeOptions, options, keywords))
    return run(task, as_documents(documents), settings=settings, progress=progress)


def values(
    documents: Documents, *, settings: Settings | None = None, progress: Progress | None = None
) -> ValueTable:
    """Every date and quantity of each document, with its value."""
    return run(Values(), as_documents(documents), settings=settings, progress=progress)


def count(
    source: Tabular = (),
    options: CountOptions | Fields | None = None,
    *,
    documents: Documents = (),
    table: Data | None = None,
    topics: Data | None = None,
    schema: Schema | StrPath | None = None,
    settings: Settings | None = None,
    progress: Progress | None = None,
    **keywords: object,
) -> Counts:
    """Counts the values, amounts or dates of a table, or of the one that is made from documents."""
    from hayami.jobs.verbs.counts import counting_task

    held = HeldSchemas([] if schema is None else [schema], settings)
    fields = table_fields(source, documents, table, next((one.name for one in held.schemas), None))
    fields |= {"topics": as_fields(topics), "options": as_options(CountOptions, options, keywords)}
    request = validated(CountRequest, fields)
    return held.run(counting_task(request, held.schemas), request.documents, progress)


def events(
    source: Tabular = (),
    options: EventOptions | Fields | None = None,
    *,
    documents: Documents = (),
    table: Data | None = None,
    schema: Schema | StrPath | None = None,
    settings: Settings | None = None,
    progress: Progress | None = None,
    **keywords: object,
) -> EventTable:
    """One row for each event, each cell from the latest article that states it."""
    from hayami.jobs.verbs.events import event_task

    held = HeldSchemas([] if schema is None else [schema], settings)
    fields = table_fields(source, documents, table, next((one.name for one in held.schemas), None))
    request = validated(EventRequest, fields | {"options": as_options(EventOptions, options, keywords)})
    return held.run(event_task(request, held.schemas), request.documents, progress)


def learn(
    documents: Documents = (),
    options: ExtractOptions | Fields | None = None,
    *,
    filled: Filled | None = None,
    edits: Edits = (),
    name: str = "schema",
    settings: Settings | None = None,
    progress: Progress | None = None,
    **keywords: object,
) -> Schema:
    """A schema to apply to later documents: from documents, from `columns` alone, or from filled rows."""
    check_name(name)
    request = as_learning(documents, filled, edits, as_options(ExtractOptions, options, keywords))
    task = Learn(name, request.options, request.filled, request.edits)
    return reported(run(task, request.documents, settings=settings, progress=progress))


def apply(
    schema: Schema | StrPath,
    documents: Documents,
    *,
    settings: Settings | None = None,
    progress: Progress | None = None,
    **keywords: object,
) -> AppliedTable:
    """Fills a schema's columns. `min_fit` takes the place of the schema's own."""
    min_fit = validated(ApplyOptions, keywords).min_fit
    return HeldSchemas([schema], settings).apply(as_documents(documents), progress, min_fit)


def route(
    schemas: Iterable[Schema | StrPath] | Schema | StrPath,
    documents: Documents,
    *,
    settings: Settings | None = None,
    progress: Progress | None = None,
    **keywords: object,
) -> RoutedTable:
    """Applies to each document the schema that fits it best, or none."""
    min_fit = validated(ApplyOptions, keywords).min_fit
    return HeldSchemas(as_list(schemas), settings).route(as_documents(documents), progress, min_fit)


def edit(schema: Schema | StrPath, edits: Edits, *, settings: Settings | None = None) -> Schema:
    """The schema's next revision, with all the edits or none. A file is updated; a Schema is not."""
    checked = as_edits(edits).edits
    return edit_schema(schema, checked) if isinstance(schema, Schema) else edit_file(Path(schema), checked)


def load_schema(path: StrPath) -> Schema:
    return read_schema(Path(path))


def save_schema(schema: Schema, path: StrPath) -> None:
    """After a crash, the file holds either what it did or all of the schema."""
    write_schema(schema, Path(path))


def evaluate(
    gold: Golds,
    predicted: Data | None = None,
    *,
    documents: Documents | None = None,
    schema: Schema | StrPath | Iterable[Schema | StrPath] = (),
    methods: Sequence[Method] = (),
    min_fit: float | None = None,
    options: ExtractOptions | Fields | None = None,
    settings: Settings | None = None,
    progress: Progress | None = None,
    **keywords: object,
) -> Scores:
    """Scores a table, a topic tree, schemas or methods.

    Without `predicted`, tables are made from `documents`, or from those that `gold` holds. Several schemas
    take a gold table each, in order, and measure routing; `methods` are compared on one or more. For a
    topic tree, `documents` adds the similarity matrix, which needs no `gold`.
    """
    held, chosen = HeldSchemas(as_list(schema), settings), as_options(ExtractOptions, options, keywords)
    names = [one.name for one in held.schemas]
    request = as_evaluation(
        gold, predicted, documents, chosen, schemas=names, methods=methods, min_fit=min_fit
    )
    return held.run(scoring_task(request, held.schemas), progress=progress)


def train_vectors(
    corpus: Documents | StrPath,
    output: StrPath,
    *,
    dimensions: int = 300,
    epochs: int = 5,
    min_count: int = 5,
    threads: int | None = None,
    progress: bool = False,
) -> "Trained":
    """Trains a fastText model to name in HAYAMI_VECTORS. Only `threads=1` gives the same one each time."""
    from hayami.embedding import training
    from hayami.tokenizer.corpus import training_lines

    return training.train_vectors(
        training_lines(corpus_texts(Path(corpus) if isinstance(corpus, str) else corpus)),
        Path(output),
        dimensions=dimensions,
        epochs=epochs,
        min_count=min_count,
        threads=threads,
        progress=progress,
    )


def serve(host: str = "127.0.0.1", port: int = 8000) -> None:
    """Runs the HTTP service and its web page until it is interrupted."""
    from hayami.gateway import serve

    serve.serve(host, port)
