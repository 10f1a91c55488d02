"""Saved schemas over HTTP, in both modes."""

import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import hayami
from hayami.types.documents import Document
from hayami.types.schemas import Schema

FAST = {"model": "fast"}
ASKED = FAST | {"columns": ["震源", "深さ", "マグニチュード", "最大震度"]}


@pytest.fixture
def quakes(north, articles):
    """The reply that learned the only schema."""
    for schema in north.get("/schemas").json()["schemas"]:
        north.delete(f"/schemas/{schema['name']}")
    return north.put("/schemas/地震", json={"documents": articles(), "options": ASKED}).raise_for_status()


def edit(client, etag, *edits):
    return client.patch("/schemas/地震", json={"edits": edits}, headers={"If-Match": etag} if etag else {})


def rename(name):
    return {"op": "rename", "column": "c1", "name": name}


def names(schema):
    return [(column["id"], column["name"]) for column in schema["columns"]]


def test_learn_list_export_import_and_delete(north, south, quakes):
    exported = north.get("/schemas/地震")
    assert (exported.json(), exported.headers["ETag"]) == (quakes.json(), quakes.headers["ETag"])
    assert [schema["name"] for schema in north.get("/schemas").json()["schemas"]] == ["地震"]
    assert south.get("/schemas").json() == {"schemas": [], "damaged": []}
    assert south.get("/schemas/地震").status_code == south.delete("/schemas/地震").status_code == 404
    packed = gzip.compress(json.dumps(exported.json(), sort_keys=True).encode())
    for name, upload in (("a", {"json": exported.json()}), ("b", {"files": {"file": packed}})):
        assert north.put(f"/schemas/{name}", **upload).json() == exported.json() | {"name": name}
    newer = north.put("/schemas/c", json=exported.json() | {"format_version": 3})
    assert newer.json()["code"] == "newer_schema_format"
    assert north.delete("/schemas/地震", headers={"If-Match": '"old"'}).status_code == 412
    assert north.delete("/schemas/地震").status_code == 204
    assert north.get("/schemas/地震").json()["code"] == "schema_not_found"


def test_an_import_keeps_its_revision_however_high(north, quakes):
    north.put("/schemas/a", json=quakes.json() | {"revision": 2**53 - 1}).raise_for_status()
    assert [schema["revision"] for schema in north.get("/schemas").json()["schemas"]] == [2**53 - 1, 1]


def test_put_does_not_silently_replace(north, quakes, articles):
    assert (
        north.put("/schemas/地震", json={"documents": articles(), "options": ASKED}).json() == quakes.json()
    )
    other = {"documents": articles(count=10), "options": FAST}
    assert north.put("/schemas/地震", json=other).json()["code"] == "schema_exists"
    headers = {"If-Match": quakes.headers["ETag"]}
    assert north.put("/schemas/地震", json=other, headers=headers).json()["revision"] == 2


@pytest.mark.parametrize("count", [1, 300])
def test_apply_gives_the_in_process_table(north, quakes, articles, count):
    documents = articles(count=count)
    expected = hayami.apply(Schema(**quakes.json()), [Document(**fields) for fields in documents])
    assert expected.rows[0].cells
    assert north.post("/schemas/地震/apply", json={"documents": documents}).text == expected.to_json()


def test_a_mixed_stream_is_routed_and_measured(north, south, quakes, articles):
    north.put("/schemas/shops", json={"documents": articles("store_openings"), "options": FAST})
    stream = [*articles(count=2), *articles("store_openings", 2), {"id": "x", "text": "猫が好きだ。"}]
    rows = north.post("/apply", json={"documents": stream}).json()["rows"]
    assert [row.get("schema_name") for row in rows] == ["地震", "地震", "shops", "shops", None]
    assert list(north.post("/apply", json={"documents": stream, "schemas": ["shops"]}).json()["schemas"]) == [
        "shops"
    ]
    metrics = north.get("/metrics").text
    assert 'hayami_schema_fit_rate{schema="shops",tenant="north"} 1.0' in metrics
    assert 'hayami_schema_fill_rate{column="c1",schema="shops",tenant="north"}' in metrics
    assert "shops" not in south.get("/metrics").text
    assert south.post("/apply", json={"documents": stream}).json()["code"] == "no_schemas"


