"""What a server's job does around its task: it saves schemas, and rebuilds stale ones on the way."""

from contextlib import suppress
from dataclasses import dataclass, replace

from msgspec import Struct

from hayami.errors import StaleSchema
from hayami.jobs.logs import log
from hayami.jobs.pipeline import Apply, Build, Route, Task
from hayami.jobs.stores import SchemaStore
from hayami.jobs.tally import Counts, count_fit
from hayami.types.model import Reply
from hayami.types.refusals import PreconditionFailed, Unavailable
from hayami.types.schemas import Schema

_SPARE_REBUILDS = 4


class Result(Struct):
    kind: str
    """The name of the reply's class."""
    body: bytes
    etag: str = ""


@dataclass(frozen=True)
class Plan:
    tenant: str
    task: Task[Reply]
    if_match: str | None = None
    """The condition for saving the schema that the task makes, if it makes one."""
    waiting: Task[Reply] | None = None
    """The task to go back to when `task` is a rebuild."""
    rebuilds: int = 0

    def after_stale(self, error: StaleSchema, store: SchemaStore) -> "Plan":
        schemas = {schema.name: schema for schema in _schemas(self.task)}
        if self.rebuilds >= 2 * len(schemas) + _SPARE_REBUILDS:
            raise Unavailable(
                f"The schema {error.value!r} is stale again as soon as it is rebuilt.",
                code="workers_disagree",
                value=error.value,
                remedy="Give every worker the same release and the same HAYAMI_VECTORS.",
            )
        stored = store.get(self.tenant, str(error.value))
        if stored.schema.revision != schemas[stored.name].revision:
            return Plan(self.tenant, _with(self.task, stored.schema), rebuilds=self.rebuilds + 1)
        return Plan(self.tenant, Build.anew(stored.schema), stored.etag, self.task, self.rebuilds + 1)

    def after_reply(self, reply: Reply, store: SchemaStore, counts: Counts) -> "Plan | Result":
        """Adds to `counts` what the tenant's counters gain."""
        if not isinstance(reply, Schema):
            counts |= count_fit(reply)
            return Result(type(reply).__name__, reply.to_json().encode())
        if self.waiting is None:
            stored = store.save(self.tenant, reply, self.if_match)
            return Result(Schema.__name__, stored.data, stored.etag)
        with suppress(PreconditionFailed):  # It was edited meanwhile, and so rebuilt.
            store.save(self.tenant, reply, self.if_match)
            counts["schema_rebuilds", reply.name] = 1
            log("schema rebuilt", tenant=self.tenant, schema=reply.name, revision=reply.revision)
        task = _with(self.waiting, store.get(self.tenant, reply.name).schema)
        return replace(self, task=task, if_match=None, waiting=None)


def _schemas(task: Task[Reply]) -> list[Schema]:
    return task.schemas if isinstance(task, Route) else [task.schema] if isinstance(task, Apply) else []


def _with(task: Task[Reply], fresh: Schema) -> Task[Reply]:
    if isinstance(task, Route):
        return Route([fresh if schema.name == fresh.name else schema for schema in task.schemas])
    return Apply(fresh)
