"""The sandbox's child. It reads `PARSER SIZE`, a newline and a file, and answers with a line of JSON."""

import importlib
import json
import signal
import sys
from contextlib import suppress

READY = b"ready\n"
MAX_MEMORY_BYTES = 512 * 2**20
# Of processor time. What a file leaves unused goes to the next.
_FIRST_SECONDS, _SECONDS_A_FILE, _SECONDS_A_MEGABYTE = 5, 0.1, 10


def serve() -> None:
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # A library's print would be taken for a reply.
    _limit_memory()
    _allow_seconds(_FIRST_SECONDS)
    replies.write(READY)
    replies.flush()
    while line := requests.readline():
        name, size = line.decode().split()
        parser = importlib.import_module(f"hayami.formats.{name}")
        _allow_seconds(_SECONDS_A_FILE + _SECONDS_A_MEGABYTE * int(size) / 1e6)
        try:
            reply = parser.parse(requests.read(int(size)))
        except MemoryError:
            return
        except Exception as error:  # Whatever a damaged file makes a parser raise.
            reply = {"error": str(error)}
        replies.write(json.dumps(reply, ensure_ascii=False, separators=(",", ":")).encode(errors="replace"))
        replies.write(b"\n")
        replies.flush()


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # The limit is lower already, or this is macOS.
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))


def _allow_seconds(seconds: float) -> None:
    """The timer's signal ends the process, even inside native code."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, signal.getitimer(signal.ITIMER_PROF)[0] + seconds)
