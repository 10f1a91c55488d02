"""Hayami turns Japanese documents into a table."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hayami.api import (
        apply,
        count,
        edit,
        evaluate,
        events,
        extract,
        learn,
        load_schema,
        read,
        route,
        save_schema,
        serve,
        summarize,
        train_vectors,
        values,
    )
    from hayami.client import AsyncClient, Client
    from hayami.errors import (
        Conflict,
        HayamiError,
        InvalidInput,
        LimitExceeded,
        ModelUnavailable,
        NotFound,
    )
    from hayami.formats.frame import to_dataframe
    from hayami.formats.output_files import write
    from hayami.schemas.suggestions import rows_to_correct
    from hayami.settings import Settings
    from hayami.types.counts import Axis, Bar, CountOptions, Counts
    from hayami.types.documents import Document
    from hayami.types.evaluation import MethodScores, PipelineScores, TableScores
    from hayami.types.events import Event, EventOptions, EventTable
    from hayami.types.options import ColumnDefinition, ExtractOptions
    from hayami.types.schema_edits import (
        Accept,
        Clear,
        Define,
        Drop,
        Merge,
        Reject,
        Rename,
        Reorder,
        SetMinFit,
        Spell,
        Teach,
    )
    from hayami.types.schemas import Schema
    from hayami.types.sentence_scores import SentenceScores
    from hayami.types.tables import AppliedTable, Cell, Column, RoutedTable, Row, Table, Value, ValueTable
    from hayami.types.topics import SummarizeOptions, Topic

__all__ = [
    "Accept",
    "AppliedTable",
    "AsyncClient",
    "Axis",
    "Bar",
    "Cell",
    "Clear",
    "Client",
    "Column",
    "ColumnDefinition",
    "Conflict",
    "CountOptions",
    "Counts",
    "Define",
    "Document",
    "Drop",
    "Event",
    "EventOptions",
    "EventTable",
    "ExtractOptions",
    "HayamiError",
    "InvalidInput",
    "LimitExceeded",
    "Merge",
    "MethodScores",
    "ModelUnavailable",
    "NotFound",
    "PipelineScores",
    "Reject",
    "Rename",
    "Reorder",
    "RoutedTable",
    "Row",
    "Schema",
    "SentenceScores",
    "SetMinFit",
    "Settings",
    "Spell",
    "SummarizeOptions",
    "Table",
    "TableScores",
    "Teach",
    "Topic",
    "Value",
    "ValueTable",
    "apply",
    "count",
    "edit",
    "evaluate",
    "events",
    "extract",
    "learn",
    "load_schema",
    "read",
    "route",
    "rows_to_correct",
    "save_schema",
    "serve",
    "summarize",
    "to_dataframe",
    "train_vectors",
    "values",
    "write",
]

# A name is imported at its first use, so that `import hayami` and `hayami --help` cost nothing.
# It is looked for in this order, the quickest to import first.
_MODULES = [
    *("errors", "types.documents", "types.options", "types.tables", "types.schemas"),
    *("types.schema_edits", "types.evaluation", "types.topics", "types.sentence_scores"),
    *("types.counts", "types.events"),
    *("schemas.suggestions", "formats.frame", "formats.output_files", "api"),
]

if not TYPE_CHECKING:  # Or a type checker would accept any name.

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return import_module("importlib.metadata").version("hayami")
        if name in __all__:
            for module in ["client"] if name.endswith("Client") else _MODULES:
                if found := getattr(import_module(f"hayami.{module}"), name, None):
                    globals()[name] = found
                    return found
        raise AttributeError(f"module 'hayami' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
