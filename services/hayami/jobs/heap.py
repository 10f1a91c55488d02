"""Keeps a service's memory at what it uses."""

import ctypes
import platform
import threading
import time

_M_ARENA_MAX = -8
_TRIM_SECONDS = 5.0


def keep_heap_small() -> None:
    """Call it before the process starts its threads.

    glibc gives each thread a heap of its own and keeps what is freed there, so in time every thread would
    hold as much as the largest request needed.
    """
    if platform.libc_ver()[0] != "glibc":
        return
    libc = ctypes.CDLL(None)
    libc.mallopt(_M_ARENA_MAX, 1)

    def keep_trimming() -> None:
        while True:
            time.sleep(_TRIM_SECONDS)
            libc.malloc_trim(0)

    threading.Thread(target=keep_trimming, name="trim", daemon=True).start()
