"""Excel workbooks."""

import datetime
import json
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice

import openpyxl
from openpyxl.utils.escape import unescape
from pydantic import JsonValue

from hayami.errors import HayamiError, InvalidInput
from hayami.formats.fields import Record, fold, is_prose
from hayami.formats.limits import Budget, inflate_zip
from hayami.formats.options import ReadOptions
from hayami.formats.sheets import HEAD_ROWS, NAMES_THE_TEXT, SheetRow, find_header, sheet_records

warnings.filterwarnings("ignore", module="openpyxl")  # About styles and extensions, which are not read.


def xlsx_records(data: bytes, options: ReadOptions, budget: Budget) -> Iterator[Record]:
    try:
        book = openpyxl.load_workbook(
            inflate_zip(data, budget), read_only=True, data_only=True, keep_links=False
        )
        cells = _Cells(budget)
        sheets = {}
        for sheet in book.worksheets:
            if options.sheet is not None or sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # Some programs write a wrong size.
                sheets[sheet.title] = sheet
        heads = {name: list(islice(cells.rows(sheet.values), HEAD_ROWS)) for name, sheet in sheets.items()}
        rows = cells.rows(sheets[_choose_sheet(heads, options)].values)
        yield from sheet_records(rows, options, budget, delimited=False)
    except HayamiError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise on a damaged file.
        raise InvalidInput(
            f"This is not a readable xlsx workbook ({error!s:.100}).",
            code="bad_file",
            remedy="Save it again from Excel as .xlsx, without a password.",
        ) from error


def _choose_sheet(heads: dict[str, list[SheetRow]], options: ReadOptions) -> str:
    def promise(head: list[SheetRow]) -> int:
        if not head:
            return 0
        if find_header(head, options).evidence >= NAMES_THE_TEXT:
            return 3
        return 2 if sum(any(map(is_prose, row.cells)) for row in head) > len(head) / 3 else 1

    if options.sheet is None:
        best = max(map(promise, heads.values()))
        names = [name for name, head in heads.items() if promise(head) == best]
        if len(names) == 1 or best == 0:
            return names[0]
        problem = "Several sheets could hold the documents"
    else:
        if named := [name for name in heads if fold(name) == fold(options.sheet)]:
            return options.sheet if options.sheet in named else named[0]
        names = list(heads)
        problem = f"There is no sheet {options.sheet!r}. The sheets are"
    raise InvalidInput(
        f"{problem}: {', '.join(map(repr, names))}.",
        code="unclear_sheet",
        value=json.dumps(names, ensure_ascii=False),
        remedy="Choose one with --sheet (sheet over HTTP and in Python).",
    )


class _Cells:
    """Counts what a workbook expands to: gaps become cells, and one shared string can fill any number."""

    def __init__(self, budget: Budget) -> None:
        self._text = Budget(budget.max_bytes)
        self._budget = budget

    def rows(self, values: Iterable[tuple[object, ...]]) -> Iterator[SheetRow]:
        for number, cells in enumerate(values, 1):
            self._budget.spend_row(len(cells))
            if cells.count(None) < len(cells):
                row = SheetRow(f"row {number}", [self._value(cell) for cell in cells])
                if row.filled():
                    yield row

    def _value(self, cell: object) -> JsonValue:
        if cell is None or isinstance(cell, int | float):
            return cell
        if isinstance(cell, datetime.datetime):
            return cell.isoformat().removesuffix("T00:00:00")
        self._text.spend_bytes(len(str(cell)))
        text = unescape(str(cell)).replace("\r\n", "\n")
        # Escapes spell a character beyond the BMP as two surrogates.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
