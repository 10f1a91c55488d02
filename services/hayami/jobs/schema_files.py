"""A schema in a file."""

import codecs
import os
import secrets
from pathlib import Path

from hayami.errors import InvalidInput, NotFound
from hayami.types.schema_checks import parse_schema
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
        raise InvalidInput(f"Cannot write the schema {path}: {error.strerror}.", value=str(path)) from error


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
