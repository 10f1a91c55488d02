"""Process-wide settings that hold while a pipeline runs, and are put back afterwards."""

import gc
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache

from threadpoolctl import ThreadpoolController

# A run makes millions of small objects and hardly any cycles; at the default of 700, the collector
# would walk them again and again.
_COLLECTOR_THRESHOLD = 200_000

# Once glibc has seen a block this large freed, it keeps freed arrays for reuse. Otherwise it returns each
# to the system, and faulting their pages in again takes a tenth of a small job.
bytes(30_000_000)

_lock = threading.Lock()
_undo = ExitStack()
_runs = 0


@contextmanager
def tuned() -> Iterator[None]:
    """One BLAS thread is faster on matrices this small, and gives the same sums on any number of cores."""
    global _runs
    with _lock:
        if _runs == 0:
            _undo.enter_context(_libraries(len(sys.modules)).limit(limits=1))
            _undo.callback(gc.set_threshold, *gc.get_threshold())
            gc.set_threshold(_COLLECTOR_THRESHOLD)
        _runs += 1
    try:
        yield
    finally:
        with _lock:
            _runs -= 1
            if _runs == 0:
                _undo.close()


@lru_cache(maxsize=1)
def _libraries(modules: int) -> ThreadpoolController:
    """Finding them takes milliseconds, so it is done again only after an import."""
    return ThreadpoolController()
