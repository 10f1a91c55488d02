"""Jobs in Redis.

hayami:jobs             set     the ids of unfinished jobs
hayami:jobs:ID          string  the record
hayami:jobs:ID:kept     hash    the request's documents by shard, and at last the result
hayami:jobs:ID:work     hash    the plan, and what the steps of a round hand to each other
hayami:jobs:ID:lease    string  present while the job needs no reaper
hayami:tally:TENANT     hash    counters for /metrics
"""

import json
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar, cast

from msgspec import msgpack
from msgspec.structs import asdict
from redis.exceptions import NoPermissionError

from hayami.errors import LimitExceeded
from hayami.jobs.distributed import wire
from hayami.jobs.distributed.connection import FINISHED_CHANNEL, JOBS, reaching_redis, read_index
from hayami.jobs.distributed.fleet import release
from hayami.jobs.distributed.records import QueuedRecord
from hayami.jobs.distributed.schema_store import keep_schemas
from hayami.jobs.distributed.wire import Work
from hayami.jobs.job_store import JobStore, Submission, overloaded
from hayami.jobs.plans import Result
from hayami.jobs.records import Record
from hayami.jobs.stages import shard
from hayami.jobs.tally import Counts
from hayami.settings import Settings
from hayami.types.documents import Document
from hayami.types.problems import Problem
from hayami.types.refusals import Unavailable

T = TypeVar("T")

_SHED_ATTEMPTS, _SHED_PAUSE = 25, 0.2
_SHARE_OF_MAXMEMORY = 2 / 3  # The rest is for Celery, for buffers, and for estimates that fall short.
# For each character and reading: the analysis with its word vectors, and the encoder's vectors.
_ANALYSIS_BYTES, _ENCODED_BYTES = 20, 60


