"""Reading and correcting a table, in a real browser against a real server."""

import csv
import io

from playwright.sync_api import expect

from . import driver as do
from .driver import COLUMNS, QUAKES, active_cell, cell, header, press


def test_asked_columns_come_in_order_and_a_new_one_needs_only_a_name(page):
    do.open_documents(page, columns=["マグニチュード", "震源"])
    expect(do.headers(page)).to_have_text(["マグニチュード", "震源"])
    page.get_by_role("gridcell", name="千葉県東方沖").click()
    expect(page.locator("#source-text .active")).to_contain_text(["千葉県東方沖"])

    press(page, "Add a column")
    do.name_column(page, "震源の深さ")
    expect(cell(page, 1, 3)).to_contain_text("30キロ")
    expect(cell(page, 1, 3)).to_have_attribute("aria-selected", "true")
    press(page, "Undo")
    expect(do.headers(page)).to_have_count(2)


def test_an_added_column_comes_into_view_and_a_selection_outlives_choosing_its_cell(page):
    page.set_viewport_size({"width": 900, "height": 700})
    do.open_documents(page)
    do.select_phrase(page, "入っていない")
    press(page, "New column")
    do.name_column(page, "被害")
    expect(active_cell(page)).to_have_id("cell-2-5")
    expect(active_cell(page)).to_be_in_viewport(ratio=0.9)
    expect(cell(page, 1, 5).locator(".taught")).to_have_text("入っていない")

    cell(page, 2, 4).click()
    do.select_phrase(page, "見合わせた")
    cell(page, 2, 5).click()
    press(page, "Replace")
    expect(cell(page, 2, 5)).to_have_text("見合わせた")
    expect(page.locator("#phrase")).to_have_value("")


def test_typed_text_is_found_in_any_width_and_as_a_whole_number(page):
    texts = [
        "熊本県で震度５弱、マグニチュード５・０の地震があり、１，２００戸が停電した。ｶﾞｽも止まった。",
        "3日、マグニチュード3.9の地震が13回あり、和歌山市で震度3を観測した。",
    ]
    do.open_documents(page, [{"id": str(n), "text": text} for n, text in enumerate(texts)])
    for typed, found in {"5弱": "５弱", "5.0": "５・０", "1200 戸": "１，２００戸", "ガス": "ｶﾞｽ"}.items():
        do.correct(page, 1, 4, typed)
        expect(cell(page, 1, 4)).to_have_text(found)
    do.correct(page, 2, 4, "3")
    table = do.downloaded_json(page)
    [taught] = table["rows"][1]["cells"][table["columns"][3]["id"]]
    assert taught["start"] == texts[1].rindex("3")


def test_undo_and_the_next_doubtful_cell_scroll_to_it(page):
    page.set_viewport_size({"width": 600, "height": 640})
    do.doubt(page, {(1, 0), (18, 3)})
    do.open_documents(page, QUAKES)
    for expected in ("cell-2-1", "cell-19-4"):
        press(page, "Next doubtful cell")
        expect(active_cell(page)).to_have_id(expected)
        expect(active_cell(page)).to_be_in_viewport(ratio=0.9)
    page.keyboard.press("Delete")
    page.keyboard.press("n")
    expect(active_cell(page)).to_have_id("cell-2-1")

    page.get_by_role("searchbox").fill("quake-01")
    press(page, "Undo")
    expect(active_cell(page)).to_have_id("cell-19-4")
    expect(active_cell(page)).to_have_text("?")
    expect(active_cell(page)).to_be_in_viewport(ratio=0.9)


def test_a_search_lists_counts_and_highlights_the_rows_with_every_term(page):
    texts = [
        "脚立から転落した。",
        "脚立が倒れた。",
        "屋根から転落した。",
        "転落した。原因は脚立の開き止めだった。",
    ]
    do.open_documents(page, [{"id": f"r{n}", "text": text} for n, text in enumerate(texts)], ["起因物"])
    page.get_by_role("searchbox").fill("脚立\u3000転落")
    expect(page.get_by_role("rowheader")).to_have_text(["r0", "r3"])
    expect(page.locator("#found")).to_have_text("2 of 4 found")
    expect(page.locator("#source-text .hit")).to_have_text(["脚立", "転落"])
    expect(page.get_by_role("button", name="All 2")).to_be_visible()


