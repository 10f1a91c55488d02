import datetime
import json
import subprocess
import sys

import pandas
import pytest

import hayami
from hayami.arguments.common import as_documents


def test_importing_and_help_load_nothing_heavy():
    code = """
import sys, hayami.cli
sys.argv = ["hayami", "--help"]
try:
    hayami.cli.main()
finally:
    print(sorted({"numpy", "rich", "httpx", "bs4"} & set(sys.modules)))
"""
    output = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "train-vectors" in output
    assert output.endswith("[]\n")


def test_the_library_changes_nothing_for_the_rest_of_the_process(examples, tmp_path):
    code = """
import csv, gc, logging, os, sys, warnings
import numpy, scipy.cluster, scipy.sparse, scipy.special, threadpoolctl  # They set some filters.

def state():
    threads = [pool["num_threads"] for pool in threadpoolctl.threadpool_info() if pool["user_api"] == "blas"]
    filters = [one for one in warnings.filters if one[2].__module__ == "builtins"]
    return {
        "gc": (gc.get_threshold(), gc.isenabled(), gc.get_freeze_count()),
        "limits": (csv.field_size_limit(), sys.getrecursionlimit(), sys.getswitchinterval()),
        "others": (filters, list(logging.root.handlers), numpy.geterr(), threads),
        "environment": dict(os.environ),
    }

before = state()
import hayami

def check(*_):
    assert state() == before, (before, state())

documents = hayami.read(sys.argv[1])[:5]
hayami.write(hayami.extract(documents, model="fast", progress=check), "table.xlsx", documents=documents)
hayami.write(hayami.values(hayami.read("table.xlsx")), "values.csv")
hayami.read("values.csv", text_column="text", id_column="")
check()
"""
    subprocess.run([sys.executable, "-c", code, examples / "earthquakes.jsonl"], cwd=tmp_path, check=True)


def test_every_public_name_exists():
    assert [getattr(hayami, name).__name__ for name in hayami.__all__] == hayami.__all__
    assert not hasattr(hayami, "run")


def test_documents_in_any_shape(quakes, asked, examples):
    dicts = [document.model_dump() for document in quakes[:3]]
    frame = pandas.DataFrame(dicts).rename(columns={"text": "本文"}).set_index("id")
    for given in [dicts, iter(dicts), [quakes[0], *dicts[1:]], frame]:
        assert as_documents(given) == quakes[:3]
    assert as_documents(examples / "earthquakes.jsonl") == as_documents(examples.glob("earth*")) == quakes
    assert [row.id for row in hayami.extract([d.text for d in quakes[:3]], asked).rows] == ["1", "2", "3"]


def test_asked_columns_come_first_under_their_names(quakes, table, asked):
    assert [column.name for column in table.columns] == asked["columns"]
    wider = hayami.extract(
        quakes, columns=[hayami.ColumnDefinition(name="深さ")], discover=True, model="fast"
    )
    assert wider.columns[0].name == "深さ"
    assert wider.columns[1:]


def test_other_fields_pass_through(quakes):
    extra = {"seen": datetime.date(2026, 3, 3), "score": float("nan"), "tags": ("a",)}
    (row,) = hayami.extract({"text": quakes[0].text, **extra}, model="fast").rows
    assert row.metadata == {"seen": "2026-03-03", "score": None, "tags": ["a"]}


@pytest.mark.parametrize("published", ["2026-03-04", "2026-03-04T23:00:00", "2026-03-03T20:00:00Z"])
def test_a_publication_time_gives_its_day_in_japan(published):
    assert hayami.Document(id="a", text="", published=published).published == datetime.date(2026, 3, 4)


def test_one_schema_or_edit_needs_no_list(schema, schema_file, quakes):
    assert hayami.route(schema, quakes[0]) == hayami.route(str(schema_file), quakes[0])
    assert hayami.edit(schema, hayami.Drop(column="c1")).columns[0].id == "c2"


def test_an_unknown_format_is_named(table, tmp_path):
    with pytest.raises(hayami.InvalidInput, match="no format 'pdf'"):
        hayami.write(table, tmp_path / "table", format="pdf")


def test_keywords_win_over_options(quakes):
    assert len(hayami.extract(quakes, {"max_columns": 3}, max_columns=2, model="fast").columns) == 2


@pytest.mark.parametrize(
    ("documents", "keywords", "message"),
    [
        ([], {}, "no documents"),
        ("news.csv", {}, "hayami.read"),
        (None, {}, "A document must be"),
        ([{"id": 1, "text": "a"}, {"id": "1", "text": "b"}], {}, "Two documents have the id '1'"),
        (["a"], {"metod": "okazaki"}, "metod"),
        (["a"], {"columns": ["深さ", {"name": "震源", "type": "spot"}]}, r"columns\[1\]\.type"),
        (["a"], {"min_coverage": 2}, "min_coverage"),
    ],
)
def test_bad_arguments(documents, keywords, message):
    with pytest.raises(hayami.InvalidInput, match=message):
        hayami.extract(documents, **keywords)


def test_apply_and_route(schema, quakes, deals):
    assert hayami.apply(schema, quakes[3]).rows == hayami.apply(schema, quakes).rows[3:4]
    routed = hayami.route([schema, hayami.learn(deals, name="deal", model="fast")], [deals[0], quakes[0]])
    assert [row.schema_name for row in routed.rows] == ["deal", "quake"]
    with pytest.raises(hayami.InvalidInput, match="Two schemas"):
        hayami.route([schema, schema.model_copy()], quakes)


def test_edits_are_all_or_none(schema, schema_file):
    rename = hayami.Rename(column="c1", name="最初の列")
    with pytest.raises(hayami.InvalidInput, match="c99"):
        hayami.edit(schema_file, [rename, {"op": "drop", "column": "c99"}])
    assert hayami.load_schema(schema_file) == schema
    edited = hayami.edit(schema_file, [rename])
    assert (edited.revision, edited.columns[0].name) == (2, "最初の列")
    assert hayami.load_schema(schema_file) == edited == hayami.edit(schema, [rename])


def test_evaluate_a_table(examples, quakes, table, asked):
    path = examples / "gold" / "earthquakes.json"
    scores = hayami.evaluate(path, table)
    assert scores.f1 > 0.3
    assert hayami.evaluate(path, documents=quakes, **asked) == scores
    assert hayami.evaluate(json.loads(path.read_bytes()) | {"documents": quakes}, options=asked) == scores
    assert hayami.evaluate(path, path).f1 == 1
    with pytest.raises(hayami.InvalidInput, match="no table to score"):
        hayami.evaluate(path)


def test_summarize_and_evaluate_sentences(quakes, deals):
    root = hayami.summarize(quakes + deals, sentences=3)
    scores = hayami.evaluate(
        {"topics": [{"sentences": [root.sentences[0].text]}]}, root, documents=quakes + deals
    )
    assert scores.recall == 1
    assert len(scores.similarity.matrix) == len(root.children)


def test_trained_vectors_make_a_table(quakes, tmp_path):
    trained = hayami.train_vectors(quakes, tmp_path / "small.bin", dimensions=16, min_count=1, threads=1)
    assert trained.dimensions == 16
    assert hayami.extract(
        quakes, model="fast", settings=hayami.Settings(vectors=str(tmp_path / "small.bin"))
    ).columns
