"""A date or quantity, as found in normalised text."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from hayami.types.tables import Value


class Core(NamedTuple):
    """A span that a cell takes whole or not at all: −30億円, 2024年4月1日, 午後3時."""

    start: int
    end: int
    value: Value | None
    """Of a cell that stops at this core, completed from the rest of the expression."""
    ends_range: bool = False


@dataclass(slots=True)
class Expression:
    start: int
    end: int
    """Qualifiers such as 約, ごろ and 以上 lie between `start` and `end`, but outside the cores."""
    type: Literal["date", "quantity"]
    value: Value | None
    parts: tuple[Core, ...]

    @property
    def cores(self) -> list[tuple[int, int]]:
        return [(part.start, part.end) for part in self.parts]
