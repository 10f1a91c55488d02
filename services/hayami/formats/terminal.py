"""Results as aligned text."""

from collections.abc import Iterator
from itertools import zip_longest

from rich.cells import cell_len, chop_cells, set_cell_size

from hayami.formats.controls import printable
from hayami.formats.count_grids import axis_grid, spellings_of
from hayami.formats.grids import JOINER, Entry, Grid, Phrases, as_text
from hayami.formats.layout import Layout, Result
from hayami.types.counts import Axis, Counts
from hayami.types.topics import Topic

OMITTED = "-"
_GAP = "  "
_WIDEST_COLUMN = 40
_LONGEST_BAR = 20


def result_text(result: Result, layout: Layout, width: int | None) -> str:
    if isinstance(result, Counts):
        charts = [grid_text(_chart(axis, result), width) for axis in result.counts]
        return "\n\n".join([*charts, f"{result.total:,} rows were counted."]) + "\n"
    if isinstance(result, Topic):
        parts, grids = ["\n".join(_tree(result))], layout.topic_tables(result)
    else:
        parts, grids = [], layout.grids(result)
    titled = len(parts) + len(grids) > 1
    parts += [f"[{printable(grid.name)}]\n" * titled + grid_text(grid, width) for grid in grids]
    return "\n\n".join(parts) + "\n"


def grid_text(grid: Grid, width: int | None = None) -> str:
    """Columns that do not fit in `width` continue in further blocks, each led by the first column again."""
    widest = max(4, min(_WIDEST_COLUMN, (width - len(_GAP)) // 2)) if width else 2 * _WIDEST_COLUMN
    columns = [[_shown(entry) for entry in (header, *entries)] for header, entries in grid.columns.items()]
    sizes = [max(1, min(widest, max(map(cell_len, column)))) for column in columns]
    blocks, used = [[0]], sizes[0]
    for index in range(1, len(columns)):
        if width and len(blocks[-1]) > 1 and used + len(_GAP) + sizes[index] > width:
            blocks.append([0])
            used = sizes[0]
        blocks[-1].append(index)
        used += len(_GAP) + sizes[index]
    return "\n\n".join("\n".join(_lines([columns[i] for i in b], [sizes[i] for i in b])) for b in blocks)


def _lines(columns: list[list[str]], sizes: list[int]) -> Iterator[str]:
    for number, texts in enumerate(zip(*columns, strict=True)):
        wrapped = [chop_cells(text, size) for text, size in zip(texts, sizes, strict=True)]
        for pieces in zip_longest(*wrapped, fillvalue=""):
            yield _GAP.join(map(set_cell_size, pieces, sizes)).rstrip()
        if number == 0:
            # Not a box-drawing line, which Japanese terminals draw twice as wide.
            yield _GAP.join("=" * size for size in sizes)


def _shown(entry: Entry) -> str:
    return OMITTED if isinstance(entry, Phrases) and entry.omitted else printable(as_text(entry))


def _chart(axis: Axis, counts: Counts) -> Grid:
    grid = axis_grid(axis, counts)
    if not counts.by:
        _, count, share = grid.columns
        grid.columns[share] = [f"{bar.count / max(1, counts.total):6.1%}" for bar in axis.bars]
        grid.columns[count] = [f"{bar.count:5}" for bar in axis.bars]
        most = max((bar.count for bar in axis.bars if not bar.rest), default=0) or 1
        grid.add("", ["" if bar.rest else "#" * -(-_LONGEST_BAR * bar.count // most) for bar in axis.bars])
    spellings = spellings_of(axis)
    others = [
        JOINER.join(spelling.text for spelling in spellings.get(bar.label, []) if spelling.text != bar.label)
        for bar in axis.bars
    ]
    grid.add("also spelt", [other or None for other in others], unless_empty=True)
    return grid


def _tree(root: Topic) -> Iterator[str]:
    for path, topic in root.walk():
        indent = "    " * len(path)
        yield f"{indent}{printable(topic.name)} ({len(topic.documents)} documents)"
        for sentence in topic.sentences:
            possible = ", as a possibility" if sentence.possible else ""
            yield f"{indent}  - {printable(sentence.text)} ({len(sentence.documents)}{possible})"
