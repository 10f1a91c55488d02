"""The commands that read documents and write a result."""

import sys
from pathlib import Path
from typing import Any

import click

from hayami.cli.console import progress_bar
from hayami.cli.flags import FILE, chosen_options, field_flags, inputs_argument, option_flags
from hayami.cli.inputs import input_flags, read, read_options
from hayami.cli.output import Output, check_writable, output_flags
from hayami.cli.place import Place, name_on_server, place_flags
from hayami.types.options import ExtractOptions
from hayami.types.schema_requests import ApplyOptions
from hayami.types.topics import SummarizeOptions

group = click.Group()

_stream_argument = click.argument("inputs", nargs=-1, metavar="[INPUT...]")


@group.command()
@inputs_argument
@option_flags(ExtractOptions)
@output_flags()
@click.option("--save-schema", type=FILE, metavar="FILE", help="Save the columns, to apply later.")
@click.option("--force", is_flag=True, help="Let --save-schema replace a corrected schema.")
@input_flags
@place_flags
def extract(inputs: tuple[str, ...], save_schema: Path | None, force: bool, **flags: Any) -> None:
    """Make a table from documents of one kind."""
    from hayami.cli.learning import check_replaceable, extract_and_save

    options, place = chosen_options(ExtractOptions, flags), Place.of(flags)
    out = Output.of(flags, [*inputs, save_schema] if save_schema else inputs)
    if save_schema:
        check_writable(save_schema, inputs)
        if not force:
            check_replaceable(save_schema)
    with progress_bar() as progress:
        reading = read(inputs, flags)
        if save_schema:
            table = extract_and_save(reading.documents, options, save_schema, place, progress, force=force)
        else:
            table = place.verbs.extract(reading.documents, options, progress=progress)
    out.emit(table, reading)


@group.command()
@click.argument("inputs", nargs=-1, metavar="[INPUT...]")
@click.option("--output", "-o", type=FILE, required=True, metavar="SCHEMA", help="The file to write.")
@click.option(
    "--filled/--no-filled", default=None, help="Whether INPUT holds filled rows.  [default: as it looks]"
)
@click.option(
    "--documents", multiple=True, metavar="INPUT", help="The texts, for filled rows that have only ids."
)
@click.option("--force", is_flag=True, help="Replace a corrected schema.")
@option_flags(ExtractOptions)
@input_flags
@place_flags
def learn(inputs: tuple[str, ...], output: Path, **flags: Any) -> None:
    """Make a schema from documents, filled rows or --columns.

    Filled rows are a sheet with a column of texts and one for each attribute, an export after editing, or a
    gold table.
    """
    from hayami.cli.learning import check_replaceable, learn_and_save
    from hayami.cli.schema_text import show_schema

    options = chosen_options(ExtractOptions, flags)
    if not (inputs or flags["documents"] or options.columns):
        raise click.UsageError("Give an INPUT, or --columns.")
    check_writable(output, [*inputs, *flags["documents"]])
    if not flags["force"]:
        check_replaceable(output)
    show_schema(learn_and_save(inputs, options, output, flags))


@group.command()
@click.argument("schema")
@_stream_argument
@field_flags(ApplyOptions)
@output_flags()
@input_flags
@place_flags
def apply(schema: str, inputs: tuple[str, ...], **flags: Any) -> None:
    """Fill a saved schema's columns from new documents.

    SCHEMA is a file or, with --server, a name there. JSON Lines on standard input are streamed to JSON Lines
    on standard output. A bad line is reported with its number, the rest go on, and the exit status is 3.
    """
    from hayami.cli.applying import apply_schemas

    sys.exit(apply_schemas([schema], inputs or ["-"], flags, routing=False))


@group.command()
@_stream_argument
@field_flags(ApplyOptions)
@click.option(
    "--schema",
    "-s",
    "schemas",
    multiple=True,
    metavar="SCHEMA",
    help="Once for each.  [default with --server: all]",
)
@output_flags()
@input_flags
@place_flags
def route(inputs: tuple[str, ...], schemas: tuple[str, ...], **flags: Any) -> None:
    """Apply the best-fitting schema to each document, or none.

    It streams as `apply` does.
    """
    from hayami.cli.applying import apply_schemas

    if not schemas and not flags["server"]:
        raise click.BadParameter("give one for each schema file", param_hint="--schema")
    sys.exit(apply_schemas(schemas, inputs or ["-"], flags, routing=True))


@group.command()
@inputs_argument
@option_flags(SummarizeOptions)
@output_flags()
@input_flags
@place_flags
def summarize(inputs: tuple[str, ...], **flags: Any) -> None:
    """Sort documents into topics, with typical sentences."""
    options, place, out = chosen_options(SummarizeOptions, flags), Place.of(flags), Output.of(flags, inputs)
    with progress_bar() as progress:
        reading = read(inputs, flags)
        root = place.verbs.summarize(reading.documents, options, progress=progress)
    out.emit(root, reading)


@group.command()
@inputs_argument
@output_flags()
@input_flags
@place_flags
def values(inputs: tuple[str, ...], **flags: Any) -> None:
    """List every date and quantity, with its value."""
    place, out = Place.of(flags), Output.of(flags, inputs)
    with progress_bar() as progress:
        reading = read(inputs, flags)
        table = place.verbs.values(reading.documents, progress=progress)
    out.emit(table, reading)


@group.command()
@click.argument("files", nargs=-1, required=True, metavar="GOLD [TABLE]")
@click.option(
    "--documents",
    multiple=True,
    metavar="INPUT",
    help="What to extract from or, for sentences, what was summarized.",
)
@click.option(
    "--schema",
    "-s",
    "schemas",
    multiple=True,
    metavar="SCHEMA",
    help="Score this schema. Several take a GOLD each, and are routed among.",
)
@click.option("--methods", metavar="A,B", default="", help="Compare these methods, on one GOLD or several.")
@field_flags(ApplyOptions)
@option_flags(ExtractOptions)
@output_flags("table", "json")
@input_flags
@place_flags
def evaluate(
    files: tuple[str, ...], documents: tuple[str, ...], schemas: tuple[str, ...], methods: str, **flags: Any
) -> None:
    """Score a table, schemas, methods or topics against gold.

    GOLD is JSON or a sheet. TABLE is a result of extract, apply or summarize. Without it, a table is made
    from --documents, or from the documents that GOLD holds. A topic tree in place of GOLD, with --documents,
    gives the similarity matrix alone.
    """
    from hayami.arguments.evaluation import as_side
    from hayami.cli.scores import scores_text

    options, place = chosen_options(ExtractOptions, flags), Place.of(flags)
    out = Output.of(flags, [*files, *documents, *schemas])
    if out.format not in ("table", "json"):
        raise click.BadParameter("scores are written as table (.txt) or json", param_hint="--output")
    with progress_bar() as progress:
        texts = read(documents, flags).documents if documents else None
        # With --documents, the flags that choose columns are about those.
        golds = [as_side(file, texts, None if texts else read_options(flags)) for file in files]
        predicted = golds.pop() if len(golds) == 2 and not (schemas or methods) else None
        scores = place.verbs.evaluate(
            golds,
            predicted,
            documents=texts,
            schema=[name_on_server(place.client, schema) for schema in schemas] if place.client else schemas,
            methods=methods.replace(",", " ").split(),
            min_fit=flags["min_fit"],
            options=options,
            progress=progress,
        )
    out.write(
        (f"{scores.to_json()}\n" if out.format == "json" else scores_text(scores, out.width())).encode()
    )
