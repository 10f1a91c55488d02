import codecs
import csv
import datetime
import gzip
import io
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hayami import InvalidInput
from hayami.formats.options import ReadOptions
from hayami.formats.read import read_inputs, read_uploads

TEXTS = [
    "㈱髙橋みらい製菓は3日、新しい菓子を12,800円で発売すると発表した。",
    '青葉台の工場は"予定どおり"動いている。\n出荷は来月から。',
    "ｶﾓﾒ商会は4月1日、港町に2号店を開く。",
]
ROWS = [["ID", "タイトル", "本文", "部署"], *([f"a{n}", f"題{n}", t, "広報"] for n, t in enumerate(TEXTS))]
EXPECTED = [(f"a{n}", f"題{n}", text, {"部署": "広報"}) for n, text in enumerate(TEXTS)]


def delimited(rows, separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def reading(content, name, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_uploads([(name, data)], options=ReadOptions(**options))


def read(content, name, **options):
    return reading(content, name, **options).documents


def essence(documents):
    return [(d.id, d.title, d.text, d.metadata) for d in documents]


def texts(documents):
    return [document.text for document in documents]


def texts_or_code(data):
    try:
        return texts(read(data, "a.txt"))
    except InvalidInput as error:
        return error.code


def refusal(content, name, **options):
    with pytest.raises(InvalidInput) as caught:
        read(content, name, **options)
    return caught.value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
@pytest.mark.parametrize("separator", ",\t;|")
def test_any_encoding_and_separator(encoding, separator):
    data = delimited(ROWS, separator).encode(encoding)
    for name in ["a.csv", "a.txt", ""]:
        assert essence(read(data, name)) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
@pytest.mark.parametrize("text", ["あ", "地震", "ｶﾀｶﾅ店", "①㈱髙", "表示", "a"])
def test_tiny_files_decode(encoding, text):
    assert texts(read(text.encode(encoding), "a.txt")) == [text]


def test_damaged_bytes_are_refused_not_garbled():
    assert refusal("".join(TEXTS).encode() + b"\xff" + TEXTS[0].encode(), "a.txt").code == "bad_encoding"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["It rained.", "3日に雨。", "あいうえお。", "雨だ、風だ。\n", *TEXTS])
def test_utf16_without_a_mark_is_read_rightly_or_refused(encoding, text):
    assert texts_or_code(text.encode(encoding)) in ([text], "bad_encoding")


@pytest.mark.parametrize("encoding", ["euc-jp", "iso-2022-jp"])
@pytest.mark.parametrize(
    "text", ["地震", "3日に雨。", "ホテルで火事。", "青葉台の工場は予定どおり動いている。" * 9]
)
def test_older_encodings_are_read_rightly_or_refused(encoding, text):
    assert texts_or_code(text.encode(encoding)) in ([text], "bad_encoding")


def test_iso_2022_jp_is_read_or_named():
    data = "港町に2号店を開く。".encode("iso-2022-jp")
    assert texts(read(data, "a.txt")) == ["港町に2号店を開く。"]
    assert "ISO-2022-JP" in str(refusal(data[:6] + data[7:], "a.txt"))


def test_a_stray_nul_is_kept():
    assert texts(read("震源は\0千葉県沖。", "a.txt")) == ["震源は\0千葉県沖。"]


SURROUNDINGS = {
    "title and note": [["3月の記事"], ["この表は広報が毎月まとめている。社外には出さないこと。"], [], *ROWS],
    "long title": [
        ["2026年度 第1四半期 青葉台工場についての報道記事の一覧（社外秘）", "2026年4月1日現在"],
        [],
        *ROWS,
    ],
    "note beside a label": [["注意", "この表は広報が毎月まとめている。社外には出さないこと。"], *ROWS],
    "header in two rows": [["ID", "記事", None, "部署"], [None, "タイトル", "本文", None], *ROWS[1:]],
    "groups over a header": [["管理", "記事", None, "担当"], *ROWS],
    "a form's hints and example": [
        ROWS[0],
        [None, "任意", "自由記述"],
        ["記入例", "題", TEXTS[0], "総務"],
        *ROWS[1:],
    ],
    "labelled title": [["タイトル", "3月の記事", "作成", "広報"], *ROWS],
    "empty rows": [ROWS[0], [], ["", "", "", ""], *ROWS[1:], []],
    "repeated header": [*ROWS[:2], ROWS[0], *ROWS[2:]],
    "units, total and footnote": [
        ROWS[0],
        ["", "", "", "(名称)"],
        *ROWS[1:],
        ["合計", "", "", 3],
        ["※3月末時点"],
    ],
    "margin": [["", *row] for row in ROWS],
    "spelling of headers": [[" Ｉｄ ", "TITLE", "Text ", "部署"], *ROWS[1:]],
}


@pytest.mark.parametrize("rows", SURROUNDINGS.values(), ids=SURROUNDINGS)
def test_what_people_put_around_a_table(rows):
    assert essence(read(delimited(rows), "a.csv")) == EXPECTED
    assert essence(read(workbook(記事=rows), "a.xlsx")) == EXPECTED


def test_one_column_keeps_its_commas_and_needs_no_header():
    lines = [TEXTS[0], TEXTS[2], "短い文"]
    for head in [[], ["本文"], ["ご意見"], ["3月の記事", "本文"]]:
        assert texts(read("\n".join(head + lines), "a.csv")) == lines


def test_without_a_header_the_first_row_is_a_document():
    documents = read(delimited(ROWS[1:]), "a.csv")
    assert texts(documents) == TEXTS
    assert documents[0].metadata == {"A": "a0", "B": "題0", "D": "広報"}


def test_the_only_column_of_prose_is_the_text():
    rows = [["番号", "内容", "経緯"], *([n + 7, "新製品", text] for n, text in enumerate(TEXTS))]
    assert [(d.id, d.text) for d in read(workbook(a=rows), "a.xlsx")] == list(zip("789", TEXTS, strict=True))


def test_an_unclear_text_column_lists_the_candidates():
    data = delimited([["番号", "原因", "対策"], *([n, text, text[::-1]] for n, text in enumerate(TEXTS))])
    error = refusal(data, "a.csv")
    assert json.loads(error.value) == ["原因", "対策"]
    assert "--text-column" in str(error)
    assert texts(read(data, "a.csv", text_column="原因")) == TEXTS
    assert "'原因'" in str(refusal(data, "a.csv", text_column="経緯"))


def test_the_sheet_with_the_documents_is_found():
    assert essence(read(workbook(表紙=[["3月の記事"]], 記事=ROWS), "a.xlsx")) == EXPECTED
    both = workbook(三月=ROWS[:2], 四月=ROWS)
    assert json.loads(refusal(both, "a.xlsx").value) == ["三月", "四月"]
    assert essence(read(both, "a.xlsx", sheet="四月")) == EXPECTED


TITLE = ["2026年度 第1四半期 青葉台工場についての報道記事の一覧（社外秘）", "2026年4月1日現在"]
PAIRS = [[f"R{n}", text, text[::-1]] for n, text in enumerate(TEXTS)]
QUESTIONS = ["お店について、気づいたことを自由にお書きください。", "ほかにご意見はありますか。（任意）"]
STATEMENTS = ["作業中に危ないと感じたこと（場所と時刻がわかるように書く）。", "その後にとった対策。"]


@pytest.mark.parametrize(
    ("rows", "choices"),
    [
        ([TITLE, ["回答者", "原因", "対策"], *PAIRS], ["原因", "対策"]),
        (
            [
                TITLE,
                *[["公開日", "2026/4/1"]] * 2,
                ["回答者", "原因", "対策", "済"],
                *([*p, 1] for p in PAIRS),
            ],
            ["原因", "対策"],
        ),
        ([["回答者", "所見", None], [None, "2025年", "2026年"], *PAIRS], ["2025年", "2026年"]),
        ([["一覧"], ["回答者", "記事", None], [None, "概要", "詳細"], *PAIRS], ["概要", "詳細"]),
        ([["回答者", "記事", "記事"], ["回答者", "概要", "詳細"], *PAIRS], ["概要", "詳細"]),
        ([["アンケート"], ["回答者", *QUESTIONS], *PAIRS], QUESTIONS),
        ([QUESTIONS, *(pair[1:] for pair in PAIRS)], QUESTIONS),
        ([["回答者", *STATEMENTS], *PAIRS], STATEMENTS),
        (
            [
                ["回答者", "午前", None, "午後", None],
                [None, "担当", "所見", "担当", "所見"],
                *([id, "青木", first, "白井", second] for id, first, second in PAIRS),
            ],
            ["午前 所見", "午後 所見"],
        ),
    ],
    ids=[
        "title",
        "dated title",
        "years",
        "two rows",
        "unmerged",
        "survey",
        "only questions",
        "long labels",
        "repeated labels",
    ],
)
def test_a_header_of_unknown_names_gives_a_question_and_then_every_row(rows, choices):
    for content, name in [(workbook(a=rows), "a.xlsx"), (delimited(rows), "a.csv")]:
        error = refusal(content, name)
        assert (error.field, error.facts["file"], error.facts["choices"]) == ("text_column", name, choices)
        assert texts(read(content, name, text_column=choices[0])) == TEXTS


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(
        st.sampled_from(
            [
                TITLE,
                TITLE[:1],
                [],
                ["作成", "広報"],
                ["公開日", "2026/4/1"],
                ["注意", "社外には出さないこと。"],
            ]
        ),
        max_size=6,
    ),
    st.sampled_from(["本文", "経緯", QUESTIONS[0]]),
    st.permutations(range(4)),
)
def test_no_block_of_titles_costs_or_adds_a_document(above, name, order):
    table = [["整理", name, "部署", "日"], *([n, text, "広報", "3/4"] for n, text in enumerate(TEXTS * 3))]
    outcome = reading(delimited([*above, *([row[at] for at in order] for row in table)]), "a.csv")
    assert (outcome.sources[0].text_column, texts(outcome.documents)) == (name, TEXTS * 3)


