"""Excel workbooks."""

import datetime
import io
from collections.abc import Iterator
from functools import partial
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from pydantic import JsonValue

from hayami.formats.archives import open_archive
from hayami.formats.fields import Record
from hayami.formats.input_file import InputFile
from hayami.formats.limits import parsing
from hayami.formats.office_package import OfficePackage
from hayami.formats.workbooks import Sheet, workbook_records

MAX_NODES = 400_000


class _Reader(ExcelReader):
    def read_chartsheet(self, sheet: object, rel: object) -> None:
        """A chart holds no documents, and openpyxl would load its pictures."""

    def read_theme(self) -> None:
        """Nor does a theme."""


def xlsx_records(data: bytes, file: InputFile) -> Iterator[Record]:
    package: Any = OfficePackage(open_archive(data), file.budget, max_nodes=MAX_NODES)
    with parsing("xlsx workbook", remedy="Save it again from Excel as .xlsx."):
        reader = _Reader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        reader.archive = package
        reader.read()
        sheets = [Sheet(s.title, s.sheet_state == "visible", partial(_rows, s)) for s in reader.wb.worksheets]
        yield from workbook_records(sheets, file)


def _rows(sheet: Any) -> Iterator[list[JsonValue]]:
    sheet.reset_dimensions()  # Some programs write a wrong size.
    for cells in sheet.values:
        yield list(cells if cells.count(None) == len(cells) else map(_value, cells))


def _value(cell: object) -> JsonValue:
    if cell is None or isinstance(cell, int | float):
        return cell
    if isinstance(cell, datetime.datetime):
        return cell.isoformat().removesuffix("T00:00:00")
    text = str(cell)
    if "_x" in text:
        # Escapes spell a character beyond the BMP as two surrogates.
        text = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\r\n", "\n")
