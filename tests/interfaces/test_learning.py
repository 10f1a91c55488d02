"""Learning from definitions and filled rows, and scoring the outcome, through each interface."""

import csv
import json

import pandas
import pytest

import hayami

DEPTHS = {
    "茨城県沖": "30キロ",
    "宮城県沖": "50キロ",
    "日向灘": "20キロ",
    "釧路沖": "40キロ",
    "千葉県東方沖": "10キロ",
}
ROWS = [
    {
        "id": f"q{n}",
        "本文": f"{n + 1}日朝、{place}で地震があった。震源の深さは{depth}だった。",
        "震源": place,
        "深さ": depth,
    }
    for n, (place, depth) in enumerate(DEPTHS.items())
]
TEXTS = [{"id": row["id"], "text": row["本文"]} for row in ROWS]


def write_csv(path, rows):
    with path.open("w", encoding="cp932", newline="") as file:
        csv.writer(file).writerows([rows[0].keys(), *(row.values() for row in rows)])
    return path


def taught(schema):
    texts = {document.id: document.text for document in schema.documents}
    return {
        column.name: {texts[e.document][e.start : e.end] for e in column.examples if e.taught}
        for column in schema.columns
    }


@pytest.fixture
def sheet(tmp_path):
    return write_csv(tmp_path / "filled.csv", ROWS)


@pytest.fixture
def filled(sheet):
    return hayami.learn(sheet, name="filled", model="fast")


def test_filled_rows_in_any_shape(filled, sheet, tmp_path):
    assert taught(filled) == {"震源": set(DEPTHS), "深さ": set(DEPTHS.values())}
    without_texts = [{name: row[name] for name in ("id", "震源", "深さ")} for row in ROWS]
    gold = {
        "columns": [{"name": name, "cells": {r["id"]: [r[name]] for r in ROWS}} for name in ("震源", "深さ")]
    }
    for documents, rows in [
        ((), sheet),
        ((), pandas.DataFrame(ROWS).set_index("id")),
        (TEXTS, without_texts),
        (TEXTS, write_csv(tmp_path / "ids.csv", without_texts)),
        (TEXTS, gold),
    ]:
        assert taught(hayami.learn(documents, filled=rows, model="fast")) == taught(filled)


def test_several_filled_files_may_share_ids(tmp_path):
    later = [row | {"id": f"q{n}"} for n, row in enumerate(ROWS[3:])]
    files = [write_csv(tmp_path / "april.csv", ROWS[:3]), write_csv(tmp_path / "may.csv", later)]
    assert taught(hayami.learn(files, model="fast"))["震源"] == set(DEPTHS)


def test_a_sheet_of_documents_is_not_taken_for_filled_rows(tmp_path, quakes):
    plain = write_csv(tmp_path / "news.csv", [{"本文": d.text, "担当": "佐野"} for d in quakes[:8]])
    assert "担当" not in taught(hayami.learn(plain, model="fast"))


def test_the_command_reports_values_that_are_not_in_their_text(cli, tmp_path):
    write_csv(tmp_path / "rows.csv", [*ROWS[:4], ROWS[4] | {"震源": "相模湾"}])
    output = cli("learn", "rows.csv", "-o", "s.json", "--model", "fast")
    assert "相模湾" in output.err
    assert taught(hayami.load_schema("s.json"))["震源"] == set(DEPTHS) - {"千葉県東方沖"}
    assert "--force" in cli("learn", "rows.csv", "-o", "s.json", status=1).err


def test_an_edited_export_teaches_its_cells(cli, filled, tmp_path):
    (tmp_path / "texts.json").write_text(json.dumps(TEXTS))
    hayami.write(hayami.apply(filled, TEXTS), "table.csv")
    assert "--documents" in cli("learn", "table.csv", "-o", "s.json", status=1).err
    cli("learn", "table.csv", "--documents", "texts.json", "-o", "s.json", "--model", "fast")
    assert taught(hayami.load_schema("s.json")) == taught(filled)
    cli("apply", "s.json", "texts.json", "-o", "table.xlsx")
    assert taught(hayami.learn(tmp_path / "table.xlsx", model="fast")) == taught(filled)


def test_definitions_alone_make_a_schema(cli, tmp_path):
    (tmp_path / "columns.json").write_text(json.dumps([{"name": "深さ", "type": "quantity"}]))
    cli("learn", "--columns", "震源、日時", "--columns", "columns.json", "--model", "fast", "-o", "s.json")
    schema = hayami.load_schema("s.json")
    assert [column.name for column in schema.columns] == ["震源", "日時", "深さ"]
    assert schema == hayami.learn(
        columns=["震源", "日時", {"name": "深さ", "type": "quantity"}], model="fast", name="s"
    )
    cli("learn", "-o", "other.json", status=2)


