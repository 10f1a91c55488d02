"""Telling the caller what was read."""

from typing import TypeVar

from hayami.types.model import Reply
from hayami.types.reading import Reading
from hayami.types.sources import Source
from hayami.types.tables import Notice

R = TypeVar("R", bound=Reply)


def with_reading(result: R, reading: Reading) -> R:
    """The reply with the sources of its documents, and their warnings before its own, where it has room."""
    notices = [Notice(code=notice.code, message=notice.message) for notice in reading.warnings]
    update: dict[str, object] = {"sources": reading.sources or None}
    if notices:
        update["warnings"] = notices + (getattr(result, "warnings", None) or [])
    return result.model_copy(
        update={name: v for name, v in update.items() if name in type(result).model_fields}
    )


def describe(source: Source) -> str:
    """As in "a.xlsx: 20 documents from column '本文' of sheet '地震'"."""
    return (
        f"{source.file}: " * bool(source.file)
        + f"{source.documents:,} document{'s' * (source.documents != 1)}"
        + f" from column {source.text_column!r}" * (source.text_column is not None)
        + f" of sheet {source.sheet!r}" * (source.sheet is not None)
    )
