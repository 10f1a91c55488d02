import pytest

import hayami


@pytest.fixture(scope="module")
def schema(quakes):
    return hayami.learn(quakes[:12], name="quakes")


def texts(table, column):
    return [[cell.text for cell in row.cells.get(column, [])] for row in table.rows]


def test_new_documents_get_the_learned_columns(schema, quakes, example):
    table = hayami.apply(schema, quakes[12:])
    assert [(c.id, c.name) for c in table.columns] == [(c.id, c.name) for c in schema.columns]
    assert sum(row.fits for row in table.rows) >= 7
    ids = {document.id for document in quakes[12:]}
    columns = [
        c | {"cells": {d: v for d, v in c["cells"].items() if d in ids}}
        for c in example("earthquakes")[1]["columns"]
    ]
    assert hayami.evaluate({"columns": [c for c in columns if c["cells"]]}, table).table > 0.55


def test_a_row_does_not_depend_on_its_batch(schema, quakes, example):
    batch = quakes + example("acquisitions")[0]
    for document, row in list(zip(batch, hayami.apply(schema, batch).rows, strict=True))[::3]:
        assert hayami.apply(schema, [document]).rows == [row]


def test_another_kind_gets_no_cells(schema, example):
    rows = hayami.apply(schema, [*example("acquisitions")[0], "", "hello"]).rows
    assert not any(row.fits or row.cells or row.omissions for row in rows)


def test_each_document_is_routed_to_its_kind(schema, quakes, example):
    deals, stores = example("acquisitions")[0], example("store_openings")[0]
    routed = hayami.route(
        [schema, hayami.learn(deals[:14], name="deals")], [quakes[13], deals[15], "今日は晴れ。", stores[0]]
    )
    assert [row.schema_name for row in routed.rows[:3]] == ["quakes", "deals", None]


def test_a_taught_column_spreads_and_taught_cells_stay_as_taught(quakes):
    schema = hayami.learn(quakes)
    depth = next(column.id for column in schema.columns if column.name == "深さ")
    wanted = texts(hayami.apply(schema, quakes), depth)
    lessons = [
        {"op": "teach", "document": quakes[i].id, "text": wanted[i][0], "name": "震源の深さ"}
        for i in (0, 2, 3)
    ]
    taught = hayami.edit(schema, [{"op": "drop", "column": depth}, *lessons])
    found = texts(hayami.apply(taught, quakes), taught.columns[-1].id)
    assert taught.columns[-1].type == "quantity"
    assert sum(one == other for one, other in zip(found, wanted, strict=True)) >= 16

    odd = {"op": "teach", "document": quakes[0].id, "start": 1, "end": 4, "name": "odd"}
    edited = hayami.edit(
        taught, [odd, {"op": "clear", "document": quakes[2].id, "column": taught.columns[-1].id}]
    )
    table = hayami.apply(edited, quakes)
    assert texts(table, edited.columns[-1].id)[0] == [quakes[0].text[1:4]]
    assert texts(table, taught.columns[-1].id)[2] == []


@pytest.mark.parametrize("damage", [{"profile": "AAAA"}, {"fingerprint": "other"}, {"profile": ""}])
def test_a_stale_schema_is_rebuilt_to_the_same_rows(schema, quakes, damage, tmp_path):
    hayami.save_schema(schema.model_copy(update=damage), tmp_path / "schema.json")
    table = hayami.apply(tmp_path / "schema.json", quakes[12:])
    assert table.revision == schema.revision + 1
    assert table.rows == hayami.apply(schema, quakes[12:]).rows
