"""Bringing files and pasted text."""

import csv
import io
import re
import zipfile

import pytest
from playwright.sync_api import expect

from . import driver as do
from .driver import QUAKES, answer, cell, press

TEXTS = [quake["text"] for quake in QUAKES]


def test_another_text_column_makes_another_table_and_does_not_outlast_its_file(page):
    rows = [["本文", "続報"], *zip(TEXTS[:6], TEXTS[6:12], strict=True)]
    do.upload(page, {"news.xlsx": do.workbook(地震=rows)})
    expect(page.locator("#sources")).to_have_text("news.xlsx: 6 documents from column 本文 of sheet 地震")
    page.reload()
    press(page, "Options")
    page.get_by_label("Text column").select_option("続報")
    answer(page, "Make the table again")
    expect(page.locator("#source-text")).to_have_text(TEXTS[6])
    expect(page.locator("#sources")).to_contain_text("column 続報")

    sheet = io.StringIO()
    csv.writer(sheet).writerows([["ID", "記事"], *([quake["id"], quake["text"]] for quake in QUAKES[12:])])
    do.upload(page, {"地震.csv": sheet.getvalue().encode("cp932")})
    expect(cell(page, 1, 0)).to_have_text("quake-13")
    do.expect_calm(page)


def test_each_file_gets_its_own_answers_and_a_cancelled_question_shows_nothing(page):
    def rows(first):
        return [["甲", "乙"], *zip(TEXTS[first : first + 3], TEXTS[first + 3 : first + 6], strict=True)]

    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr("may.xlsx", do.workbook(前半=rows(6), 後半=rows(12)))
    files = {"april.xlsx": do.workbook(上旬=rows(6), 下旬=rows(0)), "all.zip": archive.getvalue()}
    do.upload(page, files)
    page.get_by_role("dialog", name="Which sheet").get_by_role("button", name="Cancel").click()
    do.expect_calm(page)

    do.upload(page, files)
    for file, choice in (("april", "下旬"), ("april", "乙"), ("may", "後半"), ("may", "甲")):
        page.get_by_role("radio", name=choice).check()
        expect(page.get_by_role("dialog", name="Which")).to_contain_text(f"{file}.xlsx")
        answer(page, "OK")
    expect(page.locator("#source-text")).to_have_text(TEXTS[3])
    cell(page, 4, 0).click()
    expect(page.locator("#source-text")).to_have_text(TEXTS[12])
    expect(page.locator("#sources")).to_contain_text(
        "all.zip/may.xlsx: 3 documents from column 甲 of sheet 後半"
    )


def test_pasted_excel_cells_keep_their_line_breaks(page):
    cells = io.StringIO()
    csv.writer(cells, "excel-tab").writerows([text] for text in TEXTS[:8])
    page.get_by_label("Or paste text").fill(cells.getvalue())
    press(page, "Make a table")
    do.expect_rows(page, 8)
    cell(page, 3, 0).click()
    assert "\n" in TEXTS[2]
    assert page.locator("#source-text").text_content() == TEXTS[2]


@pytest.mark.parametrize(("choice", "count"), [("Split", 6), ("Keep whole", 1)])
def test_a_text_of_several_articles_may_be_split(page, choice, count):
    do.upload(page, {"news.txt": "\n\n".join(text.replace("\n", "") for text in TEXTS[:6]).encode()})
    expect(page.get_by_role("dialog", name="Split")).to_contain_text("news.txt looks like 6 articles")
    answer(page, choice)
    do.expect_rows(page, count)


def test_documents_with_the_same_id_may_be_numbered(page):
    do.upload(page, {"twice.jsonl": do.jsonl(quake | {"id": "same"} for quake in QUAKES[:6])})
    expect(page.get_by_role("dialog", name="same id")).to_contain_text("same occurs twice")
    answer(page, "Number them")
    do.expect_rows(page, 6)


def test_refusals_and_warnings_are_japanese_on_the_japanese_page(page):
    press(page, "日本語")
    page.reload()
    refused = {
        "一.csv": ('本文,欄\n"閉じない,あ\n'.encode(), "一.csv、2行目：二重引用符"),
        "二.xlsx": (b"PK\x03\x04 cut short", "壊れています"),
        "三.png": (b"\x89PNG\r\n\x1a\n" + bytes(50), "この形式は読み込めません"),
        "四.txt": (("あ" * 200_001).encode(), "上限200,000文字"),
    }
    for name, (content, words) in refused.items():
        do.upload(page, {name: content})
        expect(page.get_by_role("alert")).to_contain_text(words)
        expect(page.get_by_role("alert")).not_to_contain_text(re.compile(r"[a-z]{5}|--"))

    english = {"id": "en", "text": "A strong earthquake struck off the coast on Tuesday, officials said."}
    do.upload(page, {"五.jsonl": do.jsonl([english, QUAKES[0] | {"published": "先日"}, *QUAKES[1:6]])})
    expect(page.locator("#notices")).to_contain_text(
        "五.jsonl：1件の公開日を読み取れませんでした（例：先日）"
    )
    expect(page.locator("#source-head")).to_contain_text("日本語の文章ではない")
