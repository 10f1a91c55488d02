"""Where a command's work is done: in this process, or on a server."""

import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from hayami.cli.console import tell
from hayami.errors import Conflict, InvalidInput, NotFound

if TYPE_CHECKING:
    from hayami.client import Client

SERVER_HELP = "Use this server, with the key in HAYAMI_API_KEY."


@dataclass
class PlaceFlags:
    server: Annotated[str | None, Option(metavar="URL", help=SERVER_HELP)] = None
    vectors: Annotated[
        str | None, Option(metavar="MODEL", help="A fastText model to use here, as HAYAMI_VECTORS names one.")
    ] = None

    def __post_init__(self) -> None:
        if self.vectors and self.server:
            raise InvalidInput("A server uses its own vectors.", remedy="Leave out --vectors or --server.")
        if self.vectors:
            os.environ["HAYAMI_VECTORS"] = self.vectors

    @cached_property
    def client(self) -> "Client | None":
        if self.server is None:
            return None
        from hayami.client import Client

        return Client(self.server)


def schema_name(path: Path) -> str:
    """The file's name, as near as a schema may be called so."""
    stem = path.stem.removesuffix(".schema")
    return re.sub(r"[^\w.-]+", "-", stem).lstrip(".-")[:60] or "schema"


def name_on_server(client: "Client", schema: str) -> str:
    """`schema` is a name there, or a file, which is copied there if the server has none of its name."""
    from hayami.api import load_schema

    if not Path(schema).is_file():
        return client.load_schema(schema).name
    own = load_schema(schema)
    try:
        theirs = client.load_schema(own.name)
    except NotFound:
        theirs = client.save_schema(own)
        tell(f"Copied {schema} to the server as {own.name}.")
    else:
        if (theirs.columns, theirs.documents, theirs.options) != (own.columns, own.documents, own.options):
            raise Conflict(
                f"The server's schema {own.name!r} differs from {schema}.",
                remedy=f"Give the name {own.name} to use the server's, or run `hayami schema push --force`.",
            )
    return theirs.name
