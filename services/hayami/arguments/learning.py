"""The arguments of `learn`, turned into its request."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any

from pydantic_core import to_json

from hayami.arguments.common import (
    Data,
    Documents,
    Edits,
    Fields,
    as_documents,
    as_list,
    is_frame,
    read_files_with,
)
from hayami.formats.names import StrPath
from hayami.formats.options import ReadOptions
from hayami.formats.read import warned
from hayami.types.documents import Document
from hayami.types.evaluation import PlainTable
from hayami.types.options import ExtractOptions
from hayami.types.reading import FilledRows, Reading
from hayami.types.schema_requests import LearnRequest
from hayami.types.schemas import Schema
from hayami.types.tables import Table
from hayami.validation import validated

Filled = Data | Iterable[Fields]
"""A table, a gold-shaped dict, a DataFrame or dicts of rows, or the path of a file of rows."""


def read_learning_paths(
    paths: Iterable[StrPath],
    options: ReadOptions | None = None,
    *,
    filled: bool | None = None,
    documents: Sequence[Document] = (),
) -> Reading:
    """FilledRows, if the files hold filled rows."""
    from hayami.formats.learning_input import read_learning_input

    return read_files_with(read_learning_input, paths, options=options, filled=filled, documents=documents)


def as_learning(
    documents: Documents, filled: Filled | None, edits: Edits, options: ExtractOptions
) -> LearnRequest:
    """Paths alone may be of filled rows too."""
    items = (
        documents
        if is_frame(documents) or isinstance(documents, str | bytes | Mapping)
        else as_list(documents)
    )
    if (
        filled is None
        and isinstance(items, list)
        and items
        and all(isinstance(item, PathLike) for item in items)
    ):
        reading = read_learning_paths(items)
    else:
        reading = _with_filled(as_documents(items), filled)
    table = dict(reading.table) if isinstance(reading, FilledRows) else None
    fields = {"documents": warned(reading), "options": options, "filled": table, "edits": as_list(edits)}
    return validated(LearnRequest, fields)


def _with_filled(documents: list[Document], filled: Filled | None) -> Reading:
    from hayami.formats.learning_input import read_learning_input

    if filled is None:
        return Reading(documents=documents)
    if isinstance(filled, Table | PlainTable):
        return FilledRows(
            documents=documents, table=PlainTable.of(filled) if isinstance(filled, Table) else filled
        )
    if isinstance(filled, str | PathLike):
        return read_learning_paths([filled], filled=True, documents=documents)
    if is_frame(filled):
        frame: Any = filled
        named = frame.reset_index() if frame.index.name else frame
        data = named.to_json(orient="records", date_format="iso").encode()
    else:
        data = to_json(filled, fallback=str)
    return read_learning_input([("", data)], filled=True, documents=documents)


def reported(schema: Schema) -> Schema:
    """Warns of the values of filled rows that are not in their text."""
    from hayami.schemas.filled import not_found_notices

    for notice in not_found_notices(schema):
        warnings.warn(notice.message, stacklevel=3)
    return schema
