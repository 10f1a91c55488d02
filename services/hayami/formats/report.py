"""A single HTML file, without scripts, in which each cell links to its place in the source text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from hayami.formats.controls import printable
from hayami.formats.count_charts import count_charts
from hayami.formats.grids import Phrases, as_text
from hayami.formats.layout import Layout, Result
from hayami.formats.provenance import describe
from hayami.types.counts import Counts
from hayami.types.topics import Topic

DOUBTFUL = 0.5
CITED = 5
"""How many of a sentence's sources are linked."""


class Piece(NamedTuple):
    start: int
    text: str
    marked: bool


def report_html(result: Result, layout: Layout) -> str:
    root = result if isinstance(result, Topic) else None
    counts = result if isinstance(result, Counts) else None
    grids = layout.topic_tables(root) if root else [] if counts else layout.grids(result)
    charts = count_charts(counts) if counts else []
    spans: dict[str, set[tuple[int, int]]] = defaultdict(set)
    for grid in grids:
        for entry in (entry for entries in grid.columns.values() for entry in entries):
            if isinstance(entry, Phrases):
                spans[entry.document].update((cell.start, cell.end) for cell in entry.cells)
    for chart in charts:
        for id, cells in chart.cells.items():
            spans[id].update((cell.start, cell.end) for cell in cells)
    for _, topic in root.walk() if root else ():
        for span in (span for sentence in topic.sentences for span in sentence.spans[:CITED]):
            spans[span.document].add((span.start, span.end))
    return _template().render(
        root=root,
        counts=counts,
        charts=charts,
        documents=layout.documents,
        grids=grids,
        warnings=getattr(result, "warnings", None) or [],
        files=[describe(s) for s in getattr(result, "sources", None) or [] if s.text_column],
        numbers={id: number for number, id in enumerate(layout.documents)},
        sources=[(document, _pieces(document.text, spans[id])) for id, document in layout.documents.items()],
        doubtful=DOUBTFUL,
        cited=CITED,
    )


def _pieces(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[Piece]:
    """The text cut at every edge of a span, since spans may overlap and elements may not."""
    opened: dict[int, int] = defaultdict(int, {0: 0, len(text): 0})
    for start, end in spans:
        opened[start] += 1
        opened[end] -= 1
    depth = 0
    for start, end in pairwise(sorted(opened)):
        depth += opened[start]
        yield Piece(start, printable(text[start:end], keep="\n\t"), depth > 0)


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("hayami.formats", ""),
        autoescape=True,
        trim_blocks=True,
        undefined=StrictUndefined,
    )
    environment.tests["phrases"] = lambda entry: isinstance(entry, Phrases)
    environment.filters["text"] = lambda entry: printable(as_text(entry))
    return environment.get_template("report.html")
