"""Saved schemas, each private to its tenant."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from filelock import FileLock

from hayami.errors import InvalidInput, LimitExceeded, NotFound
from hayami.schemas.cache import ProfileCache
from hayami.schemas.checks import check_name, next_revision
from hayami.schemas.edits import edit_schema
from hayami.schemas.files import write_atomically
from hayami.schemas.migration import parse_schema
from hayami.types.refusals import PreconditionFailed, PreconditionRequired, StorageUnusable
from hayami.types.schema_edits import Edit
from hayami.types.schema_requests import DamagedSchema, SchemaList, SchemaSummary
from hayami.types.schemas import Schema

_MAX_REMEMBERED = 128
_DAMAGED = "damaged_schema"


@dataclass(frozen=True)
class Stored:
    name: str
    data: bytes

    @cached_property
    def digest(self) -> str:
        return hashlib.sha1(self.data, usedforsecurity=False).hexdigest()

    @property
    def etag(self) -> str:
        """Of the content, so that a schema deleted and saved again is not taken for the old one."""
        return f'"{self.digest}"'

    @cached_property
    def schema(self) -> Schema:
        """Shared between requests: never change it in place."""
        try:
            schema = parse_schema(self.data, f"The saved schema {self.name!r}")
        except InvalidInput as error:
            if error.code == "newer_schema_format":
                raise
            remedy = "Replace it with PUT, or delete it."
            raise InvalidInput(error.detail, code=_DAMAGED, value=self.name, remedy=remedy) from error
        return schema.model_copy(update={"name": self.name})

    @property
    def is_damaged(self) -> bool:
        """One that a later release saved is not: it raises."""
        try:
            return not self.schema
        except InvalidInput as error:
            if error.code != _DAMAGED:
                raise
            return True

    def equals(self, schema: Schema) -> bool:
        """Whatever its revision."""
        return schema.model_copy(update={"revision": self.schema.revision}) == self.schema

    def require(self, if_match: str) -> None:
        tags = [tag.strip().removeprefix("W/").strip('"') for tag in if_match.split(",")]
        if "*" not in tags and self.digest not in tags:
            raise _changed(self.name)


class SchemaStore(ABC):
    def __init__(self, max_schemas: int, profiles: ProfileCache) -> None:
        self.profiles = profiles
        self._max_schemas = max_schemas
        self._seen: dict[tuple[str, str], Stored] = {}

    def _remember(self, tenant: str, name: str, data: bytes) -> Stored:
        """Reading a schema costs more than applying it to an article, so its last version is kept."""
        stored = self._seen.get((tenant, name))
        if stored is None or stored.data != data:
            if len(self._seen) >= _MAX_REMEMBERED:
                self._seen.clear()
            stored = self._seen[tenant, name] = Stored(name, data)
        return stored

    @abstractmethod
    def names(self, tenant: str) -> list[str]:
        """Sorted."""

    @abstractmethod
    def _read(self, tenant: str, name: str) -> Stored | None: ...

    @abstractmethod
    def _swap(self, tenant: str, name: str, old: Stored | None, new: Stored | None) -> bool:
        """Atomically, and only if `old` is still what is there."""

    def find(self, tenant: str, name: str) -> Stored | None:
        check_name(name)
        return self._read(tenant, name)

    def get(self, tenant: str, name: str) -> Stored:
        stored = self.find(tenant, name)
        if stored is None:
            detail = f"There is no schema named {name!r}."
            raise NotFound(detail, code="schema_not_found", value=name, remedy="GET /schemas lists them.")
        return stored

    def readable(self, tenant: str) -> tuple[list[Stored], list[DamagedSchema]]:
        """One that cannot be read is named, and costs the others nothing."""
        readable, damaged = [], []
        for name in self.names(tenant):
            try:
                if (stored := self.find(tenant, name)) and stored.schema:
                    readable.append(stored)
            except (InvalidInput, StorageUnusable) as error:
                damaged.append(DamagedSchema(name=name, code=error.code, detail=error.detail))
        return readable, damaged

    def listing(self, tenant: str) -> SchemaList:
        readable, damaged = self.readable(tenant)
        summaries = [
            SchemaSummary(
                name=schema.name, revision=schema.revision, columns=[c.name for c in schema.columns]
            )
            for schema in (stored.schema for stored in readable)
        ]
        return SchemaList(schemas=summaries, damaged=damaged)

    def save(self, tenant: str, schema: Schema, if_match: str | None) -> Stored:
        """Saving what is already there changes nothing, so a write may be repeated after a crash."""
        while True:
            old, revision = self.find(tenant, schema.name), schema.revision
            if old is None:
                self._check_new(tenant, schema.name, if_match)
            elif not old.is_damaged:
                if old.equals(schema):
                    return old
                if if_match is None:
                    raise PreconditionRequired(
                        f"Another schema is already named {schema.name!r}.",
                        code="schema_exists",
                        value=schema.name,
                        remedy="To replace it, send its ETag, or *, as If-Match.",
                    )
                old.require(if_match)
                revision = max(revision, next_revision(old.schema))
            new = Stored(schema.name, schema.model_copy(update={"revision": revision}).to_json().encode())
            if self._swap(tenant, schema.name, old, new):
                return new

    def edit(self, tenant: str, expected: Schema, edits: Sequence[Edit], if_match: str) -> Stored:
        """Makes the edits on what is there now. They are not repeated if that is already `expected`."""
        while True:
            old = self.get(tenant, expected.name)
            if old.equals(expected):
                return old
            old.require(if_match)
            new = Stored(old.name, edit_schema(old.schema, edits).to_json().encode())
            if self._swap(tenant, old.name, old, new):
                return new

    def delete(self, tenant: str, name: str, if_match: str | None) -> None:
        while True:
            old = self.get(tenant, name)
            old.require(if_match or "*")
            if self._swap(tenant, name, old, None):
                return

    def _check_new(self, tenant: str, name: str, if_match: str | None) -> None:
        if if_match not in (None, "*"):
            raise _changed(name)
        if len(self.names(tenant)) >= self._max_schemas:
            raise LimitExceeded(
                f"There are already {self._max_schemas:,} schemas.",
                code="too_many_schemas",
                limit=self._max_schemas,
                remedy="Delete one, or raise HAYAMI_MAX_SCHEMAS.",
            )


class FolderStore(SchemaStore):
    """`FOLDER/TENANT/NAME.HASH.json`. The hash keeps names apart where file names ignore case."""

    def __init__(self, folder: Path, max_schemas: int, profiles: ProfileCache) -> None:
        super().__init__(max_schemas, profiles)
        self._folder = folder

    def names(self, tenant: str) -> list[str]:
        named = ((path.name.rsplit(".", 2)[0], path) for path in (self._folder / tenant).glob("*.*.json"))
        return sorted(name for name, path in named if path == self._path(tenant, name))

    def _path(self, tenant: str, name: str) -> Path:
        return self._folder / tenant / f"{name}.{hashlib.sha256(name.encode()).hexdigest()[:8]}.json"

    def _read(self, tenant: str, name: str) -> Stored | None:
        try:
            return self._remember(tenant, name, self._path(tenant, name).read_bytes())
        except FileNotFoundError:
            return None
        except OSError as error:
            raise _unusable(error) from error

    def _swap(self, tenant: str, name: str, old: Stored | None, new: Stored | None) -> bool:
        path = self._path(tenant, name)
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(path.with_name(".lock")):
                if self._read(tenant, name) != old:
                    return False
                for abandoned in path.parent.glob(".*.draft"):
                    abandoned.unlink()
                if new:
                    write_atomically(path, new.data)
                else:
                    path.unlink()
                return True
        except OSError as error:
            raise _unusable(error) from error


def _unusable(error: OSError) -> StorageUnusable:
    return StorageUnusable(
        f"Cannot use the schema folder: {error.strerror}.", remedy="Check HAYAMI_DATA_DIR."
    )


def _changed(name: str) -> PreconditionFailed:
    return PreconditionFailed(
        f"The schema {name!r} has changed since that ETag was given.",
        value=name,
        remedy="GET it again, and repeat the change with its new ETag.",
    )
