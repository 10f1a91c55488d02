"""The command `hayami`, and those of its commands that run services."""

import sys
from pathlib import Path
from typing import Any

import click

from hayami.cli import analysis_commands, schema_commands, table_commands
from hayami.cli.console import tell
from hayami.cli.flags import FILE
from hayami.cli.inputs import input_flags, read_options
from hayami.cli.output import check_writable
from hayami.types.jobs import STAGES, Stage


@click.group(
    commands=[
        *table_commands.group.commands.values(),
        *analysis_commands.group.commands.values(),
        schema_commands.schema,
    ],
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 110},
)
@click.version_option(package_name="hayami", message="hayami %(version)s")
def hayami() -> None:
    """Turns Japanese documents into a table, and mixed feeds into topics.

    An INPUT is a file, a folder, or - for standard input.
    """


@hayami.command()
@click.argument("corpus", nargs=-1, required=True)
@click.option("--output", "-o", type=FILE, required=True, metavar="MODEL", help="The .bin file to write.")
@click.option("--dimensions", "--dim", default=300, show_default=True)
@click.option("--epochs", default=5, show_default=True)
@click.option("--min-count", default=5, show_default=True, help="Leave out words that occur less often.")
@click.option("--threads", type=int, help="Only 1 gives the same model each time.  [default: all cores]")
@input_flags
def train_vectors(
    corpus: tuple[str, ...],
    output: Path,
    dimensions: int,
    epochs: int,
    min_count: int,
    threads: int | None,
    **flags: Any,
) -> None:
    """Train fastText vectors on your own files of documents."""
    from hayami import api
    from hayami.formats.read import read_corpus

    check_writable(output, corpus)
    trained = api.train_vectors(
        (document.text for document in read_corpus(corpus, read_options(flags))),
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


@hayami.command()
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="Any but loopback needs HAYAMI_API_KEYS."
)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def serve(host: str, port: int) -> None:
    """Run the HTTP service and its web page."""
    from hayami.gateway.serve import serve

    serve(host, port)


@hayami.command()
@click.argument("stage", type=click.Choice(STAGES))
def worker(stage: Stage) -> None:
    """Run one stage as a worker on HAYAMI_REDIS_URL."""
    from hayami.jobs.worker import run_worker

    run_worker(stage)
