"""Results laid out as rows and columns, which every tabular writer starts from."""

import datetime
import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from pydantic import JsonValue

from hayami.errors import LimitExceeded
from hayami.types.documents import Document
from hayami.types.tables import Cell, Column, RoutedRow, RoutedTable, Row, Table, Value
from hayami.types.topics import Topic, TopicSentence

Result = Table | RoutedTable | Topic
Scalar = str | bool | int | float | datetime.date | None
JOINER = " / "
MAX_COLUMNS = 16_000
MAX_CELLS = 10_000_000

_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d(:\d\d){0,2}")


@dataclass(frozen=True)
class Phrases:
    """What one document says in one column."""

    document: str
    cells: list[Cell]
    omitted: bool

    def __str__(self) -> str:
        return JOINER.join(cell.text for cell in self.cells)


Entry = Scalar | Phrases


@dataclass
class Grid:
    name: str
    columns: dict[str, list[Entry]] = field(default_factory=dict)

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


@dataclass(frozen=True)
class Layout:
    documents: Mapping[str, Document]
    values: bool
    """Follow each column with its normalised values and their units."""

    def grids(self, result: Result) -> list[Grid]:
        if isinstance(result, Topic):
            return [sentence_grid(result), *self.topic_tables(result)]
        if isinstance(result, Table):
            return [self.one_grid(result)]
        grids = []
        for name in [*result.schemas, None]:
            if rows := [row for row in result.rows if row.schema_name == name]:
                columns = result.schemas[name].columns if name is not None else []
                grids.append(self._grid(name or "no schema", [(None, c) for c in columns], rows))
        return grids or [self.one_grid(result)]

    def one_grid(self, table: Table | RoutedTable) -> Grid:
        """For a mixed stream, the columns of all its schemas side by side."""
        if isinstance(table, Table):
            return self._grid("table", [(None, column) for column in table.columns], table.rows)
        columns = [(name, column) for name, schema in table.schemas.items() for column in schema.columns]
        return self._grid("table", columns, table.rows)

    def topic_tables(self, root: Topic) -> list[Grid]:
        return [replace(self.one_grid(t.table), name=t.name) for _, t in root.walk() if t.table]

    def _grid(self, name: str, columns: Sequence[tuple[str | None, Column]], rows: Sequence[Row]) -> Grid:
        keys = dict.fromkeys(key for row in rows for key in row.metadata or ())
        _check_size(len(columns) * (3 if self.values else 1) + len(keys), len(rows))
        grid = Grid(name)
        sources = [self.documents.get(row.id) for row in rows]
        schemas = [row.schema_name if isinstance(row, RoutedRow) else None for row in rows]
        grid.add("id", [row.id for row in rows])
        grid.add("title", [source.title if source else None for source in sources], unless_empty=True)
        grid.add("schema", schemas, unless_empty=True)
        for owner, column in columns:
            header = column.name if owner is None else f"{owner}: {column.name}"
            phrases = [
                Phrases(row.id, row.cells.get(column.id, []), column.id in row.omissions)
                if owner in (None, schema)
                else Phrases(row.id, [], omitted=False)
                for row, schema in zip(rows, schemas, strict=True)
            ]
            grid.add(header, phrases)
            if self.values:
                values = [[cell.value for cell in entry.cells if cell.value] for entry in phrases]
                grid.add(
                    f"{header} (値)", [_one([_typed(v) for v in vs]) for vs in values], unless_empty=True
                )
                grid.add(f"{header} (単位)", [_one([v.unit for v in vs]) for vs in values], unless_empty=True)
        grid.add("fit", [row.fit for row in rows], unless_empty=True)
        grid.add("fits", [row.fits for row in rows], unless_empty=True)
        grid.add("published", [source.published if source else None for source in sources], unless_empty=True)
        for key in keys:
            grid.add(key, [_scalar((row.metadata or {}).get(key)) for row in rows])
        grid.add("error", [row.error.message if row.error else None for row in rows], unless_empty=True)
        return grid


def layout_for(documents: Sequence[Document], *, values: bool = False) -> Layout:
    return Layout({document.id: document for document in documents}, values)


def sentence_grid(root: Topic) -> Grid:
    """A row for each sentence, and one for a topic that has none."""
    lines = [
        (JOINER.join(path) or topic.name, topic, sentence)
        for path, topic in root.walk()
        for sentence in topic.sentences or [TopicSentence(text="")]
    ]
    grid = Grid("sentences")
    grid.add("topic", [path for path, _, _ in lines])
    grid.add("topic documents", [len(topic.documents) for _, topic, _ in lines])
    grid.add("sentence", [sentence.text for _, _, sentence in lines])
    grid.add("possible", [sentence.possible or None for _, _, sentence in lines], unless_empty=True)
    grid.add("score", [sentence.score for _, _, sentence in lines])
    grid.add("documents", [len(sentence.documents) for _, _, sentence in lines])
    grid.add("ids", [JOINER.join(sentence.documents) for _, _, sentence in lines])
    return grid


def membership_grid(root: Topic) -> Grid:
    """A row for each document, with the deepest topic that holds it."""
    topics = {id: JOINER.join(path) or topic.name for path, topic in root.walk() for id in topic.documents}
    return Grid("documents", {"id": list(topics), "topic": list(topics.values())})


def as_text(entry: Entry) -> str:
    return "" if entry is None else str(entry)


def _check_size(columns: int, rows: int) -> None:
    if columns > MAX_COLUMNS or columns * rows > MAX_CELLS:
        raise LimitExceeded(
            f"{rows:,} rows of {columns:,} columns are too many to lay out.",
            code="grid_too_large",
            value=columns,
            remedy="Ask for JSON or JSON Lines.",
        )


def _scalar(value: JsonValue) -> Scalar:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value


def _one(values: list[Scalar]) -> Scalar:
    distinct = [value for value in dict.fromkeys(values) if value is not None]
    return JOINER.join(map(str, distinct)) if len(distinct) > 1 else next(iter(distinct), None)


def _typed(value: Value) -> Scalar:
    """A number or a date where the value is exactly one; text for a range or a partial date."""
    start, end = (value.date, value.end_date) if value.date else (value.number, value.end_number)
    if end is not None:
        return f"{start}〜{end}"
    with suppress(ValueError):
        if value.date and _DAY.fullmatch(value.date):
            return datetime.date.fromisoformat(value.date)
        if value.date and _MOMENT.fullmatch(value.date):
            return datetime.datetime.fromisoformat(value.date)
    return value.text if start is None else start