def test_a_long_title_over_two_columns():
    for name in ["本文", "経緯"]:
        assert texts(read(workbook(a=[TITLE, ["番号", name], *enumerate(TEXTS)]), "a.xlsx")) == TEXTS


def test_inquiries_without_a_header_are_all_documents():
    asked = [f"{thing}の交換方法を教えてください。" for thing in ["電池", "電球", "ろ過材"]]
    assert texts(read(workbook(a=[["窓口", text] for text in asked]), "a.xlsx")) == asked


def test_a_sheet_of_examples_or_an_empty_form_is_passed_over():
    filled = [["番号", "経緯"], *enumerate(TEXTS)]
    for other in [{"記入例": ROWS}, {"様式": ROWS[:1]}]:
        (source,) = reading(workbook(**other, 今月=filled), "a.xlsx").sources
        assert (source.sheet, source.sheets, source.documents) == ("今月", [*other, "今月"], 3)
        assert (source.text_column, source.id_column, source.columns) == ("経緯", "番号", ["番号", "経緯"])
    assert refusal(workbook(先月=ROWS[:2], 今月=filled), "a.xlsx").facts["choices"] == ["先月", "今月"]
    outcome = reading(workbook(記事=ROWS, メモ=filled[:2]), "a.xlsx")
    assert (outcome.sources[0].sheet, outcome.warnings[0].example) == ("記事", "メモ")


