"""Schemas in use in this process. Applying one never changes it, or its file."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import cast

from hayami.errors import InvalidInput
from hayami.formats.names import StrPath
from hayami.jobs.fitting import run_fitted
from hayami.jobs.local import Progress
from hayami.jobs.pipeline import R, Task
from hayami.jobs.plans import Plan
from hayami.jobs.verbs.schemas import Apply, Route
from hayami.schemas.cache import FolderCache
from hayami.schemas.files import read_schema
from hayami.schemas.migration import migrated
from hayami.settings import DEFAULT_TENANT, Settings, load_settings
from hayami.types.documents import Document
from hayami.types.schemas import Schema
from hayami.types.tables import AppliedTable, RoutedTable


class HeldSchemas:
    """A file is read once, so the columns cannot move in the middle of a stream."""

    def __init__(self, sources: Iterable[Schema | StrPath], settings: Settings | None = None) -> None:
        self._settings = settings or load_settings()
        self.schemas: list[Schema] = []
        for source in sources:
            schema = migrated(source) if isinstance(source, Schema) else read_schema(Path(source))
            if any(schema.name == other.name for other in self.schemas):
                raise InvalidInput(
                    f"Two schemas are named {schema.name!r}.",
                    code="duplicate_schema",
                    value=schema.name,
                    remedy='Change the "name" of one.',
                )
            self.schemas.append(schema)

    def apply(
        self, documents: Sequence[Document], progress: Progress | None = None, min_fit: float | None = None
    ) -> AppliedTable:
        return self.run(Apply(self.schemas, min_fit), documents, progress)

    def route(
        self, documents: Sequence[Document], progress: Progress | None = None, min_fit: float | None = None
    ) -> RoutedTable:
        return self.run(Route(self.schemas, min_fit), documents, progress)

    def run(self, task: Task[R], documents: Sequence[Document] = (), progress: Progress | None = None) -> R:
        """For any task that applies these schemas."""
        settings = self._settings
        task.documents(documents, settings)  # Bad input is refused before a profile is fitted.
        profiles = FolderCache(settings.cache_dir)
        plan = Plan(DEFAULT_TENANT, task)
        return cast(R, run_fitted(plan, documents, profiles, settings=settings, progress=progress))
