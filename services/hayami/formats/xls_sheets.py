"""The cells of an Excel 97-2003 workbook. Runs in the sandbox."""

import io
from contextlib import suppress

import xlrd

Value = str | bool | int | float | None


def parse(data: bytes) -> dict[str, object]:
    try:
        book = xlrd.open_workbook(file_contents=data, ragged_rows=True, logfile=io.StringIO())
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            return {"refusal": "password_protected"}
        if "Can't find workbook" in str(error):
            return {"refusal": "unknown_format"}
        raise
    sheets = [
        {
            "name": sheet.name,
            "visible": sheet.visibility == 0,
            "rows": [
                [
                    _value(type, value, book.datemode) if type else None
                    for type, value in zip(sheet.row_types(row), sheet.row_values(row), strict=True)
                ]
                for row in range(sheet.nrows)
            ],
        }
        for sheet in book.sheets()
    ]
    return {"sheets": sheets}


def _value(type: int, value: str | float, epoch: int) -> Value:
    if isinstance(value, str):
        return value.replace("\r\n", "\n") if "\r" in value else value
    if type == xlrd.XL_CELL_BOOLEAN:
        return bool(value)
    if type == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(value, "#N/A"))
    if type == xlrd.XL_CELL_DATE:
        with suppress(OverflowError, ValueError):
            moment = xlrd.xldate_as_datetime(value, epoch)
            return str((moment.time() if 0 <= value < 1 else moment).isoformat()).removesuffix("T00:00:00")
    return int(value) if float(value).is_integer() else value