def test_each_file_gets_its_own_answer():
    both = [["回答者", "原因", "対策"], *PAIRS]
    files = [("a.xlsx", workbook(三月=ROWS, 四月=ROWS)), ("a.xlsx", workbook(上期=both, 下期=both))]
    answers, asked = {}, []
    for _ in range(3):
        with pytest.raises(InvalidInput) as caught:
            read_uploads(files, options=ReadOptions(per_file=json.dumps(answers)))
        error = caught.value
        answers.setdefault(error.facts["file"], {})[error.field] = error.facts["choices"][-1]
        asked.append(error.code)
    sources = read_uploads(files, options=ReadOptions(per_file=answers)).sources
    assert asked == ["unclear_sheet", "unclear_sheet", "unclear_text_column"]
    assert [(s.file, s.sheet, s.text_column) for s in sources] == [
        ("a.xlsx", "四月", "本文"),
        ("a.xlsx (2)", "下期", "対策"),
    ]


def test_a_chosen_column_is_not_asked_of_a_file_that_has_none():
    files = [("a.csv", delimited([["原因", "対策"], TEXTS[:2]]).encode()), ("b.txt", TEXTS[2].encode())]
    assert texts(read_uploads(files, options=ReadOptions(text_column="原因")).documents) == TEXTS[::2]


