"""Peak memory, as Linux records it."""

import re
from pathlib import Path


def peak_bytes(pid: int | str = "self") -> int:
    """0 for a process that has ended. getrusage would not do: it starts from the parent's peak."""
    try:
        found = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text())
    except OSError:
        return 0
    return int(found[1]) * 1024 if found else 0
