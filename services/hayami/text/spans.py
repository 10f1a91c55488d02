"""Changing spans of a string without moving any offset."""

from collections.abc import Iterable


def overwrite(text: str, spans: Iterable[tuple[int, int]], character: str) -> str:
    """The text with `character` throughout each span. The spans are in order and apart."""
    parts: list[str] = []
    done = 0
    for start, end in spans:
        parts += text[done:start], character * (end - start)
        done = end
    return "".join(parts) + text[done:]