def test_edits_and_teaching_show_in_the_next_table(north, quakes):
    sources = ["東京支局", "大阪支局", "札幌支局", "福岡支局"]
    texts = [
        f"{d['text']}取材は{s}が担当した。" for d, s in zip(quakes.json()["documents"], sources, strict=False)
    ]
    documents = [{"id": f"new{index}", "text": text} for index, text in enumerate(texts)]
    taught = [{"op": "teach", "document": documents[n], "text": sources[n], "name": "支局"} for n in range(3)]
    edited = edit(
        north, quakes.headers["ETag"], rename("一列目"), {"op": "drop", "column": "c2"}, *taught
    ).json()
    table = north.post("/schemas/地震/apply", json={"documents": documents[3:]}).json()
    new_id = f"c{quakes.json()['next_column']}"
    assert names(table) == names(edited) == [("c1", "一列目"), *names(quakes.json())[2:], (new_id, "支局")]
    assert table["revision"] == 2
    assert [cell["text"] for cell in table["rows"][0]["cells"][new_id]] == ["福岡支局"]


def test_two_editors_cannot_overwrite_each_other(north, quakes):
    assert edit(north, None, rename("甲")).status_code == 428
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda name: edit(north, quakes.headers["ETag"], rename(name)), "甲乙丙丁"))
    assert sorted(reply.status_code for reply in replies) == [200, 412, 412, 412]
    assert north.get("/schemas/地震").text == next(reply.text for reply in replies if reply.is_success)


def test_a_retried_edit_is_made_once(north, quakes):
    north.headers["Idempotency-Key"] = "rename"
    first, second = (edit(north, quakes.headers["ETag"], rename("甲")) for _ in range(2))
    assert (second.json()["revision"], second.headers["ETag"]) == (2, first.headers["ETag"])


def test_a_bad_edit_changes_nothing(north, quakes):
    assert edit(north, "*", rename("甲"), {"op": "drop", "column": "c99"}).json()["code"] == "unknown_column"
    assert north.get("/schemas/地震").json() == quakes.json()


def test_edits_for_whatever_is_there_all_succeed(north, quakes):
    lessons = [{"op": "define", "definition": {"name": name}} for name in "甲乙丙丁戊己"]
    with ThreadPoolExecutor(6) as pool:
        assert [reply.status_code for reply in pool.map(lambda one: edit(north, "*", one), lessons)] == [
            200
        ] * 6
    saved = north.get("/schemas/地震").json()
    assert (saved["revision"], {name for _, name in names(saved)[-6:]}) == (7, set("甲乙丙丁戊己"))


def test_profiles_are_fitted_on_the_way_and_no_schema_is_rewritten(north, quakes, articles):
    for name, count in (("some", 7), ("few", 6)):
        north.put(f"/schemas/{name}", json={"documents": articles(count=count), "options": FAST})
    before = north.get("/schemas/few")
    body = {"documents": articles(count=120)}
    with ThreadPoolExecutor(2) as pool:
        routed, applied = pool.map(lambda path: north.post(path, json=body), ["/apply", "/schemas/few/apply"])
    assert [schema["revision"] for schema in routed.json()["schemas"].values()] == [1, 1, 1]
    assert (applied.json()["revision"], len(applied.json()["rows"])) == (1, 120)
    assert north.get("/schemas/few").headers["ETag"] == before.headers["ETag"]


def test_a_damaged_file_is_named_and_the_rest_are_served(keyed_stacks, connect, articles):
    stack = keyed_stacks("in-process")
    client = connect(stack["gateway"].url, "south-key")
    body = {"documents": articles(count=5), "options": ASKED}
    for name in ("whole", "cut"):
        client.put(f"/schemas/{name}", json=body).raise_for_status()
    (file,) = (stack.folder / "data").rglob("cut*.json")
    file.write_bytes(file.read_bytes()[:100])
    listing = client.get("/schemas").json()
    assert [[one["name"] for one in listing[part]] for part in ("schemas", "damaged")] == [["whole"], ["cut"]]
    routed = client.post("/apply", json={"documents": articles(count=1)}).json()
    assert (routed["rows"][0]["schema_name"], routed["warnings"][0]["code"]) == ("whole", "damaged_schema")
    assert client.put("/schemas/cut", json=body).is_success
    assert client.get("/schemas").json()["damaged"] == []
    for name in ("whole", "cut"):
        client.delete(f"/schemas/{name}")
