import csv
import datetime
import io
import json
import unicodedata

import openpyxl
import pytest
from bs4 import BeautifulSoup

import hayami
from hayami import Cell, Column, Document, RoutedTable, Row, Table, Topic, Value
from hayami.formats.names import MEDIA_TYPES
from hayami.formats.write import format_warnings, render
from hayami.types.tables import FoundValue, RoutedRow, SchemaColumns, ValueRow, ValueTable
from hayami.types.topics import Span, TopicSentence

DOCUMENTS = [
    Document(id="a1", title="地震", text="3日に千葉県東方沖で地震。深さは約30キロ。"),
    Document(id="007", text="ｲﾜﾃ沖と宮城県沖で地震。"),
]
HOSTILE = [
    *("=1+1", "+SUM(A1)", "-2+3", "@A1", "＝1+1", " =1+1", "{=1+1}", "https://example.com/"),
    *("<script>alert(1)</script>", '"><img src=x>', "<r><t>x</r>", "{{ 7 * 7 }}", "[red]x[/red]"),
]


def column(id, name, type="noun"):
    return Column(id=id, name=name, type=type, importance=1, coverage=1)


def cell(document, text, **value):
    start = document.text.index(text)
    return Cell(
        text=text, start=start, end=start + len(text), confidence=0.9, value=Value(**value) if value else None
    )


COLUMNS = [column("c1", "震源"), column("c2", "深さ", "quantity"), column("c3", "日", "date")]
FIRST, SECOND = DOCUMENTS
TABLE = Table(
    columns=COLUMNS,
    rows=[
        Row(
            id="a1",
            cells={
                "c1": [cell(FIRST, "千葉県東方沖")],
                "c2": [cell(FIRST, "約30キロ", number=30, unit="キロ")],
                "c3": [cell(FIRST, "3日", date="2026-03-03")],
            },
            metadata={"震源": -1.5, "tags": ["速報"]},
        ),
        Row(id="007", cells={"c1": [cell(SECOND, "ｲﾜﾃ沖"), cell(SECOND, "宮城県沖")]}, omissions=["c2"]),
    ],
)
ROUTED = RoutedTable(
    schemas={
        "quake": SchemaColumns(revision=2, columns=COLUMNS),
        "shop": SchemaColumns(revision=1, columns=[column("c1", "店")]),
    },
    rows=[RoutedRow(**dict(TABLE.rows[0]), schema_name="quake"), RoutedRow(id="007")],
)
SENTENCE = TopicSentence(text="地震が起きる", documents=["a1"], spans=[Span(document="a1", start=10, end=12)])
TREE = Topic(
    name="全体",
    documents=["a1", "007"],
    sentences=[],
    children=[Topic(name="地震/津波", documents=["a1"], sentences=[SENTENCE], table=TABLE)],
)
VALUES = ValueTable(
    rows=[
        ValueRow(id="a1", values=[FoundValue(**dict(TABLE.rows[0].cells[id][0])) for id in ["c3", "c2"]]),
        ValueRow(id="007"),
    ]
)


def everywhere(text):
    """A topic tree, and so a table, with `text` wherever users' text can stand."""
    document = Document(id=text, title=text, text=text)
    row = Row(id=text, cells={"c1": [cell(document, text)]}, metadata={f"{text} ": text})
    table = Table(columns=[column("c1", text)], rows=[row])
    sentence = TopicSentence(text=text, documents=[text], spans=[Span(document=text, start=0, end=1)])
    return Topic(name=text, documents=[text], sentences=[sentence], table=table), [document]


def csv_rows(result, documents=()):
    return list(csv.reader(io.StringIO(render(result, "csv", documents=documents).decode("utf-8-sig"))))


def book(result, documents=()):
    return openpyxl.load_workbook(io.BytesIO(render(result, "xlsx", documents=documents)))


def width(text):
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


@pytest.mark.parametrize("format", MEDIA_TYPES)
@pytest.mark.parametrize("result", [TABLE, ROUTED, TREE, VALUES, Table(columns=[], rows=[Row(id="a1")])])
def test_every_result_has_every_format_and_always_the_same_bytes(result, format):
    first = render(result, format, documents=DOCUMENTS)
    assert first
    assert first == render(result, format, documents=DOCUMENTS)


