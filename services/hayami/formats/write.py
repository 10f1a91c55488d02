"""The one writer: every kind of result to bytes."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence

from hayami.errors import InvalidInput
from hayami.formats.controls import printable
from hayami.formats.count_grids import count_lines
from hayami.formats.grids import Entry, Grid, as_text
from hayami.formats.layout import Layout, Result, layout_for, membership_grid, text_grid
from hayami.formats.names import MEDIA_TYPES, OutputFormat
from hayami.types.counts import Counts
from hayami.types.documents import Document
from hayami.types.events import EventTable
from hayami.types.tables import AppliedTable, Notice, RoutedTable, Table, ValueTable
from hayami.types.topics import Topic

__all__ = ["Result", "format_warnings", "render"]

# Japanese Excel also starts a formula at the full-width signs. A plain signed number is none.
_FORMULA = re.compile(r"\t|\s*(?![+-][0-9]+(?:\.[0-9]+)?\Z)[=+\-@＝＋－＠]")


def render(
    result: Result, format: OutputFormat, *, documents: Sequence[Document] = (), width: int | None = None
) -> bytes:
    """With `documents`, rows get their title and date, and the report its sources. `width` is a screen's."""
    layout = layout_for(documents, values=format in ("csv", "xlsx"))
    match format:
        case "json":
            return f"{result.to_json()}\n".encode()
        case "jsonl":
            return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in _lines(result)).encode()
        case "csv":
            grids = layout.grids(result) if isinstance(result, Topic) else [layout.one_grid(result)]
            # Without the byte-order mark, Japanese Excel reads the file as Shift_JIS.
            return _csv(grids).encode("utf-8-sig")
        case "xlsx":
            from hayami.formats.xlsx_output import workbook_bytes

            return workbook_bytes(_sheets(result, layout))
        case "html":
            from hayami.formats.report import report_html

            return report_html(result, layout).encode()
        case "table":
            from hayami.formats.terminal import result_text

            return result_text(result, layout, width).encode()
        case _:
            remedy = f"Choose one of {', '.join(MEDIA_TYPES)}."
            raise InvalidInput(f"There is no format {format!r}.", code="unknown_format", remedy=remedy)


def format_warnings(result: Result, format: OutputFormat, documents: Sequence[Document] = ()) -> list[Notice]:
    """What `render` cannot hold in that format."""
    if format != "xlsx":
        return []
    from hayami.formats.xlsx_output import cut_cell_warnings

    return cut_cell_warnings(_sheets(result, layout_for(documents, values=True)))


def _sheets(result: Result, layout: Layout) -> list[Grid]:
    if isinstance(result, Topic):
        return [*layout.grids(result), membership_grid(result)]
    rows = result.rows if isinstance(result, Table | RoutedTable) else []
    documents = [layout.documents[row.id] for row in rows if row.id in layout.documents]
    return layout.grids(result) + ([text_grid(documents)] if documents else [])


def _lines(result: Result) -> Iterator[dict[str, object]]:
    """Each line stands alone: a topic with its path, or a row with its texts under their columns' names."""
    if isinstance(result, Topic):
        for path, topic in result.walk():
            yield {"path": path} | topic.model_dump(mode="json", exclude_none=True, exclude={"children"})
        return
    if isinstance(result, ValueTable):
        yield from (found.model_dump(mode="json", exclude_none=True) for found in result.rows)
        return
    if isinstance(result, Counts):
        yield from count_lines(result)
        return
    for row in result.events if isinstance(result, EventTable) else result.rows:
        line = row.model_dump(mode="json", exclude_none=True)
        if isinstance(result, RoutedTable):
            schema = result.schemas.get(line.get("schema_name", ""))
            columns = schema.columns if schema else []
            line |= {"revision": schema.revision} if schema else {}
        else:
            columns = result.columns
        if isinstance(result, AppliedTable):
            line |= {"schema_name": result.schema_name, "revision": result.revision}
        if model := getattr(result, "model", None):
            line["model"] = model
        yield line | {"fields": {c.name: [cell.text for cell in row.cells.get(c.id, [])] for c in columns}}


def _csv(grids: list[Grid]) -> str:
    file = io.StringIO()
    writer = csv.writer(file)
    for number, grid in enumerate(grids):
        if number:
            writer.writerows([[], [_inert(grid.name)]])
        writer.writerows(map(_inert, row) for row in [tuple(grid.columns), *grid.rows()])
    return file.getvalue()


def _inert(entry: Entry) -> str:
    text = printable(as_text(entry), keep="\n\t")
    return f"'{text}" if _FORMULA.match(text) and not isinstance(entry, int | float) else text
