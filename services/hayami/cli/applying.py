"""`hayami apply` and `hayami route`: saved columns on new documents, streamed where the formats allow."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import Protocol

from hayami.arguments.common import Progress
from hayami.cli.console import SOME_LINES_FAILED, progress_bar, row_counter, tell
from hayami.cli.flags import Flags, field_values
from hayami.cli.inputs import read, read_options, told
from hayami.cli.output import Output, tell_warnings
from hayami.cli.place import Place, name_on_server
from hayami.errors import InvalidInput, LimitExceeded
from hayami.formats.limits import ZIP_MARK, Budget, read_within
from hayami.formats.options import ReadOptions
from hayami.formats.paths import STANDARD_INPUT, format_of, named_files, opened
from hayami.formats.places import located
from hayami.formats.read import read_uploads
from hayami.formats.stream import stream_batches
from hayami.formats.write import render
from hayami.held_schemas import HeldSchemas
from hayami.settings import load_settings
from hayami.types.documents import Document
from hayami.types.reading import Reading
from hayami.types.requests import MEBIBYTE, Limits, check_document
from hayami.types.schema_requests import ApplyOptions, Suggestion
from hayami.types.tables import AppliedTable, RoutedTable
from hayami.validation import validated

_BATCH_DOCUMENTS = 500


class Filler(Protocol):
    def __call__(
        self, documents: Sequence[Document], *, progress: Progress | None = None
    ) -> AppliedTable | RoutedTable: ...


def apply_schemas(schemas: Sequence[str], inputs: Sequence[str], flags: Flags, *, routing: bool) -> int:
    """The exit status."""
    out = Output.of(flags, [*inputs, *schemas], default="jsonl" if STANDARD_INPUT in inputs else "table")
    fill, limits = _filler(schemas, flags, routing)
    reader = _Reader(read_options(flags), limits, streaming=out.format == "jsonl")
    batches = reader.batches(inputs)
    if out.format == "jsonl":
        # The first rows come before the output is opened, so that a failure leaves an older file alone.
        tables = (_fill_batch(fill, part) for batch in batches for part in _parts(batch, limits))
        first = list(islice(tables, 1))
        with out.opened() as file, row_counter(shown=out.path is not None or file.seekable()) as count:
            for table in chain(first, tables):
                file.write(render(table, "jsonl"))
                file.flush()
                count(len(table.rows))
                tell_warnings(table)
    else:
        documents = list(islice(chain.from_iterable(batches), limits.max_documents + 1))
        if len(documents) > limits.max_documents:
            raise LimitExceeded(
                f"One table holds up to {limits.max_documents:,} documents.",
                code="too_many_documents",
                limit=limits.max_documents,
                remedy="Use --format jsonl, which has no limit, or raise HAYAMI_MAX_DOCUMENTS.",
            )
        with progress_bar() as progress:
            table = fill(documents, progress=progress)
        out.emit(table, reader.reading.model_copy(update={"documents": documents}))
    if reader.bad_lines:
        tell(f"{reader.bad_lines:,} bad line(s) gave no row.")
    return SOME_LINES_FAILED if reader.bad_lines else 0


def suggest_rows(schema: str, inputs: Sequence[str], count: int, flags: Flags) -> list[Suggestion]:
    from hayami.schemas.suggestions import rows_to_correct

    fill, _ = _filler([schema], flags, routing=False)
    with progress_bar() as progress:
        table = fill(read(inputs, flags).documents, progress=progress)
    assert isinstance(table, AppliedTable)
    return rows_to_correct(table, count)


def _filler(schemas: Sequence[str], flags: Flags, routing: bool) -> tuple[Filler, Limits]:
    options = validated(ApplyOptions, field_values(ApplyOptions, flags))
    if client := Place.of(flags).client:
        names = [name_on_server(client, schema) for schema in schemas]
        remote = partial(client.route, names or None) if routing else partial(client.apply, names[0])
        return partial(remote, **dict(options)), client.info().limits
    settings = load_settings()
    held = HeldSchemas(schemas, settings)
    return partial(held.route if routing else held.apply, **dict(options)), settings


def _parts(batch: list[Document], limits: Limits) -> Iterator[list[Document]]:
    size = min(_BATCH_DOCUMENTS, limits.max_documents)
    return (batch[start : start + size] for start in range(0, len(batch), size))


def _fill_batch(fill: Filler, documents: list[Document]) -> AppliedTable | RoutedTable:
    """A stream may repeat an id, and whether that works must not depend on where a batch ends."""
    table = fill([document.model_copy(update={"id": str(n)}) for n, document in enumerate(documents)])
    for row, document in zip(table.rows, documents, strict=True):
        row.id = document.id
    return table


class _Reader:
    """Reads JSON Lines as they come, going on past bad ones, and other formats a file at a time."""

    def __init__(self, options: ReadOptions, limits: Limits, *, streaming: bool) -> None:
        self._options = options
        self._limits = limits
        self._streaming = streaming
        self.bad_lines = 0
        self.reading = Reading(documents=[])
        """The sources and warnings so far, for one table of all the documents."""

    def batches(self, inputs: Sequence[str]) -> Iterator[list[Document]]:
        files = named_files(inputs, self.reading.warnings)
        told(self.reading)
        waiting: list[tuple[str, bytes]] = []
        budget = Budget(self._limits.max_request_bytes)
        for name, path in files:
            prefix = f"{name}:" if len(files) > 1 else ""
            options = self._options.for_file(name)
            named = options.input_format or ("jsonl" if path == STANDARD_INPUT else format_of(name))
            with opened(path) as file:
                if named == "jsonl" and not file.peek().startswith(ZIP_MARK):
                    yield self._read(waiting, is_all=False)
                    check, report = partial(check_document, limits=self._limits), partial(self._report, name)
                    with located(name, file=name):
                        yield from stream_batches(
                            file, options, check=check, on_bad_line=report, id_prefix=prefix
                        )
                    continue
                with located(name, file=name):
                    waiting.append(
                        (name, read_within(file, Budget(budget.max_bytes) if self._streaming else budget))
                    )
            if self._streaming and (
                len(waiting) >= _BATCH_DOCUMENTS or sum(len(data) for _, data in waiting) > MEBIBYTE
            ):
                yield self._read(waiting, is_all=len(files) == 1)
        yield self._read(waiting, is_all=len(files) == 1)

    def _read(self, waiting: list[tuple[str, bytes]], *, is_all: bool) -> list[Document]:
        """Empties `waiting`. Files that are read together get distinct ids."""
        if not waiting:
            return []
        prefix = "" if is_all else f"{waiting[0][0]}:"
        most = self._limits.max_request_bytes
        reading = told(read_uploads(waiting, options=self._options, max_bytes=most, id_prefix=prefix))
        waiting.clear()
        if not self._streaming:
            self.reading.sources += reading.sources
            self.reading.warnings += reading.warnings
        return reading.documents

    def _report(self, name: str, error: InvalidInput) -> None:
        self.bad_lines += 1
        tell(f"error: {name}: {error}")
        if self.bad_lines == 1 and name == "stdin" and error.detail.startswith("line 1:"):
            tell("Standard input is read as JSON Lines, unless --input-format names another format.")
