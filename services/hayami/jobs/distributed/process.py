"""One process of a worker: it takes steps, and reports that it is alive."""

import logging
import secrets
import threading
import time
from contextlib import suppress
from http import HTTPStatus

from celery import Celery
from msgspec import msgpack

from hayami.domain.jobs import STAGES, Problem, Stage
from hayami.domain.refusals import Unavailable
from hayami.jobs.distributed.broker import queue_name, wake
from hayami.jobs.distributed.ledger import VECTORS_KEY, Ledger, reaching_redis
from hayami.jobs.distributed.rounds import Round, Step, queued
from hayami.jobs.distributed.steps import Advance, StepWork
from hayami.jobs.logs import explain, log
from hayami.jobs.stages import describe_vectors
from hayami.jobs.tally import count_step
from hayami.jobs.tuning import tuned
from hayami.settings import Settings

_BEATS_PER_LEASE = 7
_OUT_OF_MEMORY = Problem.of(
    Unavailable("Redis ran out of memory.", code="redis_full", remedy="Split the batch, or raise maxmemory.")
).to_json()


class WorkerProcess:
    def __init__(self, stage: Stage, settings: Settings, celery: Celery) -> None:
        self._stage, self._settings, self._celery = stage, settings, celery
        self._ledger = Ledger(settings, patient=True)
        self._name = ""
        self._stopped = threading.Event()

    def start(self, **_: object) -> None:
        """After the fork."""
        self._name = f"{self._stage}:{secrets.token_hex(8)}"
        threading.Thread(target=self._keep_beating, name="heartbeat", daemon=True).start()

    def stop(self, **_: object) -> None:
        self._stopped.set()
        with suppress(Unavailable), reaching_redis():
            Ledger(self._settings, patient=False).redis.zrem("hayami:alive", self._name)

    def take_step(self) -> None:
        # Giving up would leave the step held by a live worker, where nobody would take it back.
        while True:
            try:
                return self._take_step()
            except Unavailable as error:
                log(error.detail, logging.WARNING, stage=self._stage)
                time.sleep(1)

    def _take_step(self) -> None:
        claim = self._ledger.do(
            "claim", worker=self._name, stage=self._stage, lease=self._settings.lease_seconds
        )
        if not claim:
            return
        step, tenant = Step.named(claim[0]), claim[1].decode()
        about = {"job": step.job, "stage": step.stage, "part": step.part}
        own = {"worker": self._name, "step": step.name}
        log("step started", logging.DEBUG, **about)
        started, cpu = time.perf_counter(), time.process_time()
        try:
            with tuned():
                outcome = StepWork(
                    step, msgpack.decode(claim[2], type=Round), self._ledger, self._settings
                ).do()
        except Exception as error:
            problem = explain(error, **about)
            if self._ledger.do("fail", error=problem.to_json(), **own):
                log("job finished", job=step.job, status="failed", code=problem.code)
            return
        if isinstance(outcome, Advance):
            self._advance(outcome, own)
        elif self._ledger.do("succeed", msgpack.encode(outcome), **own):
            log("job finished", job=step.job, status="succeeded")
        seconds = time.perf_counter() - started
        log("step finished", seconds=round(seconds, 4), **about)
        with suppress(Unavailable):
            self._ledger.count(tenant, count_step(step.stage, seconds, time.process_time() - cpu))

    def _advance(self, advance: Advance, own: dict[str, str]) -> None:
        is_queued = self._ledger.do(
            "advance",
            *advance.writes.values(),
            gate=advance.gate,
            spent=advance.spent,
            gain=advance.gain,
            restart=advance.restart,
            out_of_memory=_OUT_OF_MEMORY,
            **own,
            **queued(advance.writes, advance.steps),
        )
        if is_queued:
            wake(self._celery, advance.steps[0].stage, len(advance.steps))

    def _keep_beating(self) -> None:
        while not self._stopped.is_set():
            try:
                self._beat()
            except Exception as error:
                log(explain(error).detail, logging.WARNING, stage=self._stage)
            self._stopped.wait(self._settings.lease_seconds / _BEATS_PER_LEASE)

    def _beat(self) -> None:
        settings, stage = self._settings, self._stage
        if stage == "embedding":
            vectors = describe_vectors(settings.vectors).to_json()
            with reaching_redis():
                self._ledger.redis.set(VECTORS_KEY, vectors, ex=round(settings.lease_seconds))
        lost, missing = self._ledger.do(
            "beat",
            worker=self._name,
            stage=stage,
            queue=queue_name(stage),
            lease=settings.lease_seconds,
            max_attempts=settings.max_attempts,
            worker_lost={name: _worker_lost(name, settings).to_json() for name in STAGES},
        )
        for step in map(Step.named, lost):
            log("step lost its worker", logging.WARNING, job=step.job, stage=step.stage, part=step.part)
        wake(self._celery, stage, missing)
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