def test_a_filter_lists_the_rows_with_omissions(page):
    do.open_documents(page)
    with_omissions = [row["id"] for row in do.downloaded_json(page)["rows"] if row["omissions"]]
    press(page, f"With omissions {len(with_omissions)}")
    expect(page.get_by_role("rowheader")).to_have_text(with_omissions)
    expect(active_cell(page)).to_have_text("not stated")


def test_a_downloaded_csv_is_the_one_that_the_server_writes_of_the_file(page, api):
    do.open_documents(page)
    fields = {"columns": ",".join(COLUMNS), "model": "fast"}
    direct = api.post(
        "/extract?format=csv", data=fields, files={"file": ("news.jsonl", do.jsonl(QUAKES[:8]))}
    )
    name, content = do.download(page, "csv")
    first = next(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert name == "news-table.csv"
    assert (first["title"], first["published"]) == (QUAKES[0]["title"], QUAKES[0]["published"])
    assert content == direct.content


def test_markup_stays_text(page):
    markup = '<script>window.ran = true</script><img src="x" onerror="window.ran = true">'
    documents = [
        {"id": markup + q["id"], "title": markup, "text": markup + q["text"], "metadata": {markup: markup}}
        for q in QUAKES[:8]
    ]
    do.open_documents(page, documents)
    expect(page.locator("#source-head h2")).to_have_text(markup)
    expect(page.locator("#source-text")).to_have_text(documents[0]["text"])
    do.rename(page, 1, markup)
    do.correct(page, 1, 1, markup)
    expect(cell(page, 1, 1)).to_have_text(markup)
    do.open_tab(page, "Topics")
    expect(page.locator("#evidence")).to_contain_text(markup)
    do.open_tab(page, "Counts")
    expect(page.locator("#chart .bars")).to_contain_text(markup)
    assert page.locator("body script, main img").count() == 0
    assert page.evaluate("window.ran") is None


def test_offsets_count_code_points(page):
    documents = [quake | {"text": f"𠮷🌊𩸽\n{quake['text']}\n🌊ふろく"} for quake in QUAKES[:8]]
    do.open_documents(page, documents)
    expect(page.locator("#source-text .active")).to_have_text(
        cell(page, 1, 1).locator(".value").all_inner_texts()
    )
    do.select_phrase(page, "ろく")
    press(page, "Replace")
    do.correct(page, 1, 2, "🌊ふ")
    table = do.downloaded_json(page)
    for column, phrase in zip(table["columns"], ["ろく", "🌊ふ"], strict=False):
        [taught] = table["rows"][0]["cells"][column["id"]]
        assert documents[0]["text"][taught["start"] : taught["end"]] == taught["text"] == phrase


def test_the_keyboard_reaches_rows_that_are_not_drawn(page):
    texts = [f"{n % 28 + 1}日に地震があった。震源の深さは{n % 90 + 10}キロ。" for n in range(200)]
    do.ask_for(page, ["深さ"])
    page.get_by_label("Or paste text").fill("\n".join(texts))
    press(page, "Make a table")
    expect(page.locator("#grid")).to_be_focused()
    page.keyboard.press("Control+End")
    expect(page.locator("#source-text")).to_have_text(texts[-1])
    assert page.get_by_role("row").count() < 40

    before = cell(page, 200, 1).inner_text()
    page.keyboard.press("Enter")
    page.keyboard.insert_text("地震")
    page.keyboard.press("Enter")
    expect(cell(page, 200, 1)).to_have_text("地震")
    page.keyboard.press("Delete")
    expect(cell(page, 200, 1)).to_have_text("none")
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    expect(cell(page, 200, 1)).to_have_text(before)
    expect(header(page, 1)).to_be_in_viewport()
