"""The `events` verb."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hayami.errors import InvalidInput
from hayami.jobs.verbs.table_tasks import TableTask
from hayami.types.batch import Batch
from hayami.types.documents import Document
from hayami.types.events import EventOptions, EventRequest, EventTable
from hayami.types.requests import Limits
from hayami.types.schemas import Schema


@dataclass
class MergeEvents(TableTask[EventTable]):
    options: EventOptions = field(default_factory=EventOptions)
    reply_type = EventTable

    def documents(self, given: Sequence[Document], limits: Limits) -> list[Document]:
        """Events are told apart by their texts, so a table alone will not do."""
        if not given:
            raise InvalidInput(
                "There are no documents.", code="no_documents", remedy="Give the articles, also with a table."
            )
        return super().documents(given, limits)

    def finish(self, batches: list[Batch]) -> EventTable:
        from hayami.analysis.events import merge_events

        return merge_events(self.finished_table(batches), batches[0].documents, self.options)


def event_task(request: EventRequest, schemas: Sequence[Schema] = ()) -> MergeEvents:
    """`schemas` holds the one that the request names, if any. Run the task on the request's documents."""
    return MergeEvents(
        list(schemas) if request.table is None else [],
        table=request.table,
        table_options=request.options.table_options,
        options=request.options,
    )
