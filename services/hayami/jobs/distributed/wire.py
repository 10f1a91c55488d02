"""What jobs keep in Redis, as bytes. Nothing is pickled."""

import json
import zlib
from collections.abc import Callable
from functools import cache
from typing import Any

from msgspec import Struct, msgpack
from msgspec.structs import astuple
from pydantic import TypeAdapter

from hayami.jobs.pipeline import (
    Extract,
    ScoreSentences,
    Summarize,
    Task,
)
from hayami.jobs.plans import Plan
from hayami.jobs.verbs.evaluation import ScoreTable
from hayami.jobs.verbs.schemas import Apply, Fit, Learn, Route, Save
from hayami.types.analysis import Analysis
from hayami.types.documents import Document
from hayami.types.model import Reply
from hayami.types.phrases import Phrase
from hayami.types.schemas import Schema

_TASKS = {
    kind.__name__: kind
    for kind in (Extract, Summarize, Learn, Fit, Save, Apply, Route, ScoreTable, ScoreSentences)
}


class _Plan(Struct):
    tenant: str
    tasks: list[tuple[str, bytes]]
    """The task, and then the one that waits."""
    if_match: str | None
    rebuilds: int
    applies: dict[str, str]
    """The digests, by name, of saved schemas that the task has been encoded without."""


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def encode_documents(documents: list[Document]) -> bytes:
    return _adapter(list[Document]).dump_json(documents, exclude_none=True)


def decode_documents(data: bytes) -> list[Document]:
    return list(_adapter(list[Document]).validate_json(data))


def encode_plan(plan: Plan, applies: dict[str, str]) -> bytes:
    tasks = [
        (type(task).__name__, b"" if applies else _encode_task(task))
        for task in (plan.task, plan.waiting)
        if task
    ]
    return msgpack.encode(_Plan(plan.tenant, tasks, plan.if_match, plan.rebuilds, applies))


def decode_plan(data: bytes, find_schema: Callable[[str, str, str], Schema]) -> Plan:
    """`find_schema` takes a tenant, a name and a digest."""
    plain = msgpack.decode(data, type=_Plan)
    if schemas := [find_schema(plain.tenant, *version) for version in plain.applies.items()]:
        return Plan(plain.tenant, Route(schemas) if plain.tasks[0][0] == Route.__name__ else Apply(schemas))
    task, *waiting = (_decode_task(kind, fields) for kind, fields in plain.tasks)
    return Plan(plain.tenant, task, plain.if_match, next(iter(waiting), None), plain.rebuilds)


def _encode_task(task: Task[Reply]) -> bytes:
    # Unlike pydantic's JSON, this keeps NaN, and can be read back when nested deeper than a request.
    return json.dumps(_adapter(type(task)).dump_python(task, mode="json"), ensure_ascii=False).encode()


def _decode_task(kind: str, fields: bytes) -> Task[Reply]:
    task: Task[Reply] = _adapter(_TASKS[kind]).validate_python(json.loads(fields))
    return task


def encode_analyses(analyses: list[Analysis], *, is_large: bool) -> bytes:
    """An analysis is twenty times its text, so those of a large job are compressed while they wait."""
    data = msgpack.encode(analyses)
    return zlib.compress(data, 1) if is_large else data


def decode_analyses(shards: list[bytes], *, is_large: bool) -> list[list[Analysis]]:
    decoded = []
    shared: dict[Any, Any] = {}
    for data in shards:
        decoded.append(msgpack.decode(zlib.decompress(data) if is_large else data, type=list[Analysis]))
        if len(shards) > 1:
            for analysis in decoded[-1]:
                _share_words(analysis, shared.setdefault)
    return decoded


def _share_words(analysis: Analysis, share: Callable[[Any, Any], Any]) -> None:
    """Decoding makes a new string for each use of a word, where the tokenizer had one."""
    for document in analysis.documents:
        document.words = list(map(share, document.words, document.words))
        document.phrases = [Phrase(*map(share, fields, fields)) for fields in map(astuple, document.phrases)]
