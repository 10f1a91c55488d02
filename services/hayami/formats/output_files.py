"""Writing a result to a file."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from hayami.errors import InvalidInput
from hayami.formats.names import OUTPUT_SUFFIXES, OutputFormat, StrPath
from hayami.formats.write import Result, format_warnings, render
from hayami.types.documents import Document


def write(
    result: Result, path: StrPath, *, format: OutputFormat | None = None, documents: Sequence[Document] = ()
) -> None:
    """Saves a result. With `documents`, an HTML report shows each cell in its source."""
    format = format or format_for(Path(path))
    data = render(result, format, documents=documents)
    with writing(path):
        Path(path).write_bytes(data)
    for notice in format_warnings(result, format, documents):
        warnings.warn(notice.message, stacklevel=2)


def format_for(path: Path) -> OutputFormat:
    if found := OUTPUT_SUFFIXES.get(path.suffix.lower()):
        return found
    raise InvalidInput(
        f"The name {path.name!r} does not tell the format.",
        code="unknown_format",
        remedy=f"End it in one of {' '.join(OUTPUT_SUFFIXES)}, or give the format.",
    )


@contextmanager
def writing(path: StrPath) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InvalidInput(f"Cannot write {path}: {error.strerror}.", value=str(path)) from error
