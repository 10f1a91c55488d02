"""The counts view."""

import io

import openpyxl
import pytest
from playwright.sync_api import expect

from . import driver as do
from .driver import press

REPORTS = [
    ("ドラグショベル", "土木", "3月2日", "2m"),
    ("ドラグショベル", "土木", "3月9日", "150cm"),
    ("ドラグ・ショベル", "建築", "4月1日", "3m"),
    ("脚立", "建築", "4月5日", "1m"),
    ("バックホウ", "土木", "5月7日", "8m"),
]


@pytest.fixture
def counts(page):
    """The page at the counts of a table whose cells are all hers."""
    documents = [
        {
            "id": f"r{number}",
            "text": f"{day}、高さ{height}の{cause}から落ちた。",
            "published": "2026-06-01",
            "metadata": {"工事": work},
        }
        for number, (cause, work, day, height) in enumerate(REPORTS, 1)
    ]
    do.open_documents(page, documents, ["起因物", "発生日", "高さ"])
    for row, (cause, _, day, height) in enumerate(REPORTS, 1):
        for column, phrase in enumerate((cause, day, height), 1):
            do.correct(page, row, column, phrase)
    do.open_tab(page, "Counts")
    return page


def bar(page, name):
    return page.locator("#chart").get_by_role("button", name=name, exact=True)


def test_bars_and_crossings_list_their_rows(counts):
    page = counts
    bar(page, "ドラグショベル: 3").click()
    expect(page.locator("#counted mark")).to_have_text([cause for cause, *_ in REPORTS[:3]])
    page.locator("#count-by").select_option("metadata.工事")
    bar(page, "ドラグショベル × 土木: 2").click()
    name, content = do.download(page, "xlsx")
    sheets = openpyxl.load_workbook(io.BytesIO(content))
    assert name == "news-counts.xlsx"
    assert any("ドラグショベル" in row for sheet in sheets for row in sheet.values)
    press(page, "Show in the table")
    expect(page.get_by_role("rowheader")).to_have_text(["r1", "r2"])
    page.locator("#subset").click()
    do.expect_rows(page, len(REPORTS))

    do.open_tab(page, "Counts")
    page.locator("#count-by").select_option("")
    expect(bar(page, "脚立: 1")).to_be_visible()
    page.locator("#count-of").select_option(label="高さ")
    expect(page.locator("#chart h2")).to_contain_text("高さ (m)")
    page.locator(".histogram button:enabled").last.click()
    expect(page.locator("#counted mark")).to_have_text(["8m"])
    page.locator("#count-of").select_option(label="発生日")
    page.locator("#count-period").select_option("month")
    expect(page.locator(".histogram .track")).to_have_text(["2", "2", "1"])


def test_spellings_are_split_and_joined_and_a_schema_remembers_it(counts, api):
    page = counts
    press(page, "Spellings")
    press(page, "Split off ドラグショベル")
    expect(bar(page, "ドラグ・ショベル: 1")).to_be_visible()
    press(page, "Undo")
    expect(bar(page, "ドラグショベル: 3")).to_be_visible()
    for name in ("バックホウ", "ドラグショベル"):
        page.get_by_role("checkbox", name=name).check()
    press(page, "Join")
    expect(bar(page, "ドラグショベル: 4")).to_be_visible()

    do.save(page, "falls")
    do.expect_success(page, "Saved")
    assert api.get("/schemas/falls").json()["columns"][0]["spellings"]["バックホウ"] == "ドラグショベル"
    do.open_tab(page, "Table")
    press(page, "Refill")
    do.expect_success(page, "Refilled")
    expect(do.cell(page, 5, 1)).to_have_text("バックホウ")
    do.open_tab(page, "Counts")
    do.expect_calm(page)
    expect(bar(page, "ドラグショベル: 4")).to_be_visible()
