"""Rows of cells, from CSV or xlsx, to records: finding the header among what people put around it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import median_high
from typing import NamedTuple

from pydantic import JsonValue

from hayami.errors import InvalidInput
from hayami.formats.fields import Record, fold, is_prose, known_names
from hayami.formats.limits import Budget
from hayami.formats.options import ReadOptions

HEAD_ROWS = 60
NAMES_THE_TEXT = 10
# In cells: rows that are no document, and cells that pad a short row, cost the file next to nothing.
_FURNITURE_COST, _PADDING_COST = 1000, 5

_TOTAL = re.compile(r"[合総小]?\s*計|(?:grand |sub)?total|sum", re.IGNORECASE)
_RULE_OR_UNIT = re.compile(r"[-=_*]+|[(（\[].{1,10}[)）\]]")
_NOTE = re.compile(r"※|# |(?:注\d?|出典|出所|備考|note|source)[:：)）]", re.IGNORECASE)


class SheetRow(NamedTuple):
    place: str
    cells: Sequence[JsonValue]

    def filled(self) -> list[str]:
        return [text for cell in self.cells if cell is not None and (text := str(cell).strip())]


class Header(NamedTuple):
    at: int
    """The index of the header among the first rows or, when there is none, of the first document."""
    exists: bool
    evidence: int
    """How many known names it has, and NAMES_THE_TEXT more if one is that of the text."""


def find_header(head: Sequence[SheetRow], options: ReadOptions) -> Header:
    """The row above the documents that has most known names, then most cells. No row of `head` is empty."""
    known = known_names(options)
    rows = [row.filled() for row in head]
    usual_width = median_high(map(len, rows))
    candidates: list[tuple[int, int, int]] = []
    for at, cells in enumerate(rows):
        roles = {known.get(fold(cell[:200])) for cell in cells} - {None}
        # タイトル is as often the label of a title above the header.
        evidence = len(roles - {"title"}) + NAMES_THE_TEXT * ("text" in roles)
        width = min(len(cells), usual_width)
        # A note above the header is prose too, but it stands alone in its row.
        if not evidence and width >= min(2, usual_width) and any(map(is_prose, cells)):
            if usual_width > 1 and max(candidates, default=(0, 0))[:2] < (0, 2):
                return Header(at, exists=False, evidence=0)
            if usual_width > 1:
                break
        elif evidence or usual_width > 1 or at == 0:
            candidates.append((evidence, width, -at))
    if not candidates:
        return Header(0, exists=False, evidence=0)
    evidence, _, above = max(candidates)
    return Header(-above, exists=True, evidence=evidence)


def sheet_records(
    rows: Iterable[SheetRow], options: ReadOptions, budget: Budget, *, delimited: bool
) -> Iterator[Record]:
    """In a `delimited` file, a row longer than the header is a text cut at a separator that lacks quotes."""
    rows = (row for row in rows if row.filled())
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        return
    header = find_header(head, options)
    top = head[header.at]
    names = _column_names(top, options) if header.exists else {}
    titles = top.filled()
    # Where the first column may be the text, a row that fills it alone may be a document.
    text_is_first = (
        known_names(options).get(fold(names.get(0, ""))) == "text" or header.evidence < NAMES_THE_TEXT
    )
    for row in chain(head[header.at + header.exists :], rows):
        if header.exists and _is_furniture(row, titles, text_is_first=text_is_first):
            budget.spend_row(_FURNITURE_COST)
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
                )
            fields[names.get(index) or _letters(index)] = value
        yield Record(row.place, fields)


def _is_furniture(row: SheetRow, titles: list[str], *, text_is_first: bool) -> bool:
    """A repeated header, a total, a line of units or a footnote: no document."""
    first, *rest = cells = row.filled()
    if cells == titles or cells == ["```"]:
        return True
    if len(titles) == 1:
        return False
    if _TOTAL.fullmatch(first):
        return all(cell.isascii() for cell in rest)
    if all(map(_RULE_OR_UNIT.fullmatch, cells)):
        return True
    return not (rest or text_is_first) and bool(row.cells[0] and _NOTE.match(first))


def _column_names(header: SheetRow, options: ReadOptions) -> dict[int, str]:
    known = known_names(options)
    names: dict[int, str] = {}
    seen = set()
    for index, cell in enumerate(header.cells):
        if cell is None or not (name := str(cell).strip()):
            continue
        if fold(name) in seen and known.get(fold(name)) == "text":
            raise InvalidInput(
                f"{header.place}: Two columns are named {name!r}.",
                code="duplicate_column",
                value=name,
                remedy="Rename the one that is not the text.",
            )
        names[index] = f"{name} ({_letters(index)})" if fold(name) in seen else name
        seen.add(fold(name))
    return names


def _letters(index: int) -> str:
    """A column without a header goes by its letters in a spreadsheet."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
