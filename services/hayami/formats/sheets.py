"""Rows of cells, from CSV or a workbook, to records."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from pydantic import JsonValue

from hayami.errors import InvalidInput
from hayami.formats.fields import Record, known_names, normalise_name
from hayami.formats.headers import HEAD_ROWS, SUBLABEL, SheetRow, find_header, labels
from hayami.formats.limits import Budget
from hayami.formats.options import FileOptions

# In cells: rows that are no document, and cells that pad a short row, cost the file next to nothing.
_SKIPPED_ROW_COST, _PADDING_COST = 1000, 5

_TOTAL = re.compile(r"[合総小]?\s*計|(?:grand |sub)?total|sum", re.IGNORECASE)
_EXAMPLE = re.compile(r"[(（【<＜]?(?:記入|入力|記載)?例\d?[)）】>＞]?")
_NOTE = re.compile(r"※|# |(?:注\d?|出典|出所|備考|note|source)[:：)）]", re.IGNORECASE)


def sheet_records(
    rows: Iterable[SheetRow], options: FileOptions, budget: Budget, *, delimited: bool
) -> Iterator[Record]:
    """In a `delimited` file, a row longer than the header is a text cut at a separator that lacks quotes."""
    rows = (row for row in rows if row.filled())
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        return
    header = find_header(head, options)
    header_rows = head[header.start : header.end]
    top = max(header_rows, key=lambda row: len(row.cells), default=head[header.start])
    names = _column_names(header_rows, options)
    repeats = [row.filled() for row in header_rows]
    # Where the first column may be the text, a row that fills it alone may be a document.
    text_is_first = (
        known_names(options).get(normalise_name(names.get(0, ""))) == "text" or not header.names_text
    )
    for row in chain(head[header.end :], rows):
        if header.exists and _is_no_document(row, repeats, text_is_first=text_is_first):
            budget.spend_row(_SKIPPED_ROW_COST)
            continue
        budget.spend_row(_PADDING_COST * max(0, len(names) - len(row.cells)))
        fields: dict[str, JsonValue] = dict.fromkeys(names.values())
        for index, cell in enumerate(row.cells):
            value = cell.strip() if isinstance(cell, str) else cell
            if value is None or value == "":
                continue
            if delimited and index >= len(top.cells):
                raise InvalidInput(
                    f"{row.place}: The row has {len(row.cells)} cells, but {top.place} has {len(top.cells)}.",
                    code="ragged_row",
                    remedy="Put double quotes around a text that holds the separator.",
                    facts={"line": row.number},
                )
            fields[names.get(index) or _letters(index)] = value
        yield Record(fields, row.place, row.number)


def _is_no_document(row: SheetRow, header: list[list[str]], *, text_is_first: bool) -> bool:
    """A repeated header, a total, a form's example, a line of units or a footnote."""
    first, *rest = cells = row.filled()
    if cells in header or cells == ["```"]:
        return True
    if len(header[0]) == 1:
        return False
    if _TOTAL.fullmatch(first):
        return all(cell.isascii() for cell in rest)
    if rest and row.cells[0] and _EXAMPLE.fullmatch(first):
        return True
    if all(map(SUBLABEL.fullmatch, cells)):
        return True
    return not (rest or text_is_first) and bool(row.cells[0] and _NOTE.match(first))


def _column_names(header: Sequence[SheetRow], options: FileOptions) -> dict[int, str]:
    known = known_names(options)
    names: dict[int, str] = {}
    seen = set()
    for index, name in enumerate(labels(header)):
        if not name:
            continue
        key = normalise_name(name)
        if key in seen and known.get(key) == "text":
            raise InvalidInput(
                f"{header[0].place}: Two columns are named {name!r}.",
                code="duplicate_column",
                value=name,
                remedy="Rename the one that is not the text.",
                facts={"line": header[0].number},
            )
        names[index] = f"{name} ({_letters(index)})" if key in seen else name
        seen.add(key)
    return names


def _letters(index: int) -> str:
    """A column without a header goes by its letters in a spreadsheet."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
