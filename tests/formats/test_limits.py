"""Files that expand: each is refused before it has taken the memory that it asks for."""

import gzip
import io
import struct
import tracemalloc
import zipfile
import zlib

import openpyxl
import pytest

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
