"""What a job does around its task: it fits the profiles that the task lacks, and saves its schema."""

from dataclasses import dataclass, replace

from msgspec import Struct

from hayami.errors import StaleSchema
from hayami.formats.provenance import with_reading
from hayami.jobs.pipeline import Task
from hayami.jobs.tally import Counts, count_fit
from hayami.jobs.verbs.schemas import Applying, Fit, Save
from hayami.schemas.cache import ProfileCache, profile_key
from hayami.schemas.stores import SchemaStore
from hayami.types.model import Reply
from hayami.types.reading import Reading
from hayami.types.refusals import Unavailable
from hayami.types.schemas import Schema, SchemaProfile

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
    """The task to go back to when `task` fits a profile."""
    rebuilds: int = 0
    reading: Reading | None = None
    """What was read from the request's files, which the reply repeats."""

    def opening(self, profiles: ProfileCache) -> "Plan":
        """Fits a missing profile first, so that no document is read in vain."""
        try:
            self.ready_task(profiles)
        except StaleSchema as error:
            return self.after_stale(error)
        return self

    def ready_task(self, profiles: ProfileCache) -> Task[Reply]:
        """The task with its schemas' profiles. Raises StaleSchema if one is missing."""
        if not isinstance(self.task, Applying):
            return self.task
        found = {}
        for schema in self.task.schemas:
            if (data := profiles.get(profile_key(schema))) is None:
                raise StaleSchema(f"The schema {schema.name!r} has no profile yet.", value=schema.name)
            found[schema.name] = data
        return replace(self.task, profiles=found)

    def after_stale(self, error: StaleSchema) -> "Plan":
        schemas = {s.name: s for s in self.task.schemas} if isinstance(self.task, Applying) else {}
        if self.rebuilds >= 2 * len(schemas) + _SPARE_REBUILDS:
            raise Unavailable(
                f"The profile of schema {error.value!r} is stale again as soon as it is fitted.",
                code="workers_disagree",
                value=error.value,
                remedy="Give every worker the same release and the same HAYAMI_VECTORS.",
            )
        return replace(
            self, task=Fit(schemas[str(error.value)]), waiting=self.task, rebuilds=self.rebuilds + 1
        )

    def after_fit(self, profile: SchemaProfile, profiles: ProfileCache, counts: Counts) -> "Plan":
        assert isinstance(self.task, Fit)
        assert self.waiting is not None
        profiles.put(profile.key, profile.data)
        counts["schema_rebuilds", self.task.schema.name] = 1
        return replace(self, task=self.waiting, waiting=None).opening(profiles)

    def conclude(self, reply: Reply, store: SchemaStore, counts: Counts) -> Result:
        """Adds to `counts` what the tenant's counters gain."""
        if not isinstance(reply, Schema):
            counts |= count_fit(reply)
            reply = with_reading(reply, self.reading) if self.reading else reply
            return Result(type(reply).__name__, reply.to_json().encode())
        if isinstance(self.task, Save) and self.task.edits:
            stored = store.edit(self.tenant, reply, self.task.edits, self.if_match or "*")
        else:
            stored = store.save(self.tenant, reply, self.if_match)
        return Result(Schema.__name__, stored.schema.to_json().encode(), stored.etag)

    def after_reply(self, reply: Reply, store: SchemaStore, counts: Counts) -> "Plan | Result":
        if isinstance(reply, SchemaProfile):
            return self.after_fit(reply, store.profiles, counts)
        return self.conclude(reply, store, counts)
