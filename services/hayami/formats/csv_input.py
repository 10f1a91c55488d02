"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from hayami.errors import InvalidInput, LimitExceeded
from hayami.formats.fields import Record
from hayami.formats.limits import Budget
from hayami.formats.options import ReadOptions
from hayami.formats.sheets import HEAD_ROWS, NAMES_THE_TEXT, SheetRow, find_header, sheet_records

MAX_COLUMNS = 16_384
_SEPARATORS = ",\t;|"
_NO_SEPARATOR = "\x1f"
_EXCEL_HINT = re.compile(r'\A"?sep=.*', re.IGNORECASE)
_HEAD_CHARACTERS = 1_000_000

csv.field_size_limit(2**31 - 1)  # The default is shorter than a long document.


def csv_records(text: str, options: ReadOptions, budget: Budget) -> Iterator[Record]:
    text = _EXCEL_HINT.sub("", text)
    head = text[:_HEAD_CHARACTERS]
    separator = max(_NO_SEPARATOR + _SEPARATORS, key=lambda separator: _fitness(head, separator, options))
    budget.spend_row(text.count(separator))  # In advance, since one row could hold them all.

    def counted_rows() -> Iterator[SheetRow]:
        for row in _rows(text, separator, strict=True):
            budget.spend_row(0)
            yield row

    return sheet_records(counted_rows(), options, budget, delimited=True)


def has_text_header(text: str, options: ReadOptions) -> bool:
    """Whether text of no stated format is a table. An article may well have 本文 on a line of its own."""
    head = text[:_HEAD_CHARACTERS]
    fits = [_fitness(head, separator, options) for separator in _SEPARATORS]
    return any(evidence >= NAMES_THE_TEXT and regular > 0.5 for evidence, regular in fits)


def _fitness(text: str, separator: str, options: ReadOptions) -> tuple[int, float]:
    """How well a separator brings out a known header, then how many rows it makes as wide as the header."""
    rows = islice(_rows(text, separator, strict=False), 100 * HEAD_ROWS)
    head = list(islice((row for row in rows if row.filled()), HEAD_ROWS))
    if not head:
        return 0, 0.0
    header = find_header(head, options)
    widths = [len(row.cells) for row in head[header.at :]]
    if separator == _NO_SEPARATOR:
        return header.evidence, 0.6  # Wins unless a separator stands in most rows.
    skipped = 0 if header.exists else header.at
    return header.evidence, widths.count(widths[0]) / (len(widths) + skipped) if widths[0] > 1 else 0.0


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[SheetRow]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if strict and len(cells) > MAX_COLUMNS:
                raise LimitExceeded(f"line {line}: It has over {MAX_COLUMNS:,} cells.", limit=MAX_COLUMNS)
            yield SheetRow(f"line {line}", cells[:MAX_COLUMNS])
            line = reader.line_num + 1
    except csv.Error as error:
        raise InvalidInput(
            f"line {line}: A double quote is not closed, or text follows the closing one.",
            code="bad_csv",
            remedy='Quote the whole cell, and write a quote inside it as "".',
        ) from error
