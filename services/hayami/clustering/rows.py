"""From ranked columns of cells to the table that callers get back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from hayami.expressions import DocumentValues
from hayami.types.batch import Batch
from hayami.types.documents import Document
from hayami.types.tables import Cell, Column, ColumnType, Notice, Row, Table

EXPECTED_COVERAGE = 0.5
"""A document is expected to state what at least this share of its peers do."""


@dataclass
class Draft:
    """A ranked column, before it has an id."""

    name: str
    type: ColumnType
    importance: float
    cells: dict[int, list[Cell]]
    """By the document's index in the batch; no list is empty."""
    id: str | None = None
    """A schema's own id; otherwise columns are numbered by rank."""
    expected: bool | None = None
    """Whether an empty cell is an omission; otherwise the column's coverage decides."""
    sentence_column: str | None = None


class CellMaker:
    """Finds each document's dates and numbers once, however many cells it gives."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = documents
        self._values: dict[int, DocumentValues] = {}

    def cell(self, index: int, start: int, end: int, confidence: float, type: ColumnType) -> Cell:
        """`index` is the document's place in the batch."""
        document = self._documents[index]
        if index not in self._values:
            self._values[index] = DocumentValues(document.text, document.published)
        value = self._values[index].value(start, end, type)
        text = document.text[start:end]
        return Cell(text=text, start=start, end=end, confidence=round(confidence, 3), value=value)


def make_table(
    batch: Batch, drafts: Iterable[Draft], *, max_columns: int | None = None, min_coverage: float = 0.0
) -> Table:
    """`drafts` come most important first, and are read no further than needed."""
    total = len(batch.documents)
    kept = list(islice((d for d in drafts if len(d.cells) / max(total, 1) >= min_coverage), max_columns))
    columns = make_columns(kept, total)
    cells: list[dict[str, list[Cell]]] = [{} for _ in range(total)]
    expected = []
    for draft, column in zip(kept, columns, strict=True):
        for index, values in draft.cells.items():
            cells[index][column.id] = values
        if column.coverage >= EXPECTED_COVERAGE if draft.expected is None else draft.expected:
            expected.append(column.id)
    rows = [
        Row(
            id=document.id,
            cells=filled,
            # Nothing is known of what an unreadable document leaves out.
            omissions=[] if analysis.error else [column for column in expected if column not in filled],
            metadata=document.metadata,
            error=Notice(code=analysis.error_code, message=analysis.error) if analysis.error else None,
        )
        for document, analysis, filled in zip(batch.documents, batch.analysis.documents, cells, strict=True)
    ]
    return Table(columns=columns, rows=rows)


def make_columns(drafts: Sequence[Draft], documents: int) -> list[Column]:
    names = unique_names([draft.name for draft in drafts])
    return [
        Column(
            id=draft.id or f"c{rank}",
            name=name,
            type=draft.type,
            importance=round(draft.importance, 4),
            coverage=round(len(draft.cells) / max(documents, 1), 4),
            sentence_column=draft.sentence_column,
        )
        for rank, (draft, name) in enumerate(zip(drafts, names, strict=True), 1)
    ]


def unique_names(names: Sequence[str]) -> list[str]:
    """The second 日付 becomes 日付 (2), unless another column is called that."""
    taken = set(names)
    numbers: Counter[str] = Counter()
    unique = []
    for name in names:
        numbers[name] += 1
        while numbers[name] > 1 and f"{name} ({numbers[name]})" in taken:
            numbers[name] += 1
        unique.append(name if numbers[name] == 1 else f"{name} ({numbers[name]})")
    return unique
