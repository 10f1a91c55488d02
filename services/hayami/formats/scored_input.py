"""A file that is one side of an evaluation."""

from collections.abc import Sequence
from itertools import islice

from hayami.formats.decoding import decode
from hayami.formats.filled_rows import read_filled
from hayami.formats.json_input import json_values
from hayami.formats.limits import MAX_BYTES, MAX_DOCUMENTS
from hayami.formats.options import ReadOptions
from hayami.formats.places import located
from hayami.types.documents import Document

_MARKS = {"rows", "sentences", "topics", "gold", "golds", "sets", "predicted"}


def read_scored(
    name: str,
    data: bytes,
    *,
    documents: Sequence[Document] = (),
    options: ReadOptions | None = None,
    max_bytes: int = MAX_BYTES,
    max_documents: int = MAX_DOCUMENTS,
) -> dict[str, object]:
    """A result, references or a whole request as it is; of filled rows, `columns` and `documents`."""
    if (fields := json_object(name, data)).keys() & _MARKS:
        return fields
    rows = read_filled(
        name, data, options=options, documents=documents, max_bytes=max_bytes, max_documents=max_documents
    )
    return dict(rows.table) | ({"documents": rows.documents} if rows.documents else {})


def json_object(name: str, data: bytes) -> dict[str, object]:
    """Empty unless the file is one JSON object."""
    if not data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
        return {}
    with located(name, file=name):
        values = [value for _, value in islice(json_values(decode(data)), 2)]
    return dict(values[0]) if len(values) == 1 and isinstance(values[0], dict) else {}
