"""`hayami schema`: looking at a schema, correcting it, and moving it to and from a server."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from hayami.cli.console import tell
from hayami.cli.flags import InputFlags, given, with_groups
from hayami.cli.output import OutputFlags, check_writable
from hayami.cli.place import SERVER_HELP, PlaceFlags
from hayami.errors import InvalidInput

if TYPE_CHECKING:
    from hayami.arguments import Edits
    from hayami.formats.grids import Grid
    from hayami.types.documents import Document
    from hayami.types.schemas import Schema

app = Typer(help="Show and correct saved columns.", no_args_is_help=True, rich_markup_mode=None)

Source = Annotated[str, Argument(metavar="SCHEMA", help="A schema file or, with --server, a name there.")]
Column = Annotated[str, Argument(metavar="COLUMN", help="A column's id or name.")]
Columns = Annotated[list[str], Argument(metavar="COLUMN", help="Ids or names.")]
DocumentId = Annotated[
    str, Argument(metavar="DOCUMENT", help="The id of a document of the schema, or of --from.")
]
DocumentFile = Annotated[
    str | None, Option("--from", metavar="INPUT", help="A file that holds the document.")
]
Server = Annotated[str, Option(metavar="URL", help=SERVER_HELP)]
Force = Annotated[bool, Option("--force", help="Replace what is there.")]

_SAMPLES = 3


@app.command()
@with_groups
def show(source: Source, place: PlaceFlags) -> None:
    """List the columns, with a few examples of each."""
    _show(_load(source, place))


@app.command()
@with_groups
def rename(source: Source, column: Column, name: str, place: PlaceFlags) -> None:
    """Give a column another name. Its id stays."""
    _edit(source, place, lambda schema: [{"op": "rename", "column": _id(schema, column), "name": name}])


@app.command()
@with_groups
def drop(source: Source, columns: Columns, place: PlaceFlags) -> None:
    """Remove columns."""
    _edit(source, place, lambda schema: [{"op": "drop", "column": _id(schema, c)} for c in columns])


@app.command()
@with_groups
def reorder(source: Source, columns: Columns, place: PlaceFlags) -> None:
    """Put these columns first, in this order."""
    _edit(source, place, lambda schema: [{"op": "reorder", "columns": [_id(schema, c) for c in columns]}])


@app.command()
@with_groups
def merge(source: Source, columns: Columns, place: PlaceFlags) -> None:
    """Merge columns into the first."""
    _edit(source, place, lambda schema: [{"op": "merge", "columns": [_id(schema, c) for c in columns]}])


@app.command()
@with_groups
def teach(
    source: Source,
    column: Annotated[str, Argument(metavar="COLUMN", help="A column's id or name; a new name adds one.")],
    document: DocumentId,
    text: Annotated[str, Argument(metavar="TEXT", help="The phrase, as the document writes it.")],
    place: PlaceFlags,
    reading: InputFlags,
    start: Annotated[int | None, Option(metavar="N", help="Its offset, if it occurs more than once.")] = None,
    file: DocumentFile = None,
) -> None:
    """In this document, this text belongs in that column."""

    def edits(schema: "Schema") -> "Edits":
        target = "column" if any(column == known.id for known in schema.columns) else "name"
        span = given(text=text, start=start, end=None if start is None else start + len(text))
        return [{"op": "teach", target: column, "document": _document(document, file, reading), **span}]

    _edit(source, place, edits)


@app.command()
@with_groups
def clear(
    source: Source,
    column: Column,
    document: DocumentId,
    place: PlaceFlags,
    reading: InputFlags,
    file: DocumentFile = None,
) -> None:
    """In this document, that column is empty."""
    chosen = _document(document, file, reading)
    _edit(source, place, lambda schema: [{"op": "clear", "column": _id(schema, column), "document": chosen}])


@app.command()
@with_groups
def edit(
    source: Source,
    file: Annotated[
        str, Argument(metavar="EDITS", help="The body of a PATCH, or its list; - is standard input.")
    ],
    place: PlaceFlags,
) -> None:
    """Make the edits of a JSON file: all of them, or none."""
    from hayami.arguments import validated
    from hayami.formats.read import read_json
    from hayami.types.schema_edits import EditRequest

    body = read_json(file)
    request = validated(EditRequest, body if isinstance(body, dict) else {"edits": body})
    _edit(source, place, lambda _: request.edits)


@app.command("list")
def list_schemas(server: Server) -> None:
    """List a server's schemas."""
    from hayami.client import Client
    from hayami.formats.grids import JOINER, Grid

    schemas = Client(server).schemas()
    grid = Grid("schemas", {"name": [schema.name for schema in schemas]})
    grid.add("revision", [schema.revision for schema in schemas])
    grid.add("columns", [JOINER.join(schema.columns) for schema in schemas])
    _print(grid)


@app.command()
def push(file: Path, server: Server, force: Force = False) -> None:
    """Copy a schema file to a server."""
    from hayami.api import load_schema
    from hayami.client import Client

    saved = Client(server).save_schema(load_schema(file), replace=force)
    tell(f"The server has {saved.name} at revision {saved.revision}.")


@app.command()
def pull(name: str, file: Path, server: Server, force: Force = False) -> None:
    """Copy a server's schema to a file."""
    from hayami.api import save_schema
    from hayami.cli.saving import check_replaceable
    from hayami.client import Client

    check_writable(file, [])
    if not force:
        check_replaceable(file)
    save_schema(Client(server).load_schema(name), file)


@app.command()
def delete(name: str, server: Server) -> None:
    """Remove a schema from a server."""
    from hayami.client import Client

    Client(server).delete_schema(name)


def _load(source: str, place: PlaceFlags) -> "Schema":
    from hayami.api import load_schema

    return place.client.load_schema(source) if place.client else load_schema(source)


def _edit(source: str, place: PlaceFlags, edits: Callable[["Schema"], "Edits"]) -> None:
    from hayami import api

    schema = _load(source, place)
    _show(place.client.edit(schema, edits(schema)) if place.client else api.edit(source, edits(schema)))


def _id(schema: "Schema", column: str) -> str:
    ids = {known.name: known.id for known in schema.columns}
    return column if column in ids.values() else ids.get(column, column)


def _document(document_id: str, file: str | None, reading: InputFlags) -> "Document | str":
    if file is None:
        return document_id
    for document in reading.read([file]):
        if document.id == document_id:
            return document
    raise InvalidInput(f"{file} has no document with the id {document_id!r}.", code="unknown_document")


def _show(schema: "Schema") -> None:
    from hayami.formats.grids import JOINER, Grid

    texts = {document.id: document.text for document in schema.documents}
    grid = Grid(schema.name, {"id": [column.id for column in schema.columns]})
    grid.add("name", [column.name for column in schema.columns])
    grid.add("type", [column.type for column in schema.columns])
    grid.add("examples", [len(column.examples) for column in schema.columns])
    grid.add("taught", [sum(example.taught for example in column.examples) for column in schema.columns])
    samples = [[texts[e.document][e.start : e.end] for e in c.examples[:_SAMPLES]] for c in schema.columns]
    grid.add("such as", [JOINER.join(phrases) for phrases in samples])
    tell(f"{schema.name}, revision {schema.revision}, from {len(schema.documents)} documents")
    _print(grid)


def _print(grid: "Grid") -> None:
    from hayami.formats.terminal import grid_text

    out = OutputFlags()
    out.write(f"{grid_text(grid, out.width())}\n".encode())
