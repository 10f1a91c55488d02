"""The tasks that make and apply schemas."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hayami.errors import InvalidInput
from hayami.jobs.pipeline import Extract, R, Reading, Task
from hayami.schemas.checks import check_learnable, check_schema
from hayami.schemas.edits import edit_schema
from hayami.schemas.filled import teach_rows
from hayami.schemas.learning import declare, from_table
from hayami.types.analysis import Needs
from hayami.types.batch import Batch
from hayami.types.documents import Document
from hayami.types.evaluation import GoldTable
from hayami.types.options import ExtractOptions
from hayami.types.requests import Limits
from hayami.types.schema_edits import Edit
from hayami.types.schema_requests import LearnedTable
from hayami.types.schemas import Schema, SchemaProfile
from hayami.types.tables import AppliedTable, Column, Notice, RoutedTable, Row
from hayami.validation import validated

if TYPE_CHECKING:
    from hayami.schemas.applying import Applier


@dataclass
class LearnWithTable(Task[LearnedTable]):
    name: str
    options: ExtractOptions = field(default_factory=ExtractOptions)
    reply_type = LearnedTable

    def readings(self) -> list[Reading]:
        check_learnable(self.options)
        return Extract(self.options).readings()

    def finish(self, batches: list[Batch]) -> LearnedTable:
        from hayami.clustering.columns.reading import sample_of

        (batch,) = batches
        table = Extract(self.options).finish(batches)
        schema = from_table(self.name, self.options, table, batch.documents, sample_of(batch))
        check_schema(schema)
        return LearnedTable(table=table, learned=schema)


@dataclass
class Learn(Task[Schema]):
    name: str
    options: ExtractOptions = field(default_factory=ExtractOptions)
    filled: GoldTable | None = None
    edits: list[Edit] = field(default_factory=list)
    reply_type = Schema

    def documents(self, given: Sequence[Document], limits: Limits) -> list[Document]:
        return super().documents(given, limits) if given or not self.options.columns else []

    @property
    def _extracts(self) -> bool:
        """With filled rows, nothing need be guessed."""
        return self.filled is None or self.options.discover

    def _options(self) -> ExtractOptions:
        """The filled columns are asked for, in their order, with any definitions that were given."""
        given = {definition.name: definition for definition in self.options.columns}
        names = [column.name.strip() for column in self.filled.columns] if self.filled else []
        columns = [*(given.pop(name, name) for name in names), *given.values()]
        return validated(ExtractOptions, dict(self.options) | {"columns": columns})

    def readings(self) -> list[Reading]:
        readings = LearnWithTable(self.name, self._options()).readings()
        return readings if self._extracts else [Reading(Needs())]

    def finish(self, batches: list[Batch]) -> Schema:
        documents = batches[0].documents
        if documents and self._extracts:
            schema = LearnWithTable(self.name, self._options()).finish(batches).learned
        else:
            schema = declare(self.name, self._options(), documents)
        if self.filled:
            schema = teach_rows(schema, documents, self.filled)
        return edit_schema(schema, self.edits)


@dataclass
class Save(Task[Schema]):
    """An import, or the result of `edits`. It reads nothing; as a job, it can be retried and awaited."""

    schema: Schema
    edits: list[Edit] = field(default_factory=list)
    reply_type = Schema

    def documents(self, given: Sequence[Document], limits: Limits) -> list[Document]:
        return []

    def readings(self) -> list[Reading]:
        return []

    def finish(self, batches: list[Batch]) -> Schema:
        return self.schema


@dataclass
class Fit(Task[SchemaProfile]):
    """Derives a schema's profile from its own documents and examples."""

    schema: Schema
    reply_type = SchemaProfile

    def documents(self, given: Sequence[Document], limits: Limits) -> list[Document]:
        # Not held to the limits of a request, which may have been lowered since the schema was saved.
        return self.schema.documents

    def readings(self) -> list[Reading]:
        asked = [column.definition for column in self.schema.columns if column.definition]
        names = tuple(dict.fromkeys(text for definition in asked for text in definition.wordings))
        return [Reading(replace(_reading(self.schema).needs, names=names))]

    def finish(self, batches: list[Batch]) -> SchemaProfile:
        from hayami.schemas.profiles import fit_schema

        return fit_schema(self.schema, batches[0])


@dataclass
class Applying(Task[R]):
    """A task that needs its schemas' profiles. `finish` raises StaleSchema for one that will not do."""

    schemas: list[Schema]
    min_fit: float | None = None
    profiles: dict[str, bytes] = field(default_factory=dict, kw_only=True)
    """By schema name. The plan attaches them just before `finish`."""

    def readings(self) -> list[Reading]:
        if not self.schemas:
            raise InvalidInput("There is no schema to apply.", code="no_schemas", remedy="Save one first.")
        return list(dict.fromkeys(map(_reading, self.schemas)))

    def appliers(self, batches: list[Batch]) -> "list[Applier]":
        from hayami.schemas.applying import Applier
        from hayami.schemas.profiles import open_profile

        by_reading = dict(zip(self.readings(), batches, strict=True))
        appliers = []
        for schema in self.schemas:
            batch = by_reading[_reading(schema)]
            appliers.append(Applier(schema, open_profile(schema, self.profiles[schema.name]), batch))
        return appliers


@dataclass
class Apply(Applying[AppliedTable]):
    """Takes one schema."""

    reply_type = AppliedTable
    is_per_document = True

    def finish(self, batches: list[Batch]) -> AppliedTable:
        from hayami.schemas.applying import apply

        (applier,) = self.appliers(batches)
        return apply(applier, self.min_fit)

    def join(self, parts: Sequence[AppliedTable]) -> AppliedTable:
        rows = [row for part in parts for row in part.rows]
        return parts[0].model_copy(update={"rows": rows, "columns": _covering(parts[0].columns, rows)})


@dataclass
class Route(Applying[RoutedTable]):
    damaged: list[str] = field(default_factory=list)
    """The names of saved schemas that could not take part."""
    reply_type = RoutedTable
    is_per_document = True

    def finish(self, batches: list[Batch]) -> RoutedTable:
        from hayami.schemas.applying import route

        table = route(self.appliers(batches), self.min_fit)
        for name in self.damaged:
            message = f"The saved schema {name} cannot be read, so no document is routed to it."
            table.warnings.append(Notice(code="damaged_schema", message=message))
        return table

    def join(self, parts: Sequence[RoutedTable]) -> RoutedTable:
        rows = [row for part in parts for row in part.rows]
        schemas = dict(sorted(parts[0].schemas.items()))
        for name, schema in schemas.items():
            schema.columns = _covering(schema.columns, [row for row in rows if row.schema_name == name])
        return parts[0].model_copy(update={"schemas": schemas, "rows": rows})


def _reading(schema: Schema) -> Reading:
    return Reading(replace(Needs.for_table(schema.options), noun_runs=False))


def _covering(columns: list[Column], rows: Sequence[Row]) -> list[Column]:
    filled = Counter(column_id for row in rows for column_id in row.cells)
    return [c.model_copy(update={"coverage": round(filled[c.id] / max(len(rows), 1), 4)}) for c in columns]
