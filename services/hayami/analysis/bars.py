"""Bars while they are built: their rows are places in the table."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from hayami.types.counts import Period, SpellingGroup


@dataclass
class Bin:
    label: str
    places: set[int] = field(default_factory=set)
    low: float | None = None
    high: float | None = None


@dataclass
class Binning:
    bins: list[Bin]
    other: set[int]
    """The rows with a value that is in no bin."""
    unit: str | None = None
    period: Period | None = None
    groups: list[SpellingGroup] | None = None


def in_order(ids: list[str], places: Iterable[int]) -> list[str]:
    return [ids[place] for place in sorted(places)]
