import pytest

from hayami.expressions import cell_value
from hayami.types.documents import Document
from hayami.types.tables import Cell, Column, Row, Table


@pytest.fixture
def tabulate():
    """`tabulate({"高さ:quantity": ["3m", None, ["1m", "2m"]]})` gives a table whose ids count from 0."""

    def make(columns, documents=None):
        count = len(next(iter(columns.values())))
        rows = [Row(id=documents[n].id if documents else str(n)) for n in range(count)]
        headers = []
        for number, (header, held) in enumerate(columns.items(), 1):
            name, _, kind = header.partition(":")
            column = Column(id=f"c{number}", name=name, type=kind or "noun", importance=1, coverage=1)
            headers.append(column)
            for place, texts in enumerate(held):
                for text in [texts] if isinstance(texts, str) else texts or ():
                    source = documents[place] if documents else Document(id="", text=text)
                    start = source.text.index(text)
                    end = start + len(text)
                    value = cell_value(source.text, start, end, source.published, column.type)
                    cell = Cell(text=text, start=start, end=end, confidence=1, value=value)
                    rows[place].cells.setdefault(column.id, []).append(cell)
        return Table(columns=headers, rows=rows)

    return make
