"""A worker's side: doing one step."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec import msgpack

from hayami.errors import HayamiError, StaleSchema
from hayami.jobs.distributed import wire
from hayami.jobs.distributed.ledger import Ledger, RedisStore, job_key
from hayami.jobs.distributed.rounds import ALL, JOIN, Round, Step, Writes
from hayami.jobs.local import CLUSTERING_FROM, EMBEDDING_FROM
from hayami.jobs.plans import Plan, Result
from hayami.jobs.stages import analyse_shard, embed_shard, make_batches
from hayami.jobs.tally import Counts
from hayami.schemas.stores import Stored
from hayami.settings import Settings
from hayami.types.documents import Document
from hayami.types.embedding import Embedding
from hayami.types.model import Reply
from hayami.types.schemas import Schema

_PROGRESS = {
    "tokenizer": (0.0, EMBEDDING_FROM),
    "embedding": (EMBEDDING_FROM, CLUSTERING_FROM),
    "clustering": (CLUSTERING_FROM, 0.99),
}


class _DataLost(HayamiError):
    """Usually the job has moved on without this step, and then its outcome is ignored."""

    def __init__(self) -> None:
        super().__init__("The job's data has gone from Redis.", code="data_lost", remedy="Send it again.")


class _Forgotten(Exception):
    """Redis has restarted without what the job's earlier steps made."""


@dataclass
class Advance:
    writes: Writes
    steps: list[Step]
    gate: bool = False
    """Whether `steps` wait until the job has no other."""
    spent: list[str] = field(default_factory=list)
    """Data that no later step reads."""
    gain: float = 0.0
    restart: bool = False
    durable: bool = True
    """Whether `writes` must outlive a restart of Redis."""


@dataclass
class StepWork:
    step: Step
    round: Round
    ledger: Ledger
    store: RedisStore
    settings: Settings
    counts: Counts
    """Filled in with what the step adds to its tenant's counters."""

    def do(self) -> Advance | Result:
        if self.step.stage == "tokenizer":
            return self._tokenize()
        try:
            return self._embed() if self.step.stage == "embedding" else self._cluster()
        except _Forgotten:
            first = self.step._replace(stage="tokenizer", part="0")
            return Advance({}, [first], gain=-_PROGRESS[self.step.stage][0])

    @property
    def _shards(self) -> list[str]:
        return self.round.shards if self.step.part in (ALL, JOIN) else [self.step.part]

    def _fields(self, kind: str) -> list[str]:
        return [f"{kind}:{shard}" for shard in self._shards]

    def _tokenize(self) -> Advance:
        analyses = analyse_shard(self._documents()[0], self.round.readings)
        return self._advance({"analyses": wire.encode_analyses(analyses, is_large=self.round.is_large)}, [])

    def _embed(self) -> Advance:
        (analyses,) = wire.decode_analyses(
            self._read([], self._fields("analyses")), is_large=self.round.is_large
        )
        embeddings = embed_shard(analyses, self.round.readings, self.settings)
        return self._advance({"vectors": msgpack.encode(embeddings)}, [])

    def _cluster(self) -> Advance | Result:
        is_join = self.step.part == JOIN
        inputs = self._fields("reply") if is_join else [*self._fields("vectors"), *self._fields("analyses")]
        encoded_plan, *made = self._read(["plan"], inputs)
        plan = wire.decode_plan(encoded_plan, self._schema)
        parts: list[Reply]
        if is_join:
            parts = list(map(plan.task.reply_type.model_validate_json, made))
        else:
            vectors, encoded = made[: len(made) // 2], made[len(made) // 2 :]
            embeddings = [msgpack.decode(data, type=list[Embedding]) for data in vectors]
            analyses = wire.decode_analyses(encoded, is_large=self.round.is_large)
            try:
                parts = [
                    plan.ready_task(self.store.profiles).finish(
                        make_batches(self._documents(), analyses, embeddings)
                    )
                ]
            except StaleSchema as error:
                return self._restart(plan.after_stale(error))
            if self.step.part != ALL:
                return self._advance({"reply": parts[0].to_json().encode()}, inputs)
        reply = plan.task.join(parts)
        if isinstance(reply, Schema):
            self._read([])  # A job that has been cancelled must not save it.
        outcome = plan.after_reply(reply, self.store, self.counts)
        return self._restart(outcome) if isinstance(outcome, Plan) else outcome

    def _schema(self, tenant: str, name: str, digest: str) -> Schema:
        stored = self.store.at_least(tenant, name, digest)
        if stored is None or stored.digest != digest:
            stored = Stored(name, self._read([f"schema:{digest}"])[0])
        return stored.schema

    def _advance(self, outputs: dict[str, bytes], spent: list[str]) -> Advance:
        following, gate = self.round.after(self.step)
        writes = {("data", f"{kind}:{self.step.part}"): data for kind, data in outputs.items()}
        start, end = _PROGRESS[self.step.stage]
        gain = (end - start) * len(self._shards) / len(self.round.shards)
        # An article's vectors are a hundred times its text, and quicker to make again than to put on disk.
        return Advance(writes, [following], gate, spent, gain, durable=self.round.is_large)

    def _restart(self, plan: Plan) -> Advance:
        following = Round.of(plan, self.round.number + 1, self.round.request_shards)
        return Advance(*following.opening(self.step.job, plan, {}), restart=True)

    def _documents(self) -> list[list[Document]]:
        if self.round.is_rebuild:
            return list(map(wire.decode_documents, self._read(self._shards)))
        shards = self.ledger.read(job_key(self.step.job, "documents"), *self._shards)
        return list(map(wire.decode_documents, _present(shards)))

    def _read(self, fields: list[str], made: Sequence[str] = ()) -> list[bytes]:
        """`made` names the outputs of earlier steps."""
        values = self.ledger.read(job_key(self.step.job, "data"), "round", *fields, *made)
        if values[0] is None or msgpack.decode(values[0], type=Round).number != self.round.number:
            raise _DataLost
        if None in values[1 + len(fields) :] and not self.round.is_large:
            raise _Forgotten
        return _present(values[1:])


def _present(values: list[bytes | None]) -> list[bytes]:
    if None in values:
        raise _DataLost
    return [value for value in values if value is not None]
