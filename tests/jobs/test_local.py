import gc
import os
import subprocess
import sys
import warnings

import pytest
from threadpoolctl import threadpool_info

from hayami.errors import InvalidInput
from hayami.held_schemas import HeldSchemas
from hayami.jobs.local import run
from hayami.jobs.pipeline import Extract
from hayami.jobs.verbs.schemas import Learn, Route
from hayami.settings import Settings, load_settings
from hayami.types.documents import Document
from hayami.types.options import ExtractOptions

SMALL_SHARDS = Settings(shard_characters=700)


@pytest.fixture(scope="module")
def quakes(articles):
    return [Document(**fields) for fields in articles("earthquakes")]


@pytest.fixture(scope="module")
def shops(articles):
    return [Document(**fields) for fields in articles("store_openings")]


@pytest.fixture(scope="module")
def schema(quakes):
    return run(Learn("quakes", ExtractOptions(model="fast", columns=["震源", "最大震度"])), quakes)


@pytest.mark.parametrize("method", ["aligned", "okazaki"])
def test_shards_do_not_change_a_table(quakes, method):
    quakes = quakes[:8]
    task, steps = Extract(ExtractOptions(method=method)), []
    assert run(task, quakes, settings=SMALL_SHARDS, progress=lambda *step: steps.append(step)) == run(
        task, quakes
    )
    shares = [share for _, share in steps]
    assert len(steps) > 3
    assert shares == sorted(shares)


def spans(table):
    return [
        (row.id, {id: [(c.start, c.end) for c in cells] for id, cells in row.cells.items()})
        for row in table.rows
    ]


def test_shards_of_an_applied_table_are_joined(schema, quakes, shops):
    joined, whole = (HeldSchemas([schema], s).apply(quakes + shops) for s in (SMALL_SHARDS, None))
    assert (joined.columns, spans(joined)) == (whole.columns, spans(whole))
    assert 0.25 < joined.columns[0].coverage < 0.75


def test_schemas_with_different_options_are_routed_together(schema, quakes, shops):
    task = Route(
        [
            schema,
            run(Learn("shops", ExtractOptions(model="fast", columns=["店名"], stop_words=["店舗"])), shops),
        ]
    )
    assert len(task.readings()) == 2
    routed = HeldSchemas(task.schemas, SMALL_SHARDS).route(quakes[:3] + shops[:3])
    assert [row.schema_name for row in routed.rows] == ["quakes"] * 3 + ["shops"] * 3
    assert spans(routed) == spans(HeldSchemas(task.schemas).route(quakes[:3] + shops[:3]))


def test_settings_follow_the_environment_and_are_not_shared(monkeypatch):
    for documents in (5, 6):
        monkeypatch.setenv("HAYAMI_MAX_DOCUMENTS", str(documents))
        load_settings().max_documents = 99
        assert load_settings().max_documents == documents


def test_a_run_changes_nothing_for_the_rest_of_the_process(quakes):
    def state():
        threads = {pool["filepath"]: pool["num_threads"] for pool in threadpool_info()}
        return gc.get_threshold(), gc.isenabled(), threads, dict(os.environ), list(warnings.filters)

    task = Extract(ExtractOptions(columns=["震源"]))
    run(task, quakes[:1])  # Libraries add to these as they load.
    before, during = state(), []
    run(task, quakes[:1], progress=lambda *_: during.append(state()))
    assert [*during, state()] == [before] * 4


def test_a_task_without_readings_loads_no_dictionary():
    code = """
import sys
from hayami.jobs.local import Document, run
from hayami.jobs.verbs.values import Values
print(len(run(Values(), [Document(id="a", text="3日に雨が降った。")]).rows), "fugashi" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1 False\n"


def test_onnx_providers_are_listed_with_commas(monkeypatch):
    monkeypatch.setenv("HAYAMI_ONNX_PROVIDERS", "CUDAExecutionProvider, CPUExecutionProvider")
    assert load_settings().onnx_providers == ("CUDAExecutionProvider", "CPUExecutionProvider")


def test_the_in_process_runner_imports_no_server():
    code = """
import sys
from hayami.held_schemas import HeldSchemas
from hayami.jobs.local import Document, run
from hayami.jobs.pipeline import Extract
run(Extract(), [Document(id="a", text="3日に雨が降った。")])
print(sys.modules.keys() & {"celery", "redis", "fastapi"})
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("HAYAMI_MAX_DOCUMENTS", "secret"),
        ("HAYAMI_API_KEYS", "a:secret,b:secret"),
        ("HAYAMI_API_KEYS", "../a:secret"),
        ("HAYAMI_REDIS_URL", "redis://:secret/1@localhost"),
        ("HAYAMI_REDIS_URL", "http://:secret@localhost"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(InvalidInput, match=name) as caught:
        load_settings()
    assert "secret" not in str(caught.value)
