import json
from pathlib import Path

import pytest

import hayami

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def example():
    """`example(kind)` gives its documents and their gold table."""

    def read(kind):
        gold = json.loads((EXAMPLES / "gold" / f"{kind}.json").read_bytes())
        return hayami.read(EXAMPLES / f"{kind}.jsonl"), gold

    return read


@pytest.fixture(scope="session")
def quakes(example):
    return example("earthquakes")[0]


@pytest.fixture(scope="session")
def column_with():
    """`column_with(table, row, text)` is the first column in which that row holds the text."""

    def find(table, row, text):
        cells = table.rows[row].cells
        return next(c for c in table.columns if text in [cell.text for cell in cells.get(c.id, [])])

    return find


@pytest.fixture(scope="session")
def by_name():
    """`by_name(table)` is each row's cell texts, by column name."""

    def read(table):
        names = {column.id: column.name for column in table.columns}
        return [
            {names[c]: [cell.text for cell in cells] for c, cells in row.cells.items()} for row in table.rows
        ]

    return read


@pytest.fixture(params=["accurate", "fast"])
def model(request):
    return request.param
