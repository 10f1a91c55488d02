import pytest

import hayami
from hayami.jobs.local import run
from hayami.jobs.verbs.schemas import Learn
from hayami.schemas.filled import not_found_notices
from hayami.schemas.knowledge import known_cells
from hayami.types.documents import Document
from hayami.types.evaluation import GoldTable
from hayami.types.options import ExtractOptions


def learn(texts, rows, **options):
    documents = [Document(id=key, text=text) for key, text in texts.items()]
    filled = GoldTable(columns=[{"name": name, "cells": cells} for name, cells in rows.items()])
    return run(Learn("rows", ExtractOptions(model="fast", **options), filled), documents)


def cells(schema, name):
    texts = {document.id: document.text for document in schema.documents}
    (column,) = (column for column in schema.columns if column.name == name)
    return {row: [texts[row][e.start : e.end] for e in found] for row, found in known_cells(column).items()}


def test_values_are_found_across_width_spacing_and_number_spelling():
    schema = learn(
        {
            "a": "ＡＯＢＡ　商店が千二百円で売り、13人のうち3人が買った。",
            "b": "北斗屋が3月4日に1,500円で売った。",
        },
        {"店": {"a": "aoba商店", "b": "北斗屋"}, "価格": {"a": "1200円", "b": 1500}, "客": {"a": "3人"}},
    )
    assert cells(schema, "店") == {"a": ["ＡＯＢＡ　商店"], "b": ["北斗屋"]}
    assert cells(schema, "価格") == {"a": ["千二百円"], "b": ["1,500円"]}
    text = next(document.text for document in schema.documents if document.id == "a")
    assert schema.columns[2].examples[0].start == text.index("3人が")
    assert [column.type for column in schema.columns] == ["noun", "quantity", "quantity"]
    assert schema.revision == 1


def test_blanks_are_empty_only_where_someone_has_looked():
    schema = learn(
        {
            "a": "札幌で2人がけがをした。",
            "b": "仙台で事故があった。",
            "c": "那覇で1人がけがをした。",
            "d": "奈良で3人が転んだ。",
        },
        {"場所": {"a": "札幌", "b": "仙台", "d": "奈良"}, "負傷者": {"a": "2人", "d": "4人"}, "原因": {}},
    )
    assert cells(schema, "負傷者") == {"a": ["2人"], "b": []}
    assert cells(schema, "原因") == {}
    assert schema.columns[1].not_found == {"d": ["4人"]}
    assert ["'4人' in d" in notice.message for notice in not_found_notices(schema)] == [True]


def test_of_two_mentions_the_one_in_the_usual_context_is_taught():
    texts = {"a": "死者は2人、負傷者は5人だった。", "b": "死者は3人、負傷者は3人だった。"}
    schema = learn(texts, {"負傷者": {"a": "5人", "b": "3人"}})
    assert {e.document: e.start for e in schema.columns[0].examples} == {"a": 10, "b": 10}


def test_definitions_join_the_filled_columns_of_their_name():
    definitions = ["原因", {"name": "場所", "type": "place"}]
    schema = learn({"a": "駅前で転んだ。"}, {"場所": {"a": "駅前"}}, columns=definitions)
    assert [(column.name, column.type) for column in schema.columns] == [("場所", "place"), ("原因", "noun")]


def test_rows_of_unknown_documents_are_refused():
    with pytest.raises(hayami.InvalidInput, match="not among the documents: 'z'"):
        learn({"a": "札幌で転んだ。"}, {"場所": {"z": "札幌"}})


def test_filled_rows_come_back_as_taught_and_teach_new_ones(quakes, gold):
    filled = GoldTable(**gold("earthquakes", quakes[:12]))
    schema = run(Learn("quakes", ExtractOptions(model="fast"), filled), quakes[:12])
    known = hayami.apply(schema, quakes[:12])
    assert hayami.evaluate(filled, known).table > 0.97
    assert all(cell.taught for row in known.rows for found in row.cells.values() for cell in found)
    assert hayami.evaluate(gold("earthquakes", quakes[12:]), hayami.apply(schema, quakes[12:])).table > 0.7