def test_commands_for_kinds_spellings_and_what_to_correct(cli, filled, examples, tmp_path):
    hayami.save_schema(filled, "s.json")
    (tmp_path / "new.jsonl").write_text('{"id": "n1", "text": "台風が沖縄県に近づいた。"}', encoding="utf-8")
    cli("schema", "define", "s.json", "震度", "--type", "quantity", "--single")
    cli("schema", "reject", "s.json", "n1", "--from", "new.jsonl")
    cli("schema", "min-fit", "s.json", "0.25")
    cli("schema", "join", "s.json", "震源", "茨城県沖", "茨城沖")
    schema = hayami.load_schema("s.json")
    assert schema.columns[-1].definition == hayami.ColumnDefinition(
        name="震度", type="quantity", multiple=False
    )
    assert (len(schema.rejected), schema.min_fit) == (1, 0.25)
    assert schema.columns[0].spellings["茨城沖"] == "茨城県沖"
    news = examples / "earthquakes.jsonl"
    worst = hayami.rows_to_correct(hayami.apply(schema, news, min_fit=0), 3)
    listed = cli("schema", "next", "s.json", news, "-n", "3", "--min-fit", "0").out.splitlines()[2:]
    assert [line.split()[0] for line in listed] == [row.id for row in worst] != []


def test_a_server_learns_the_same_schema_from_uploads(north, filled, sheet, tmp_path):
    ids = write_csv(
        tmp_path / "ids.csv", [{name: row[name] for name in ("id", "震源", "深さ")} for row in ROWS]
    )
    north.headers["If-Match"] = "*"
    for files in (
        {"file": ("filled.csv", sheet.read_bytes())},
        {"filled": ("ids.csv", ids.read_bytes()), "file": ("texts.json", json.dumps(TEXTS))},
    ):
        reply = north.put("/schemas/filled", files=files, data={"model": "fast"}).raise_for_status()
        assert taught(hayami.Schema(**reply.json())) == taught(filled)
    declared = north.put("/schemas/filled", json={"columns": ["震源", {"name": "深さ"}]}).json()
    assert [column["name"] for column in declared["columns"]] == ["震源", "深さ"]


def test_a_save_with_edits_is_all_or_nothing(north, filled):
    north.headers["If-Match"] = "*"
    export, rename = json.loads(filled.to_json()), {"op": "rename", "column": "震源", "name": "場所"}
    for body in (
        export,
        {
            "documents": TEXTS,
            "filled": {"columns": [{"name": "震源", "cells": {"q2": ["日向灘"]}}]},
            "options": {"model": "fast"},
        },
    ):
        saved = north.put("/schemas/filled", json=body | {"edits": [rename]}).json()
        assert saved["columns"][0]["name"] == "場所"
        refused = north.put("/schemas/filled", json=body | {"edits": [{"op": "drop", "column": "なし"}]})
        assert refused.json()["code"] == "unknown_column"
        assert north.get("/schemas/filled").json() == saved


def test_a_schema_is_scored_alike_everywhere(cli, north, filled, sheet):
    scores = hayami.evaluate(sheet, schema=filled)
    assert (scores.table, scores.routing.recall) == (1, 1)
    hayami.save_schema(filled, "filled.json")
    assert cli("evaluate", sheet, "--schema", "filled.json", "-f", "json").out == scores.to_json() + "\n"
    assert "routing recall" in cli("evaluate", sheet, "--schema", "filled.json").out
    with hayami.Client(str(north.base_url), api_key="north-key") as client:
        north.delete("/schemas/filled")
        client.save_schema(filled)
        assert client.evaluate(sheet, schema="filled") == scores
    upload = {"files": {"gold": ("gold.csv", sheet.read_bytes())}, "data": {"schema_name": "filled"}}
    assert north.post("/evaluate", **upload).text == scores.to_json()


def test_methods_are_compared_alike_everywhere(cli, server, connect, examples):
    gold, news = examples / "gold" / "earthquakes.json", examples / "earthquakes.jsonl"
    scores = hayami.evaluate(gold, documents=news, methods=["aligned", "okazaki"], model="fast")
    assert scores.comparisons[0].difference > 0
    command = ["evaluate", gold, "--documents", news, "--methods", "aligned,okazaki", "--model", "fast"]
    assert f"{scores.comparisons[0].p:.3f}" in cli(*command).out
    assert cli(*command, "-f", "json", "--server", server).out == scores.to_json() + "\n"
    files = {"gold": (gold.name, gold.read_bytes()), "file": (news.name, news.read_bytes())}
    fields = {"methods": "aligned,okazaki", "model": "fast"}
    assert connect(server).post("/evaluate", files=files, data=fields).text == scores.to_json()
