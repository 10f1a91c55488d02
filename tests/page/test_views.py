"""Topics and curves, and moving between the views."""

import pytest
from playwright.sync_api import expect

from . import driver as do
from .driver import QUAKES, answer, cell, press

MIXED = [*QUAKES[:12], *do.example("acquisitions")[:12], *do.example("store_openings")[:12]]


@pytest.fixture
def topics(page):
    """The page at the topics of a mixed feed."""
    do.open_documents(page, MIXED, columns=[])
    do.open_tab(page, "Topics")
    expect(page.get_by_role("treeitem").nth(1)).to_be_visible()
    return page


def test_back_and_a_reload_lead_to_the_work(topics):
    page = topics
    page.get_by_role("tree").press("ArrowDown")
    selected = page.get_by_role("treeitem", selected=True)
    name, count = selected.locator(".name").inner_text(), int(selected.locator("small").inner_text())
    press(page, "Make a table")
    do.expect_rows(page, count)
    do.rename(page, 1, "直した列")
    do.correct(page, 1, 1, "。")

    page.go_back()
    expect(selected).to_contain_text(name)
    page.reload()
    expect(selected).to_contain_text(name)
    page.go_forward()
    do.expect_rows(page, count)
    expect(do.header(page, 1)).to_have_text("直した列")
    expect(cell(page, 1, 1)).to_have_text("。")
    press(page, "Undo")
    page.reload()
    expect(page.locator("#unsaved")).to_have_text("1 change is not saved")

    press(page, "New documents")
    answer(page, "Discard")
    page.go_back()
    page.reload()
    expect(page.locator("#start")).to_be_visible()
    expect(page.get_by_role("tab")).to_have_count(0)


def test_long_numbers_in_metadata_keep_their_digits_through_a_reload(page):
    do.open_documents(page, [quake | {"metadata": {"post": 2**62 + 1}} for quake in QUAKES[:6]])
    page.reload()
    assert do.downloaded_json(page)["rows"][0]["metadata"] == {"post": 2**62 + 1}


def test_each_topic_gets_its_own_table(topics):
    page = topics
    press(page, "A table for each topic")
    expect(page.locator("#tree .badge")).to_have_count(page.get_by_role("treeitem", level=2).count())
    children = do.downloaded_json(page)["children"]
    assert len(children) > 1
    for topic in children:
        assert [row["id"] for row in topic["table"]["rows"]] == topic["documents"]
    do.open_tab(page, "Table")
    page.get_by_label("Table on show").select_option(label=children[-1]["name"])
    expect(page.get_by_role("rowheader").first).to_have_text(children[-1]["documents"][0])
    do.expect_rows(page, len(children[-1]["documents"]))


def test_a_sentence_in_a_narrow_window_scrolls_to_its_passages(topics):
    page = topics
    page.set_viewport_size({"width": 420, "height": 640})
    page.get_by_role("tree").press("ArrowDown")
    page.locator("#topic li button").first.click()
    expect(page.locator("#evidence mark").first).to_be_in_viewport()


def test_curves_show_how_the_cuts_add_up_to_the_columns(page):
    do.open_documents(page)
    do.open_tab(page, "Curves")
    press(page, "Make the table by the Okazaki rule")
    expect(page.locator("figure output")).to_have_count(3)
    press(page, "Options")
    page.get_by_label("Method").first.select_option("silhouette")
    answer(page, "Make the table again")
    expect(page.locator("figure h3")).to_have_text(["Cover", "Density", "Silhouette"])
    readings = page.locator("figure output").all_inner_texts()
    clusters = page.locator("#curves tbody td:nth-child(3)").all_inner_texts()
    totals = page.locator("#curves tfoot td").all_inner_texts()

    do.open_tab(page, "Table")
    table = do.downloaded_json(page)
    cut = next(cut for cut in table["cuts"] if cut["stage"] == "words")
    assert totals[1:] == [str(sum(map(int, clusters))), str(len(table["columns"]))]
    assert totals[1] == totals[2]
    for measure, text in zip(("cover", "density", "score"), readings, strict=True):
        assert abs(float(text.split()[0]) - cut[measure][cut["k"].index(cut["chosen"])]) < 0.001
        assert text.endswith(f"(k = {cut['chosen']})")
