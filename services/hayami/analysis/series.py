"""What each row holds of the thing that is counted: a column, a metadata field, its topic or its date."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from pydantic import JsonValue

from hayami.analysis.rows import normal_form
from hayami.errors import InvalidInput
from hayami.expressions import DocumentValues, cell_value, find_expressions
from hayami.types.counts import METADATA, PUBLISHED, TOPIC, AxisSource
from hayami.types.documents import Document
from hayami.types.tables import Cell, Column, Row, Value

_MAX_FIELD_LENGTH = 40  # Of a metadata field that may be one date or amount.
_CHOICES_SHOWN = 50


class Entry(NamedTuple):
    text: str
    value: Value | None = None


@dataclass
class Series:
    name: str
    source: AxisSource
    entries: list[list[Entry]]
    """Those of each row."""
    column: Column | None = None

    def __iter__(self) -> Iterator[tuple[int, Entry]]:
        return ((place, entry) for place, entries in enumerate(self.entries) for entry in entries)


class SeriesReader:
    def __init__(
        self,
        columns: Sequence[Column],
        rows: Sequence[Row],
        documents: Sequence[Document],
        topics: Mapping[str, str] | None,
    ) -> None:
        """`topics` names the topic of each document that has one."""
        self._columns, self._rows, self._topics = columns, rows, topics
        self._documents = {document.id: document for document in documents}
        self._metadata = [
            row.metadata or (self._documents[row.id].metadata if documents else None) or {} for row in rows
        ]
        self._fields = {normal_form(field): field for fields in self._metadata for field in fields}
        self._by_name = {normal_form(column.name): column for column in reversed(columns)}
        self._by_name |= {column.id: column for column in columns}

    def identify(self, name: str) -> tuple[AxisSource, str]:
        """What a name refers to: a column, by its id or its name; else a metadata field; else a keyword."""
        normal = normal_form(name)
        if column := self._by_name.get(name) or self._by_name.get(normal):
            return "column", column.id
        if field := self._fields.get(normal) or self._fields.get(normal.removeprefix(METADATA)):
            return "metadata", field
        if name == TOPIC:
            return "topic", name
        if name == PUBLISHED and self._documents:
            return "published", name
        choices = [column.name for column in self._columns] + [METADATA + f for f in self._fields.values()]
        choices = [*choices[:_CHOICES_SHOWN], *([TOPIC, PUBLISHED] if self._documents else [])]
        raise InvalidInput(
            f"There is no column or metadata field {name[:200]!r}.",
            code="unknown_axis",
            value=name[:200],
            remedy="Give the documents too." if name == PUBLISHED else f"Choose from: {', '.join(choices)}.",
            facts={"choices": choices},
        )

    def read(self, name: str) -> Series:
        source, name = self.identify(name)
        if source == "column":
            return self.of_column(self._by_name[name])
        if source == "topic":
            return self._of_topics()
        if source == "published":
            days = [str(self._documents[row.id].published or "") for row in self._rows]
            return Series(name, source, [[Entry(day, Value(date=day))] if day else [] for day in days])
        value_of = cache(_whole_value)
        held = [_field_entries(fields.get(name)) for fields in self._metadata]
        return Series(name, source, [[Entry(text, v or value_of(text)) for text, v in row] for row in held])

    def of_column(self, column: Column) -> Series:
        return Series(column.name, "column", [self._entries(row, column) for row in self._rows], column)

    def _entries(self, row: Row, column: Column) -> list[Entry]:
        """A cell that a person or a program filled in may have come without its value."""
        cells = [cell for cell in row.cells.get(column.id, ()) if cell.text.strip()]
        if column.type not in ("date", "quantity") or all(cell.value for cell in cells):
            return [Entry(cell.text, cell.value) for cell in cells]
        document = self._documents.get(row.id) or Document(id=row.id, text="")
        in_context = DocumentValues(document.text, document.published)

        def value(cell: Cell) -> Value | None:
            if document.text[cell.start : cell.end] == cell.text:
                return in_context.value(cell.start, cell.end, column.type)
            return cell_value(cell.text, 0, len(cell.text), document.published, column.type)

        return [Entry(cell.text, cell.value or value(cell)) for cell in cells]

    def _of_topics(self) -> Series:
        if self._topics is None:
            raise InvalidInput(
                "A table alone does not say which topic a row is of.",
                code="no_topics",
                remedy="Give the documents, or a topic tree.",
            )
        names = [self._topics.get(row.id) for row in self._rows]
        return Series(TOPIC, "topic", [[Entry(name)] if name else [] for name in names])


def _field_entries(held: JsonValue) -> list[Entry]:
    """A list holds several values."""
    entries = []
    for member in held if isinstance(held, list) else [held]:
        if isinstance(member, str):
            entries += [Entry(member.strip())] if member.strip() else []
        elif isinstance(member, int | float) and not isinstance(member, bool):
            entries.append(Entry(str(member), Value(number=member)))
        elif member is not None:
            entries.append(Entry(json.dumps(member, ensure_ascii=False, sort_keys=True)))
    return entries


def _whole_value(text: str) -> Value | None:
    """Of a text that is one date or quantity and nothing else."""
    if len(text) > _MAX_FIELD_LENGTH:
        return None
    text = normal_form(text)
    found = find_expressions(text, None)
    return found[0].value if len(found) == 1 and (found[0].start, found[0].end) == (0, len(text)) else None
