"""The arguments of the verbs that work on a table, turned into their requests."""

from collections.abc import Iterable, Mapping
from os import PathLike

from hayami.arguments.common import Data, Documents, Fields, as_documents, as_fields, read_files_with
from hayami.errors import InvalidInput
from hayami.formats.names import StrPath
from hayami.formats.options import ReadOptions
from hayami.formats.read import warned
from hayami.formats.table_input import TableReading, read_table_input
from hayami.types.reading import Reading
from hayami.types.tables import Table

Tabular = Documents | Table
"""Documents, or a finished table: a Table, its dict, or the Path of its JSON file."""


def read_table_paths(paths: Iterable[StrPath], options: ReadOptions | None = None) -> Reading:
    """A TableReading, if one of the files is a finished table."""
    return read_files_with(read_table_input, paths, options=options)


def table_fields(
    given: Tabular, documents: Documents, table: Data | None, schema_name: str | None
) -> dict[str, object]:
    """The fields of a TableRequest."""
    finished: Table | Fields | None = None
    if isinstance(given, Table) or (isinstance(given, Mapping) and given.keys() >= {"columns", "rows"}):
        finished, texts = given, []
    elif isinstance(given, PathLike):
        reading = read_table_paths([given])
        finished, texts = reading.table if isinstance(reading, TableReading) else None, warned(reading)
    else:
        texts = as_documents(given)
    if finished is not None and table is not None:
        raise InvalidInput("There are two tables.", remedy="Give one.", field="table")
    table = table if finished is None else finished
    return {
        "documents": texts + as_documents(documents),
        "table": table if isinstance(table, Table) else as_fields(table),
        "schema_name": schema_name,
    }
