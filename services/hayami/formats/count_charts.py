"""The measures of the HTML report's charts."""

from typing import NamedTuple

from hayami.formats.count_grids import spellings_of
from hayami.formats.grids import check_size
from hayami.types.counts import Axis, Bar, Counts, Crossing, Spelling
from hayami.types.tables import Cell


class Segment(NamedTuple):
    """A whole bar, or its part in one bar of `by`. Choosing it lists its rows."""

    key: str
    label: str
    series: int
    is_rest: bool
    rows: list[str]
    percent: float
    """Of the longest bar. Those of the rest, which may be far longer, are not drawn."""


class DrawnBar(NamedTuple):
    whole: Segment
    parts: dict[int, Segment]
    """By their index in `by`."""
    spellings: list[Spelling]


class DrawnChart(NamedTuple):
    axis: Axis
    bars: list[DrawnBar]
    cells: dict[str, list[Cell]]
    """What each row says in the counted column."""


def count_charts(counts: Counts) -> list[DrawnChart]:
    return [_chart(f"c{number}", axis, counts) for number, axis in enumerate(counts.counts)]


def _chart(key: str, axis: Axis, counts: Counts) -> DrawnChart:
    across = counts.by.bars if counts.by else []
    check_size(len(across), len(axis.bars))
    # A row may be in several bars of `by`, so a stack can be longer than its bar's count.
    longest = max((_length(bar) for bar in axis.bars if not bar.rest), default=0) or 1
    spellings = spellings_of(axis)
    bars = []
    for number, bar in enumerate(axis.bars):
        scale = 100 / longest
        whole = Segment(f"{key}-{number}", bar.label, 0, bool(bar.rest), bar.rows, bar.count * scale)
        parts = {
            part.by: _part(whole, part, across[part.by], scale) for part in bar.crossings or () if across
        }
        bars.append(DrawnBar(whole, parts, [] if bar.rest else spellings.get(bar.label, [])))
    rows = counts.table.rows if counts.table else []
    return DrawnChart(axis, bars, {row.id: row.cells.get(axis.column or "", []) for row in rows})


def _part(whole: Segment, crossing: Crossing, across: Bar, scale: float) -> Segment:
    key, label = f"{whole.key}-{crossing.by}", f"{whole.label} × {across.label}"
    return Segment(key, label, crossing.by, bool(across.rest), crossing.rows, crossing.count * scale)


def _length(bar: Bar) -> int:
    return max(bar.count, sum(crossing.count for crossing in bar.crossings or ()))