class RedisJobStore(JobStore[QueuedRecord]):
    def __init__(self, redis: Any, settings: Settings) -> None:
        super().__init__(settings)
        self._redis = redis

    @reaching_redis()
    def update(
        self,
        job_id: str,
        change: Callable[[QueuedRecord], Work | None],
        *,
        result: Result | None = None,
        counts: Counts | None = None,
    ) -> QueuedRecord | None:
        """The data that `change` returns is written with the record."""

        def attempt(transaction: Any) -> QueuedRecord | None:
            if not (data := transaction.get(f"{JOBS}:{job_id}")):
                return None
            old, record = _decode(data), _decode(data)
            work = change(record)
            if record == old:
                return None
            transaction.multi()
            if record.is_finished or record.round != old.round:
                transaction.unlink(f"{JOBS}:{job_id}:work")
            self._write(transaction, record, {"result": msgpack.encode(result)} if result else {}, work or {})
            for name, amount in (counts or {}).items():
                transaction.hincrbyfloat(f"hayami:tally:{record.tenant}", json.dumps(name), amount)
            if counts:
                transaction.expire(f"hayami:tally:{record.tenant}", record.ttl)
            return record

        return self._transact(job_id, attempt)

    def _write(self, transaction: Any, record: QueuedRecord, kept: Work, work: Work) -> None:
        key, milliseconds = f"{JOBS}:{record.id}", max(1, round(record.seconds_left * 1000))
        transaction.set(key, msgpack.encode(record), px=milliseconds)
        for part, fields in (("kept", kept), ("work", work)):
            if written := {name: data for name, data in fields.items() if data is not None}:
                transaction.hset(f"{key}:{part}", mapping=written).pexpire(f"{key}:{part}", milliseconds)
            if spent := fields.keys() - written.keys():
                transaction.hdel(f"{key}:{part}", *spent)
        if record.is_finished:
            transaction.srem(JOBS, record.id).delete(f"{key}:lease")
            transaction.pexpire(f"{key}:kept", milliseconds if record.status == "succeeded" else 0)
        else:  # A job that is only waiting its turn is sent again less and less often.
            seconds = self._settings.lease_seconds * 2**record.idle_sendings
            transaction.set(f"{key}:lease", "", px=round(seconds * 1000))

    @reaching_redis()
    def _insert(self, record: Record, submission: Submission) -> tuple[QueuedRecord, bool]:
        shards = shard(submission.documents, self._settings.shard_characters)
        queued = QueuedRecord(
            **asdict(record),
            request_shards=len(shards),
            working_bytes=_working_bytes(submission),
            schemas=wire.saved_schemas(submission),
            version=release(),
        )
        work = wire.open_round(queued, submission.plan, self._settings)
        documents = {str(index): wire.encode_documents(one) for index, one in enumerate(shards)}

        def attempt(transaction: Any) -> tuple[QueuedRecord, bool]:
            if data := transaction.get(f"{JOBS}:{record.id}"):
                known = _decode(data)  # Its own, if the connection broke before Redis had answered.
                return known, known.created == record.created
            transaction.multi()
            self._write(transaction.sadd(JOBS, record.id), queued, documents, work)
            keep_schemas(transaction, queued)
            return queued, True

        return self._transact(record.id, attempt)

    def _transact(self, job_id: str, attempt: Callable[[Any], T]) -> T:
        """`attempt` is repeated until no one else has changed the record meanwhile."""
        return cast(T, self._redis.transaction(attempt, f"{JOBS}:{job_id}", value_from_callable=True))

    @reaching_redis()
    def _check_memory(self, unfinished: list[QueuedRecord], submission: Submission | None) -> None:
        memory = {}
        with suppress(NoPermissionError):  # INFO is one of the @dangerous commands.
            memory = self._redis.info("memory")
        if memory.get("maxmemory"):
            limit = round(memory["maxmemory"] * _SHARE_OF_MAXMEMORY)
            held = memory["used_memory"] + sum(round(r.working_bytes * (1 - r.progress)) for r in unfinished)
        else:
            limit, held = self._settings.max_working_bytes, sum(r.size + r.working_bytes for r in unfinished)
        needed = submission.size + _working_bytes(submission) if submission else 0
        if needed > limit:
            raise LimitExceeded(
                f"The job would need about {needed:,} bytes in Redis; the limit is {limit:,}.",
                code="job_too_large",
                value=needed,
                limit=limit,
                remedy="Split the batch, or give Redis more memory.",
            )
        if held + needed > limit:
            raise overloaded("Redis's jobs and schemas", held, limit)

    @reaching_redis()
    def find(self, job_id: str) -> QueuedRecord | None:
        data = self._redis.get(f"{JOBS}:{job_id}")
        return _decode(data) if data else None

    @reaching_redis()
    def unfinished(self) -> list[QueuedRecord]:
        values, expired = read_index(self._redis, JOBS)
        if expired:
            self._redis.srem(JOBS, *expired)
        return [record for record in map(_decode, values) if not record.is_finished]

    @reaching_redis()
    def read(self, job_id: str, part: str, fields: Sequence[str]) -> list[bytes | None]:
        return list(self._redis.hmget(f"{JOBS}:{job_id}:{part}", fields)) if fields else []

    def result(self, job_id: str) -> Result | None:
        (data,) = self.read(job_id, "kept", ["result"])
        return msgpack.decode(data, type=Result) if data else None

    def documents(self, job_id: str) -> list[Document]:
        record = self.find(job_id)
        shards = self.read(job_id, "kept", list(map(str, range(record.request_shards if record else 0))))
        return [document for data in shards if data for document in wire.decode_documents(data)]

    @reaching_redis()
    def counts(self, tenant: str) -> Counts:
        stored = self._redis.hgetall(f"hayami:tally:{tenant}")
        return {tuple(json.loads(name)): float(amount) for name, amount in stored.items()}

    @reaching_redis()
    def shed(self, job_id: str) -> None:
        """Fails a job to make room. Its data goes first: a full Redis accepts no transaction."""
        self._redis.delete(f"{JOBS}:{job_id}:work")
        remedy = "Split the batch, or raise maxmemory."
        problem = Problem.of(Unavailable("Redis ran out of memory.", code="redis_full", remedy=remedy))
        # Redis takes a moment to free its buffers, and a job without its data must not be left running.
        for _ in range(_SHED_ATTEMPTS):
            with suppress(Unavailable):
                self.fail(job_id, problem)
                return
            time.sleep(_SHED_PAUSE)

    def watch(self, on_finish: Callable[[str], None], closed: threading.Event) -> None:
        while not closed.is_set():
            with suppress(Unavailable, OSError), reaching_redis(), self._redis.pubsub() as channel:
                channel.subscribe(FINISHED_CHANNEL)
                while not closed.is_set():
                    if message := channel.get_message(ignore_subscribe_messages=True, timeout=1.0):
                        on_finish(message["data"].decode())
            closed.wait(1.0)

    def _announce(self, job_id: str) -> None:
        with suppress(Unavailable), reaching_redis():
            self._redis.publish(FINISHED_CHANNEL, job_id)


def _decode(data: bytes) -> QueuedRecord:
    return msgpack.decode(data, type=QueuedRecord)


def _working_bytes(submission: Submission) -> int:
    task = submission.plan.waiting or submission.plan.task
    characters = sum(len(document.text) for document in submission.documents)
    return characters * sum(_ANALYSIS_BYTES + _ENCODED_BYTES * r.needs.encoder for r in task.readings())
