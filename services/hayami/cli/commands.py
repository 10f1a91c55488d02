"""The commands."""

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, BadParameter, Exit, Option, Typer

from hayami.cli import schema_commands
from hayami.cli.console import progress_bar, tell
from hayami.cli.flags import InputFlags, Inputs, OptionsFile, TableFlags, given, options_in, with_groups
from hayami.cli.output import OutputFlags, check_writable
from hayami.cli.place import PlaceFlags

app = Typer(
    help="Turns Japanese documents into a table, and mixed feeds into topics.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Importing Rich would double the time that --help takes.
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 110},
)
app.add_typer(schema_commands.app, name="schema")

Stream = Annotated[
    list[str] | None, Argument(metavar="INPUT", help="Files or folders; - or none is standard input.")
]


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"hayami {version('hayami')}")
        raise Exit


@app.callback()
def _hayami(
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


@app.command()
@with_groups
def extract(
    inputs: Inputs,
    out: OutputFlags,
    table: TableFlags,
    source: InputFlags,
    place: PlaceFlags,
    options: OptionsFile = None,
    save_schema: Annotated[
        Path | None, Option(metavar="FILE", help="Save the columns, to apply later.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Let --save-schema replace a corrected schema.")] = False,
) -> None:
    """Make a table from documents of one kind."""
    from hayami import api
    from hayami.cli.saving import check_replaceable, extract_and_save

    chosen = table.options(options_in(options))
    out.prepare([*inputs, save_schema] if save_schema else inputs)
    if save_schema:
        check_writable(save_schema, inputs)
        if not force:
            check_replaceable(save_schema)
    documents = source.read(inputs)
    with progress_bar() as progress:
        if save_schema:
            result = extract_and_save(documents, chosen, save_schema, place, progress, force=force)
        else:
            run = place.client.extract if place.client else api.extract
            result = run(documents, chosen, progress=progress)
    out.emit(result, documents)


@app.command()
@with_groups
def apply(
    schema: Annotated[str, Argument(metavar="SCHEMA", help="A schema file or, with --server, a name there.")],
    out: OutputFlags,
    source: InputFlags,
    place: PlaceFlags,
    inputs: Stream = None,
) -> None:
    """Fill a saved schema's columns from new documents.

    JSON Lines on standard input are streamed to JSON Lines on standard output. A bad line is reported with
    its number, the rest go on, and the exit status is 3.
    """
    from hayami.cli.applying import apply_schemas

    raise Exit(apply_schemas([schema], inputs or ["-"], source, out, place, routing=False))


@app.command()
@with_groups
def route(
    out: OutputFlags,
    source: InputFlags,
    place: PlaceFlags,
    inputs: Stream = None,
    schemas: Annotated[
        list[str] | None,
        Option("--schema", "-s", metavar="SCHEMA", help="Once for each.  [default with --server: all]"),
    ] = None,
) -> None:
    """Apply the best-fitting schema to each document, or none.

    It streams as `apply` does.
    """
    from hayami.cli.applying import apply_schemas

    if not schemas and not place.server:
        raise BadParameter("give one for each schema file", param_hint="--schema")
    raise Exit(apply_schemas(schemas or [], inputs or ["-"], source, out, place, routing=True))


@app.command()
@with_groups
def summarize(
    inputs: Inputs,
    out: OutputFlags,
    source: InputFlags,
    table: TableFlags,
    place: PlaceFlags,
    sentences: Annotated[
        int | None, Option(metavar="M", help="The most for each topic.  [default: 30]")
    ] = None,
    patterns: Annotated[
        list[str] | None,
        Option("--patterns", "--pattern", metavar="PATTERN", help="Add an extraction pattern."),
    ] = None,
    tables: Annotated[bool | None, Option(help="Add a table to each top-level topic.")] = None,
    options: OptionsFile = None,
) -> None:
    """Sort documents into topics, with typical sentences."""
    from hayami import api
    from hayami.arguments import validated
    from hayami.types.topics import SummarizeOptions

    flags = given(sentences=sentences, patterns=patterns or None, tables=tables)
    chosen = validated(SummarizeOptions, options_in(options), flags)
    chosen.table_options = table.options(chosen.table_options)
    out.prepare(inputs)
    documents = source.read(inputs)
    run = place.client.summarize if place.client else api.summarize
    with progress_bar() as progress:
        root = run(documents, chosen, progress=progress)
    out.emit(root, documents)


@app.command()
@with_groups
def evaluate(
    gold: Annotated[str, Argument(metavar="GOLD", help="A gold table, or reference sentences, as JSON.")],
    table: TableFlags,
    source: InputFlags,
    place: PlaceFlags,
    result: Annotated[
        str | None, Argument(metavar="TABLE", help="The JSON result of extract, apply or summarize.")
    ] = None,
    documents: Annotated[
        list[str] | None,
        Option(metavar="INPUT", help="What to extract from or, for sentences, what was summarized."),
    ] = None,
    format: Annotated[
        Literal["table", "json"] | None, Option("--format", "-f", help="[default: table]")
    ] = None,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE")] = None,
    options: OptionsFile = None,
) -> None:
    """Score a table or a topic tree against gold.

    Without TABLE, one is extracted from --documents, or from the documents that GOLD holds. A topic tree in
    place of GOLD, with --documents, gives the similarity matrix alone.
    """
    from hayami import api
    from hayami.arguments import as_fields
    from hayami.cli.scores import scores_text

    out = OutputFlags(format, output)
    out.prepare([gold, result or gold, *(documents or [])])
    if out.format not in ("table", "json"):
        raise BadParameter("scores are written as table (.txt) or json", param_hint="--output")
    wanted, found = as_fields(gold), as_fields(result)
    if found is None and "sentences" in (wanted or ()):
        wanted, found = None, wanted
    texts = source.read(documents) if documents else None
    run = place.client.evaluate if place.client else api.evaluate
    with progress_bar() as progress:
        scores = run(
            wanted, found, documents=texts, options=table.options(options_in(options)), progress=progress
        )
    out.write(
        (f"{scores.to_json()}\n" if out.format == "json" else scores_text(scores, out.width())).encode()
    )


@app.command()
@with_groups
def train_vectors(
    corpus: Annotated[list[str], Argument(metavar="CORPUS", help="Files or folders of documents.")],
    output: Annotated[Path, Option("--output", "-o", metavar="MODEL", help="The .bin file to write.")],
    source: InputFlags,
    dimensions: Annotated[int, Option("--dimensions", "--dim", metavar="N")] = 300,
    epochs: Annotated[int, Option(metavar="N")] = 5,
    min_count: Annotated[int, Option(metavar="N", help="Leave out words that occur less often.")] = 5,
    threads: Annotated[
        int | None, Option(metavar="N", help="Only 1 gives the same model each time.  [default: all cores]")
    ] = None,
) -> None:
    """Train fastText vectors on your own text."""
    from hayami import api
    from hayami.formats.read import read_corpus

    check_writable(output, corpus)
    trained = api.train_vectors(
        (document.text for document in read_corpus(corpus, source.options())),
        output,
        dimensions=dimensions,
        epochs=epochs,
        min_count=min_count,
        threads=threads,
        progress=sys.stderr.isatty(),
    )
    tell(
        f"Trained {trained.words:,} words on {trained.tokens:,} tokens. Use it with HAYAMI_VECTORS={output}."
    )


@app.command()
def serve(
    host: Annotated[str, Option(help="Any but loopback needs HAYAMI_API_KEYS.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535)] = 8000,
) -> None:
    """Run the HTTP service and its web page."""
    from hayami.gateway.serve import serve

    serve(host, port)


@app.command()
def worker(stage: Annotated[Literal["tokenizer", "embedding", "clustering"], Argument()]) -> None:
    """Run one stage as a worker on HAYAMI_REDIS_URL."""
    from hayami.jobs.worker import run_worker

    run_worker(stage)
