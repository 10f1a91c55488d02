"""The gateway's side: it keeps nothing itself, so any replica answers for any job."""

import datetime
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

from msgspec import msgpack
from redis.exceptions import RedisError

from hayami.jobs.distributed.ledger import (
    FINISHED_CHANNEL,
    VECTORS_KEY,
    Ledger,
    RedisStore,
    job_key,
    reaching_redis,
)
from hayami.jobs.distributed.rounds import Round, queued
from hayami.jobs.distributed.wire import decode_documents, encode_documents
from hayami.jobs.plans import Result
from hayami.jobs.runner import Record, Submission, check_queue, overloaded
from hayami.jobs.stages import shard
from hayami.jobs.tally import Counts
from hayami.schemas.stores import SchemaStore
from hayami.settings import Settings
from hayami.types.documents import Document
from hayami.types.jobs import STAGES, Job, Problem, Stage
from hayami.types.requests import VectorsInfo

_FIELDS = ("tenant", "digest", "status", "stage", "progress", "created", "expires", "error")


class RedisRunner:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._ledger = Ledger(settings, patient=False)
        self._limits = {"max_jobs": settings.max_queued_jobs, "max_bytes": settings.max_queued_bytes}
        self._closed = threading.Event()
        self.store: SchemaStore = RedisStore(self._ledger, settings.max_schemas)

    def start(self, on_finish: Callable[[str], None]) -> None:
        threading.Thread(target=self._listen, args=[on_finish], name="finished-jobs", daemon=True).start()

    def _listen(self, on_finish: Callable[[str], None]) -> None:
        while not self._closed.is_set():
            with suppress(RedisError, OSError), self._ledger.redis.pubsub() as channel:
                channel.subscribe(FINISHED_CHANNEL)
                while not self._closed.is_set():
                    if message := channel.get_message(ignore_subscribe_messages=True, timeout=1.0):
                        on_finish(message["data"].decode())
            self._closed.wait(0.5)

    def close(self) -> None:
        self._closed.set()

    def check_room(self, tenant: str, size: int) -> None:
        if numbers := self._ledger.do("room", tenant=tenant, size=size, **self._limits):
            self._refuse(size, *numbers)

    def _refuse(self, size: int, jobs: int, queued_bytes: int, used: int, allowed: int) -> NoReturn:
        check_queue(jobs, queued_bytes, size, self._settings)
        raise overloaded("Redis's jobs and schemas", used, allowed)

    def submit(self, submission: Submission) -> Record:
        applies = {stored.name: stored.digest for stored in submission.applies}
        shards = shard(submission.documents, self._settings.shard_characters)
        writes, steps = Round.of(submission.plan, 0, len(shards)).opening(
            submission.id, submission.plan, applies
        )
        writes |= {("documents", str(index)): encode_documents(one) for index, one in enumerate(shards)}
        verdict, values = self._ledger.do(
            "submit",
            *writes.values(),
            id=submission.id,
            tenant=submission.plan.tenant,
            digest=submission.digest,
            size=submission.size,
            ttl=self._settings.job_ttl_seconds,
            applies=applies,
            fields=_FIELDS,
            **self._limits,
            **queued(writes, steps),
        )
        if verdict == b"changed":  # Since it was read, so the job must carry it.
            return self.submit(replace(submission, applies=()))
        if verdict == b"refused":
            self._refuse(submission.size, *values)
        return _record(submission.id, values)

    def find(self, job_id: str) -> Record | None:
        values = self._ledger.read(job_key(job_id), *_FIELDS)
        return _record(job_id, values) if any(values) else None

    def result(self, job_id: str) -> Result | None:
        (data,) = self._ledger.read(job_key(job_id), "result")
        return msgpack.decode(data, type=Result) if data else None

    def documents(self, job_id: str) -> list[Document]:
        with reaching_redis():
            shards = self._ledger.redis.hgetall(job_key(job_id, "documents"))
        return [document for index in sorted(shards, key=int) for document in decode_documents(shards[index])]

    def cancel(self, job_id: str) -> None:
        self._ledger.do("cancel", id=job_id)

    def release(self, job_id: str, seconds: float) -> None:
        self._ledger.do("release", id=job_id, seconds=int(seconds))

    def workers(self) -> dict[Stage, int]:
        stages = [name.decode().partition(":")[0] for name in self._ledger.do("workers")]
        return {stage: stages.count(stage) for stage in STAGES}

    def vectors(self) -> VectorsInfo | None:
        with reaching_redis():
            data = self._ledger.redis.get(VECTORS_KEY)
        return VectorsInfo.model_validate_json(data) if data else None

    def queue_depths(self) -> dict[Stage, int]:
        with reaching_redis():
            return {stage: self._ledger.redis.zcard(f"hayami:waiting:{stage}") for stage in STAGES}

    def counts(self, tenant: str) -> Counts:
        return self._ledger.counts(tenant)


def _record(job_id: str, values: list[bytes | None]) -> Record:
    fields = {name: value.decode() for name, value in zip(_FIELDS, values, strict=True) if value is not None}
    times = {
        name: datetime.datetime.fromtimestamp(float(fields[name]), datetime.UTC)
        for name in fields.keys() & {"created", "expires"}
    }
    error = Problem.model_validate_json(fields["error"]) if "error" in fields else None
    progress = round(float(fields["progress"]), 3)
    job = Job.model_validate(fields | times | {"id": job_id, "progress": progress, "error": error})
    return Record(job, fields["tenant"], fields["digest"])
