"""Schemas in use in this process, each kept in step with the file or object that it came from."""

import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path

from hayami.arguments import Progress
from hayami.errors import Conflict, HayamiError, InvalidInput, StaleSchema
from hayami.formats.names import StrPath
from hayami.formats.output_files import writing
from hayami.jobs.local import run
from hayami.jobs.pipeline import Apply, Build, R, Route, Task
from hayami.jobs.schema_files import read_schema, write_schema
from hayami.settings import Settings, load_settings
from hayami.types.documents import Document
from hayami.types.schemas import Schema
from hayami.types.tables import AppliedTable, RoutedTable


class HeldSchemas:
    """A file is read once, so the columns cannot move in the middle of a stream."""

    def __init__(self, sources: Iterable[Schema | StrPath], settings: Settings | None = None) -> None:
        self._settings = settings or load_settings()
        self.schemas: dict[str, Schema] = {}
        self._paths: dict[str, Path] = {}
        for source in sources:
            schema = source if isinstance(source, Schema) else read_schema(Path(source))
            if self.schemas.setdefault(schema.name, schema) is not schema:
                raise InvalidInput(
                    f"Two schemas are named {schema.name!r}.",
                    code="duplicate_schema",
                    value=schema.name,
                    remedy='Change the "name" of one.',
                )
            if not isinstance(source, Schema):
                self._paths[schema.name] = Path(source)

    def apply(self, documents: Sequence[Document], progress: Progress | None = None) -> AppliedTable:
        return self._run(Apply(*self.schemas.values()), documents, progress)

    def route(self, documents: Sequence[Document], progress: Progress | None = None) -> RoutedTable:
        return self._run(Route(list(self.schemas.values())), documents, progress)

    def _run(self, task: Task[R], documents: Sequence[Document], progress: Progress | None) -> R:
        rebuilt = set()
        while True:
            try:
                return run(task, documents, settings=self._settings, progress=progress)
            except StaleSchema as stale:
                if stale.value in rebuilt:
                    raise
                rebuilt.add(stale.value)
                self._rebuild(self.schemas[str(stale.value)])

    def _rebuild(self, schema: Schema) -> None:
        """In place, so that a caller who holds the schema does not pay for it at every call."""
        stale = schema.model_copy()
        for field, value in run(Build.anew(stale), settings=self._settings):
            setattr(schema, field, value)
        message = (
            f"Rebuilt the schema {schema.name} as revision {schema.revision}, for other vectors or rules."
        )
        try:
            if path := self._paths.get(schema.name):
                replace_schema(path, stale, schema)
        except HayamiError as error:
            message += f" It is not saved: {error}"
        warnings.warn(message, stacklevel=5)


def replace_schema(path: Path, old: Schema, new: Schema) -> None:
    """Saves `new`, unless someone else has changed the file since `old` was read from it."""
    from filelock import FileLock

    target = path.resolve()
    with writing(path), FileLock(target.with_name(f".{target.name}.lock")):
        if read_schema(path) != old:
            raise Conflict(
                f"{path} has been changed meanwhile.", value=str(path), remedy="Look at it, and try again."
            )
        write_schema(new, path)
