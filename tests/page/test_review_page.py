"""The page in a real browser, against a real server."""

import csv
import io
import json
from pathlib import Path

import openpyxl
from playwright.sync_api import expect

EXAMPLES = Path(__file__).parents[2] / "examples"
QUAKES = [json.loads(line) for line in (EXAMPLES / "earthquakes.jsonl").read_text("utf-8").splitlines()]

SELECT_PHRASE = """(prose, phrase) => {
    const nodes = document.createTreeWalker(prose, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode()) {
        const start = nodes.currentNode.data.indexOf(phrase);
        if (start < 0) continue;
        const node = nodes.currentNode;
        return getSelection().setBaseAndExtent(node, start, node, start + phrase.length);
    }
    throw new Error(`${phrase} lies in no one text node`);
}"""
TRANSFER_FILE = """(text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "dropped.jsonl"));
    return transfer;
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def answer(page, name):
    page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()


def upload(page, name, content):
    page.locator("#files").set_input_files({"name": name, "mimeType": "", "buffer": content})


def open_documents(page, documents, name="news.jsonl"):
    upload(page, name, "\n".join(json.dumps(document) for document in documents).encode())
    expect(cell(page, 1, 0)).to_have_text(documents[0]["id"])


def cell(page, row, column):
    return page.locator(f"#cell-{row}-{column}")


def header(page, column):
    return cell(page, 0, column).locator("strong")


def rename(page, column, name):
    header(page, column).click()
    page.get_by_label("Name", exact=True).fill(name)
    answer(page, "Change")
    expect(header(page, column)).to_have_text(name)


def save(page, name):
    press(page, "Save as schema")
    page.get_by_label("Schema name").fill(name)
    answer(page, "Save")


def download(page, label):
    press(page, "Download")
    page.get_by_role("radio", name=label).first.check()
    with page.expect_download() as started:
        answer(page, "Download")
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def taught_texts(schema):
    texts = {document["id"]: document["text"] for document in schema["documents"]}
    return {
        (column["name"], texts[example["document"]][example["start"] : example["end"]])
        for column in schema["columns"]
        for example in column["examples"]
        if example["taught"]
    }


def test_from_upload_to_a_saved_schema_and_a_download(page, api):
    sheet = io.StringIO()
    csv.writer(sheet).writerows([["ID", "本文"], *([quake["id"], quake["text"]] for quake in QUAKES)])
    upload(page, "地震.csv", sheet.getvalue().encode("cp932"))

    page.get_by_role("gridcell", name="千葉県東方沖").first.click()
    expect(page.locator("#source-text")).to_have_text(QUAKES[0]["text"])
    expect(page.locator("#source-text .active").first).to_contain_text("千葉県東方沖")

    rename(page, 1, "第一の列")
    dropped = header(page, 2).inner_text()
    header(page, 2).click()
    answer(page, "Drop column")
    expect(header(page, 2)).not_to_have_text(dropped)

    cell(page, 1, 1).click()
    page.locator("#phrase").fill("けが人")
    press(page, "Replace")
    expect(cell(page, 1, 1)).to_have_text("けが人")

    page.locator("#phrase").fill("津波の心配はない")
    press(page, "New column")
    page.get_by_label("Name", exact=True).fill("仮の名前")
    answer(page, "Add column")
    page.locator("#grid").press("End")
    page.locator("#grid").press("ArrowUp")
    page.locator("#grid").press("Enter")
    page.get_by_label("Name", exact=True).fill("津波の有無")
    page.get_by_label("Position").select_option(label="2")
    answer(page, "Change")

    save(page, "地震速報")
    expect(page.locator(".notice.success")).to_contain_text("Saved 地震速報")
    schema = api.get("/schemas/地震速報").json()
    names = [column["name"] for column in schema["columns"]]
    assert names[:2] == ["第一の列", "津波の有無"]
    assert dropped not in names
    assert taught_texts(schema) == {("第一の列", "けが人"), ("津波の有無", "津波の心配はない")}

    press(page, "Refill the table with it")
    expect(page.locator("#source-head")).to_contain_text("fit")
    filename, content = download(page, "CSV")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert filename == "地震-table.csv"
    assert len(rows) == len(QUAKES)
    assert (rows[0]["第一の列"], rows[0]["津波の有無"]) == ("けが人", "津波の心配はない")
    assert dropped not in rows[0]


def test_merged_columns_of_a_dropped_file_are_saved_as_shown(page, api):
    transfer = page.evaluate_handle(TRANSFER_FILE, (EXAMPLES / "acquisitions.jsonl").read_text("utf-8"))
    page.dispatch_event("body", "drop", {"dataTransfer": transfer})
    expect(cell(page, 1, 0)).to_have_text("deal-01")
    both = {text for column in (1, 2) for text in cell(page, 1, column).locator(".value").all_inner_texts()}
    merged = header(page, 2).inner_text()
    header(page, 1).click()
    page.get_by_label("Merge in another column").select_option(label=merged)
    answer(page, "Change")
    expect(header(page, 2)).not_to_have_text(merged)
    assert set(cell(page, 1, 1).locator(".value").all_inner_texts()) == both
    save(page, "deals")
    expect(page.locator(".notice.success")).to_be_visible()
    names = [column["name"] for column in api.get("/schemas/deals").json()["columns"]]
    assert names[:3] == [header(page, column).inner_text() for column in (1, 2, 3)]


def test_markup_stays_text(page):
    markup = '<script>window.ran = true</script><img src="x" onerror="window.ran = true">'
    documents = [{"id": f"{markup}{q['id']}", "title": markup, "text": markup + q["text"]} for q in QUAKES]
    open_documents(page, documents)
    expect(page.locator("#source-head h2")).to_have_text(markup)
    expect(page.locator("#source-text")).to_have_text(documents[0]["text"])
    rename(page, 1, markup)
    cell(page, 1, 1).click()
    page.locator("#phrase").fill(markup)
    press(page, "Replace")
    expect(cell(page, 1, 1)).to_have_text(markup)
    page.get_by_role("tab", name="Topics").click()
    expect(page.locator("#evidence")).to_contain_text(markup)
    assert page.locator("body script, main img").count() == 0
    assert page.evaluate("window.ran") is None


def test_offsets_count_code_points(page):
    documents = [quake | {"text": f"𠮷🌊𩸽\n{quake['text']}\n🌊ふろく"} for quake in QUAKES]
    open_documents(page, documents)
    found = page.get_by_role("gridcell", name="千葉県東方沖").first
    found.click()
    expect(page.locator("#source-text .active")).to_have_text(found.locator(".value").all_inner_texts())

    cell(page, 1, 1).click()
    page.locator("#source-text").evaluate(SELECT_PHRASE, "ろく")
    press(page, "Replace")
    table = json.loads(download(page, "JSON The")[1])
    [corrected] = table["rows"][0]["cells"][table["columns"][0]["id"]]
    assert documents[0]["text"][corrected["start"] : corrected["end"]] == corrected["text"] == "ろく"


def test_long_numbers_in_metadata_keep_their_digits(page):
    open_documents(page, [quake | {"metadata": {"post": 2**62 + 1}} for quake in QUAKES])
    assert json.loads(download(page, "JSON The")[1])["rows"][0]["metadata"] == {"post": 2**62 + 1}


def test_the_keyboard_reaches_rows_that_are_not_drawn(page):
    texts = [
        f"{number % 28 + 1}日に地震があった。震源の深さは{number % 90 + 10}キロ。" for number in range(500)
    ]
    page.get_by_label("Or paste text").fill("\n".join(texts))
    press(page, "Make a table")
    expect(page.locator("#grid")).to_be_focused()
    page.keyboard.press("Control+End")
    expect(page.locator("#source-text")).to_have_text(texts[-1])
    assert page.get_by_role("row").count() < 40

    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    before = cell(page, 500, 1).inner_text()
    page.keyboard.press("Enter")
    page.keyboard.insert_text("地震")
    page.keyboard.press("Enter")
    expect(cell(page, 500, 1)).to_have_text("地震")
    page.keyboard.press("Delete")
    expect(cell(page, 500, 1)).to_be_empty()
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    expect(cell(page, 500, 1)).to_have_text(before)


def test_filters_list_the_rows_to_check(page, api):
    table = api.post("/extract", json={"documents": QUAKES}).json()
    with_omissions = [row["id"] for row in table["rows"] if row["omissions"]]
    open_documents(page, QUAKES)
    press(page, f"With omissions {len(with_omissions)}")
    expect(page.locator("#grid")).to_have_attribute("aria-rowcount", str(len(with_omissions) + 1))
    expect(cell(page, 1, 0)).to_have_text(with_omissions[0])
    press(page, "All 20")
    page.get_by_role("searchbox").fill("M4.9")
    expect(page.get_by_role("rowheader")).to_have_text(["quake-19"])


def test_a_schema_is_never_overwritten_unasked(page, api):
    address = "/schemas/contested"
    theirs = api.put(address, json={"documents": QUAKES[:10]}).json()
    open_documents(page, QUAKES)
    save(page, "contested")
    expect(page.get_by_role("dialog", name="A schema named contested exists")).to_be_visible()
    assert api.get(address).json() == theirs
    answer(page, "Replace it")
    expect(page.locator(".notice.success")).to_be_visible()

    first = api.get(address).json()["columns"][0]["id"]
    edits = {"edits": [{"op": "rename", "column": first, "name": "theirs"}]}
    api.patch(address, json=edits, headers={"If-Match": "*"}).raise_for_status()
    rename(page, 1, "mine")
    save(page, "contested")
    expect(page.get_by_role("alert")).to_contain_text("Someone else has changed")
    save(page, "uncontested")
    expect(page.locator(".notice.success")).to_be_visible()
    assert api.get("/schemas/uncontested").json()["columns"][0]["name"] == "mine"

    press(page, "Schemas")
    page.locator("button[name=apply][value=contested]").click()
    expect(header(page, 1)).to_have_text("theirs")


def test_a_mixed_feed_becomes_topics_and_a_table_for_one(page):
    page.get_by_role("button", name="A mixed feed").click()
    page.get_by_role("tab", name="Topics").click()
    page.get_by_role("tree").press("ArrowDown")
    count = page.get_by_role("treeitem", selected=True).locator("small").inner_text()
    page.locator("#topic li button").first.click()
    expect(page.locator("#evidence mark").first).to_be_visible()
    press(page, "Make a table")
    expect(page.locator("#grid")).to_have_attribute("aria-rowcount", str(int(count) + 1))
    assert int(count) < 80


def test_curves_show_the_cut_of_a_published_method(page, api):
    body = {"documents": QUAKES, "options": {"method": "okazaki"}}
    cut = api.post("/extract", json=body).json()["cuts"][0]
    open_documents(page, QUAKES)
    page.get_by_role("tab", name="Curves").click()
    press(page, "Make the table by the Okazaki rule")
    at = cut["k"].index(cut["chosen"])
    expect(page.locator("figure output")).to_have_count(3)
    for measure, text in zip(
        ("cover", "density", "score"), page.locator("figure output").all_inner_texts(), strict=True
    ):
        assert abs(float(text.split()[0]) - cut[measure][at]) < 0.001
        assert text.endswith(f"(k = {cut['chosen']})")


def test_an_unclear_workbook_is_settled_by_asking(page):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet("三月")):
        sheet.append(["甲", "乙"])
        for first, second in zip(QUAKES[:10], QUAKES[10:], strict=True):
            sheet.append([first["text"], second["text"]])
    book.save(content)
    upload(page, "news.xlsx", content.getvalue())
    for choice in ("三月", "乙"):
        page.get_by_role("radio", name=choice).check()
        answer(page, "OK")
    expect(page.locator("#source-text")).to_have_text(QUAKES[10]["text"])


def test_errors_are_told_in_the_language_of_the_page(page):
    press(page, "日本語")
    page.reload()
    upload(page, "twice.jsonl", f"{json.dumps(QUAKES[0])}\n".encode() * 2)
    expect(page.get_by_role("alert")).to_contain_text("同じ ID の文書があります。")
    expect(page.get_by_role("alert")).to_contain_text("quake-01")


def test_a_server_with_keys_asks_for_one(page, start_server):
    service = start_server(HAYAMI_API_KEYS="desk:the-right-key")
    page.goto(service.url)
    for key, prompt in (("a-wrong-key", "needs an API key"), ("the-right-key", "did not accept")):
        expect(page.get_by_role("dialog")).to_contain_text(prompt)
        page.locator("input[name=key]").fill(key)
        answer(page, "Use this key")
    expect(page.locator("#about")).to_contain_text("documents at a time")
    page.get_by_role("button", name="Earthquakes").click()
    expect(cell(page, 1, 0)).to_have_text("quake-01")
    service.stop()
    press(page, "Schemas")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
