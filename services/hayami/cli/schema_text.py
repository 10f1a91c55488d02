"""Schemas on the screen."""

from collections.abc import Mapping, Sequence

from hayami.cli.console import tell
from hayami.cli.output import Output
from hayami.types.schema_requests import SchemaSummary, Suggestion
from hayami.types.schemas import Schema

_SAMPLES = 3


def show_schema(schema: Schema) -> None:
    texts = {document.id: document.text for document in schema.documents}
    tell(f"{schema.name}, revision {schema.revision}, with {len(schema.documents)} documents")
    rows: list[dict[str, str | int | float | list[str]]] = [
        {
            "id": column.id,
            "name": column.name,
            "type": column.type,
            "examples": len(column.examples),
            "taught": sum(example.taught for example in column.examples),
            "not found": sum(map(len, column.not_found.values())),
            "such as": [texts[e.document][e.start : e.end] for e in column.examples[:_SAMPLES]],
        }
        for column in schema.columns
    ]
    has_missing = any(column.not_found for column in schema.columns)
    _print([name for name in rows[0] if has_missing or name != "not found"], rows)


def show_schemas(summaries: Sequence[SchemaSummary]) -> None:
    _print(list(SchemaSummary.model_fields), list(map(dict, summaries)))


def show_suggestions(suggestions: Sequence[Suggestion]) -> None:
    _print(list(Suggestion.model_fields), list(map(dict, suggestions)))


def _print(headers: Sequence[str], rows: Sequence[Mapping[str, str | int | float | list[str]]]) -> None:
    from hayami.formats.grids import JOINER, Grid
    from hayami.formats.terminal import grid_text

    grid, out = Grid("", {}), Output()
    for header in headers:
        grid.add(header, [JOINER.join(v) if isinstance(v := row[header], list) else v for row in rows])
    out.write(f"{grid_text(grid, out.width())}\n".encode())