def test_files_that_number_their_rows_alike():
    def month(name, *rows):
        return name, delimited([["No", "本文"], *rows]).encode()

    april, june = month("4.csv", [1, "一"], [2, "二"]), month("6.csv", [9, "九"])
    outcome = read_uploads([april, month("5.csv", [1, "三"]), june])
    assert ([d.id for d in outcome.documents], outcome.warnings) == (
        ["4.csv:1", "4.csv:2", "5.csv:1", "9"],
        [],
    )
    assert [(w.code, w.count) for w in read_uploads([april, april]).warnings] == [("repeated_documents", 2)]


@pytest.mark.parametrize("separator", "\t,")
def test_a_table_saved_as_txt(separator):
    rows = [["名称", "説明"], *([f"店{n}", text] for n, text in enumerate(TEXTS))]
    assert texts(read(delimited(rows, separator), "a.txt")) == TEXTS


@pytest.mark.parametrize(
    "text",
    [
        f"日時\t3月3日\n場所\t港町\n担当\t青木\n概要\t{TEXTS[0]}",
        f"\t{TEXTS[0]}\n\t{TEXTS[2]}\n\t{TEXTS[0]}",
        f"{TEXTS[0]}\n{TEXTS[0]}\n{TEXTS[0]}",
    ],
    ids=["form", "indented", "commas in numbers"],
)
def test_a_text_with_tabs_or_commas_is_one_document(text):
    assert texts(read(text, "a.txt")) == [text]


def test_articles_between_blank_lines_are_split_on_request():
    long = TEXTS[0] + TEXTS[2]
    text = f"{TEXTS[0]}\n\n{TEXTS[1]}\n　\n-----\n\n港町に2号店\n\n{long}\n"
    whole = reading(text, "a.txt")
    assert texts(whole.documents) == [text]
    assert [(w.code, w.count) for w in whole.warnings] == [("several_articles", 3)]
    assert texts(read(text, "a.txt", input_format="blocks")) == [*TEXTS[:2], f"港町に2号店\n{long}"]
    assert not reading(text, "a.txt", input_format="txt").warnings


def copied(rows):
    """As Excel puts cells on the clipboard."""
    quoted = [['"' + c.replace('"', '""') + '"' if "\n" in c else c for c in row] for row in rows]
    return "".join("\t".join(row) + "\r\n" for row in quoted)


CELLS = ['"朝市"は5日に開く。', *TEXTS, "一段目。\n\n二段目。", '"以上"']


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (copied([cell] for cell in CELLS), CELLS),
        (copied([cell] for cell in ["本文", "", *CELLS]), CELLS),
        (copied([["No", "本文"], *([str(n), cell] for n, cell in enumerate(CELLS))]), CELLS),
        (copied([str(n), cell] for n, cell in enumerate(CELLS)), CELLS),
        ("\n\n".join(TEXTS), TEXTS),
        ("\n".join(TEXTS[::2]), TEXTS[::2]),
    ],
    ids=["a column", "with its header", "a table", "a table without a header", "articles", "lines"],
)
def test_pasted_text(text, expected):
    assert texts(read(text, "", input_format="pasted")) == expected


def test_excel_values_keep_their_meaning():
    rows = [
        ["id", "本文", "公開日", "数"],
        [7.0, "一行目_x000D_\n二行目", datetime.datetime(2026, 3, 3, 9), 1.5],
    ]
    (document,) = read(workbook(a=rows), "a.xlsx")
    assert (document.id, document.text, document.metadata) == ("7", "一行目\n二行目", {"数": 1.5})
    assert document.published == datetime.date(2026, 3, 3)


