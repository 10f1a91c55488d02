"""A schema in a file."""

import codecs
import os
import secrets
from collections.abc import Sequence
from pathlib import Path

from hayami.errors import InvalidInput, NotFound
from hayami.schemas.edits import edit_schema
from hayami.schemas.migration import parse_schema
from hayami.types.schema_edits import Edit
from hayami.types.schemas import Schema


def read_schema(path: Path) -> Schema:
    try:
        data = path.read_bytes()
    except OSError as error:
        kind = NotFound if isinstance(error, FileNotFoundError) else InvalidInput
        raise kind(f"Cannot read the schema {path}: {error.strerror}.", value=str(path)) from error
    return parse_schema(data.removeprefix(codecs.BOM_UTF8), str(path))


def write_schema(schema: Schema, path: Path) -> None:
    try:
        write_atomically(path, schema.to_json().encode())
    except OSError as error:
        raise _unwritable(path, error) from error


def edit_file(path: Path, edits: Sequence[Edit]) -> Schema:
    """Edits that are made at the same time take turns, so none is lost."""
    from filelock import FileLock  # Slow to import, and applying a schema does not need it.

    read_schema(path)  # Leaves no lock beside a file that is no schema.
    target = path.resolve()
    try:
        with FileLock(target.with_name(f".{target.name}.lock")):
            schema = edit_schema(read_schema(path), edits)
            write_schema(schema, path)
    except OSError as error:
        raise _unwritable(path, error) from error
    return schema


def _unwritable(path: Path, error: OSError) -> InvalidInput:
    return InvalidInput(f"Cannot write the schema {path}: {error.strerror}.", value=str(path))


def write_atomically(path: Path, data: bytes) -> None:
    """After a crash at any moment, the file holds either what it did or all of `data`."""
    path = path.resolve()
    draft = path.with_name(f".{secrets.token_hex(8)}.draft")
    try:
        with draft.open("xb") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
