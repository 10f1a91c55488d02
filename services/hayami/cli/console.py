"""Messages and progress, which go to standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from hayami.formats.controls import printable

FAILED = 1
SOME_LINES_FAILED = 3


def tell(message: str) -> None:
    print(f"hayami: {printable(message)}", file=sys.stderr, flush=True)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None] | None]:
    """None unless standard error is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    description, bar, share, _ = Progress.get_default_columns()
    columns = SpinnerColumn(), description, bar, share, TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as display:
        task = display.add_task("starting", total=1.0)
        yield lambda stage, done: display.update(task, description=stage, completed=done)
