"""Word, PDF, xls, mail and zip. Each test writes its own files."""

import datetime
import io
import unicodedata
import zipfile
from email.message import EmailMessage

import pytest
import xlwt
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from hayami import InvalidInput
from hayami.formats.options import ReadOptions
from hayami.formats.read import read_uploads

FIRST = "青葉商事は3日、港町に2号店を開くと発表した。"
SECOND = "売り場は120平方メートルで、従業員は8人。"
LONG = (
    "青葉商事は三日午後、港町の倉庫を改装して二号店を開くと発表した。改装の費用は千二百五十万円で、工事は来月に始まる。"
    * 3
)
WIDTH, HEIGHT, MARGIN, SIZE = 400, 400, 50, 10


def read(data, name, **options):
    return read_uploads([(name, data)], options=ReadOptions(**options))


def text_of(data, name):
    (document,) = read(data, name).documents
    return document.text


def refusal(data, name, **options):
    with pytest.raises(InvalidInput) as caught:
        read(data, name, **options)
    return caught.value


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def word(body):
    namespaces = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="mc"'
    document = f"<w:document {namespaces}><w:body>{body}</w:body></w:document>"
    return zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": document})


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(text):
    return f"<w:p>{run(text)}</w:p>"


def pdf(*pages, vertical=False, password=None):
    """A page is a list of lines, or None for a scan that is stamped with a date."""
    font = UnicodeCIDFont("HeiseiKakuGo-W5" if vertical else "HeiseiMin-W3", isVertical=vertical)
    pdfmetrics.registerFont(font)
    canvas = Canvas(file := io.BytesIO(), pagesize=(WIDTH, HEIGHT), encrypt=password)
    for lines in pages:
        canvas.setFont(font.fontName, SIZE)
        if lines is None:
            canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0, WIDTH, HEIGHT)
        for number, line in enumerate(lines or ["2026/03/03 10:00"]):
            if vertical:
                canvas.drawString(WIDTH - MARGIN - 16 * number, HEIGHT - MARGIN, line)
            else:
                canvas.drawString(MARGIN, HEIGHT - MARGIN - 16 * number, line)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def wrapped(text, width=(WIDTH - 2 * MARGIN) // SIZE):
    return [text[start : start + width] for start in range(0, len(text), width)]


def old_workbook(**sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for r, row in enumerate(rows):
            for c, value in enumerate(row):
                is_date = isinstance(value, datetime.date)
                sheet.write(r, c, value, xlwt.easyxf(num_format_str="yyyy/m/d" if is_date else "General"))
    book.save(file := io.BytesIO())
    return file.getvalue()


def mail(body, charset="utf-8", subtype="plain"):
    message = EmailMessage()
    message["Subject"], message["From"] = "2号店のお知らせ", "青木 <aoki@example.com>"
    message["Date"] = "Tue, 03 Mar 2026 20:00:00 +0000"
    message.set_content(body, subtype, charset)
    return message


def test_word_reads_as_it_looks():
    box = f"<w:txbxContent>{paragraph('枠の中')}</w:txbxContent>"
    body = f"""<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>
        <w:r><w:ruby><w:rt>{run("あおば")}</w:rt><w:rubyBase>{run("青葉")}</w:rubyBase></w:ruby></w:r>
        <w:hyperlink>{run("商事は")}</w:hyperlink><w:del><w:r><w:delText>2</w:delText></w:r></w:del>
        <w:ins>{run("3")}</w:ins>{run("下書き", "<w:vanish/>")}
        {run("日に開く。")}<w:r><w:br/></w:r>{run("以上")}</w:p>
        <w:tbl><w:tr><w:tc>{paragraph("費用")}</w:tc><w:tc>{paragraph("8万円")}</w:tc></w:tr></w:tbl>
        <w:p><w:r><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:r></w:p>"""
    for name in ["a.docx", "a.xlsx", ""]:
        assert text_of(word(body), name) == "青葉商事は3日に開く。\n以上\n費用\t8万円\n\n枠の中"


def test_word_is_split_at_its_empty_paragraphs_on_request():
    data = word(paragraph(FIRST) + "<w:p/>" + paragraph(SECOND))
    assert [d.text for d in read(data, "a.docx", input_format="blocks").documents] == [FIRST, SECOND]


@pytest.mark.parametrize("vertical", [False, True])
def test_a_pdf_loses_the_line_breaks_of_its_margin(vertical):
    lines = ["開店、決まる", *wrapped(LONG), "問い合わせは、広報まで"]
    assert text_of(pdf(lines, vertical=vertical), "a.pdf") == f"{lines[0]}\n{LONG}\n{lines[-1]}"


def test_a_sentence_runs_on_past_the_page_number_and_the_running_head():
    lines = wrapped(LONG)
    data = pdf(["社内報", *lines[:3], "- 1 -"], ["社内報", *lines[3:], "- 2 -"])
    assert text_of(data, "") == f"社内報\n{LONG}"


def test_the_lines_of_a_form_in_a_pdf_stay_apart():
    lines = ["発生場所　港町の第一倉庫", "負傷の程度　右足首の骨折", "作業の内容　荷物の積込み", "以上"]
    assert text_of(pdf(lines), "a.pdf").split() == "\n".join(lines).split()


def test_a_scan_is_refused_as_a_scan():
    error = refusal(pdf(None, None), "a.pdf")
    assert (error.code, error.facts["file"]) == ("scanned_pdf", "a.pdf")
    partly = read(pdf([FIRST], None), "a.pdf")
    assert partly.documents[0].text == FIRST
    assert [(w.code, w.example) for w in partly.warnings] == [("pages_without_text", "2")]


def test_passwords_are_named():
    archive = bytearray(zipped({"a.txt": FIRST}))
    archive[archive.index(b"PK\x01\x02") + 8] |= 1
    assert refusal(bytes(archive), "a.zip").code == "password_protected"
    assert refusal(pdf([FIRST], password="secret"), "a.pdf").code == "password_protected"


def test_xls_reads_like_xlsx():
    rows = [["一覧"], ["No", "公開日", "本文", "済"], [7, datetime.date(2026, 3, 3), FIRST, True]]
    outcome = read(old_workbook(表紙=[["3月の記事"]], 記事=rows), "a.xls")
    (document,) = outcome.documents
    assert (document.id, document.text, document.metadata) == ("7", FIRST, {"済": True})
    assert document.published == datetime.date(2026, 3, 3)
    assert (outcome.sources[0].format, outcome.sources[0].sheet) == ("xls", "記事")


def test_another_old_office_file_is_named():
    data = old_workbook(a=[["x"]]).replace("Workbook".encode("utf-16-le"), "WordDocu".encode("utf-16-le"))
    assert ".doc" in refusal(data, "a.doc").detail


@pytest.mark.parametrize(
    "content",
    [f"<html><table><tr><th>No<th>本文<tr><td>7<td>{FIRST}</table></html>", f"No\t本文\n7\t{FIRST}"],
)
def test_an_export_that_is_only_named_xls(content):
    assert [(d.id, d.text) for d in read(content.encode("cp932"), "a.xls").documents] == [("7", FIRST)]


@pytest.mark.parametrize("charset", ["utf-8", "iso-2022-jp", "shift_jis", "euc-jp"])
@pytest.mark.parametrize("name", ["a.eml", ""])
def test_mail(charset, name):
    (document,) = read(mail(f"{FIRST}\n{SECOND}", charset).as_bytes(), name).documents
    assert (document.title, document.text) == ("2号店のお知らせ", f"{FIRST}\n{SECOND}")
    assert document.published == datetime.date(2026, 3, 4)
    assert document.metadata == {"from": "青木 <aoki@example.com>"}


@pytest.mark.parametrize(
    ("charset", "body", "text", "warnings"),
    [
        ("Shift_JIS", "㈱青葉".encode("cp932"), "㈱青葉", []),
        ("ISO-2022-JP", b"\x1b$B-j@DMU\x1b(B", "\ufffd青葉", ["unread_characters"]),
    ],
)
def test_mail_with_a_character_that_windows_adds(charset, body, text, warnings):
    outcome = read(f"Content-Type: text/plain; charset={charset}\r\n\r\n".encode() + body, "a.eml")
    assert (outcome.documents[0].text, [w.code for w in outcome.warnings]) == (text, warnings)


def test_mail_in_html_with_an_attachment():
    message = mail(f"<style>p {{}}</style><p>{FIRST}</p>{SECOND}", subtype="html")
    message.add_attachment("添付の文。", filename="資料.txt")
    outcome = read(message.as_bytes(), "a.eml")
    assert outcome.documents[0].text == f"{FIRST}\n{SECOND}"
    assert [(w.code, w.example) for w in outcome.warnings] == [("attachments_left_out", "資料.txt")]


def test_an_archive_of_every_kind():
    table = [["本文"], [FIRST]]
    members = {
        "3月/a.docx": word(paragraph(FIRST)),
        "3月/b.pdf": pdf([FIRST]),
        "c.xls": old_workbook(上=table, 下=table),
        "d.zip": zipped({"e.eml": mail(FIRST).as_bytes()}),
        "photo.png": b"x",
        "__MACOSX/._c.xls": b"x",
    }
    assert refusal(zipped(members), "all.zip").facts["file"] == "all.zip/c.xls"
    outcome = read(zipped(members), "all.zip", per_file={"all.zip/c.xls": {"sheet": "下"}})
    ids = ["3月/a.docx", "3月/b.pdf", "c.xls:1", "d.zip/e.eml"]
    assert [(d.id, d.text) for d in outcome.documents] == [(f"all.zip/{id}", FIRST) for id in ids]
    assert [(w.code, w.example) for w in outcome.warnings] == [("files_left_out", "photo.png")]


@pytest.mark.parametrize(
    "written",
    ["表ガイド".encode("cp932"), unicodedata.normalize("NFD", "表ガイド").encode()],
    ids=["Windows", "macOS"],
)
def test_names_in_an_archive(written):
    stand_in = "x" * len(written)
    data = zipped({f"{stand_in}.txt": FIRST}).replace(stand_in.encode(), written)
    assert read(data, "a.zip").documents[0].id == "a.zip/表ガイド.txt"
