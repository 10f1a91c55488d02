"""Where profiles are kept. Any of them may be lost at any time: it is then fitted again."""

import hashlib
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from cachetools import LRUCache

from hayami.schemas.files import write_atomically
from hayami.types.schemas import Schema

_KEPT_SECONDS = 30 * 24 * 3600
_FITTED_FIELDS = {"options", "documents", "accepted", "rejected"}
_FITTED_COLUMN_FIELDS = {"id", "type", "importance", "definition", "examples", "empty_in", "guessed_in"}


def profile_key(schema: Schema) -> str:
    """Of all that a profile depends on, less the model. Names and the order of columns are not among it."""
    digest = hashlib.sha256(schema.model_dump_json(include=_FITTED_FIELDS).encode())
    for column in sorted(schema.columns, key=lambda column: column.id):
        digest.update(column.model_dump_json(include=_FITTED_COLUMN_FIELDS).encode())
    return digest.hexdigest()


class ProfileCache(Protocol):
    def get(self, key: str) -> bytes | None: ...

    def put(self, key: str, data: bytes) -> None: ...


class FolderCache:
    """Where the folder cannot be written, profiles last as long as the process."""

    _unwritten: LRUCache[Path, bytes] = LRUCache(256 << 20, getsizeof=len)
    _lock = threading.Lock()

    def __init__(self, cache_dir: Path) -> None:
        self._folder = cache_dir / "profiles"

    def get(self, key: str) -> bytes | None:
        with self._lock:
            unwritten = self._unwritten.get(self._folder / key)
        with suppress(OSError):
            return unwritten or (self._folder / key).read_bytes()
        return None

    def put(self, key: str, data: bytes) -> None:
        path = self._folder / key
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(path, data)
        except OSError:
            with self._lock:
                self._unwritten[path] = data
            return
        with self._lock:
            self._unwritten.pop(path, None)
        for entry in self._folder.iterdir():
            with suppress(OSError):  # Another process may have removed it first.
                if entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    entry.unlink()
