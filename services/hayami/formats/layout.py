"""Each kind of result as grids."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from hayami.formats.count_grids import count_sheets, long_grid
from hayami.formats.grids import JOINER, TEXT_SHEET, Grid, Phrases, as_scalar, check_size
from hayami.formats.value_columns import VALUE_COLUMNS, Scalar, typed_date
from hayami.types.counts import Counts
from hayami.types.documents import Document
from hayami.types.events import EventTable
from hayami.types.tables import (
    Cell,
    Column,
    FoundValue,
    RoutedRow,
    RoutedTable,
    Row,
    Table,
    Value,
    ValueRow,
    ValueTable,
)
from hayami.types.topics import Topic, TopicSentence

Result = Table | RoutedTable | ValueTable | EventTable | Counts | Topic
_TEXT_PIECE = 16_000  # Fits a cell of Excel even if each character takes two code units.


@dataclass(frozen=True)
class Layout:
    documents: Mapping[str, Document]
    values: bool
    """Follow each column with its normalised values."""

    def grids(self, result: Result) -> list[Grid]:
        if isinstance(result, Topic):
            return [sentence_grid(result), *self.topic_tables(result)]
        if isinstance(result, Counts):
            return count_sheets(result, self.documents) + (
                [self.one_grid(result.table)] if result.table else []
            )
        if not isinstance(result, RoutedTable):
            return [self.one_grid(result)]
        grids = []
        for name in [*result.schemas, None]:
            if rows := [row for row in result.rows if row.schema_name == name]:
                columns = result.schemas[name].columns if name is not None else []
                grids.append(self._grid(name or "no schema", [(None, c) for c in columns], rows))
        return grids or [self.one_grid(result)]

    def one_grid(self, table: Table | RoutedTable | ValueTable | EventTable | Counts) -> Grid:
        """For a mixed stream, the columns of all its schemas side by side."""
        if isinstance(table, Counts):
            return long_grid(table)
        if isinstance(table, EventTable):
            return self._event_grid(table)
        if isinstance(table, ValueTable):
            return self._value_grid(table)
        if isinstance(table, Table):
            return self._grid("table", [(None, column) for column in table.columns], table.rows)
        columns = [(name, column) for name, schema in table.schemas.items() for column in schema.columns]
        return self._grid("table", columns, table.rows)

    def topic_tables(self, root: Topic) -> list[Grid]:
        return [replace(self.one_grid(t.table), name=t.name) for _, t in root.walk() if t.table]

    def _grid(self, name: str, columns: Sequence[tuple[str | None, Column]], rows: Sequence[Row]) -> Grid:
        keys = dict.fromkeys(key for row in rows for key in row.metadata or ())
        check_size(len(columns) + len(keys), len(rows))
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
            self._add_column(grid, header, column, phrases)
        grid.add("fit", [row.fit for row in rows], unless_empty=True)
        grid.add("fits", [row.fits for row in rows], unless_empty=True)
        grid.add("published", [source.published if source else None for source in sources], unless_empty=True)
        for key in keys:
            grid.add(key, [as_scalar((row.metadata or {}).get(key)) for row in rows])
        grid.add("error", [row.error.message if row.error else None for row in rows], unless_empty=True)
        return grid

    def _add_column(self, grid: Grid, header: str, column: Column, phrases: list[Phrases]) -> None:
        grid.add(header, phrases)
        if self.values:
            values = [
                list(
                    filter(None, (_value(c, self.documents.get(entry.document), column) for c in entry.cells))
                )
                for entry in phrases
            ]
            _add_values(grid, header, values)
            check_size(len(grid.columns), len(phrases))

    def _event_grid(self, table: EventTable) -> Grid:
        """With its values, each column is followed by the article that it cites."""
        events = table.events
        check_size(2 * len(table.columns), len(events))
        grid = Grid("events")
        firsts = [self.documents.get(event.id) for event in events]
        grid.add("id", [event.id for event in events])
        grid.add("title", [first.title if first else None for first in firsts], unless_empty=True)
        grid.add("documents", [len(event.documents) for event in events])
        for column in table.columns:
            cited = [event.cells.get(column.id, []) for event in events]
            phrases = [
                Phrases(cells[0].document if cells else event.id, list(cells), column.id in event.omissions)
                for event, cells in zip(events, cited, strict=True)
            ]
            self._add_column(grid, column.name, column, phrases)
            if self.values:
                grid.add(f"{column.name} (出典)", [cells[0].document if cells else None for cells in cited])
        grid.add("first published", [event.first_published for event in events], unless_empty=True)
        grid.add("last published", [event.last_published for event in events], unless_empty=True)
        grid.add("ids", [JOINER.join(event.documents) for event in events])
        return grid

    def _value_grid(self, table: ValueTable) -> Grid:
        """A row for each value, and one for a document that has none."""
        lines: list[tuple[ValueRow, FoundValue | None]] = []
        for row in table.rows:
            lines += [(row, found) for found in row.values] or [(row, None)]
        keys = dict.fromkeys(key for row in table.rows for key in row.metadata or ())
        check_size(len(Value.model_fields) + len(keys), len(lines))
        grid = Grid("values")
        grid.add("id", [row.id for row, _ in lines])
        cells = [[Cell(**dict(found), confidence=1)] if found else [] for _, found in lines]
        grid.add(
            "text", [Phrases(row.id, c, omitted=False) for (row, _), c in zip(lines, cells, strict=True)]
        )
        for name in ("start", "end") if self.values else ():
            grid.add(name, [getattr(found, name, None) for _, found in lines])
        for name in Value.model_fields:
            entries = [getattr(found.value, name) if found else None for _, found in lines]
            if name in ("date", "end_date") and self.values:
                entries = [typed_date(date) for date in entries]
            # A program that reads the CSV finds the same columns each time.
            optional = not self.values or name in ("text", "prefecture", "municipality")
            grid.add(name, entries, unless_empty=optional)
        for key in keys if self.values else ():
            grid.add(key, [as_scalar((row.metadata or {}).get(key)) for row, _ in lines])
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


def text_grid(documents: Sequence[Document]) -> Grid:
    """So that a corrected workbook can be learnt from by itself. A long text runs on to the right."""
    keys = dict.fromkeys(key for document in documents for key in document.metadata or ())
    check_size(len(keys), len(documents))
    grid = Grid(TEXT_SHEET)
    grid.add("id", [document.id for document in documents])
    grid.add("title", [document.title for document in documents], unless_empty=True)
    grid.add("published", [document.published for document in documents], unless_empty=True)
    for start in range(0, max(len(document.text) for document in documents) or 1, _TEXT_PIECE):
        header = f"text (from {start})" if start else "text"
        grid.add(header, [document.text[start : start + _TEXT_PIECE] for document in documents])
    for key in keys:
        grid.add(key, [as_scalar((document.metadata or {}).get(key)) for document in documents])
    return grid


def _value(cell: Cell, source: Document | None, column: Column) -> Value | None:
    """A cell that a person corrected may come without one."""
    if cell.value or not (cell.taught or cell.confidence >= 1):
        return cell.value
    from hayami.expressions import cell_value

    if source and source.text[cell.start : cell.end] == cell.text:
        return cell_value(source.text, cell.start, cell.end, source.published, column.type)
    return cell_value(cell.text, 0, len(cell.text), None, column.type)


def _add_values(grid: Grid, header: str, values: list[list[Value]]) -> None:
    for word, part in VALUE_COLUMNS.items() if any(values) else ():
        grid.add(f"{header} ({word})", [_one(list(map(part, found))) for found in values], unless_empty=True)


def _one(values: list[Scalar]) -> Scalar:
    distinct = [value for value in dict.fromkeys(values) if value is not None]
    return JOINER.join(map(str, distinct)) if len(distinct) > 1 else next(iter(distinct), None)
