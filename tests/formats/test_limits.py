"""Files that expand: each is refused before it has taken the memory that it asks for."""

import csv
import gzip
import io
import struct
import sys
import tracemalloc
import zipfile
import zlib

import openpyxl
import pytest
import xlwt

from hayami import InvalidInput, LimitExceeded
from hayami.formats.limits import MAX_CELLS
from hayami.formats.read import read_uploads

MEBIBYTE = 2**20
SHEET = "xl/worksheets/sheet1.xml"
XMLNS = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'


def refusal_within(mebibytes, data, name, **limits):
    tracemalloc.start()
    try:
        with pytest.raises(InvalidInput) as caught:
            read_uploads([(name, data)], **limits)
        assert tracemalloc.get_traced_memory()[1] < mebibytes * MEBIBYTE
    finally:
        tracemalloc.stop()
    return caught.value


def workbook_with(part, content):
    openpyxl.Workbook().save(empty := io.BytesIO())
    with (
        zipfile.ZipFile(empty) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            if name != part:
                new.writestr(name, old.read(name))
        new.writestr(part, content)
    return file.getvalue()


def test_gzip_past_the_limit():
    bomb = gzip.compress(b" " * 10 * MEBIBYTE) * 1000
    error = refusal_within(8, bomb, "a.jsonl.gz", max_bytes=50 * MEBIBYTE)
    assert (type(error), error.limit) == (LimitExceeded, 50 * MEBIBYTE)


def test_the_limit_is_for_all_files_together():
    files = [(f"{n}.txt.gz", gzip.compress(b"a" * 600)) for n in range(2)]
    assert len(read_uploads(files, max_bytes=1200).documents) == 2
    with pytest.raises(LimitExceeded):
        read_uploads(files, max_bytes=1000)


def test_xlsx_past_the_limit():
    bomb = workbook_with(SHEET, b" " * 40 * MEBIBYTE)
    assert isinstance(refusal_within(8, bomb, "a.xlsx", max_bytes=20 * MEBIBYTE), LimitExceeded)


def test_xlsx_that_understates_its_size():
    bomb = bytearray(workbook_with("xl/workbook.xml", b" " * 40 * MEBIBYTE))
    entry = bomb.rindex(b"PK\x01\x02")
    struct.pack_into("<I", bomb, entry + 16, zlib.crc32(b" " * 100))
    struct.pack_into("<I", bomb, entry + 24, 100)
    assert refusal_within(8, bytes(bomb), "a.xlsx").code == "bad_file"


def test_xlsx_of_far_flung_cells():
    rows = "".join(f'<row r="{n}"><c r="XFD{n}"/></row>' for n in range(1, 3000))
    data = workbook_with(SHEET, f"<worksheet {XMLNS}><sheetData>{rows}</sheetData></worksheet>")
    assert refusal_within(16, data, "a.xlsx").limit == MAX_CELLS


def test_xlsx_with_entities():
    data = workbook_with(SHEET, f'<!DOCTYPE w [<!ENTITY a "b">]><worksheet {XMLNS}>&a;</worksheet>')
    assert refusal_within(8, data, "a.xlsx").code == "bad_file"


@pytest.mark.parametrize(("row", "name"), [("文。\n".encode(), "a.csv"), (b'"a"\n', "a.jsonl")])
def test_too_many_documents(row, name):
    assert refusal_within(40, row * 1_000_000, name, max_documents=1000).code == "too_many_documents"


def test_a_wide_header_over_short_rows():
    header = ",".join(["text", *map(str, range(10_000))])
    with pytest.raises(LimitExceeded, match="cells"):
        read_uploads([("a.csv", (header + "\na" * 10_000).encode())])


@pytest.mark.parametrize("depth", [100, 100_000])
def test_deep_nesting(depth):
    data = b'{"text": "a", "x": ' + b"[" * depth + b"]" * depth + b"}"
    assert refusal_within(8, data, "a.json").code == "too_deep"


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)}) if depth else zipped({"a.txt": "文"})


def inflating_pdf():
    """Its page unpacks to a gigabyte. Flushed, each block of deflate stands alone and can be repeated."""
    packer = zlib.compressobj()
    first, block = (packer.compress(b" " * MEBIBYTE) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    stream = first + block * 1000
    return (
        b"%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        b"2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Contents 4 0 R>>endobj\n"
        b"4 0 obj<</Length %d/Filter/FlateDecode>>stream\n%b\nendstream endobj\ntrailer<</Root 1 0 R>>"
    ) % (len(stream), stream)


def shared_string_xls():
    sheet = (book := xlwt.Workbook()).add_sheet("a")
    for row in range(2000):
        sheet.write(row, 0, "a" * 30_000)
    book.save(file := io.BytesIO())
    return file.getvalue()


BOMBS = {
    "styles.xlsx": lambda: workbook_with("xl/styles.xml", f"<styleSheet>{'<xf/>' * 2_000_000}</styleSheet>"),
    "one-row.xlsx": lambda: workbook_with(SHEET, f"<worksheet><sheetData><row>{'<c/>' * 500_000}"),
    "paragraphs.docx": lambda: zipped({"[Content_Types].xml": "", "word/document.xml": "<p/>" * 2_000_000}),
    "paragraphs.html.gz": lambda: gzip.compress(b"<p>" * 2_000_000),
    "entries.rss": lambda: b"<rss>" + b"<item/>" * 500_000 + b"</rss>",
    "one-entry.rss": lambda: (
        b"<rss><item><description>" + b"&lt;p&gt;" * 60_000 + b"</description></item></rss>"
    ),
    "categories.rss": lambda: b"<rss><item>" + b"<category/>" * 5000 + b"</item></rss>",
    "parts.eml": lambda: b"Content-Type: multipart/mixed; boundary=a\n\n" + b"--a\n\n" * 50_000,
    "lines.eml": lambda: b"Subject: a\n" + b"\n" * 3_000_000,
    "large.zip": lambda: zipped({"a.txt": b" " * 30 * MEBIBYTE}),
    "nested.zip": lambda: nested(5),
    "inflating.pdf": inflating_pdf,
    "shared-string.xls": shared_string_xls,
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_small_file_that_would_become_many_objects(name):
    if name == "inflating.pdf" and sys.platform != "linux":
        pytest.skip("Only Linux enforces the limit on the sandbox's memory.")
    error = refusal_within(64, BOMBS[name](), name, max_bytes=20 * MEBIBYTE)
    assert (error.status, error.facts["file"].partition("/")[0]) == (413, name)


def test_a_long_cell_is_read_without_a_change_to_the_csv_module():
    text = "文" * 150_000
    assert read_uploads([("a.csv", f"id,text\n1,{text}".encode())]).documents[0].text == text
    assert csv.field_size_limit() < len(text)
