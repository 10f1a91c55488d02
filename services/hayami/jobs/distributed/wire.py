"""What jobs keep in Redis, as bytes. Nothing is pickled."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Any, get_type_hints

from msgspec import msgpack
from pydantic import TypeAdapter

from hayami.jobs.distributed.records import QueuedRecord
from hayami.jobs.job_store import Submission
from hayami.jobs.pipeline import Task
from hayami.jobs.plans import Plan
from hayami.jobs.stages import shard
from hayami.jobs.verbs.schemas import Applying
from hayami.settings import Settings
from hayami.types.documents import Document
from hayami.types.model import Reply
from hayami.types.schemas import Schema

Work = Mapping[str, bytes | None]
"""Fields to write, or with None to delete."""

_TASK_FIELDS = ("task", "waiting")
_adapter: Any = cache(TypeAdapter)
_PLAN_FIELDS = {name: hint for name, hint in get_type_hints(Plan).items() if name not in _TASK_FIELDS}


def open_round(record: QueuedRecord, plan: Plan, settings: Settings) -> Work:
    """Sets the record to do the plan's task from the beginning, and returns what its steps will read."""
    own = shard(plan.task.documents([], settings), settings.shard_characters) if plan.waiting else []
    readings = plan.task.readings()
    record.open_round(len(own), is_per_document=plan.task.is_per_document, has_readings=bool(readings))
    return {
        record.field("plan"): encode_plan(plan, without_schemas=bool(record.schemas)),
        record.field("readings"): msgpack.encode(readings),
        **{record.field("documents", index): encode_documents(one) for index, one in enumerate(own)},
    }


def encode_documents(documents: list[Document]) -> bytes:
    return bytes(_adapter(list[Document]).dump_json(documents, exclude_none=True))


def decode_documents(data: bytes) -> list[Document]:
    return list(_adapter(list[Document]).validate_json(data))


def saved_schemas(submission: Submission) -> dict[str, str]:
    """Those that the job may name and not carry: a schema is a hundred times an article."""
    task = submission.plan.waiting or submission.plan.task
    saved = {stored.name: stored.digest for stored in submission.applies}
    names = [schema.name for schema in task.schemas] if isinstance(task, Applying) else []
    return {name: saved[name] for name in names} if saved.keys() >= set(names) else {}


def encode_plan(plan: Plan, *, without_schemas: bool) -> bytes:
    fields = {
        n: _adapter(hint).dump_python(getattr(plan, n), mode="json") for n, hint in _PLAN_FIELDS.items()
    }
    for name in _TASK_FIELDS:
        if task := getattr(plan, name):
            task = replace(task, schemas=[]) if without_schemas and isinstance(task, Applying) else task
            cls = type(task)
            fields[name] = cls.__module__, cls.__name__, _adapter(cls).dump_python(task, mode="json")
    # Unlike pydantic's JSON, this keeps NaN, and can be read back when nested deeper than a request.
    return json.dumps(fields, ensure_ascii=False).encode()


def decode_plan(data: bytes, schemas: list[Schema]) -> Plan:
    plain = json.loads(data)
    fields = {
        name: _adapter(hint).validate_python(plain[name])
        for name, hint in _PLAN_FIELDS.items()
        if name in plain
    }
    fields |= {name: _decode_task(schemas, *plain[name]) for name in _TASK_FIELDS if name in plain}
    return Plan(**fields)


def _decode_task(schemas: list[Schema], module: str, name: str, fields: object) -> Task[Reply]:
    """Any `Task` of Hayami's own is found by its name, and nothing else is."""
    cls = getattr(import_module(module), name) if module.startswith("hayami.jobs.") else None
    if not (isinstance(cls, type) and issubclass(cls, Task)):
        raise TypeError(f"{module}.{name} is not a task.")
    task: Task[Reply] = _adapter(cls).validate_python(fields)
    return replace(task, schemas=schemas) if schemas and isinstance(task, Applying) else task
