"""Memory, as Linux records it."""

import re
from pathlib import Path


def shared_out_bytes(pid: int, kind: str) -> int:
    """The process's share of its `Anon` (allocated) or `File` (mapped, and so reclaimable) pages."""
    return _read(Path(f"/proc/{pid}/smaps_rollup"), f"Pss_{kind}")


def peak_bytes(pid: int | str = "self") -> int:
    """getrusage would not do: it starts from the parent's peak."""
    return _read(Path(f"/proc/{pid}/status"), "VmHWM")


def _read(path: Path, field: str) -> int:
    """0 for a process that has ended."""
    try:
        found = re.search(rf"{field}:\s*(\d+) kB", path.read_text())
    except OSError:
        return 0
    return int(found[1]) * 1024 if found else 0
