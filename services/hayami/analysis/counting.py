"""A table to counts and cross-tabs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from hayami.analysis.bars import Binning, in_order
from hayami.analysis.frequencies import bin_values
from hayami.analysis.histograms import are_amounts, bin_amounts
from hayami.analysis.rows import is_usable
from hayami.analysis.series import Series, SeriesReader
from hayami.analysis.timelines import are_dates, bin_dates
from hayami.errors import InvalidInput, LimitExceeded
from hayami.types.counts import MAX_CROSSINGS, Axis, AxisKind, Bar, CountOptions, Counts, Crossing
from hayami.types.documents import Document
from hayami.types.tables import Notice, Table
from hayami.types.topics import Topic

_OTHER, _EMPTY = "その他", "記載なし"


def count_table(
    table: Table, options: CountOptions, documents: Sequence[Document] = (), topics: Topic | None = None
) -> Counts:
    """`documents` are those of all the rows, or none. Without `topics`, their paths are the topics."""
    rows = [row for row in table.rows if is_usable(row)]
    reader = SeriesReader(
        table.columns, rows, documents, _topic_names(documents, topics, options.topic_depth)
    )
    counter = _Counter(reader, [row.id for row in rows], options)
    by_series = reader.read(options.by) if options.by else None
    if options.of:
        axes = [counter.axis(reader.read(name), options.kind) for name in options.of]
    else:
        columns = [column for column in table.columns if not by_series or column is not by_series.column]
        axes = counter.suitable_axes([reader.of_column(column) for column in columns])
    by = counter.axis(by_series, None, is_by=True) if by_series else None
    if by:
        _cross(axes, by)
    warnings = list(table.warnings)
    if left_out := len(table.rows) - len(rows):
        message = f"{left_out:,} row(s) failed or do not fit the schema, and are not counted."
        warnings.append(Notice(code="rows_not_counted", message=message))
    return Counts(counts=axes, by=by, total=len(rows), warnings=warnings)


def _topic_names(documents: Sequence[Document], topics: Topic | None, depth: int) -> dict[str, str] | None:
    if topics is not None:
        paths: Mapping[str, Sequence[str]] = {
            document: path or (topic.name,) * (not topic.children)
            for path, topic in topics.walk()
            for document in topic.documents
        }
    elif documents:
        paths = {d.id: [name.strip() for name in d.path or () if name.strip()] for d in documents}
    else:
        return None
    return {document: " / ".join(path[:depth]) for document, path in paths.items()}


class _Counter:
    def __init__(self, reader: SeriesReader, ids: list[str], options: CountOptions) -> None:
        self._ids, self._options = ids, options
        self._taught: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        for name, spellings in options.spellings.items():
            self._taught[reader.identify(name)].update(spellings)

    def suitable_axes(self, every: list[Series]) -> list[Axis]:
        """With a kind or a unit and no column, those columns that hold such values."""
        options = self._options
        kind = options.kind or ("amounts" if options.unit else None)
        if kind in ("amounts", "dates"):
            every = [
                s for s in every if self._kind(s) == kind and self._binning(s, kind, options.unit)
            ] or every
        return [self.axis(series, kind) for series in every]

    def axis(self, series: Series, kind: AxisKind | None, *, is_by: bool = False) -> Axis:
        options = self._options
        unit = None if is_by else options.unit
        chosen = kind or self._kind(series)
        if not kind and unit and chosen == "values" and are_amounts(series):
            chosen = "amounts"
        if (binning := self._binning(series, chosen, unit)) is None:
            if not any(series.entries):
                binning = Binning([], set())
            else:
                raise _nothing_to_bin(series, chosen, unit if chosen == "amounts" else options.period)
        bars = [
            Bar(
                label=b.label, count=len(b.places), rows=in_order(self._ids, b.places), low=b.low, high=b.high
            )
            for b in binning.bins
        ]
        if other := in_order(self._ids, binning.other):
            bars.append(Bar(label=_OTHER, count=len(other), rows=other, rest="other"))
        if empty := [row for row, entries in zip(self._ids, series.entries, strict=True) if not entries]:
            bars.append(Bar(label=_EMPTY, count=len(empty), rows=empty, rest="empty"))
        return Axis(
            name=series.name,
            source=series.source,
            column=series.column and series.column.id,
            kind=chosen,
            unit=binning.unit,
            period=binning.period,
            bars=bars,
            groups=binning.groups,
        )

    def _kind(self, series: Series) -> AxisKind:
        if are_dates(series):
            return "dates"
        # A field with a few numbers in it is more often a code, a grade or a year than a measure.
        is_code = series.source == "metadata" and len({e.text for _, e in series}) <= self._options.top
        return "amounts" if not is_code and are_amounts(series) else "values"

    def _binning(self, series: Series, kind: AxisKind, unit: str | None) -> Binning | None:
        options = self._options
        if kind == "amounts":
            return bin_amounts(series, options.bins, unit)
        if kind == "dates":
            return bin_dates(series, options.period)
        taught = self._taught[series.source, series.column.id if series.column else series.name]
        return bin_values(series, options.top, taught, exact=options.exact)


def _nothing_to_bin(series: Series, kind: AxisKind, wanted: str | None) -> InvalidInput:
    detail = "" if not wanted else f" in {wanted}" if kind == "amounts" else f" that state the {wanted}"
    return InvalidInput(
        f"{series.name} holds no {kind}{detail}.",
        code=f"no_{kind}",
        value=series.name,
        remedy="Count its values instead, with the kind `values`.",
    )


def _cross(axes: list[Axis], by: Axis) -> None:
    by_bars: defaultdict[str, list[int]] = defaultdict(list)
    for index, bar in enumerate(by.bars):
        for row in bar.rows:
            by_bars[row].append(index)
    bars = [bar for axis in axes for bar in axis.bars]
    if (size := sum(len(by_bars[row]) for bar in bars for row in bar.rows)) > MAX_CROSSINGS:
        raise LimitExceeded(
            f"The cross-tabs would list {size:,} rows; the limit is {MAX_CROSSINGS:,}.",
            code="too_many_crossings",
            value=size,
            limit=MAX_CROSSINGS,
            remedy="Count fewer columns, or lower `top`.",
        )
    for bar in bars:
        shared: defaultdict[int, list[str]] = defaultdict(list)
        for row in bar.rows:
            for index in by_bars[row]:
                shared[index].append(row)
        bar.crossings = [Crossing(by=n, count=len(rows), rows=rows) for n, rows in sorted(shared.items())]