@pytest.mark.parametrize(
    "written",
    [
        *(
            "2026-03-04",
            "2026/3/4 9:00",
            "２０２６年３月４日(水)",
            "令和8年3月4日",
            "R8.3.4",
            "20260304",
            "46085",
        ),
        *("March 4, 2026", "2026-03-03T20:00:00Z", "Wed, 04 Mar 2026 05:00:00 +0900", "1772582400"),
    ],
)
def test_publication_dates(written):
    (document,) = read(delimited([["本文", "公開日"], ["文", written]]), "a.csv")
    assert document.published == datetime.date(2026, 3, 4)


@pytest.mark.parametrize("written", ["03/04/2026", "2026-02-30", "2026年3月", "3月4日", "3/4", "先週"])
@pytest.mark.parametrize("header", ["公開日", "日付"])
def test_a_doubtful_date_costs_only_that_date(header, written):
    data = delimited([["本文", header], ["文", "2026-03-04"], ["文", written], ["文", ""]])
    outcome = reading(data, "a.csv")
    assert [d.published for d in outcome.documents] == [datetime.date(2026, 3, 4), None, None]
    assert outcome.documents[1].metadata == {header: written}
    (warning,) = outcome.warnings
    assert warning.code == ("dates_without_year" if written in ("3月4日", "3/4") else "unread_dates")
    assert (warning.file, warning.count, warning.example) == ("a.csv", 1, written)
    assert header in warning.message
    assert "line 3" in warning.message
    assert not reading(data, "a.csv", published_column="").warnings


def test_a_path_column_gives_the_hierarchy():
    documents = read("本文,path\n文,燃料装置 > ホース\n文,\n", "a.csv")
    assert [document.path for document in documents] == [["燃料装置", "ホース"], None]


def test_a_field_that_only_shares_a_name_passes_through():
    fields = {"path": "news/a.html", "published": True, "metadata": "なし"}
    (document,) = read(json.dumps({"text": "文", **fields}), "a.json")
    assert (document.path, document.published, document.metadata) == (None, None, fields)


OBJECTS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
LINES = "\n".join(map(json.dumps, OBJECTS))


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(OBJECTS, indent=2),
        json.dumps({"options": {}, "documents": OBJECTS}),
        LINES,
        LINES.replace("\n", "\r\n\r\n\ufeff"),
        gzip.compress(LINES.encode()),
        codecs.BOM_UTF16_BE + LINES.encode("utf-16-be"),
    ],
    ids=["list", "request", "lines", "joined files", "gzip", "utf-16"],
)
@pytest.mark.parametrize("name", ["a.json", "a.jsonl.gz", ""])
def test_shapes_of_json(content, name):
    assert essence(read(content, name)) == EXPECTED


def test_json_text_is_kept_exactly_and_can_be_echoed():
    line = r'{"text": " a\r\n\u0000\ud800", "n": NaN, "metadata": {"\udc00": [1]}}'
    (document,) = read(line, "a.jsonl")
    assert document.text == " a\r\n\0\ufffd"
    assert json.loads(document.model_dump_json())["metadata"] == {"n": None, "\ufffd": [1]}


