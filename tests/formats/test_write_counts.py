"""The writers of counts and of merged events."""

import csv
import datetime
import io
import json
import zipfile

import openpyxl
import pytest
from bs4 import BeautifulSoup

import hayami
from hayami import Cell, Column, Document, Row, Table, Value
from hayami.formats.names import MEDIA_TYPES
from hayami.formats.write import render
from hayami.types.counts import Axis, Bar, Counts, Crossing, Spelling, SpellingGroup
from hayami.types.events import CitedCell, Event, EventTable

TOOLS = {"a": "脚立", "b": "きゃたつ", "c": "はしご"}
DOCUMENTS = [Document(id=id, text=f"{tool}から落ちた。") for id, tool in TOOLS.items()]
COLUMN = Column(id="c1", name="起因物", type="noun", importance=1, coverage=1)


def bar(label, rows, crossed=None, **fields):
    crossings = crossed and [Crossing(by=by, count=len(ids), rows=list(ids)) for by, ids in crossed.items()]
    return Bar(label=label, count=len(rows), rows=list(rows), crossings=crossings, **fields)


def counts(*, crossed=False, label="脚立", name="起因物"):
    spellings = [Spelling(text=label, count=1), Spelling(text="きゃたつ", count=1)]
    tools = Axis(
        name=name,
        source="column",
        column="c1",
        kind="values",
        bars=[
            bar(label, "ab", {0: "a", 1: "b"} if crossed else None),
            bar("はしご", "c", {1: "c"} if crossed else None),
            bar("記載なし", "d", {0: "d"} if crossed else None, rest="empty"),
        ],
        groups=[SpellingGroup(name=label, count=2, spellings=spellings)],
    )
    heights = Axis(
        name="高さ", source="metadata", kind="amounts", unit="m", bars=[bar("0〜2 m", "a", low=0, high=2)]
    )
    by = Axis(name="業種", source="metadata", kind="values", bars=[bar("建設", "ad"), bar("運送", "bc")])
    rows = [
        Row(id=id, cells={"c1": [Cell(text=t, start=0, end=len(t), confidence=0.9)]})
        for id, t in TOOLS.items()
    ]
    return Counts(
        counts=[tools] if crossed else [tools, heights],
        by=by if crossed else None,
        total=4,
        table=Table(columns=[COLUMN], rows=rows),
    )


EVENTS = EventTable(
    columns=[COLUMN],
    events=[
        Event(
            id="a",
            documents=["a", "c"],
            last_published=datetime.date(2026, 3, 4),
            cells={
                "c1": [
                    CitedCell(
                        text="はしご", start=0, end=3, confidence=0.9, document="c", value=Value(number=1)
                    )
                ]
            },
        )
    ],
)


def output(result, format):
    return render(result, format, documents=DOCUMENTS)


def csv_rows(result):
    return list(csv.DictReader(io.StringIO(output(result, "csv").decode("utf-8-sig"))))


def listed(page, label):
    return [item.text.split()[0] for item in page.find(id=label["for"]).find_next_sibling("section")("li")]


@pytest.mark.parametrize("format", MEDIA_TYPES)
@pytest.mark.parametrize(
    "result",
    [counts(), counts(crossed=True), Counts(counts=[], total=0), EVENTS, EventTable(columns=[], events=[])],
)
def test_every_format(result, format):
    assert output(result, format) == output(result, format)


def test_a_line_for_each_bar_or_crossing():
    assert [(r["name"], r["label"], r["count"], r["share"], r["rows"]) for r in csv_rows(counts())] == [
        ("起因物", "脚立", "2", "0.5", "a / b"),
        ("起因物", "はしご", "1", "0.25", "c"),
        ("起因物", "記載なし", "1", "0.25", "d"),
        ("高さ", "0〜2 m", "1", "0.25", "a"),
    ]
    lines = [json.loads(line) for line in output(counts(crossed=True), "jsonl").splitlines()]
    assert [(line["label"], line["by_label"], line["rows"]) for line in lines[:2]] == [
        ("脚立", "建設", ["a"]),
        ("脚立", "運送", ["b"]),
    ]
    assert hayami.to_dataframe(counts(crossed=True)).groupby("by_label")["count"].sum()["運送"] == 2


def test_bars_in_a_terminal():
    _, _, first, second, rest, *_ = (line.split() for line in output(counts(), "table").decode().splitlines())
    assert first == ["脚立", "2", "50.0%", "#" * 20, "きゃたつ"]
    assert (second[-1], rest) == ("#" * 10, ["記載なし", "1", "25.0%"])


def test_a_workbook_has_native_charts():
    book = openpyxl.load_workbook(io.BytesIO(output(counts(), "xlsx")))
    assert book.sheetnames == ["起因物", "高さ", "spellings", "rows", "table"]
    assert [chart.barDir for name in ("起因物", "高さ") for chart in book[name]._charts] == ["bar", "col"]
    sheet = openpyxl.load_workbook(io.BytesIO(output(counts(crossed=True), "xlsx"))).active
    assert list(sheet.values)[:2] == [("起因物 × 業種", "建設", "運送", "count"), ("脚立", 1, 1, 2)]
    assert [series.val.numRef.f.partition("!")[2] for series in sheet._charts[0].series] == [
        "$B$2:$B$3",
        "$C$2:$C$3",
    ]


def test_choosing_a_bar_of_the_report_lists_its_rows():
    page = BeautifulSoup(output(counts(), "html"), "lxml")
    assert [listed(page, fill) for fill in page.select(".fill")] == [["a", "b"], ["c"], ["a"]]
    assert [page.select_one(link["href"]).text for link in page.select(".rows a")[:2]] == ["脚立", "きゃたつ"]
    crossed = BeautifulSoup(output(counts(crossed=True), "html"), "lxml")
    assert [listed(crossed, cell) for cell in crossed.select("td label")] == [["a"], ["b"], ["c"], ["d"]]


@pytest.mark.parametrize("text", ["=A!A1", '"><script>x</script>', "<r><t>x</r>", "it's"])
def test_labels_stay_text(text):
    result = counts(crossed=True, label=text, name=text)
    assert not BeautifulSoup(output(result, "html"), "lxml")(["script", "r"])
    assert not csv_rows(result)[0]["label"].startswith("=")
    data = output(result, "xlsx")
    assert openpyxl.load_workbook(io.BytesIO(data)).active["A2"].value == text
    chart = BeautifulSoup(zipfile.ZipFile(io.BytesIO(data)).read("xl/charts/chart1.xml"), "xml")
    assert text not in [formula.text for formula in chart("f")]


def test_an_event_cites_the_article_of_each_cell():
    assert csv_rows(EVENTS) == [
        {
            "id": "a",
            "documents": "2",
            "起因物": "はしご",
            "起因物 (値)": "1",
            "起因物 (出典)": "c",
            "last published": "2026-03-04",
            "ids": "a / c",
        }
    ]
    page = BeautifulSoup(output(EVENTS, "html"), "lxml")
    assert page.select_one(page.select_one("td a")["href"]).parent.text == DOCUMENTS[2].text
    assert json.loads(output(EVENTS, "jsonl"))["fields"] == {"起因物": ["はしご"]}
