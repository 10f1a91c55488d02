"""The `count` verb."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hayami.analysis.rows import normal_form
from hayami.jobs.pipeline import Reading, Summarize
from hayami.jobs.verbs.table_tasks import TableTask
from hayami.types.batch import Batch
from hayami.types.counts import METADATA, PUBLISHED, TOPIC, CountOptions, CountRequest, Counts
from hayami.types.options import ExtractOptions
from hayami.types.schemas import Schema
from hayami.types.tables import Row, Table
from hayami.types.topics import SummarizeOptions, Topic
from hayami.validation import validated


@dataclass
class Count(TableTask[Counts]):
    options: CountOptions = field(default_factory=CountOptions)
    topics: Topic | None = None
    finds_topics: bool = False
    reply_type = Counts

    def _summarize(self) -> Summarize:
        return Summarize(SummarizeOptions(sentences=0))

    def readings(self) -> list[Reading]:
        return super().readings() + (self._summarize().readings() if self.finds_topics else [])

    def finish(self, batches: list[Batch]) -> Counts:
        from hayami.analysis.counting import count_table

        table = self.finished_table(batches)
        topics = self._summarize().finish(batches[-1:]) if self.finds_topics else self.topics
        counts = count_table(table, self.options, batches[0].documents, topics)
        counts.table = table if self.table is None else None
        return counts


def counting_task(request: CountRequest, schemas: Sequence[Schema] = ()) -> Count:
    """`schemas` holds the one that the request names, if any. Run the task on the request's documents."""
    options, table, table_options = request.options, request.table, request.options.table_options
    names = [*options.of, *([options.by] if options.by else [])]
    fields = {normal_form(field) for document in request.documents for field in document.metadata or ()}
    if table is None and not schemas and not table_options.columns and table_options.is_aligned:
        asked = [name for name in dict.fromkeys(map(normal_form, names)) if _is_column(name, fields)]
        if asked:
            changes = {"columns": asked, "discover": table_options.discover or not options.of}
            table_options = validated(ExtractOptions, dict(table_options) | changes)
        elif options.of and request.documents:  # No column is counted, so none need be read.
            table = Table(columns=[], rows=[Row(id=document.id) for document in request.documents])
            table_options = ExtractOptions()
    has_paths = any(document.path is not None for document in request.documents)
    wants_topics = TOPIC in names and TOPIC not in fields and request.topics is None
    return Count(
        list(schemas) if table is None else [],
        table=table,
        table_options=table_options,
        options=options.model_copy(update={"spellings": _spellings(request, schemas)}),
        topics=request.topics,
        finds_topics=wants_topics and bool(request.documents) and not has_paths,
    )


def _is_column(name: str, fields: set[str]) -> bool:
    return name not in fields and name not in (TOPIC, PUBLISHED) and not name.startswith(METADATA)


def _spellings(request: CountRequest, schemas: Sequence[Schema]) -> dict[str, dict[str, str]]:
    """The schema's, and after them the request's, which win. Another's table is matched by column name."""
    present = None if request.table is None else {column.name for column in request.table.columns}
    spellings = {
        column.name: column.spellings
        for schema in schemas
        for column in schema.columns
        if column.spellings and (present is None or column.name in present)
    }
    for name, own in request.options.spellings.items():
        spellings[name] = spellings.pop(name, {}) | own
    return spellings
