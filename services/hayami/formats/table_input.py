"""Files that are documents, a finished table, or both."""

from collections.abc import Sequence
from typing import Any

from hayami.errors import InvalidInput
from hayami.formats.learning_input import File
from hayami.formats.read import read_uploads
from hayami.formats.scored_input import json_object
from hayami.types.reading import Reading
from hayami.types.tables import Table
from hayami.validation import validated


class TableReading(Reading):
    table: Table


def read_table_input(files: Sequence[File], **keywords: Any) -> Reading:
    """As `read_uploads`, but a TableReading when a file is the JSON result of extract or apply."""
    tables, others = [], []
    for name, data in files:
        fields = json_object(name, data) if b'"rows"' in data else {}
        if fields.keys() >= {"columns", "rows"}:
            tables.append(fields)
        else:
            others.append((name, data))
    if len(tables) > 1:
        raise InvalidInput(f"There are {len(tables)} tables.", remedy="Give one.", field="table")
    reading = read_uploads(others, **keywords)
    return validated(TableReading, dict(reading) | {"table": tables[0]}) if tables else reading
