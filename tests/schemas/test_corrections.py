"""Corrections only help."""

import json
import random
from pathlib import Path

import pytest

import hayami

FORMAT_1 = Path(__file__).with_name("format1")
"""Saved by the first release from the first 12 earthquakes. In the damaged one, the magnitude was then
confirmed in six more, and two cities of quake-02 were taught to a new column, which took them from 場所."""


def confirmations(table, documents, column, rows):
    return [
        {"op": "teach", "document": documents[row], "column": column, "start": cell.start, "end": cell.end}
        for row in rows
        for cell in table.rows[row].cells.get(column, [])
    ]


@pytest.mark.parametrize("seed", range(4))
def test_confirming_cells_changes_no_other_column(learned, quakes, seed):
    choices, before = random.Random(seed), hayami.apply(learned, quakes)
    confirmed = choices.choice(before.columns[:5]).id
    rows = choices.sample(range(17), choices.randint(4, 17))
    after = hayami.apply(hayami.edit(learned, confirmations(before, quakes, confirmed, rows)), quakes)
    unchanged = []
    for index, (old, new) in enumerate(zip(before.rows, after.rows, strict=True)):
        was, now = old.cells.pop(confirmed, []), new.cells.pop(confirmed, [])
        assert [cell.taught for cell in now] == [True if index in rows and was else None] * len(now)
        if index < 12 or (index in rows and was):
            assert [(cell.text, cell.value) for cell in now] == [(cell.text, cell.value) for cell in was]
        if index < 12:
            assert new.cells == old.cells
        else:
            for column in old.cells.keys() | new.cells.keys():
                spans = [[(cell.start, cell.end) for cell in row.cells.get(column, [])] for row in (old, new)]
                unchanged.append(spans[0] == spans[1])
    assert sum(unchanged) >= 0.95 * len(unchanged) > 0


def test_a_new_column_spreads_from_a_few_examples(learned, quakes, gold, texts):
    depths = next(c["cells"] for c in gold("earthquakes", quakes)["columns"] if "深さ" in c["name"])
    stated = [document for document in quakes if document.id in depths]
    lessons = [{"op": "teach", "document": d, "text": depths[d.id][0], "name": "底"} for d in stated[:4]]
    taught = hayami.edit(learned, lessons)
    assert taught.columns[-1].type == "quantity"
    found = texts(hayami.apply(taught, stated[4:]), "底")
    assert sum(cell == depths[d.id] for cell, d in zip(found, stated[4:], strict=True)) >= 0.7 * len(found)


def test_what_was_said_is_kept_however_odd_and_has_its_value(learned, quakes):
    edits = [
        {"op": "teach", "document": "quake-01", "start": 1, "end": 4, "column": "c1"},
        {"op": "teach", "document": "quake-02", "text": "約1300人", "column": "c1"},
        {"op": "clear", "document": "quake-03", "column": "c1"},
        {"op": "teach", "document": "quake-02", "text": "約1300人", "name": "影響"},
    ]
    table = hayami.apply(hayami.edit(learned, edits), quakes[:3])
    assert [[(c.text, c.taught) for c in row.cells.get("c1", [])] for row in table.rows] == [
        [(quakes[0].text[1:4], True)],
        [("約1300人", True)],
        [],
    ]
    assert [row.taught_empty for row in table.rows] == [None, None, ["c1"]]
    assert table.rows[1].cells[table.columns[-1].id][0].value.number == 1300


@pytest.mark.parametrize("name", ["plain.json", "damaged.json"])
def test_format_1_opens_whole(name, tmp_path):
    saved, schema = json.loads((FORMAT_1 / name).read_bytes()), hayami.load_schema(FORMAT_1 / name)
    opened = json.loads(schema.to_json())
    for field in ("name", "revision", "next_column", "documents"):
        assert opened[field] == saved[field]
    assert saved["options"].items() <= opened["options"].items()
    for old, new in zip(saved["columns"], opened["columns"], strict=True):
        assert old.items() <= new.items()
    hayami.save_schema(schema, tmp_path / name)
    assert hayami.load_schema(tmp_path / name) == schema


def test_a_damaged_format_1_schema_recovers(quakes, texts):
    plain, damaged = (hayami.apply(FORMAT_1 / name, quakes) for name in ("plain.json", "damaged.json"))
    assert (plain.revision, damaged.revision) == (1, 2)
    assert any(city in text for city in ("宮古市", "釜石市") for text in texts(damaged, "場所")[1])
    assert texts(damaged, "観測地")[1] == ["宮古市", "釜石市"]
    pairs = [
        pair for c in plain.columns for pair in zip(texts(plain, c.id), texts(damaged, c.id), strict=True)
    ]
    assert sum(old == new for old, new in pairs) >= 0.9 * len(pairs)
    # The first release left two cells of this row.
    assert len(damaged.rows[13].cells) >= 6
