"""`hayami schema`: looking at a schema, correcting it, and moving it to and from a server."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from hayami.cli.console import tell
from hayami.cli.flags import FILE, Flags, field_flags, inputs_argument, together
from hayami.cli.inputs import input_flags, read
from hayami.cli.output import check_writable
from hayami.cli.place import SERVER_HELP, Place, place_flags
from hayami.cli.schema_text import show_schema, show_schemas, show_suggestions
from hayami.errors import InvalidInput
from hayami.types.options import ColumnDefinition
from hayami.types.schema_requests import ApplyOptions
from hayami.types.tables import ColumnType

if TYPE_CHECKING:
    from hayami.arguments.common import Edits
    from hayami.types.documents import Document
    from hayami.types.schemas import Schema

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
    show_schema(_load(source, Place.of(flags)))


@schema.command()
@_source
@_column
@click.argument("name")
def rename(source: str, column: str, name: str, **flags: Any) -> None:
    """Give a column another name. Its id stays."""
    _edit(source, flags, [{"op": "rename", "column": column, "name": name}])


@schema.command()
@_source
@_columns
def drop(source: str, columns: tuple[str, ...], **flags: Any) -> None:
    """Remove columns."""
    _edit(source, flags, [{"op": "drop", "column": c} for c in columns])


@schema.command()
@_source
@_columns
def reorder(source: str, columns: tuple[str, ...], **flags: Any) -> None:
    """Put these columns first, in this order."""
    _edit(source, flags, [{"op": "reorder", "columns": columns}])


@schema.command()
@_source
@_columns
def merge(source: str, columns: tuple[str, ...], **flags: Any) -> None:
    """Merge columns into the first."""
    _edit(source, flags, [{"op": "merge", "columns": columns}])


@schema.command()
@_source
@_column
@_document_in
@click.argument("text")
@click.option("--start", type=int, help="The offset of TEXT, if it occurs more than once.")
def teach(source: str, column: str, document: str, text: str, start: int | None, **flags: Any) -> None:
    """In this document, this text belongs in that column. A new name adds one."""
    known = [other.id for other in _load(source, Place.of(flags)).columns]
    span = {} if start is None else {"start": start, "end": start + len(text)}
    fields = {"column" if column in known else "name": column, "text": text, **span}
    _edit(source, flags, [{"op": "teach", "document": _document(document, flags), **fields}])


@schema.command()
@_source
@_column
@_document_in
def clear(source: str, column: str, document: str, **flags: Any) -> None:
    """In this document, that column is empty."""
    chosen = _document(document, flags)
    _edit(source, flags, [{"op": "clear", "column": column, "document": chosen}])


@schema.command()
@_source
@click.argument("name")
@click.option("--description", help="What belongs in the column, in Japanese.")
@click.option("--type", type=click.Choice(get_args(ColumnType)), help="Only phrases of this type fill it.")
@click.option("--multiple/--single", default=None, help="Whether a cell may hold several values.")
def define(source: str, **flags: Any) -> None:
    """Ask for a column by name, or redefine it."""
    definition = {name: flags[name] for name in ColumnDefinition.model_fields}
    _edit(source, flags, [{"op": "define", "definition": definition}])


@schema.command()
@_source
@_document_in
def reject(source: str, document: str, **flags: Any) -> None:
    """This document is not of the schema's kind."""
    _edit(source, flags, [{"op": "reject", "document": _document(document, flags)}])


@schema.command()
@_source
@_document_in
def accept(source: str, document: str, **flags: Any) -> None:
    """This document is of the schema's kind."""
    _edit(source, flags, [{"op": "accept", "document": _document(document, flags)}])


@schema.command("min-fit")
@_source
@click.argument("fit", type=float, required=False)
def set_min_fit(source: str, fit: float | None, **flags: Any) -> None:
    """Set the least fit that gets cells; without FIT, the default."""
    _edit(source, flags, [{"op": "set_min_fit", "min_fit": fit}])


@schema.command()
@_source
@_column
@click.argument("spellings", nargs=-1, required=True, metavar="SPELLING...")
def join(source: str, column: str, spellings: tuple[str, ...], **flags: Any) -> None:
    """Count these spellings as one, under the first."""
    _edit(
        source,
        flags,
        [{"op": "spell", "column": column, "spellings": dict.fromkeys(spellings, spellings[0])}],
    )


@schema.command()
@_source
@_column
@click.argument("spellings", nargs=-1, required=True, metavar="SPELLING...")
def split(source: str, column: str, spellings: tuple[str, ...], **flags: Any) -> None:
    """Count each of these spellings by itself."""
    _edit(source, flags, [{"op": "spell", "column": column, "spellings": {text: text for text in spellings}}])


@schema.command("next")
@_source
@inputs_argument
@click.option("--count", "-n", type=click.IntRange(1), default=10, show_default=True, help="How many rows.")
@field_flags(ApplyOptions)
@input_flags
def next_rows(source: str, inputs: tuple[str, ...], count: int, **flags: Any) -> None:
    """List the rows that are most worth correcting."""
    from hayami.cli.applying import suggest_rows

    show_suggestions(suggest_rows(source, inputs, count, flags))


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
    _edit(source, flags, request.edits)


@schema.command("list")
@_server
def list_schemas(server: str) -> None:
    """List a server's schemas."""
    from hayami.client import Client

    show_schemas(Client(server).schemas())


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
    from hayami.cli.learning import check_replaceable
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


def _edit(source: str, flags: Flags, edits: "Edits") -> None:
    show_schema(Place.of(flags).verbs.edit(source, edits))


def _document(document_id: str, flags: Flags) -> "Document | str":
    if (file := flags["file"]) is None:
        return document_id
    for document in read([file], flags).documents:
        if document.id == document_id:
            return document
    raise InvalidInput(
        f"{file} has no document with the id {document_id!r}.", code="unknown_document", value=document_id
    )
