"""What a person does on the page."""

import io
import json
from pathlib import Path

import openpyxl
from playwright.sync_api import expect

EXAMPLES = Path(__file__).parents[2] / "examples"
COLUMNS = ["震源", "深さ", "マグニチュード", "震度"]

_SELECT_PHRASE = """(prose, phrase) => {
    const nodes = document.createTreeWalker(prose, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode()) {
        const start = nodes.currentNode.data.indexOf(phrase);
        if (start < 0) continue;
        const node = nodes.currentNode;
        return getSelection().setBaseAndExtent(node, start, node, start + phrase.length);
    }
    throw new Error(`${phrase} lies in no one text node`);
}"""
_TRANSFER_FILE = """([name, text]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], name));
    return transfer;
}"""


def example(kind):
    return [json.loads(line) for line in (EXAMPLES / f"{kind}.jsonl").read_text("utf-8").splitlines()]


QUAKES = example("earthquakes")


def jsonl(documents):
    return "\n".join(map(json.dumps, documents)).encode()


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def answer(page, name):
    page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def upload(page, files):
    chosen = [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    page.locator("#files").set_input_files(chosen)


def drop(page, name, text):
    page.dispatch_event("body", "drop", {"dataTransfer": page.evaluate_handle(_TRANSFER_FILE, [name, text])})


def ask_for(page, columns):
    page.get_by_label("Which columns do you want?").fill("、".join(columns))


def open_documents(page, documents=QUAKES[:8], columns=COLUMNS):
    ask_for(page, columns)
    upload(page, {"news.jsonl": jsonl(documents)})
    expect(cell(page, 1, 0)).to_have_text(documents[0]["id"])


def cell(page, row, column):
    return page.locator(f"#cell-{row}-{column}")


def header(page, column):
    return cell(page, 0, column).locator("strong")


def headers(page):
    return page.locator("[role=columnheader]:not(:first-child) strong")


def active_cell(page):
    return page.locator("#grid [aria-selected]")


def expect_rows(page, count):
    expect(page.locator("#grid")).to_be_visible()
    expect(page.locator("#grid")).to_have_attribute("aria-rowcount", str(count + 1))


def expect_calm(page):
    """No work is under way, and no error is shown."""
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.get_by_role("alert")).to_have_count(0)


def select_phrase(page, phrase):
    page.locator("#source-text").evaluate(_SELECT_PHRASE, phrase)
    expect(page.locator("#phrase")).to_have_value(phrase)


def correct(page, row, column, phrase):
    cell(page, row, column).click()
    page.locator("#phrase").fill(phrase)
    press(page, "Replace")


def rename(page, column, name):
    header(page, column).click()
    page.get_by_label("Name", exact=True).fill(name)
    answer(page, "Change")
    expect(header(page, column)).to_have_text(name)


def name_column(page, name):
    page.get_by_label("Name", exact=True).fill(name)
    answer(page, "Add column")


def save(page, name):
    press(page, "Save as schema")
    page.get_by_label("Schema name").fill(name)
    answer(page, "Save")


def expect_success(page, words):
    expect(page.locator(".notice.success")).to_contain_text(words)


def download(page, format):
    press(page, "Download")
    page.locator(f"input[value={format}]").check()
    with page.expect_download() as started:
        answer(page, "Download")
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def downloaded_json(page):
    return json.loads(download(page, "json")[1])


def doubt(page, places):
    """Makes the next table doubt only the cells at these (row, column) indexes."""

    def lower(route):
        table = route.fetch().json()
        for index, row in enumerate(table["rows"]):
            for position, column in enumerate(table["columns"]):
                if (index, position) in places:
                    row["cells"][column["id"]] = [{"text": "?", "start": 0, "end": 1, "confidence": 0.1}]
                    row["omissions"] = []
                else:
                    for found in row["cells"].get(column["id"], []):
                        found["confidence"] = 0.99
        route.fulfill(json=table)

    page.route("**/jobs/*/result", lower, times=1)
