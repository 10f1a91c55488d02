import csv
import datetime
import io
import json

import openpyxl
import pytest

from hayami import Cell, Column, Document, InvalidInput, Row, Table, Value
from hayami.formats.filled_rows import read_filled
from hayami.formats.write import render

TEXTS = [
    "青葉商事は３月３日、港町と本町に店を開いた。費用は12,800円で、損益は-5%だった。",
    "白波電機は4月9日、駅前に店を開いた。値引きは3.5%だという。",
]
DOCUMENTS = [
    Document(id=id, title="開店", text=text, metadata={"部署": "広報", "日付": "2026-03-04"})
    for id, text in zip(["007", "b"], TEXTS, strict=True)
]


def sheet(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def cells(filled):
    return {column.name: column.cells for column in filled.table.columns}


def exported(format):
    def cell(text, **value):
        return [Cell(text=text, start=0, end=1, confidence=1, value=Value(**value) if value else None)]

    names = ["件名", "場所", "日付", "損益"]
    columns = [Column(id=name, name=name, type="noun", importance=1, coverage=1) for name in names]
    first = {
        "件名": cell("青葉商事"),
        "場所": cell("港町") + cell("本町"),
        "日付": cell("３月３日", date="2026-03-03", year=2026),
        "損益": cell("-5%", number=-5, unit="%"),
    }
    rows = [
        Row(id=document.id, cells=filled, metadata=document.metadata, fit=0.9, fits=True)
        for document, filled in zip(DOCUMENTS, [first, {}], strict=True)
    ]
    return render(Table(columns=columns, rows=rows), format, documents=DOCUMENTS)


EDITED = {
    "件名": {"007": ["青葉商事"], "b": ["白波電機"]},
    "場所": {"007": ["港町", "本町"]},
    "日付": {"007": ["３月３日"]},
    "損益": {"007": ["-5%"]},
}


@pytest.mark.parametrize("header", ["本文", "報告"])
def test_texts_beside_their_attributes(header):
    rows = [
        ["会社", header, "場所", "日付", "数", "面積"],
        ["青葉商事", TEXTS[0], "港町\n本町", datetime.date(2026, 3, 3), 12800],
        ["白波電機", TEXTS[1], None, datetime.date(2026, 4, 9), 0.035],
    ]
    filled = read_filled("a.xlsx", sheet(rows))
    assert [(d.id, d.text, d.metadata) for d in filled.documents] == [
        ("1", TEXTS[0], None),
        ("2", TEXTS[1], None),
    ]
    assert cells(filled) == {
        "会社": {"1": ["青葉商事"], "2": ["白波電機"]},
        "場所": {"1": ["港町", "本町"]},
        "日付": {"1": ["3月3日"], "2": ["4月9日"]},
        "数": {"1": ["12,800"], "2": ["3.5%"]},
        "面積": {},
    }


def test_an_xlsx_export_after_editing():
    book = openpyxl.load_workbook(io.BytesIO(exported("xlsx")))
    book.active["C3"] = "白波電機"
    book.save(file := io.BytesIO())
    filled = read_filled("a.xlsx", file.getvalue(), documents=DOCUMENTS)
    assert (cells(filled), filled.documents) == (EDITED, DOCUMENTS)
    alone = read_filled("a.xlsx", file.getvalue())
    assert cells(alone) == EDITED
    assert [(d.id, d.title, d.text) for d in alone.documents] == [(d.id, d.title, d.text) for d in DOCUMENTS]


def test_an_xlsx_export_keeps_a_text_longer_than_a_cell():
    document = Document(id="a", text="𠮷田さんが来た。" * 5000)
    table = Table(columns=[], rows=[Row(id="a")])
    assert read_filled("a.xlsx", render(table, "xlsx", documents=[document])).documents == [document]


def test_a_csv_export_that_excel_saved_again():
    rows = list(csv.reader(io.StringIO(exported("csv").decode("utf-8-sig"))))
    rows[1][0], rows[2][2] = "7", "白波電機"
    csv.writer(file := io.StringIO()).writerows(rows)
    data = file.getvalue().replace("2026-03-04", "2026/3/4").encode("cp932")
    assert cells(read_filled("a.csv", data, documents=DOCUMENTS)) == EDITED
    with pytest.raises(InvalidInput, match="name no document"):
        read_filled("a.csv", data, documents=DOCUMENTS[:1])


def test_a_gold_sheet_needs_ids_or_texts():
    filled = read_filled("a.csv", "id,会社\na,青葉商事\nb,\n".encode())
    assert (filled.documents, cells(filled)) == ([], {"会社": {"a": ["青葉商事"]}})
    with pytest.raises(InvalidInput, match="neither"):
        read_filled("a.csv", "会社,場所\n青葉商事,港町\n".encode())


def test_a_gold_table_in_json():
    gold = {
        "documents": [{"id": "a", "text": TEXTS[0]}],
        "columns": [{"name": "会社", "cells": {"a": "青葉商事"}}],
    }
    filled = read_filled("gold.json", json.dumps(gold).encode())
    assert ([d.text for d in filled.documents], cells(filled)) == (TEXTS[:1], {"会社": {"a": ["青葉商事"]}})
