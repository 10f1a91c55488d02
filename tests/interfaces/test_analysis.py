"""`values`, `count` and `events` give one reply through every interface."""

import json

import pytest

import hayami


@pytest.fixture
def client(north):
    with hayami.Client(str(north.base_url), api_key="north-key") as client:
        yield client


@pytest.fixture
def news(examples):
    return examples / "earthquakes.jsonl"


def without_sources(reply):
    return {name: value for name, value in json.loads(reply).items() if name != "sources"}


def test_values(cli, north, client, quakes, news):
    table = hayami.values(quakes)
    assert table.rows[0].values[0].value.date == "2026-03-03T05:12"
    assert client.values(quakes) == table
    printed = cli("values", news, "-f", "json").out
    assert without_sources(printed) == json.loads(table.to_json())
    uploaded = north.post("/values", files={"file": (news.name, news.read_bytes())})
    assert uploaded.text + "\n" == printed
    rendered = north.post("/render?format=csv", json={"result": uploaded.json()})
    assert "2026-03-03 05:12" in rendered.text


def test_count_a_finished_table(cli, north, client, table):
    counts = hayami.count(table, of=["深さ", "震源"], by="最大震度", top=3)
    assert [axis.kind for axis in counts.counts] == ["amounts", "values"]
    assert client.count(table, of=["深さ", "震源"], by="最大震度", top=3) == counts
    hayami.write(table, "table.json")
    flags = ["--of", "深さ、震源", "--by", "最大震度", "--top", "3", "-f", "json"]
    for source in (["table.json"], ["--table", "table.json"], ["-"]):
        assert cli("count", *source, *flags, stdin=table.to_json().encode()).out == counts.to_json() + "\n"
    fields = {"of": "深さ,震源", "by": "最大震度", "top": "3"}
    for part in ("file", "table"):
        assert (
            north.post("/count", files={part: ("t.json", table.to_json())}, data=fields).text
            == counts.to_json()
        )
    assert (
        north.post("/render?format=xlsx", json={"result": json.loads(counts.to_json())}).content[:2] == b"PK"
    )


def test_count_documents_by_a_schema(cli, north, client, schema, schema_file, quakes, news):
    counts = hayami.count(quakes, schema=schema, of=["深さ"])
    assert counts.total == len(quakes)
    north.delete("/schemas/quake")
    client.save_schema(schema)
    assert client.count(quakes, schema="quake", of=["深さ"]).to_json() == counts.to_json()
    printed = cli("count", news, "--schema", schema_file, "--of", "深さ", "-f", "json").out
    assert without_sources(printed) == json.loads(counts.to_json())
    upload = {
        "files": {"file": (news.name, news.read_bytes())},
        "data": {"schema_name": "quake", "of": "深さ"},
    }
    assert (
        north.post("/count?format=csv", **upload).content
        == cli("count", news, "-s", schema_file, "--of", "深さ", "-f", "csv").out.encode()
    )


def test_events(cli, client, quakes, asked, asking, tmp_path):
    documents = [*quakes[:6], quakes[0].model_copy(update={"id": "copy"})]
    events = hayami.events(documents, **asked)
    assert events.events[0].documents == [quakes[0].id, "copy"]
    assert client.events(documents, **asked) == events
    assert client.events(documents, table=hayami.extract(documents, asked)).events == events.events
    (tmp_path / "feed.jsonl").write_text("\n".join(d.model_dump_json() for d in documents), encoding="utf-8")
    assert without_sources(cli("events", "feed.jsonl", *asking, "-f", "json").out) == json.loads(
        events.to_json()
    )