def test_json_lines_stand_alone():
    first, _ = map(json.loads, render(TABLE, "jsonl").splitlines())
    assert Row.model_validate(first) == TABLE.rows[0]
    assert first["fields"] == {"震源": ["千葉県東方沖"], "深さ": ["約30キロ"], "日": ["3日"]}
    named = TABLE.model_copy(update={"model": "reader 1"})
    assert {json.loads(line)["model"] for line in render(named, "jsonl").splitlines()} == {"reader 1"}
    routed, unrouted = map(json.loads, render(ROUTED, "jsonl").splitlines())
    assert (routed["schema_name"], routed["revision"], unrouted["fields"]) == ("quake", 2, {})
    assert [json.loads(line)["path"] for line in render(TREE, "jsonl").splitlines()] == [[], ["地震/津波"]]


def test_csv_for_japanese_excel():
    assert render(TABLE, "csv").startswith(b"\xef\xbb\xbfid,")
    assert csv_rows(TABLE, DOCUMENTS) == [
        ["id", "title", "震源", "深さ", "深さ (値)", "深さ (単位)", "日", "日 (値)", "震源 (2)", "tags"],
        ["a1", "地震", "千葉県東方沖", "約30キロ", "30", "キロ", "3日", "2026-03-03", "-1.5", '["速報"]'],
        ["007", "", "ｲﾜﾃ沖 / 宮城県沖", *[""] * 7],
    ]


def test_a_routed_row_fills_only_its_own_schema():
    header, first, _ = csv_rows(ROUTED)
    row = dict(zip(header, first, strict=True))
    assert (row["schema"], row["quake: 震源"], row["shop: 店"]) == ("quake", "千葉県東方沖", "")
    assert book(ROUTED).sheetnames == ["quake", "no schema"]


def test_xlsx_has_typed_values():
    header, first, second = book(TABLE).active.values
    row = dict(zip(header, first, strict=True))
    assert (row["深さ"], row["深さ (値)"], row["深さ (単位)"]) == ("約30キロ", 30, "キロ")
    assert row["日 (値)"] == datetime.datetime(2026, 3, 3)
    assert second[0] == "007"
    assert book(TREE).sheetnames == ["sentences", "地震 津波", "documents"]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (
            {"number": 30, "unit": "cm", "amount": 0.3, "canonical_unit": "m", "bound": "at_least"},
            {"値": 30, "単位": "cm", "換算値": 0.3, "換算単位": "m", "補足": "以上"},
        ),
        ({"number": 0, "amount": 0, "change": "decrease"}, {"値": 0, "換算値": 0, "補足": "減"}),
        ({"number": 3, "end_number": 5, "amount": 3, "end_amount": 5}, {"値": "3〜5", "換算値": "3〜5"}),
        ({"date": "2026-03", "year": 2026, "month": 3}, {"値": "2026-03", "年": 2026, "月": 3}),
        ({"prefecture": "千葉県", "municipality": "銚子市"}, {"都道府県": "千葉県", "市区町村": "銚子市"}),
    ],
)
def test_csv_and_xlsx_have_the_same_value_columns(value, expected):
    table = Table(columns=[column("c", "x")], rows=[Row(id="a1", cells={"c": [cell(FIRST, "3日", **value)]})])
    rows = [("id", "x", *(f"x ({word})" for word in expected)), ("a1", "3日", *expected.values())]
    assert list(book(table).active.values) == rows
    assert csv_rows(table) == [list(map(str, row)) for row in rows]


@pytest.mark.parametrize("documents", [DOCUMENTS, []])
def test_a_corrected_cell_gets_its_value(documents):
    corrected = cell(FIRST, "約30キロ").model_copy(update={"confidence": 1})
    table = Table(columns=COLUMNS[1:2], rows=[Row(id="a1", cells={"c2": [corrected]})])
    assert dict(zip(*book(table, documents).active.values, strict=True))["深さ (値)"] == 30


def test_values_get_a_row_each():
    header, *rows = book(VALUES).active.values
    day, depth, nothing = (dict(zip(header, row, strict=True)) for row in rows)
    assert (day["text"], day["start"], day["date"]) == ("3日", 0, datetime.datetime(2026, 3, 3))
    assert (depth["number"], depth["unit"], nothing["id"], nothing["text"]) == (30, "キロ", "007", None)
    assert csv_rows(VALUES)[0] == csv_rows(ValueTable(rows=[]))[0] == list(header)
    assert [
        ValueRow.model_validate_json(line) for line in render(VALUES, "jsonl").splitlines()
    ] == VALUES.rows
    page = BeautifulSoup(render(VALUES, "html", documents=DOCUMENTS), "lxml")
    assert [mark.text for mark in page("mark")] == ["3日", "約30キロ"]