def test_missing_ids_are_unique():
    assert [d.id for d in read('{"text": "a"}\n{"id": 1, "text": "b"}\n"c"', "a.jsonl")] == ["#1", "1", "3"]
    assert [d.id for d in read_uploads([("a.json", b'["x"]'), ("b.json", b'["y"]')]).documents] == [
        "a.json:1",
        "b.json:1",
    ]


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ('{"text": "a"}\n{"text": \n', "a.jsonl", "a.jsonl: line 2: Broken JSON"),
        ('{"text": "a"}\n\n{"id": "b"}', "a.jsonl", "line 3: The field 'text' is missing"),
        ('[{"text": "a"}, 5]', "a.json", "document 2: A document must be"),
        ('{"text": ["a"]}', "a.json", "text: Input should be a valid string"),
        ('{"text": "a", "text": "b"}', "a.json", "two different values"),
        ("id,text\n1,価格は12,800円\n", "a.csv", "line 2: The row has 3 cells"),
        ('id,text\n1,"閉じない\n2,次の文\n', "a.csv", "line 2: A double quote is not closed"),
        ("本文,本文\na,b\n", "a.csv", "Two columns are named"),
        (gzip.compress(LINES.encode())[:-9], "a.jsonl.gz", "gzip data is damaged"),
        (workbook(a=ROWS)[:-200], "a.xlsx", "not a readable xlsx"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "a.xls", "not a readable xls"),
        (b"\x89PNG\r\n", "a.pdf", "a picture"),
        (b"%PDF-1.7 cut", "a.pdf", "not a readable PDF"),
        ("ただの文章", "a.eml", "no headers"),
        ("<rss><channel><item><title>題</title></item>", "a.rss", "cut short"),
        ('<!DOCTYPE rss [<!ENTITY a "b">]><rss>&a;</rss>', "a.rss", "entities"),
        ("<doc>一\n<doc>二</doc>", "wiki_00", "document 1: Its </doc> is missing"),
        ('<doc>一</doc><doc title="二>三</doc>', "wiki_00", "does not start with a tag"),
        ("<rss><item><title>&#xd800;</title></item></rss>", "a.rss", "damaged"),
        ("ただの文章", "a.dat", "--input-format"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() else "",
)
def test_bad_files_name_the_cause(content, name, message):
    assert message in str(refusal(content, name))


PAGE = """<!doctype html><html><head><meta charset="Shift_JIS"><title>港町に2号店 | みなと新報</title>
<meta property="article:published_time" content="2026-03-04T09:00:00+09:00"><script>track()</script></head>
<body><header><nav><a href="/">ホーム</a><a href="/x">経済</a></nav></header>
<article><h1>港町に2号店</h1><p>㈱<ruby>髙橋<rt>たかはし</rt></ruby>商会は4月1日、港町に<b>2号店</b>を開く。</p>
<p>売り場は120平方メートルで、従業員は8人。</p></article>
<aside>人気の記事</aside><footer>無断転載を禁じます</footer></body></html>"""
ARTICLE = "㈱髙橋商会は4月1日、港町に2号店を開く。\n売り場は120平方メートルで、従業員は8人。"


def test_a_folder_of_articles(tmp_path):
    (tmp_path / "march").mkdir()
    (tmp_path / "march" / "a.html").write_bytes(PAGE.encode("cp932"))
    (tmp_path / "b.txt").write_bytes("本文\r\n一行目、\r\n二行目。".encode())
    for other in [".hidden.txt", "~$lock.xlsx", "photo.png"]:
        (tmp_path / other).write_text("x")
    outcome = read_inputs([tmp_path])
    plain, page = outcome.documents
    assert [(w.code, w.count, w.example) for w in outcome.warnings] == [("files_left_out", 1, "photo.png")]
    assert (plain.id, plain.text) == ("b.txt", "本文\n一行目、\n二行目。")
    assert (page.id, page.title, page.text) == ("march/a.html", "港町に2号店", ARTICLE)
    assert page.published == datetime.date(2026, 3, 4)


BODY = """<p>㈱<ruby>髙橋<rt>たかはし</rt></ruby>商会は4月1日、港町に<b>2号店</b>を開く。</p
>売り場は120平方メートルで、従業員は8人。<script>track()</script>"""
RSS = f"""<?xml version="1.0" encoding="Shift_JIS"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><item>
<guid isPermaLink="false">n1</guid><title>A&amp;B</title><pubDate>Tue, 03 Mar 2026 20:00:00 GMT</pubDate>
<description>要約</description><content:encoded><![CDATA[{BODY}]]></content:encoded></item></channel></rss>"""
ATOM = f"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>n1</id><title>A&amp;B</title>
<updated>2026-03-04T05:00:00+09:00</updated>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">{BODY}</div></content></entry></feed>"""


