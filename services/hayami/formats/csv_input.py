"""CSV and TSV."""

import importlib.util
import io
import re
from collections.abc import Iterator
from itertools import islice
from types import ModuleType
from typing import NamedTuple

from hayami.errors import InvalidInput, LimitExceeded
from hayami.formats.fields import Record, is_prose
from hayami.formats.headers import HEAD_ROWS, SheetRow, find_header
from hayami.formats.limits import Budget
from hayami.formats.options import FileOptions
from hayami.formats.sheets import sheet_records

MAX_COLUMNS = 16_384
_SEPARATORS = ",\t;|"
_NO_SEPARATOR = "\x1f"
_EXCEL_HINT = re.compile(r'\A"?sep=.*', re.IGNORECASE)
_HEAD_CHARACTERS = 1_000_000


def _own_csv_module() -> ModuleType:
    """The limit on a cell's length, which a long document exceeds, is a setting of the module as a whole."""
    spec = importlib.util.find_spec("_csv")
    assert spec
    assert spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(2**31 - 1)
    return module


_csv = _own_csv_module()


class _Fit(NamedTuple):
    """How well a separator suits a text. Ordered so that the greatest is the best."""

    known_names: int
    regularity: float
    """The share of rows that it makes as wide as the header."""


def csv_records(
    text: str, options: FileOptions, budget: Budget, separators: str = _NO_SEPARATOR + _SEPARATORS
) -> Iterator[Record]:
    text = _EXCEL_HINT.sub("", text)
    separator = max(separators, key=lambda separator: _fit(_head(text, separator), separator, options))
    budget.spend_row(text.count(separator))  # In advance, since one row could hold them all.

    def counted_rows() -> Iterator[SheetRow]:
        for row in _rows(text, separator, strict=True):
            budget.spend_row(0)
            yield row

    return sheet_records(counted_rows(), options, budget, delimited=True)


def is_table(text: str, options: FileOptions) -> bool:
    """Whether text of no stated format is a table. An article may well have 本文 on a line of its own."""
    for separator in _SEPARATORS:
        head = _head(text, separator)
        regularity = _fit(head, separator, options).regularity
        if regularity <= 0.5:
            continue
        header = find_header(head, options)
        body = [row.cells for row in head[header.end :] if len(row.filled()) > 1]
        prose = max((sum(map(is_prose, column)) for column in zip(*body, strict=False)), default=0)
        # Without a known name it takes a column of prose, which a form or an indented text lacks.
        has_prose_column = regularity >= 0.9 and prose >= max(2, len(head) / 2)
        if header.names_text or (has_prose_column and (header.exists or separator == "\t")):
            return True
    return False


def _head(text: str, separator: str) -> list[SheetRow]:
    rows = islice(_rows(text[:_HEAD_CHARACTERS], separator, strict=False), 100 * HEAD_ROWS)
    return list(islice((row for row in rows if row.filled()), HEAD_ROWS))


def _fit(head: list[SheetRow], separator: str, options: FileOptions) -> _Fit:
    if not head:
        return _Fit(0, 0.0)
    header = find_header(head, options)
    if separator == _NO_SEPARATOR:
        return _Fit(header.evidence, 0.6)  # Wins unless a separator stands in most rows.
    widths = [len(row.cells) for row in head[header.start :]]
    width = max(widths[: max(1, header.end - header.start)])
    skipped = 0 if header.exists else header.start
    return _Fit(header.evidence, widths.count(width) / (len(widths) + skipped) if width > 1 else 0.0)


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[SheetRow]:
    reader = _csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if strict and len(cells) > MAX_COLUMNS:
                raise LimitExceeded(
                    f"line {line}: It has over {MAX_COLUMNS:,} cells.",
                    code="too_many_cells",
                    limit=MAX_COLUMNS,
                    facts={"line": line},
                )
            yield SheetRow("line", line, cells[:MAX_COLUMNS])
            line = reader.line_num + 1
    except _csv.Error as error:
        raise InvalidInput(
            f"line {line}: A double quote is not closed, or text follows the closing one.",
            code="bad_csv",
            remedy='Quote the whole cell, and write a quote inside it as "".',
            facts={"line": line},
        ) from error
