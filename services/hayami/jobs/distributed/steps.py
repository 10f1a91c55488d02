"""A worker's side: doing one step."""

from dataclasses import dataclass, field

from msgspec import msgpack

from hayami.domain.documents import Document
from hayami.domain.errors import HayamiError, StaleSchema
from hayami.domain.model import Reply
from hayami.domain.schemas import Schema
from hayami.jobs.distributed import wire
from hayami.jobs.distributed.ledger import Ledger, RedisStore, job_key
from hayami.jobs.distributed.rounds import ALL, JOIN, Round, Step, Writes
from hayami.jobs.local import CLUSTERING_FROM, EMBEDDING_FROM
from hayami.jobs.plans import Plan, Result
from hayami.jobs.stages import analyse_shard, embed_shards, make_batches
from hayami.jobs.stores import Stored
from hayami.jobs.tally import Counts
from hayami.settings import Settings

_SHARES = {
    "tokenizer": EMBEDDING_FROM,
    "embedding": CLUSTERING_FROM - EMBEDDING_FROM,
    "clustering": 0.99 - CLUSTERING_FROM,
}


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
        return self._embed() if self.step.stage == "embedding" else self._cluster()

    @property
    def _shards(self) -> list[str]:
        return self.round.shards if self.step.part in (ALL, JOIN) else [self.step.part]

    def _fields(self, kind: str) -> list[str]:
        return [f"{kind}:{shard}" for shard in self._shards]

    def _tokenize(self) -> Advance:
        analyses = analyse_shard(self._documents()[0], self.round.readings)
        keys = [analysis.keys for analysis in analyses]
        for analysis in analyses:
            analysis.keys = []  # They travel to the embedding stage, and come back with the vectors.
        encoded = wire.encode_analyses(analyses, is_large=self.round.is_large)
        return self._advance({"analyses": encoded, "keys": msgpack.encode(keys)}, [])

    def _embed(self) -> Advance:
        keys = [msgpack.decode(data, type=list[list[str]]) for data in self._read(self._fields("keys"))]
        vectors = embed_shards(keys, self.round.readings, self.settings.vectors)
        return self._advance({"vectors": wire.encode_vectors(vectors)}, self._fields("keys"))

    def _cluster(self) -> Advance | Result:
        plan = wire.decode_plan(self._read(["plan"])[0], self._schema)
        parts: list[Reply]
        if self.step.part == JOIN:
            parts = list(map(plan.task.reply_type.model_validate_json, self._read(self._fields("reply"))))
        else:
            inputs = [f"vectors:{self.step.part}", *self._fields("analyses")]
            vectors, *encoded = self._read(inputs)
            analyses = wire.decode_analyses(encoded, is_large=self.round.is_large)
            try:
                parts = [
                    plan.task.finish(make_batches(self._documents(), analyses, wire.decode_vectors(vectors)))
                ]
            except StaleSchema as error:
                return self._restart(plan.after_stale(error, self.store))
            if self.step.part != ALL:
                return self._advance({"reply": parts[0].to_json().encode()}, inputs)
        self._read([])  # A job that has been cancelled must not save a schema.
        outcome = plan.after_reply(plan.task.join(parts), self.store, self.counts)
        return self._restart(outcome) if isinstance(outcome, Plan) else outcome

    def _schema(self, tenant: str, name: str, digest: str) -> Schema:
        stored = self.store.at_least(tenant, name, digest)
        if stored is None or stored.digest != digest:
            stored = Stored(name, self._read([f"schema:{digest}"])[0])
        return stored.schema

    def _advance(self, outputs: dict[str, bytes], spent: list[str]) -> Advance:
        following, gate = self.round.after(self.step)
        writes = {("data", f"{kind}:{self.step.part}"): data for kind, data in outputs.items()}
        gain = _SHARES[self.step.stage] * len(self._shards) / len(self.round.shards)
        return Advance(writes, [following], gate, spent, gain)

    def _restart(self, plan: Plan) -> Advance:
        following = Round.of(plan, self.round.number + 1, self.round.request_shards)
        return Advance(*following.opening(self.step.job, plan, {}), restart=True)

    def _documents(self) -> list[list[Document]]:
        if self.round.is_rebuild:
            return list(map(wire.decode_documents, self._read(self._shards)))
        shards = self.ledger.read(job_key(self.step.job, "documents"), *self._shards)
        return list(map(wire.decode_documents, _present(shards)))

    def _read(self, fields: list[str]) -> list[bytes]:
        current, *values = _present(self.ledger.read(job_key(self.step.job, "data"), "round", *fields))
        if msgpack.decode(current, type=Round).number != self.round.number:
            raise _gone()
        return values


def _present(values: list[bytes | None]) -> list[bytes]:
    if None in values:
        raise _gone()
    return [value for value in values if value is not None]


def _gone() -> HayamiError:
    """Usually the job has moved on without this step, and then the failure is ignored."""
    return HayamiError("The job's data has gone from Redis.", code="data_lost", remedy="Send it again.")
