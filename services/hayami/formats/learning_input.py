"""Files to learn a schema from: rows that a person has filled in, or just documents."""

import unicodedata
from collections.abc import Sequence
from functools import partial

from hayami.errors import InvalidInput, LimitExceeded
from hayami.formats.filled_rows import read_filled
from hayami.formats.grids import TEXT_SHEET
from hayami.formats.limits import MAX_BYTES, MAX_DOCUMENTS
from hayami.formats.options import ReadOptions
from hayami.formats.paths import format_of
from hayami.formats.read import read_uploads
from hayami.formats.value_columns import VALUE_COLUMNS
from hayami.types.documents import Document
from hayami.types.evaluation import PlainColumn, PlainTable
from hayami.types.reading import FilledRows, Reading

File = tuple[str, bytes]

_TABULAR = (None, "csv", "tsv", "xlsx", "xls", "json", "jsonl")
_SAMPLE_ROWS = 200


def read_learning_input(
    files: Sequence[File],
    *,
    filled: bool | None = None,
    documents: Sequence[Document] = (),
    media_type: str | None = None,
    options: ReadOptions | None = None,
    max_bytes: int = MAX_BYTES,
    max_documents: int = MAX_DOCUMENTS,
) -> Reading:
    """Gives FilledRows for filled rows. `documents` are the texts of rows that have only their ids.

    With `filled` unset, files are filled rows if the values of their other columns stand in their texts.
    """
    read = partial(
        read_filled, options=options, documents=documents, max_bytes=max_bytes, max_documents=max_documents
    )
    parts: list[FilledRows] = []
    if filled or documents:
        parts = [read(*file) for file in files]
    elif filled is None and all(format_of(name) in _TABULAR for name, _ in files):
        try:
            for file in files:
                parts.append(read(*file))
                if not _looks_filled(parts[-1]):
                    parts = []
                    break
        except LimitExceeded:
            raise
        except InvalidInput:
            parts = []  # If they are no documents either, reading them as such says why.
    if not parts:
        return read_uploads(
            files, media_type=media_type, options=options, max_bytes=max_bytes, max_documents=max_documents
        )
    for (name, _), part in zip(files, parts, strict=True):
        if not part.documents:
            raise InvalidInput(
                f"{name or 'The file'} has filled rows, but not their texts.",
                code="texts_missing",
                remedy="Give the documents that the table was made from too, with --documents.",
                facts={"file": name},
            )
    return parts[0] if len(parts) == 1 else _joined([name for name, _ in files], parts, documents)


def _looks_filled(rows: FilledRows) -> bool:
    if not rows.sources or TEXT_SHEET in (
        rows.sources[0].sheets or ()
    ):  # A JSON table, or an exported workbook.
        return True
    if not rows.documents:  # An export, or a sheet whose column of texts is not clear.
        endings = tuple(f" ({name})" for name in VALUE_COLUMNS)
        return any(name.endswith(endings) for name in rows.sources[0].columns or ())
    texts = {document.id: document.text for document in rows.documents}
    quoting = [_quotes(column, texts) for column in rows.table.columns if column.cells]
    return sum(quoting) >= 2 or 0 < len(quoting) <= 2 * sum(quoting)


def _quotes(column: PlainColumn, texts: dict[str, str]) -> bool:
    """Whether at least half of its cells stand in their texts. A single character may be there by chance."""
    found = [
        any(len(value) > 1 and _plain(value) in _plain(texts[row]) for value in values)
        for row, values in list(column.cells.items())[:_SAMPLE_ROWS]
    ]
    return 2 * sum(found) >= len(found)


def _plain(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split())


def _joined(names: Sequence[str], parts: Sequence[FilledRows], given: Sequence[Document]) -> FilledRows:
    """Files that bring their own texts may each number their rows from 1."""
    documents = list(given)
    cells: dict[str, dict[str, list[str]]] = {}
    for name, part in zip(names, parts, strict=True):
        prefix = "" if given else f"{name}:"
        if not given:
            documents += [
                document.model_copy(update={"id": prefix + document.id}) for document in part.documents
            ]
        for column in part.table.columns:
            cells.setdefault(column.name, {}).update({prefix + row: v for row, v in column.cells.items()})
    return FilledRows(
        documents=documents,
        table=PlainTable(columns=[PlainColumn(name=name, cells=own) for name, own in cells.items()]),
        sources=[source for part in parts for source in part.sources],
        warnings=[notice for part in parts for notice in part.warnings],
    )
