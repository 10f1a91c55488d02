"""Counts as grids."""

from collections.abc import Iterator, Mapping

from hayami.formats.grids import JOINER, Chart, Entry, Grid, Share, check_size
from hayami.types.counts import Axis, Bar, Counts, Spelling
from hayami.types.documents import Document


def axis_grid(axis: Axis, counts: Counts) -> Grid:
    """A row for each bar: its count and share, or its line of the cross-tab."""
    grid = Grid(axis.name)
    grid.add(f"{axis.name} × {counts.by.name}" if counts.by else axis.name, [bar.label for bar in axis.bars])
    if counts.by:
        check_size(len(counts.by.bars), len(axis.bars))
        crossed = [{crossing.by: crossing.count for crossing in bar.crossings or ()} for bar in axis.bars]
        for index, across in enumerate(counts.by.bars):
            grid.add(across.label, [line.get(index, 0) for line in crossed])
    grid.add("count", [bar.count for bar in axis.bars])
    if not counts.by:
        grid.add("share", [Share(_share(bar.count, counts)) for bar in axis.bars])
    series = range(1, 1 + (len(counts.by.bars) if counts.by else 1))
    if series and (drawn := sum(not bar.rest for bar in axis.bars)):
        grid.chart = Chart(horizontal=axis.kind == "values", rows=drawn, series=series)
    return grid


def count_sheets(counts: Counts, documents: Mapping[str, Document]) -> list[Grid]:
    """A sheet for each chart, then the spellings, and the rows behind each bar for a filter to find."""
    spellings: list[dict[str, Entry]] = [
        {"name": axis.name, "label": label, "spelling": spelling.text, "count": spelling.count}
        for axis in counts.counts
        for label, group in spellings_of(axis).items()
        for spelling in group
    ]
    members: list[dict[str, Entry]] = [
        {**labels, "id": id, "title": documents[id].title if id in documents else None}
        for _, _, labels, ids in _lines(counts)
        for id in ids
    ]
    others = [_grid("spellings", spellings), _grid("rows", members)]
    sheets = [axis_grid(axis, counts) for axis in counts.counts] + [grid for grid in others if grid.columns]
    return sheets or [long_grid(counts)]


def count_lines(counts: Counts) -> Iterator[dict[str, object]]:
    """One for each bar or, with `by`, for each cell of the cross-tab that has rows."""
    for axis, bar, labels, ids in _lines(counts):
        line = {**labels, "count": len(ids), "share": _share(len(ids), counts), "rest": bar.rest}
        line |= {"low": bar.low, "high": bar.high, "unit": axis.unit}
        yield {name: value for name, value in line.items() if value is not None} | {"rows": ids}


def long_grid(counts: Counts) -> Grid:
    """The same lines as a grid."""
    lines = list(_lines(counts))
    grid = Grid("counts")
    for name in ("name", "label", *(("by", "by_label") if counts.by else ())):
        grid.add(name, [labels[name] for _, _, labels, _ in lines])
    grid.add("count", [len(ids) for *_, ids in lines])
    grid.add("share", [_share(len(ids), counts) for *_, ids in lines])
    for name in ("rest", "low", "high"):
        grid.add(name, [getattr(bar, name) for _, bar, _, _ in lines], unless_empty=True)
    grid.add("unit", [axis.unit for axis, *_ in lines], unless_empty=True)
    grid.add("rows", [JOINER.join(ids) for *_, ids in lines])
    return grid


def spellings_of(axis: Axis) -> dict[str, list[Spelling]]:
    """By label, where a group is spelt in more ways than that."""
    return {g.name: g.spellings for g in axis.groups or () if any(s.text != g.name for s in g.spellings)}


def _lines(counts: Counts) -> Iterator[tuple[Axis, Bar, dict[str, str], list[str]]]:
    for axis in counts.counts:
        for bar in axis.bars:
            labels = {"name": axis.name, "label": bar.label}
            if counts.by is None:
                yield axis, bar, labels, bar.rows
                continue
            for crossing in bar.crossings or ():
                across = {"by": counts.by.name, "by_label": counts.by.bars[crossing.by].label}
                yield axis, bar, labels | across, crossing.rows


def _share(count: int, counts: Counts) -> float:
    return round(count / max(1, counts.total), 4)


def _grid(name: str, lines: list[dict[str, Entry]]) -> Grid:
    grid = Grid(name)
    for header in lines[0] if lines else ():
        grid.add(header, [line[header] for line in lines], unless_empty=True)
    return grid
