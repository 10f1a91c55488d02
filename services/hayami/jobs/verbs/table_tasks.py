"""The base of the tasks that work on a table: one that is finished, or one that they first make."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hayami.analysis.rows import check_rows
from hayami.errors import InvalidInput, LimitExceeded
from hayami.jobs.pipeline import Extract, R, Reading
from hayami.jobs.verbs.schemas import Apply, Applying
from hayami.types.batch import Batch
from hayami.types.documents import Document
from hayami.types.options import ExtractOptions
from hayami.types.requests import Limits
from hayami.types.tables import Table


@dataclass
class TableTask(Applying[R]):
    """Its table is `table`, or else that of its one schema, or else that of `table_options`."""

    table: Table | None = None
    table_options: ExtractOptions = field(default_factory=ExtractOptions)

    def __post_init__(self) -> None:
        if len(self.schemas) > 1:
            raise InvalidInput("This takes one schema.", code="several_schemas", remedy="Run it for each.")
        if (self.table is not None or self.schemas) and self.table_options != ExtractOptions():
            raise InvalidInput(
                f"The {'schema' if self.schemas else 'table'} already has its columns.",
                code="conflicting_options",
                field="options.table_options",
                remedy="Leave out `columns` and the other options for making a table.",
            )

    def _maker(self) -> Apply | Extract:
        return Apply(self.schemas, profiles=self.profiles) if self.schemas else Extract(self.table_options)

    def documents(self, given: Sequence[Document], limits: Limits) -> list[Document]:
        if self.table is None:
            return self._maker().documents(given, limits)
        if (rows := len(self.table.rows)) > limits.max_documents:
            raise LimitExceeded(
                f"The table has {rows:,} rows; the limit is {limits.max_documents:,}.",
                code="too_many_documents",
                value=rows,
                limit=limits.max_documents,
                remedy="Split the table, or raise HAYAMI_MAX_DOCUMENTS.",
            )
        documents = super().documents(given, limits) if given else []
        check_rows(self.table, documents)
        return documents

    def readings(self) -> list[Reading]:
        return self._maker().readings() if self.table is None else []

    def finished_table(self, batches: list[Batch]) -> Table:
        """The batches of its own readings come first."""
        if self.table is not None:
            return self.table
        maker = self._maker()
        return maker.finish(batches[: len(maker.readings())])
