"""Grids as an Excel workbook. Every value is written with its type, so no text becomes a formula."""

import datetime
import io
import re
from collections.abc import Sequence

from rich.cells import cell_len
from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from hayami.errors import LimitExceeded
from hayami.formats.controls import printable
from hayami.formats.grids import Chart, Entry, Grid, Phrases, Share, as_text
from hayami.types.tables import Notice

MAX_CELL_LENGTH = 32_767  # In UTF-16 code units.
MAX_ROWS = 1_048_575
_CUT_MARK = "…［以下 {0:,} 文字を省略 / {0:,} more characters were cut］"
_MOST_SERIES = 255  # Excel's limit.
_EXACT_DIGITS = 10**15  # Excel keeps no more.
_FIRST_YEAR = 1901  # Excel has no dates before 1900, and miscounts that year.
_STYLES = {
    "header": {"bold": True, "bg_color": "#E8EDF3", "bottom": 1},
    "omitted": {"bg_color": "#FDF1DC"},
    # Formatted as text, it does not turn into a formula when someone edits it either.
    "text": {"num_format": "@"},
    "share": {"num_format": "0.0%"},
    "date": {"num_format": "yyyy-mm-dd"},
    "moment": {"num_format": "yyyy-mm-dd hh:mm"},
}


def workbook_bytes(grids: Sequence[Grid]) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        # Or the same table would give other bytes each time.
        book.set_properties({"created": datetime.datetime(2000, 1, 1)})
        styles = {name: book.add_format(style) for name, style in _STYLES.items()}
        taken = {"history"}  # Reserved by Excel.
        for grid in grids:
            if (height := len(grid.rows())) > MAX_ROWS:
                raise LimitExceeded(
                    f"{height:,} rows are more than a sheet holds.",
                    code="grid_too_large",
                    value=height,
                    limit=MAX_ROWS,
                    remedy="Ask for CSV or JSON Lines.",
                )
            sheet = book.add_worksheet(_sheet_name(grid.name, taken))
            for column, (header, entries) in enumerate(grid.columns.items()):
                _write_text(sheet, 0, column, header, styles["header"])
                for row, entry in enumerate(entries, 1):
                    _write(sheet, row, column, entry, styles)
                widest = max(cell_len(as_text(entry)[:50]) for entry in [header, *entries[:200]])
                sheet.set_column(column, column, min(widest, 50) + 4)
            sheet.freeze_panes(1, 1)
            sheet.autofilter(0, 0, height, len(grid.columns) - 1)
            if grid.chart:
                _add_chart(book, sheet, grid.chart, len(grid.columns) + 1)
    return file.getvalue()


def _add_chart(book: Workbook, sheet: Worksheet, chart: Chart, left: int) -> None:
    """All its words refer to cells, so it follows edits, and no text is taken for a formula."""
    name = sheet.get_name()
    drawing = book.add_chart({"type": "bar" if chart.horizontal else "column", "subtype": "stacked"})
    for column in chart.series[:_MOST_SERIES]:
        drawing.add_series(
            {
                "name": [name, 0, column],
                "categories": [name, 1, 0, chart.rows, 0],
                "values": [name, 1, column, chart.rows, column],
                "gap": 40,
            }
        )
    drawing.set_title({"name": [name, 0, 0]})
    drawing.set_legend({"none": len(chart.series) == 1})
    if chart.horizontal:
        drawing.set_y_axis({"reverse": True, "interval_unit": 1})  # The commonest on top.
    drawing.set_size({"width": 720, "height": max(360, 120 + 22 * chart.rows * chart.horizontal)})
    sheet.insert_chart(1, left, drawing)


def cut_cell_warnings(grids: Sequence[Grid]) -> list[Notice]:
    cut = [
        (header, row)
        for grid in grids
        for header, entries in grid.columns.items()
        for row, entry in enumerate([header, *entries], 1)
        if _is_too_long(as_text(entry))
    ]
    if not cut:
        return []
    message = (
        f"{len(cut):,} cell(s) were cut to the {MAX_CELL_LENGTH:,} characters that Excel holds, "
        f"such as that of {cut[0][0][:40]!r} in row {cut[0][1]}. CSV and JSON keep them whole."
    )
    return [Notice(code="cell_cut", message=message)]


def _is_too_long(text: str) -> bool:
    return len(text) > MAX_CELL_LENGTH // 2 and len(text.encode("utf-16-le")) > 2 * MAX_CELL_LENGTH


def _cut(text: str) -> str:
    room = MAX_CELL_LENGTH - len(_CUT_MARK.format(len(text)))
    kept = text.encode("utf-16-le")[: 2 * room].decode("utf-16-le", "ignore")
    return kept + _CUT_MARK.format(len(text) - len(kept))


def _write(sheet: Worksheet, row: int, column: int, entry: Entry, styles: dict[str, Format]) -> None:
    if isinstance(entry, Phrases) and entry.omitted:
        sheet.write_blank(row, column, None, styles["omitted"])
    elif isinstance(entry, Share):
        sheet.write_number(row, column, entry, styles["share"])
    elif isinstance(entry, bool):
        sheet.write_boolean(row, column, entry)
    elif isinstance(entry, int | float) and abs(entry) < _EXACT_DIGITS:
        sheet.write_number(row, column, entry)
    elif isinstance(entry, datetime.date) and entry.year >= _FIRST_YEAR:
        sheet.write_datetime(row, column, entry, styles["moment" if hasattr(entry, "hour") else "date"])
    elif text := as_text(entry):
        _write_text(sheet, row, column, text, styles["text"])


def _write_text(sheet: Worksheet, row: int, column: int, text: str, style: Format) -> None:
    text = printable(_cut(text) if _is_too_long(text) else text, keep="\n\t")
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would copy such a string into the file as XML.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(row, column, text, style)


def _sheet_name(wanted: str, taken: set[str]) -> str:
    base = re.sub(r"[\[\]:*?/\\'\ufffe\uffff]", " ", printable(wanted))[:24].strip() or "table"
    name, number = base, 1
    while name.lower() in taken:
        number += 1
        name = f"{base} ({number})"
    taken.add(name.lower())
    return name
