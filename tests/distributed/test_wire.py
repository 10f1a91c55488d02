"""What travels between the gateway and the workers."""

import json
import pkgutil
from importlib import import_module

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

import hayami.jobs.verbs
from hayami.jobs.distributed.records import QueuedRecord
from hayami.jobs.distributed.wire import decode_plan, encode_plan
from hayami.jobs.pipeline import Extract, Task
from hayami.jobs.plans import Plan
from hayami.jobs.verbs.schemas import Fit, Route
from hayami.schemas.learning import declare
from hayami.types.options import ExtractOptions


def test_every_task_can_travel():
    for module in pkgutil.iter_modules(hayami.jobs.verbs.__path__):
        import_module(f"hayami.jobs.verbs.{module.name}")
    tasks = Task.__subclasses__()
    for task in tasks:
        tasks += task.__subclasses__()
        assert task.__module__.startswith("hayami.jobs.")
        assert TypeAdapter(task).json_schema()["type"] == "object"
    assert Route in tasks


@pytest.mark.parametrize("without_schemas", [False, True])
def test_a_plan_arrives_whole(without_schemas):
    schema = declare("shops", ExtractOptions(columns=["店名"]), [])
    plan = Plan("north", Fit(schema), '"tag"', Route([schema], min_fit=0.25, damaged=["old"]), rebuilds=1)
    data = encode_plan(plan, without_schemas=without_schemas)
    assert decode_plan(data, [schema] if without_schemas else []) == plan


@pytest.mark.parametrize("place", [["pathlib", "Path"], ["hayami.jobs.plans", "Plan"]])
def test_only_a_task_is_made_from_its_name(place):
    fields = json.loads(encode_plan(Plan("north", Extract()), without_schemas=False))
    fields["task"][:2] = place
    with pytest.raises(TypeError, match="is not a task"):
        decode_plan(json.dumps(fields).encode(), [])


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.integers(1, 8), st.booleans(), st.booleans(), st.randoms())
def test_in_any_order_of_steps_a_record_counts_down_to_the_last(shards, per_document, has_readings, random):
    fixed = {"id": "a", "tenant": "north", "digest": "", "size": 1, "rank": 0, "created": 0, "ttl": 1}
    record = QueuedRecord(**fixed, request_shards=shards, working_bytes=0, schemas={}, version="1")
    record.open_round(0, is_per_document=per_document, has_readings=has_readings)
    while remaining := record.remaining():
        assert sum(record.pending_steps().values()) == len(remaining)
        shard, progress = random.choice(list(remaining)), record.progress
        stage = remaining[shard][0]
        record.start_step(stage, shard, "1")
        assert not record.is_done(stage, shard)
        record.end_step(stage, shard)
        assert record.is_done(stage, shard)
        assert progress < record.progress < 1
    assert (record.pending_steps()["clustering"], record.starts) == (1, {})
