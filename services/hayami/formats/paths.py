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
from hayami.formats.places import located
from hayami.types.reading import FileNotice

STANDARD_INPUT = "-"
# Names that start with ~$ are Office's lock files.
_HIDDEN = re.compile(r"(?:\A|/)(?:\.(?!\.?/)|~\$|__MACOSX/|Thumbs\.db\Z|desktop\.ini\Z)")


def named_files(
    paths: Iterable[StrPath], notices: list[FileNotice] | None = None
) -> list[tuple[str, StrPath]]:
    """Each file, with the shortest of its name, its path in its folder and its path that tells it apart.

    What a folder leaves out is added to `notices`; without them, it is a warning of Python's.
    """
    left_out: list[FileNotice] = [] if notices is None else notices
    files: list[tuple[str, StrPath]] = []
    for path in paths:
        if path == STANDARD_INPUT:
            files.append(("stdin", path))
        elif Path(path).is_dir():
            files += _files_in(Path(path), left_out)
        else:
            files.append((Path(path).name, path))
    for notice in left_out if notices is None else ():
        warnings.warn(notice.message, stacklevel=2)
    if len(dict(files)) < len(files):
        files = [(Path(path).as_posix(), path) for _, path in files]
    return [(_encodable(name), path) for name, path in files]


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
    with opened(path) as file, located(str(path), file=str(path)):
        return read_within(file, budget)


def format_of(name: str) -> InputFormat | None:
    return INPUT_SUFFIXES.get(_suffix(name))


def _suffix(name: str) -> str:
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


def readable_names(names: Iterable[str], container: str, notices: list[FileNotice]) -> set[str]:
    """Which paths in a folder or an archive to read. Those of other types get a notice."""
    visible = [name for name in names if not _HIDDEN.search(name)]
    readable = {name for name in visible if format_of(name) or _suffix(name) in ("", ".xml")}
    if others := sorted(set(visible) - readable):
        container, example = _encodable(container), _encodable(PurePosixPath(others[0]).name)
        message = f"{container}: left out {len(others)} file(s) of other types, such as {example}."
        notices.append(
            FileNotice(
                code="files_left_out", message=message, file=container, count=len(others), example=example
            )
        )
    return readable


def _files_in(folder: Path, notices: list[FileNotice]) -> list[tuple[str, StrPath]]:
    files = {
        path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()
    }
    readable = readable_names(files, str(folder), notices)
    return [(name, path) for name, path in files.items() if name in readable]


def _encodable(name: str) -> str:
    """A name in another encoding than the system's arrives with surrogates, which no reply can hold."""
    return name.encode(errors="backslashreplace").decode()
