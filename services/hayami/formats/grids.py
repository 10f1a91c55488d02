"""Rows and columns, which every tabular writer starts from."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import JsonValue

from hayami.errors import LimitExceeded
from hayami.formats.value_columns import Scalar
from hayami.types.tables import (
    Cell,
)

JOINER = " / "
MAX_COLUMNS = 16_000
MAX_CELLS = 10_000_000
TEXT_SHEET = "source texts"


@dataclass(frozen=True)
class Phrases:
    """What one document says in one column."""

    document: str
    cells: list[Cell]
    omitted: bool

    def __str__(self) -> str:
        return JOINER.join(cell.text for cell in self.cells)


class Share(float):
    """From 0 to 1. A spreadsheet shows it as a percentage."""


Entry = Scalar | Phrases


class Chart(NamedTuple):
    """Of a grid's first rows, whose labels are in its first column."""

    horizontal: bool
    rows: int
    series: range
    """The indexes of the columns, which are stacked."""


@dataclass
class Grid:
    name: str
    columns: dict[str, list[Entry]] = field(default_factory=dict)
    chart: Chart | None = None

    def add(self, header: str, entries: Sequence[Entry], *, unless_empty: bool = False) -> None:
        if unless_empty and all(entry is None for entry in entries):
            return
        unique, number = header, 1
        while unique in self.columns:
            number += 1
            unique = f"{header} ({number})"
        self.columns[unique] = list(entries)

    def rows(self) -> list[tuple[Entry, ...]]:
        return list(zip(*self.columns.values(), strict=True))


def as_text(entry: Entry) -> str:
    return "" if entry is None else str(entry)


def check_size(columns: int, rows: int) -> None:
    if columns > MAX_COLUMNS or columns * rows > MAX_CELLS:
        raise LimitExceeded(
            f"{rows:,} rows of {columns:,} columns are too many to lay out.",
            code="grid_too_large",
            value=columns,
            remedy="Ask for JSON or JSON Lines.",
        )


def as_scalar(value: JsonValue) -> Scalar:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value
