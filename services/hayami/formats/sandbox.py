"""Runs the parsers of binary formats in a child process with limits on its memory and processor time.

What a PDF or xls file unpacks to cannot be told without parsing it, and PDFium is not thread-safe.
"""

import json
import subprocess
import sys
from contextlib import suppress
from typing import Any, Literal

from hayami.errors import LimitExceeded
from hayami.formats.limits import Budget, unreadable
from hayami.formats.sandbox_process import MAX_MEMORY_BYTES, READY

_START = "import sys; sys.path[:] = sys.argv[1:]; from hayami.formats.sandbox_process import serve; serve()"


class Sandbox:
    """The process starts with the first file, and serves all the files of one call."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def parse(
        self, parser: Literal["pdf_text", "xls_sheets"], data: bytes, kind: str, budget: Budget
    ) -> dict[str, Any]:
        """`parser` is a module of this package, and `kind` names its format in errors."""
        process = self._process or self._start()
        assert process.stdin
        assert process.stdout
        with suppress(BrokenPipeError):
            process.stdin.writelines([f"{parser} {len(data)}\n".encode(), data])
            process.stdin.flush()
        line = process.stdout.readline(budget.max_bytes + 1)
        budget.spend_bytes(max(0, len(line) - len(data)))  # The file itself is counted already.
        if not line.endswith(b"\n"):
            raise LimitExceeded(
                f"This {kind} takes more memory or time to read than one of its size should.",
                code="file_too_complex",
                limit=MAX_MEMORY_BYTES,
                remedy="Save it again, or split it.",
            )
        reply: dict[str, Any] = json.loads(line)
        if "error" in reply:
            raise unreadable(kind, reply["error"], remedy="Save it again.")
        return reply

    def close(self) -> None:
        if self._process:
            with suppress(BrokenPipeError), self._process:
                self._process.kill()
            self._process = None

    def _start(self) -> "subprocess.Popen[bytes]":
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        if not self._process.stdout or self._process.stdout.readline() != READY:
            raise RuntimeError(f"{sys.executable} could not start the process that reads PDF and xls files.")
        return self._process