@pytest.mark.parametrize("text", ["あ" * 32_768, "𠮷" * 20_000], ids=["long", "long in UTF-16"])
def test_a_cell_too_long_for_excel_says_so(text, tmp_path):
    table = Table(columns=[], rows=[Row(id="a", metadata={"備考": text, "全部": "あ" * 32_767})])
    with pytest.warns(UserWarning, match="1 cell.*'備考' in row 2"):
        hayami.write(table, tmp_path / "a.xlsx")
    _, (_, cut, whole) = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    kept, mark = cut.split("…")
    assert f"{len(text) - len(kept):,} more characters" in mark
    assert len(cut.encode("utf-16-le")) // 2 <= len(whole) == 32_767
    assert not format_warnings(table, "csv")


@pytest.mark.parametrize("date", ["1582-06-21", "2026-03", "--03-03"])
def test_dates_that_excel_cannot_hold_stay_text(date):
    table = Table(columns=COLUMNS[2:], rows=[Row(id="a1", cells={"c3": [cell(FIRST, "3日", date=date)]})])
    assert book(table).active["C2"].value == date


@pytest.mark.parametrize("text", HOSTILE)
def test_text_stays_text(text):
    tree, documents = everywhere(text)
    assert not any(
        value.lstrip().startswith(tuple("=+-@＝")) for row in csv_rows(tree, documents) for value in row
    )
    cells = [c for sheet in book(tree, documents) for row in sheet for c in row]
    assert text in [c.value for c in cells]
    assert not any(c.data_type == "f" or c.hyperlink for c in cells)
    page = BeautifulSoup(render(tree, "html", documents=documents), "lxml")
    assert not page(["script", "img", "r"])
    assert page.td.text == page.aside.p.text == text
    assert text in render(tree, "table").decode()


@pytest.mark.parametrize("format", ["table", "csv", "html"])
def test_control_characters_never_reach_a_screen(format):
    tree, documents = everywhere("\x1b]0;x\x07\x9b2J\u202e\0赤")
    assert not set(render(tree, format, documents=documents).decode()) & set("\x1b\x07\x9b\u202e\0")


def test_the_terminal_table_aligns_wide_characters():
    header, _, first, second = render(TABLE, "table").decode().splitlines()
    offsets = {
        width(line[: line.index(text)]) for line, text in [(header, "深さ"), (first, "約30"), (second, "-")]
    }
    assert len(offsets) == 1


@pytest.mark.parametrize("screen", [20, 33, 80])
def test_a_narrow_terminal_loses_nothing(screen):
    text = render(TABLE, "table", width=screen).decode()
    assert max(map(width, text.splitlines())) <= screen
    assert set("千葉県東方沖約30キロ宮城速報") <= set(text)


@pytest.mark.parametrize("format", ["table", "html", "csv"])
@pytest.mark.parametrize("possible", [True, False])
def test_a_sentence_that_states_only_a_possibility_is_marked(format, possible):
    tree = Topic(
        name="全体", documents=["a1"], sentences=[SENTENCE.model_copy(update={"possible": possible})]
    )
    assert ("possib" in render(tree, format, documents=DOCUMENTS).decode()) == possible


def test_the_report_links_each_cell_to_its_source_and_needs_nothing_else():
    page = BeautifulSoup(render(TABLE, "html", documents=DOCUMENTS), "lxml")
    links = page.select("td a")
    assert len(links) == 5
    assert all(page.find(id=link["href"].removeprefix("#")).text == link.text for link in links)
    assert [source.text for source in page.select("aside p")] == [document.text for document in DOCUMENTS]
    assert not page.select("[src], link, script")


def test_a_dataframe():
    frame = hayami.to_dataframe(TABLE, values=True)
    assert list(frame.index) == ["a1", "007"]
    assert frame.loc["a1", "深さ"] == "約30キロ"
    assert frame["深さ (値)"].sum() == 30
    assert frame["深さ"].isna().tolist() == [False, True]
    assert hayami.to_dataframe(TREE)["sentence"].tolist() == ["", "地震が起きる"]


def test_the_file_name_chooses_the_format(tmp_path):
    hayami.write(TABLE, tmp_path / "a.CSV")
    assert (tmp_path / "a.CSV").read_bytes() == render(TABLE, "csv")
    with pytest.raises(hayami.InvalidInput, match="does not tell the format"):
        hayami.write(TABLE, tmp_path / "a.pdf")
