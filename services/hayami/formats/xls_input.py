"""Excel 97-2003 workbooks, and the web pages that business systems export under that name."""

from collections.abc import Iterator

from hayami.errors import InvalidInput
from hayami.formats.fields import Record
from hayami.formats.input_file import InputFile
from hayami.formats.limits import password_protected
from hayami.formats.markup import table_rows
from hayami.formats.workbooks import Sheet, workbook_records


def xls_records(data: bytes, file: InputFile) -> Iterator[Record]:
    if "EncryptedPackage".encode("utf-16-le") in data:  # How Office stores a protected xlsx or docx.
        raise password_protected()
    book = file.sandbox.parse("xls_sheets", data, "xls workbook", file.budget)
    if book.get("refusal") == "password_protected":
        raise password_protected()
    if book.get("refusal"):
        raise InvalidInput(
            "This is an old Office file (.doc, .ppt) or an Outlook message (.msg), which Hayami cannot read.",
            code="unknown_format",
            remedy="Save it as .docx, .eml, PDF or text.",
        )
    return workbook_records([Sheet(s["name"], s["visible"], s["rows"].copy) for s in book["sheets"]], file)


def html_table_records(page: str, file: InputFile) -> Iterator[Record]:
    return workbook_records([Sheet("table", visible=True, rows=table_rows(page, file.budget).copy)], file)
