"""Where a command's work is done: in this process, or on a server."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import click

from hayami.cli.console import tell
from hayami.cli.flags import Flags, together
from hayami.errors import Conflict, InvalidInput, NotFound

if TYPE_CHECKING:
    from hayami.client import Client

SERVER_HELP = "Use this server, with the key in HAYAMI_API_KEY."

place_flags = together(
    click.option("--server", metavar="URL", help=SERVER_HELP),
    click.option(
        "--vectors", metavar="MODEL", help="A fastText model to use here, as HAYAMI_VECTORS names one."
    ),
)


@dataclass(frozen=True)
class Place:
    client: "Client | None" = None

    @classmethod
    def of(cls, flags: Flags) -> Self:
        if flags["vectors"] and flags["server"]:
            raise InvalidInput("A server uses its own vectors.", remedy="Leave out --vectors or --server.")
        if flags["vectors"]:
            os.environ["HAYAMI_VECTORS"] = flags["vectors"]
        if flags["server"] is None:
            from hayami.jobs.tuning import tune_process

            tune_process()
            return cls()
        from hayami.client import Client

        return cls(Client(flags["server"]))

    @property
    def verbs(self) -> Any:
        """The client or `hayami.api`, whose verbs take the same arguments."""
        from hayami import api

        return self.client or api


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
