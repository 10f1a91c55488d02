"""What surrounds a task's work: whether to do it, its data, and recording how it went."""

import logging
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import NoReturn

from celery import Task as CeleryTask
from celery.exceptions import Ignore, TaskPredicate
from msgspec import msgpack

from hayami.errors import HayamiError
from hayami.jobs.distributed import wire
from hayami.jobs.distributed.canvas import send
from hayami.jobs.distributed.connection import connect
from hayami.jobs.distributed.fleet import Fleet, describe_worker
from hayami.jobs.distributed.job_store import RedisJobStore
from hayami.jobs.distributed.records import QueuedRecord
from hayami.jobs.distributed.schema_store import RedisSchemaStore, data_lost
from hayami.jobs.logs import explain, log
from hayami.jobs.pipeline import Reading
from hayami.jobs.plans import Plan, Result
from hayami.jobs.tally import Counts, count_step
from hayami.settings import load_settings
from hayami.types.documents import Document
from hayami.types.jobs import Stage

_RETRY_SECONDS = 0.5


class Process:
    """What a process of a worker holds between tasks."""

    def __init__(self) -> None:
        self.settings = load_settings()
        self.settings.encoder_threads = self.settings.encoder_threads or 1
        self.redis = connect(self.settings, patient=True)
        self.jobs = RedisJobStore(self.redis, self.settings)
        self.schemas = RedisSchemaStore(self.redis, self.settings.max_schemas)


this_process = cache(Process)


class Step:
    """Raising `Ignore` ends its chain, and keeps it from counting towards its chord."""

    record: QueuedRecord

    def __init__(self, task: CeleryTask, job: str, stage: Stage, shard: int | None) -> None:
        self.process, self.counts = this_process(), Counts()
        self._task, self._job, self._stage, self._shard = task, job, stage, shard
        self._jobs, self._version = self.process.jobs, describe_worker(stage, self.process.settings).version
        self._about = {"job": job, "stage": stage, "shard": shard}
        self._clock, self._cpu = time.perf_counter(), time.process_time()

    def run(self, work: Callable[["Step"], None], sending: int) -> None:
        try:
            if self._start(sending):
                log("step started", logging.DEBUG, **self._about)
                work(self)
                log("step finished", seconds=round(time.perf_counter() - self._clock, 4), **self._about)
        except TaskPredicate:
            raise
        except Exception as error:
            problem = explain(error, **self._about)
            if problem.code == "overloaded":
                self._jobs.shed(self._job)
            elif problem.code != "redis_unavailable":  # That may pass, and the reaper will try again.
                self._jobs.fail(self._job, problem)
            raise Ignore from None

    def _start(self, sending: int) -> bool:
        def start(record: QueuedRecord) -> None:
            self.record = record
            if record.is_wanted(sending) and record.accepts(self._version) and not record.is_done(*step):
                record.start_step(*step, self._version)

        step, most = (self._stage, self._shard), self.process.settings.max_attempts
        if not self._jobs.update(self._job, start):
            if not (hasattr(self, "record") and self.record.is_wanted(sending)):
                raise Ignore
            if self.record.is_done(*step):
                return False
            self._hand_over()
        if self.record.times_started(*step) > 1:
            log("step lost its worker", logging.WARNING, **self._about)
        if self.record.times_started(*step) > most:
            raise HayamiError(
                f"The {self._stage} worker died {most} times while working on this job.",
                code="worker_lost",
                value=self._stage,
                limit=most,
                remedy="Split the batch, or give the worker more memory or a longer HAYAMI_STEP_SECONDS.",
            )
        return True

    def _hand_over(self) -> NoReturn:
        """During an upgrade, a job stays with its version while that has workers, and then starts again."""
        fleet = Fleet.read(self.process.redis)
        if not fleet.serves(self.record.version) and fleet.serves(self._version):
            plan = self.plan()  # Which profiles it lacks depends on the release.
            plan = replace(plan, task=plan.waiting or plan.task, waiting=None)
            self.start_again(plan.opening(self.process.schemas.profiles))
        raise self._task.retry(countdown=_RETRY_SECONDS) if fleet.serves() else Ignore

    def read(self, name: str) -> list[bytes]:
        """By shard: the step's own, or else all."""
        return self._read("work", [self.record.field(name, shard) for shard in self._shards()])

    def documents(self) -> list[list[Document]]:
        is_own = self.record.has_own_documents
        shards = self.read("documents") if is_own else self._read("kept", list(map(str, self._shards())))
        return list(map(wire.decode_documents, shards))

    def readings(self) -> list[Reading]:
        return msgpack.decode(self._read("work", [self.record.field("readings")])[0], type=list[Reading])

    def plan(self) -> Plan:
        (data,) = self._read("work", [self.record.field("plan")])
        return wire.decode_plan(data, self.process.schemas.as_accepted(self.record))

    def unmarked(self, mark: str, keys: list[str]) -> list[str]:
        found = self._jobs.read(self._job, "work", [self.record.field(f"{mark}:{key}") for key in keys])
        return [key for key, data in zip(keys, found, strict=True) if data is None]

    def check_wanted(self) -> None:
        if not self._is_current(self._jobs.find(self._job)):
            raise Ignore

    def end(self, outputs: wire.Work, marks: Mapping[str, list[str]] = {}) -> None:
        def end(record: QueuedRecord) -> wire.Work:
            if self._is_current(record) and self._shard is not None:
                record.end_step(self._stage, self._shard)
            work = {record.field(name, self._shard): data for name, data in outputs.items()}
            return work | {record.field(f"{mark}:{key}"): b"" for mark, keys in marks.items() for key in keys}

        self._jobs.update(self._job, end, counts=self._counted())

    def succeed(self, result: Result) -> None:
        self._jobs.succeed(self._job, result, self._counted())

    def start_again(self, plan: Plan) -> NoReturn:
        def reopen(record: QueuedRecord) -> wire.Work | None:
            if not self._is_current(record):
                return None
            record.version = record.version if record.accepts(self._version) else self._version
            return wire.open_round(record, plan, self.process.settings)

        if record := self._jobs.update(self._job, reopen, counts=self._counted()):
            send(self._task.app, record)
        raise Ignore

    def _is_current(self, record: QueuedRecord | None) -> bool:
        """Whether the job still lacks what this step makes."""
        if record is None or record.is_finished or record.round != self.record.round:
            return False
        return not record.is_done(self._stage, self._shard)

    def _shards(self) -> list[int]:
        return list(range(len(self.record.stages_done))) if self._shard is None else [self._shard]

    def _read(self, part: str, fields: list[str]) -> list[bytes]:
        values = self._jobs.read(self._job, part, fields)
        if None in values:
            self.check_wanted()
            raise data_lost()
        return list(filter(None, values))

    def _counted(self) -> Counts:
        seconds, cpu_seconds = time.perf_counter() - self._clock, time.process_time() - self._cpu
        return self.counts | count_step(self._stage, seconds, cpu_seconds)
