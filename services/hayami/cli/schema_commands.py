"""`hayami schema`: looking at a schema, correcting it, and moving it to and from a server."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hayami.cli.console import tell
from hayami.cli.flags import FILE, Flags, together
from hayami.cli.inputs import input_flags, read
from hayami.cli.output import Output, check_writable
from hayami.cli.place import SERVER_HELP, Place, place_flags
from hayami.errors import InvalidInput

if TYPE_CHECKING:
    from hayami.arguments import Edits
    from hayami.formats.grids import Grid
    from hayami.types.documents import Document
    from hayami.types.schemas import Schema

_SAMPLES = 3

_source = together(click.argument("source", metavar="SCHEMA"), place_flags)
_column = click.argument("column")
_columns = click.argument("columns", nargs=-1, required=True, metavar="COLUMN...")
_document_in = together(
    click.argument("document"),
    click.option(
        "--from", "file", metavar="INPUT", help="A file that holds the document, if the schema does not."
    ),
    input_flags,
)
_server = click.option("--server", required=True, metavar="URL", help=SERVER_HELP)
_force = click.option("--force", is_flag=True, help="Replace what is there.")


@click.group()
def schema() -> None:
    """Show and correct saved columns.

    SCHEMA is a file or, with --server, a name there. COLUMN is an id or a name, and DOCUMENT an id.
    """


@schema.command()
@_source
def show(source: str, **flags: Any) -> None:
    """List the columns, with a few examples of each."""
    _show(_load(source, Place.of(flags)))


@schema.command()
@_source
@_column
@click.argument("name")
def rename(source: str, column: str, name: str, **flags: Any) -> None:
    """Give a column another name. Its id stays."""
    _edit(source, flags, lambda schema: [{"op": "rename", "column": _id(schema, column), "name": name}])


@schema.command()
@_source
@_columns
def drop(source: str, columns: tuple[str, ...], **flags: Any) -> None:
    """Remove columns."""
    _edit(source, flags, lambda schema: [{"op": "drop", "column": _id(schema, c)} for c in columns])


@schema.command()
@_source
@_columns
def reorder(source: str, columns: tuple[str, ...], **flags: Any) -> None:
    """Put these columns first, in this order."""
    _edit(source, flags, lambda schema: [{"op": "reorder", "columns": [_id(schema, c) for c in columns]}])


@schema.command()
@_source
@_columns
def merge(source: str, columns: tuple[str, ...], **flags: Any) -> None:
    """Merge columns into the first."""
    _edit(source, flags, lambda schema: [{"op": "merge", "columns": [_id(schema, c) for c in columns]}])


@schema.command()
@_source
@_column
@_document_in
@click.argument("text")
@click.option("--start", type=int, help="The offset of TEXT, if it occurs more than once.")
def teach(source: str, column: str, document: str, text: str, start: int | None, **flags: Any) -> None:
    """In this document, this text belongs in that column. A new name adds one."""

    def edits(schema: "Schema") -> "Edits":
        target = "column" if any(column == known.id for known in schema.columns) else "name"
        span = {} if start is None else {"start": start, "end": start + len(text)}
        return [{"op": "teach", target: column, "document": _document(document, flags), "text": text, **span}]

    _edit(source, flags, edits)


@schema.command()
@_source
@_column
@_document_in
def clear(source: str, column: str, document: str, **flags: Any) -> None:
    """In this document, that column is empty."""
    chosen = _document(document, flags)
    _edit(source, flags, lambda schema: [{"op": "clear", "column": _id(schema, column), "document": chosen}])


@schema.command()
@_source
@click.argument("file", metavar="EDITS")
def edit(source: str, file: str, **flags: Any) -> None:
    """Make the edits of a JSON file: all of them, or none.

    EDITS holds the body of a PATCH, or its list; - is standard input.
    """
    from hayami.formats.read import read_json
    from hayami.types.schema_edits import EditRequest
    from hayami.validation import validated

    body = read_json(file)
    request = validated(EditRequest, body if isinstance(body, dict) else {"edits": body})
    _edit(source, flags, lambda _: request.edits)


@schema.command("list")
@_server
def list_schemas(server: str) -> None:
    """List a server's schemas."""
    from hayami.client import Client
    from hayami.formats.grids import JOINER, Grid

    schemas = Client(server).schemas()
    grid = Grid("schemas", {"name": [schema.name for schema in schemas]})
    grid.add("revision", [schema.revision for schema in schemas])
    grid.add("columns", [JOINER.join(schema.columns) for schema in schemas])
    _print(grid)


@schema.command()
@click.argument("file", type=FILE)
@_server
@_force
def push(file: Path, server: str, force: bool) -> None:
    """Copy a schema file to a server."""
    from hayami.api import load_schema
    from hayami.client import Client

    saved = Client(server).save_schema(load_schema(file), replace=force)
    tell(f"The server has {saved.name} at revision {saved.revision}.")


@schema.command()
@click.argument("name")
@click.argument("file", type=FILE)
@_server
@_force
def pull(name: str, file: Path, server: str, force: bool) -> None:
    """Copy a server's schema to a file."""
    from hayami.api import save_schema
    from hayami.cli.saving import check_replaceable
    from hayami.client import Client

    check_writable(file, [])
    if not force:
        check_replaceable(file)
    save_schema(Client(server).load_schema(name), file)


@schema.command()
@click.argument("name")
@_server
def delete(name: str, server: str) -> None:
    """Remove a schema from a server."""
    from hayami.client import Client

    Client(server).delete_schema(name)


def _load(source: str, place: Place) -> "Schema":
    from hayami.api import load_schema

    return place.client.load_schema(source) if place.client else load_schema(source)


def _edit(source: str, flags: Flags, edits: Callable[["Schema"], "Edits"]) -> None:
    from hayami import api

    place = Place.of(flags)
    schema = _load(source, place)
    _show(place.client.edit(schema, edits(schema)) if place.client else api.edit(source, edits(schema)))


def _id(schema: "Schema", column: str) -> str:
    ids = {known.name: known.id for known in schema.columns}
    return column if column in ids.values() else ids.get(column, column)


def _document(document_id: str, flags: Flags) -> "Document | str":
    if (file := flags["file"]) is None:
        return document_id
    for document in read([file], flags).documents:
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

    out = Output()
    out.write(f"{grid_text(grid, out.width())}\n".encode())
