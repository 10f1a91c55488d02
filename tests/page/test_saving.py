"""Saving, refilling and importing schemas."""

import json

from playwright.sync_api import expect

from . import driver as do
from .driver import COLUMNS, QUAKES, answer, cell, header, press

ANY_VERSION = {"If-Match": "*"}


def learn(api, name):
    body = {"documents": QUAKES[:8], "options": {"columns": COLUMNS, "model": "fast"}}
    return api.put(f"/schemas/{name}", json=body).raise_for_status().json()


def taught_texts(schema):
    texts = {document["id"]: document["text"] for document in schema["documents"]}
    return {
        (column["name"], texts[example["document"]][example["start"] : example["end"]])
        for column in schema["columns"]
        for example in column["examples"]
        if example["taught"]
    }


def test_every_kind_of_change_to_found_columns_is_saved_in_one_request(page, api):
    do.open_documents(page, QUAKES, columns=[])
    do.rename(page, 1, "第一の列")
    header(page, 2).click()
    answer(page, "Drop column")
    both = {text for column in (2, 3) for text in cell(page, 1, column).locator(".value").all_inner_texts()}
    header(page, 2).click()
    page.get_by_label("Merge in another column").select_option(label=header(page, 3).inner_text())
    answer(page, "Change")
    assert set(cell(page, 1, 2).locator(".value").all_inner_texts()) == both
    do.correct(page, 1, 1, "けが人")
    page.locator("#phrase").fill("津波の心配はない")
    press(page, "New column")
    do.name_column(page, "仮の名前")
    expect(page.locator("[role=columnheader]", has_text="仮の名前")).to_be_visible()
    page.locator("[role=columnheader]", has_text="仮の名前").click()
    page.get_by_label("Name", exact=True).fill("津波の有無")
    page.get_by_label("Position").select_option(label="2")
    answer(page, "Change")
    shown = [(column["id"], column["name"]) for column in do.downloaded_json(page)["columns"]]

    writes = []
    page.on("request", lambda request: request.method != "GET" and writes.append(request.method))
    do.save(page, "地震速報")
    do.expect_success(page, "Saved")
    schema = api.get("/schemas/地震速報").json()
    do.expect_success(page, f"Saved 地震速報, revision {schema['revision']}.")
    assert writes == ["PUT"]
    assert [(column["id"], column["name"]) for column in schema["columns"]] == shown
    assert [name for _, name in shown[:2]] == ["第一の列", "津波の有無"]
    assert taught_texts(schema) == {("第一の列", "けが人"), ("津波の有無", "津波の心配はない")}


def test_a_refill_lists_the_new_doubtful_rows_and_can_be_undone(page):
    do.doubt(page, {(1, 0), (3, 1)})
    do.open_documents(page)
    press(page, "Doubtful 2")
    expect(page.get_by_role("rowheader")).to_have_text(["quake-02", "quake-04"])
    do.correct(page, 1, 1, "岩手県沖")
    do.save(page, "refilled")
    do.expect_success(page, "Saved")

    do.doubt(page, {(0, 2), (5, 0), (6, 0)})
    press(page, "Refill")
    expect(page.get_by_role("rowheader")).to_have_text(["quake-01", "quake-06", "quake-07"])
    expect(page.get_by_role("button", name="Doubtful 3")).to_have_attribute("aria-pressed", "true")
    press(page, "Undo")
    expect(page.get_by_role("rowheader")).to_have_text(["quake-04"])
    expect(page.get_by_role("button", name="Refill", exact=True)).to_be_enabled()


