"""The `values` verb: every date and quantity of each document."""

from collections.abc import Sequence
from dataclasses import dataclass

from hayami.jobs.pipeline import Reading, Task
from hayami.types.batch import Batch
from hayami.types.tables import ValueTable


@dataclass
class Values(Task[ValueTable]):
    reply_type = ValueTable
    is_per_document = True

    def readings(self) -> list[Reading]:
        return []

    def finish(self, batches: list[Batch]) -> ValueTable:
        from hayami.expressions.listing import list_values

        return ValueTable(rows=[list_values(document) for document in batches[0].documents])

    def join(self, parts: Sequence[ValueTable]) -> ValueTable:
        return ValueTable(rows=[row for part in parts for row in part.rows])
