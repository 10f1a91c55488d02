"""Where a result goes, and in which format."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Self, get_args

import click

from hayami.cli.console import tell, tell_some
from hayami.cli.flags import FILE, Command, Flags, together
from hayami.errors import InvalidInput
from hayami.formats.names import OutputFormat, StrPath

if TYPE_CHECKING:
    from hayami.formats.write import Result
    from hayami.types.reading import Reading


def output_flags(*formats: OutputFormat) -> Callable[[Command], Command]:
    choices = click.Choice(formats or get_args(OutputFormat))
    return together(
        click.option("--format", "-f", type=choices, help="[default: from the name of -o, else table]"),
        click.option("--output", "-o", type=FILE, metavar="FILE", help="[default: standard output]"),
    )


@dataclass(frozen=True)
class Output:
    format: OutputFormat = "table"
    path: Path | None = None

    @classmethod
    def of(cls, flags: Flags, sources: Sequence[StrPath], default: OutputFormat = "table") -> Self:
        """Refuses now what would otherwise fail after the work."""
        from hayami.formats.output_files import format_for

        path = None if flags["output"] == Path("-") else flags["output"]
        if path:
            check_writable(path, sources)
        output = cls(flags["format"] or (format_for(path) if path else default), path)
        if output.format == "xlsx" and output.is_terminal():
            raise InvalidInput("A workbook cannot be shown in a terminal.", remedy="Add -o FILE.xlsx.")
        return output

    def is_terminal(self) -> bool:
        return self.path is None and sys.stdout.isatty()

    def width(self) -> int | None:
        """The screen's, also when the output reaches it through `head` or `less`."""
        if self.is_terminal():
            return shutil.get_terminal_size().columns
        if self.path is None and not sys.stdout.seekable() and sys.stderr.isatty():
            return os.get_terminal_size(sys.stderr.fileno()).columns
        return None

    @contextmanager
    def opened(self) -> Iterator[BinaryIO]:
        from hayami.formats.output_files import writing

        with writing(self.path or "the output"):
            if self.path is None:
                yield sys.stdout.buffer
                sys.stdout.buffer.flush()
            else:
                with self.path.open("wb") as file:
                    yield file

    def write(self, data: bytes) -> None:
        with self.opened() as file:
            file.write(data)

    def emit(self, result: "Result", reading: "Reading") -> None:
        from hayami.formats.provenance import with_reading
        from hayami.formats.write import format_warnings, render

        reply = with_reading(result, reading)
        self.write(render(reply, self.format, documents=reading.documents, width=self.width()))
        tell_warnings(result)
        for notice in format_warnings(result, self.format, reading.documents):
            tell(f"warning: {notice.message}")


def check_writable(path: Path, sources: Sequence[StrPath]) -> None:
    if path.is_dir():
        problem = "it is a folder"
    elif not path.parent.is_dir():
        problem = f"there is no folder {path.parent}"
    elif not os.access(path if path.exists() else path.parent, os.W_OK):
        problem = "permission is denied"
    elif any(path.resolve() == Path(source).resolve() for source in sources):
        problem = "this command also uses that file for something else"
    else:
        return
    raise InvalidInput(f"Cannot write {path}: {problem}.", value=str(path))


def tell_warnings(result: "Result") -> None:
    for notice in getattr(result, "warnings", None) or []:
        tell(f"warning: {notice.message}")
    failed = [row for row in getattr(result, "rows", []) if getattr(row, "error", None)]
    errors = [f"warning: document {row.id}: {row.error.message}" for row in failed]
    tell_some(errors, "more documents have an error in their row.")