def test_what_she_said_shows_as_hers_when_the_documents_are_seen_again(page, api):
    do.open_documents(page)
    neighbour = cell(page, 1, 1).inner_text()
    do.correct(page, 1, 2, "千葉県東方沖")
    expect(cell(page, 1, 1)).to_have_text(neighbour)
    cell(page, 3, 3).click()
    page.keyboard.press("Delete")
    cell(page, 4, 1).click()
    press(page, "Not of this kind")
    press(page, "Refill")
    page.get_by_label("Schema name").fill("hers")
    page.get_by_text("More", exact=True).click()
    page.get_by_label("Least fit").fill("35")
    answer(page, "Save and refill")
    do.expect_success(page, "Refilled with hers")
    schema = api.get("/schemas/hers").json()
    assert (schema["rejected"], schema["min_fit"]) == (["quake-04"], 0.35)

    press(page, "New documents")
    press(page, "Schemas")
    page.locator("button[name=apply][value=hers]").click()
    do.upload(page, {"again.jsonl": do.jsonl(QUAKES[:8])})
    expect(page.locator("#grid .taught")).to_have_text(["千葉県東方沖", "none"])
    expect(cell(page, 4, 0)).to_contain_text("Does not fit")

    cell(page, 4, 1).click()
    press(page, "It is of this kind")
    press(page, "Refill")
    answer(page, "Save and refill")
    do.expect_success(page, f"revision {schema['revision'] + 1}")
    expect(cell(page, 4, 0)).to_have_text("quake-04")
    expect(cell(page, 4, 3)).to_contain_text("6.4")


def test_a_dropped_export_is_imported_and_says_which_rows_to_correct_next(page, api):
    do.drop(page, "quakes.schema.json", json.dumps(learn(api, "exported")))
    page.get_by_label("Schema name").fill("imported")
    answer(page, "Import")
    do.expect_success(page, "Imported imported")
    expect(page.locator("#start")).to_contain_text("those of the schema imported")

    do.drop(page, "news.jsonl", do.jsonl(QUAKES).decode())
    expect(do.headers(page)).to_have_text(COLUMNS)
    rows = api.post("/schemas/imported/apply", json={"documents": QUAKES}).json()["rows"]
    worst = sorted((row for row in rows if row.get("uncertainty")), key=lambda row: -row["uncertainty"])[:10]
    press(page, f"Correct next {len(worst)}")
    expect(page.get_by_role("rowheader")).to_have_text([row["id"] for row in worst])


def test_a_schema_is_never_overwritten_or_brought_back_unasked(page, api):
    address = "/schemas/contested"
    theirs = learn(api, "contested")
    do.open_documents(page)
    do.rename(page, 2, "深度")
    do.save(page, "contested")
    expect(page.get_by_role("dialog", name="A schema named contested exists")).to_be_visible()
    page.route(f"**{address}", lambda route: route.abort(), times=1)
    answer(page, "Replace it")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    assert api.get(address).json() == theirs
    do.save(page, "contested")
    answer(page, "Replace it")
    do.expect_success(page, "Saved contested, revision 2")

    edits = {"edits": [{"op": "rename", "column": "震源", "name": "theirs"}]}
    api.patch(address, json=edits, headers=ANY_VERSION).raise_for_status()
    do.save(page, "contested")
    expect(page.get_by_role("alert")).to_contain_text("Someone else has changed")
    press(page, "日本語")
    expect(page.get_by_role("alert")).to_contain_text("別の人が変更")
    expect(page.get_by_role("alert")).not_to_contain_text("ETag")
    press(page, "English")

    api.delete(address).raise_for_status()
    do.rename(page, 1, "mine")
    do.save(page, "contested")
    expect(page.get_by_role("dialog", name="has been deleted")).to_be_visible()
    page.keyboard.press("Escape")
    do.expect_calm(page)
    assert api.get(address).status_code == 404
    do.save(page, "uncontested")
    do.expect_success(page, "Saved uncontested")
    assert [c["name"] for c in api.get("/schemas/uncontested").json()["columns"][:2]] == ["mine", "深度"]


def test_a_table_without_columns_can_be_given_one_and_saved(page, api):
    do.open_documents(page, [{"id": "a", "text": "はい。"}], columns=[])
    expect(page.locator("#no-rows")).to_contain_text("No columns")
    press(page, "Add a column")
    do.name_column(page, "返事")
    do.correct(page, 1, 1, "はい")
    do.save(page, "replies")
    do.expect_success(page, "Saved")
    assert taught_texts(api.get("/schemas/replies").json()) == {("返事", "はい")}
