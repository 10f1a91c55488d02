"""Texts as the files that people upload, for the benchmarks and the smoke test."""

import csv
import io
import zipfile
from collections.abc import Mapping, Sequence
from email.message import EmailMessage
from xml.sax.saxutils import escape

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas
from xlsxwriter import Workbook

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_CHARACTERS_A_LINE, _LINES_A_PAGE = 45, 45


def files_of(texts: Sequence[str]) -> dict[str, bytes]:
    """By name. A format that holds one document comes as a zip of one file for each text."""
    return {
        "texts.csv": as_csv(texts),
        "texts.xlsx": as_xlsx(texts),
        **{
            f"{suffix}.zip": zipped({f"{number}.{suffix}": write(text) for number, text in enumerate(texts)})
            for suffix, write in (("docx", as_docx), ("pdf", as_pdf), ("eml", as_mail), ("html", as_html))
        },
    }


def zipped(members: Mapping[str, str | bytes]) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def as_csv(texts: Sequence[str]) -> bytes:
    csv.writer(file := io.StringIO()).writerows([["本文"], *([text] for text in texts)])
    return file.getvalue().encode()


def as_xlsx(texts: Sequence[str]) -> bytes:
    with Workbook(file := io.BytesIO()) as book:
        book.add_worksheet().write_column(0, 0, ["本文", *texts])
    return file.getvalue()


def as_docx(text: str) -> bytes:
    body = "".join(f"<w:p><w:r><w:t>{escape(line)}</w:t></w:r></w:p>" for line in text.split("\n"))
    document = f'<w:document xmlns:w="{_WORD}"><w:body>{body}</w:body></w:document>'
    return zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": document})


def as_pdf(text: str) -> bytes:
    pdfmetrics.registerFont(font := UnicodeCIDFont("HeiseiMin-W3"))
    canvas, flat = Canvas(file := io.BytesIO()), text.replace("\n", "")
    for number, start in enumerate(range(0, len(flat), _CHARACTERS_A_LINE)):
        if number and not number % _LINES_A_PAGE:
            canvas.showPage()
        canvas.setFont(font.fontName, 10)
        canvas.drawString(70, 780 - 16 * (number % _LINES_A_PAGE), flat[start : start + _CHARACTERS_A_LINE])
    canvas.save()
    return file.getvalue()


def as_mail(text: str) -> bytes:
    message = EmailMessage()
    message["Subject"], message["From"] = "お知らせ", "desk@example.com"
    message.set_content(text)
    return message.as_bytes()


def as_html(text: str) -> bytes:
    return f'<!doctype html><meta charset="utf-8"><article><p>{escape(text)}</p></article>'.encode()
