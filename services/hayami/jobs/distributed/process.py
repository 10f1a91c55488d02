"""One process of a worker: it takes steps, and reports that it is alive."""

import json
import logging
import secrets
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus

from msgspec import msgpack

from hayami.jobs.distributed.ledger import VECTORS_KEY, Ledger, RedisStore, reaching_redis
from hayami.jobs.distributed.rounds import Round, Step, queued
from hayami.jobs.distributed.steps import Advance, StepWork
from hayami.jobs.heap import keep_heap_small
from hayami.jobs.logs import explain, log
from hayami.jobs.plans import Result
from hayami.jobs.stages import describe_vectors
from hayami.jobs.tally import Counts, count_step
from hayami.jobs.tuning import tuned
from hayami.settings import Settings
from hayami.types.jobs import STAGES, Problem, Stage
from hayami.types.refusals import Unavailable

_BEATS_PER_LEASE = 7
_OUT_OF_MEMORY = Problem.of(
    Unavailable("Redis ran out of memory.", code="redis_full", remedy="Split the batch, or raise maxmemory.")
).to_json()


class WorkerProcess:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self._stage, self._settings = stage, settings
        self._ledger = Ledger(settings, patient=True)
        self._store = RedisStore(self._ledger, settings.max_schemas)
        self._name = ""
        self._stopped = threading.Event()
        self._busy = threading.Lock()

    def start(self, **_: object) -> None:
        """After the fork."""
        keep_heap_small()
        self._name = f"{self._stage}:{secrets.token_hex(8)}"
        self._heart = threading.Thread(target=self._keep_beating, name="heartbeat", daemon=True)
        self._heart.start()

    def stop(self, **_: object) -> None:
        self._stopped.set()
        self._heart.join(self._settings.lease_seconds)  # A beat on its way would renew the lease.
        with suppress(Unavailable), reaching_redis():
            Ledger(self._settings, patient=False).redis.zrem("hayami:alive", self._name)

    def take_step(self) -> None:
        try:
            with self._busy:
                lease = self._settings.lease_seconds
                if claim := self._ledger.do("claim", worker=self._name, stage=self._stage, lease=lease):
                    self._do(Step.named(claim[0]), claim[1])
        except Unavailable as error:  # The next heartbeat gives the step back.
            log(error.detail, logging.WARNING, stage=self._stage)

    def _do(self, step: Step, encoded_round: bytes) -> None:
        about = {"job": step.job, "stage": step.stage, "part": step.part}
        log("step started", logging.DEBUG, **about)
        started, cpu = time.perf_counter(), time.process_time()
        counts: Counts = {}
        outcome: Advance | Result | Problem
        try:
            current = msgpack.decode(encoded_round, type=Round)
            with tuned():
                outcome = StepWork(step, current, self._ledger, self._store, self._settings, counts).do()
        except Exception as error:
            outcome = explain(error, **about)
        seconds = time.perf_counter() - started
        counts |= count_step(step.stage, seconds, time.process_time() - cpu)
        own = {
            "worker": self._name,
            "step": step.name,
            "counts": {json.dumps(k): v for k, v in counts.items()},
        }
        if isinstance(outcome, Advance):
            self._advance(outcome, own)
        elif isinstance(outcome, Result):
            if self._ledger.do("succeed", msgpack.encode(outcome), **own):
                log("job finished", job=step.job, status="succeeded")
        elif self._ledger.do("fail", error=outcome.to_json(), **own):
            log("job finished", job=step.job, status="failed", code=outcome.code)
        log("step finished", seconds=round(seconds, 4), **about)

    def _advance(self, advance: Advance, own: Mapping[str, object]) -> None:
        self._ledger.do(
            "advance",
            *advance.writes.values(),
            gate=advance.gate,
            spent=advance.spent,
            gain=advance.gain,
            restart=advance.restart,
            durable=advance.durable,
            out_of_memory=_OUT_OF_MEMORY,
            **own,
            **queued(advance.writes, advance.steps),
        )

    def _keep_beating(self) -> None:
        while not self._stopped.is_set():
            is_idle = self._busy.acquire(blocking=False)
            try:
                self._beat(is_idle=is_idle)
            except Exception as error:
                log(explain(error).detail, logging.WARNING, stage=self._stage)
            finally:
                if is_idle:
                    self._busy.release()
            self._stopped.wait(self._settings.lease_seconds / _BEATS_PER_LEASE)

    def _beat(self, *, is_idle: bool) -> None:
        settings, stage = self._settings, self._stage
        if stage == "embedding":
            vectors = describe_vectors(settings.vectors).to_json()
            with reaching_redis():
                self._ledger.redis.set(VECTORS_KEY, vectors, ex=round(settings.lease_seconds))
        lost = self._ledger.do(
            "beat",
            worker=self._name,
            stage=stage,
            idle=is_idle,
            lease=settings.lease_seconds,
            max_attempts=settings.max_attempts,
            worker_lost={name: _worker_lost(name, settings).to_json() for name in STAGES},
        )
        for step in map(Step.named, lost):
            log("step lost its worker", logging.WARNING, job=step.job, stage=step.stage, part=step.part)
        if settings.heartbeat_file:
            settings.heartbeat_file.touch()


def _worker_lost(stage: Stage, settings: Settings) -> Problem:
    return Problem(
        title=HTTPStatus.INTERNAL_SERVER_ERROR.phrase,
        status=HTTPStatus.INTERNAL_SERVER_ERROR,
        code="worker_lost",
        detail=f"The {stage} worker died {settings.max_attempts} times while working on this job.",
        value=stage,
        limit=settings.max_attempts,
        remedy="Split the batch, or give the worker more memory or a longer HAYAMI_STEP_SECONDS.",
    )
