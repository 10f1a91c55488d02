"""Options by their own names, and a proxy's prefix."""

import json

import pytest

COLUMNS = [
    {"name": "震源", "type": "place"},
    {"name": "深さ", "description": "震源の深さ", "multiple": False},
]


@pytest.fixture
def client(server, connect):
    return connect(server)


@pytest.fixture
def upload(articles):
    return {"file": ("news.json", json.dumps(articles(count=3)))}


def test_options_are_form_fields_and_query_parameters(client, upload, articles):
    def options(name, **request):
        return client.put(f"/schemas/{name}", **request).json()["options"]

    body = {
        "documents": articles(count=3),
        "options": {"columns": COLUMNS, "discover": True, "model": "fast"},
    }
    expected = options("by-json", json=body)
    assert (expected["columns"], expected["discover"], expected["model"]) == (COLUMNS, True, "fast")
    flat = {"discover": "true", "model": "fast"}
    assert options("by-form", files=upload, data=flat | {"columns": json.dumps(COLUMNS)}) == expected
    assert (
        options("by-part", files=upload | {"columns": ("c.json", json.dumps(COLUMNS))}, data=flat) == expected
    )
    named = options("by-query", json=body, params={"columns": "震源、深さ，震度, 日時"})
    assert [column["name"] for column in named["columns"]] == ["震源", "深さ", "震度", "日時"]
    assert named["model"] == "fast"


@pytest.mark.parametrize(
    ("columns", "field", "reason"),
    [
        (["震源", {"name": "深さ", "type": "length"}], "options.columns[1].type", "literal_error"),
        ([{"description": "震源の深さ"}], "options.columns[0].name", "missing"),
        ([{"name": "深さ", "list": True}], "options.columns[0].list", "extra_forbidden"),
        (["震源", " "], "options.columns[1].name", "value_error"),
        (["深さ", "深さ"], "options.columns", "value_error"),
    ],
)
def test_a_bad_definition_names_its_field(client, upload, articles, columns, field, reason):
    body = {"documents": articles(count=1), "options": {"columns": columns}}
    for reply in (
        client.post("/extract", json=body),
        client.put("/schemas/bad", json=body),
        client.post("/extract", files=upload, data={"columns": json.dumps(columns)}),
    ):
        problem = reply.json()
        assert (problem["status"], problem["field"], problem["facts"]["reason"]) == (422, field, reason)
        assert problem["detail"].startswith(field)


@pytest.mark.parametrize(
    ("path", "prefix", "place"),
    [
        ("/extract", "/tools/hayami/", "/tools/hayami/jobs/"),
        ("/hayami/extract", "/hayami", "/hayami/jobs/"),
        ("/extract", "/ex", "/ex/jobs/"),
        ("/extract", "/a//site.example", "/jobs/"),
        ("/extract", "https://site.example", "/jobs/"),
    ],
)
def test_location_keeps_a_proxys_prefix(client, path, prefix, place):
    body = {"documents": [{"id": "a", "text": "雨。"}], "options": {"model": "fast"}}
    reply = client.post(path, json=body, headers={"Prefer": "respond-async", "X-Forwarded-Prefix": prefix})
    assert reply.headers["Location"] == place + reply.json()["id"]