@pytest.mark.parametrize("data", [RSS.encode("cp932"), ATOM.encode()], ids=["rss", "atom"])
def test_feeds(data):
    (entry,) = read(data, "a.xml")
    assert (entry.id, entry.title, entry.text) == ("n1", "A&B", ARTICLE)
    assert entry.published == datetime.date(2026, 3, 4)


@pytest.mark.parametrize(
    ("written", "day"),
    [("Tue, 03 Mar 2026 18:00:00 JST", 3), ("2026/03/03 18:00", 3), ("2026年3月3日", 3), ("3月3日", None)],
)
def test_the_date_of_a_feed_is_never_another_day(written, day):
    (entry,) = read(RSS.replace("Tue, 03 Mar 2026 20:00:00 GMT", written), "a.rss")
    assert entry.published == (day and datetime.date(2026, 3, day))


@pytest.mark.parametrize(
    "declaration",
    [
        '<script type="application/ld+json">{"@type": "NewsArticle", "datePublished": "2026-03-04"}</script>',
        '<script type="application/ld+json">{"@graph": [{"@type": "WebSite", "datePublished": "2001-01-01"},'
        '{"@type": ["BlogPosting"], "datePublished": "2026-03-03T20:00:00Z"}]}</script>',
        '<time itemprop="datePublished" datetime="2026-03-04">4日</time>',
        '<script type="application/ld+json">{broken</script><meta name="date" content="2026/3/4">',
    ],
)
def test_the_date_that_a_page_declares(declaration):
    (page,) = read(f"<html><body>{declaration}<p>{TEXTS[0]}</p></body></html>", "a.html")
    assert page.published == datetime.date(2026, 3, 4)


@pytest.mark.parametrize(
    "cell", ["{}<br>{}", "<font>{}<br>{}</font>", "<p>{}</p><p>{}</p>", "<table><tr><td>{}<tr><td>{}</table>"]
)
def test_a_page_laid_out_by_a_table(cell):
    menu = '<td><a href="/">ホーム</a><br><a href="/x">過去の記事</a></td>'
    page = f"<html><body><table><tr>{menu}<td>{cell.format(*ARTICLE.split())}</td></tr></table></body></html>"
    assert texts(read(page, "a.html")) == [ARTICLE]


def test_content_that_names_a_file_is_not_followed(tmp_path):
    (tmp_path / "real.rss").write_text(ATOM, encoding="utf-8")
    for content in [str(tmp_path / "real.rss"), (tmp_path / "real.rss").as_uri()]:
        assert "not an RSS or Atom feed" in str(refusal(content, "a.rss"))


def test_doc_dumps():
    dump = (
        '<doc id="5" url="u" title="A&amp;B">\nA&B\n\n1 < 2 の話。\n</doc>\n<doc title="C > D">二つ目。</doc>'
    )
    assert essence(read(dump, "wiki_00")) == [
        ("5", "A&B", "1 < 2 の話。", {"url": "u"}),
        ("2", "C > D", "二つ目。", None),
    ]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(
        st.text('地震あ,;|\t"\n 。1', max_size=30).map(lambda text: f"文{text}。"), min_size=1, max_size=5
    ),
    st.sampled_from(",\t;|"),
    st.sampled_from(["utf-8", "cp932", "utf-16"]),
)
def test_any_text_survives_csv(written, separator, encoding):
    data = delimited([["id", "text"], *enumerate(written)], separator).encode(encoding)
    assert texts(read(data, "a.csv")) == written


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            [*'{}[]",:\n\t<>\0', "text", "本文", "。", "<doc ", "</doc>", "<rss>", "</rss>", "<p>", "1"]
        )
    ),
    st.sampled_from(
        ["a.json", "a.csv", "a.txt", "a.rss", "a.xlsx", "a.html", "a.xls", "a.eml", "a.docx", ""]
    ),
)
def test_any_bytes_give_documents_or_a_clear_error(pieces, name):
    try:
        outcome = [document.model_dump_json() for document in read("".join(pieces), name)]
    except InvalidInput as error:
        outcome = [error.detail]
    assert all(outcome)
