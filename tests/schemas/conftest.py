import json
from pathlib import Path

import pytest

import hayami

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def kinds():
    """The documents of each example."""
    return {path.stem: hayami.read(path) for path in sorted(EXAMPLES.glob("*.jsonl"))}


@pytest.fixture(scope="session")
def quakes(kinds):
    return kinds["earthquakes"]


@pytest.fixture(scope="session")
def gold():
    """`gold(kind, documents)` is the gold table of those documents."""

    def read(kind, documents):
        ids = {document.id for document in documents}
        columns = json.loads((EXAMPLES / "gold" / f"{kind}.json").read_bytes())["columns"]
        columns = [c | {"cells": {row: v for row, v in c["cells"].items() if row in ids}} for c in columns]
        return {"columns": [column for column in columns if column["cells"]]}

    return read


@pytest.fixture(scope="session")
def learned(quakes):
    return hayami.learn(quakes[:12], name="quakes", model="fast")


@pytest.fixture(scope="session")
def texts():
    """`texts(table, column)` is each row's texts in the column of that id or name."""

    def read(table, column):
        (found,) = (c.id for c in table.columns if column in (c.id, c.name))
        return [[cell.text for cell in row.cells.get(found, [])] for row in table.rows]

    return read
