"""The commands that answer questions about a table."""

from collections.abc import Sequence
from typing import Any

import click
from pydantic import BaseModel

from hayami.cli.console import progress_bar
from hayami.cli.flags import FILE, Flags, chosen_options, option_flags, together
from hayami.cli.inputs import input_flags, read_options, told
from hayami.cli.output import Output, output_flags
from hayami.cli.place import Place, name_on_server, place_flags
from hayami.types.counts import CountOptions
from hayami.types.events import EventOptions

group = click.Group()

_table_flags = together(
    click.argument("inputs", nargs=-1, metavar="[INPUT...]"),
    click.option("--schema", "-s", metavar="SCHEMA", help="Fill this schema's columns."),
    click.option(
        "--table",
        type=FILE,
        metavar="FILE",
        help="A JSON result of extract or apply; an INPUT may be one too.",
    ),
)


@group.command()
@_table_flags
@click.option(
    "--topics", type=FILE, metavar="FILE", help="A JSON result of summarize, for counting by topic."
)
@option_flags(CountOptions)
@output_flags()
@input_flags
@place_flags
def count(inputs: tuple[str, ...], **flags: Any) -> None:
    """Count a column's values, amounts or dates, alone or by another."""
    _run("count", inputs, chosen_options(CountOptions, flags), flags, topics=flags["topics"])


@group.command()
@_table_flags
@option_flags(EventOptions)
@output_flags()
@input_flags
@place_flags
def events(inputs: tuple[str, ...], **flags: Any) -> None:
    """Merge the rows of articles that report one event."""
    _run("events", inputs, chosen_options(EventOptions, flags), flags)


def _run(verb: str, inputs: Sequence[str], options: BaseModel, flags: Flags, **keywords: object) -> None:
    from hayami.arguments.tables import read_table_paths

    if not inputs and not flags["table"]:
        raise click.UsageError("Give an INPUT, or --table.")
    place, schema = Place.of(flags), flags["schema"]
    out = Output.of(flags, [*inputs, *filter(None, map(flags.get, ("schema", "table", "topics")))])
    with progress_bar() as progress:
        reading = told(read_table_paths(inputs, read_options(flags)))
        result = getattr(place.verbs, verb)(
            getattr(reading, "table", ()),
            options,
            documents=reading.documents,
            table=flags["table"],
            schema=name_on_server(place.client, schema) if schema and place.client else schema,
            progress=progress,
            **keywords,
        )
    out.emit(result, reading)
