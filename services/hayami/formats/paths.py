"""Finding and opening the files that a caller names."""

import io
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import cast

from hayami.errors import InvalidInput
from hayami.formats.limits import Budget, read_within
from hayami.formats.names import INPUT_SUFFIXES, InputFormat, StrPath
from hayami.formats.records import located

STANDARD_INPUT = "-"


def named_files(paths: Iterable[StrPath]) -> list[tuple[str, StrPath]]:
    """Each file, with the shortest of its name, its path in its folder and its path that tells it apart."""
    files: list[tuple[str, StrPath]] = []
    for path in paths:
        if path == STANDARD_INPUT:
            files.append(("stdin", path))
        elif Path(path).is_dir():
            files += [(file.relative_to(path).as_posix(), file) for file in _files_in(Path(path))]
        else:
            files.append((Path(path).name, path))
    if len(dict(files)) < len(files):
        files = [(Path(path).as_posix(), path) for _, path in files]
    # A name in another encoding than the system's arrives with surrogates, which no reply can hold.
    return [(name.encode(errors="backslashreplace").decode(), path) for name, path in files]


@contextmanager
def opened(path: StrPath) -> Iterator[io.BufferedReader]:
    if re.match(r"https?:/", str(path)):
        raise InvalidInput(f"{path}: Hayami fetches no URLs.", remedy="Download the file first.")
    if path == STANDARD_INPUT:
        yield cast(io.BufferedReader, sys.stdin.buffer)
        return
    try:
        file = Path(path).open("rb")  # noqa: SIM115  (errors of the caller's block are not this file's)
    except OSError as error:
        raise InvalidInput(f"{path}: {error.strerror}.", code="unreadable_file", value=str(path)) from error
    with file:
        yield file


def load(path: StrPath, budget: Budget) -> bytes:
    with opened(path) as file, located(str(path)):
        return read_within(file, budget)


def format_of(name: str) -> InputFormat | None:
    return INPUT_SUFFIXES.get(_suffix(name))


def _suffix(name: str) -> str:
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


def _files_in(folder: Path) -> list[Path]:
    # Names that start with ~$ are Excel's lock files.
    visible = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]
    readable = [path for path in visible if format_of(path.name) or _suffix(path.name) in ("", ".xml")]
    if others := sorted(set(visible) - set(readable)):
        message = f"{folder}: left out {len(others)} file(s) of other types, such as {others[0].name}."
        warnings.warn(message, stacklevel=2)
    return readable
