"""Messages and progress, which go to standard error."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from hayami.formats.controls import printable

if TYPE_CHECKING:
    from rich.progress import Progress

FAILED = 1
SOME_LINES_FAILED = 3
_MOST_MESSAGES = 10


def tell(message: str) -> None:
    print(f"hayami: {printable(message)}", file=sys.stderr, flush=True)


def tell_some(messages: Sequence[str], rest: str) -> None:
    """The first few, and then the number of the others, followed by `rest`."""
    for message in messages[:_MOST_MESSAGES]:
        tell(message)
    if len(messages) > _MOST_MESSAGES:
        tell(f"{len(messages) - _MOST_MESSAGES:,} {rest}")


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None] | None]:
    """None unless standard error is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    with _display() as display:
        task = display.add_task("reading", total=1.0)
        yield lambda stage, done: display.update(task, description=stage, completed=done)


@contextmanager
def row_counter(*, shown: bool) -> Iterator[Callable[[int], None]]:
    """For a stream, whose length is not known."""
    if not (shown and sys.stderr.isatty()):
        yield lambda _: None
        return
    with _display("{task.completed:,.0f} rows") as display:
        task = display.add_task("", total=None)
        yield lambda rows: display.advance(task, rows)


def _display(label: str = "{task.description}") -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn, TimeElapsedColumn

    columns = SpinnerColumn(), label, BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    return Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
