"""A worker's sign of life, and the reaper of jobs that show none.

Both run in the worker's main process, so they stop when it does, whatever its children are doing.
"""

import logging
import secrets
import threading
from collections import Counter
from contextlib import suppress
from functools import partial

from celery import Celery
from celery.worker import state
from msgspec import msgpack

from hayami.jobs.distributed.canvas import send
from hayami.jobs.distributed.connection import JOBS, connect, reaching_redis
from hayami.jobs.distributed.fleet import WORKERS, Fleet, Worker
from hayami.jobs.distributed.job_store import RedisJobStore
from hayami.jobs.distributed.records import QueuedRecord
from hayami.jobs.logs import explain, log
from hayami.settings import Settings
from hayami.types.refusals import Unavailable

_BEATS_PER_LEASE = 7
# After an outage every lease has lapsed, so the others get this long to renew theirs.
_BEATS_BEFORE_REAPING = 3


class Heartbeat(threading.Thread):
    def __init__(self, worker: Worker, celery: Celery, settings: Settings) -> None:
        super().__init__(name=f"{worker.stage}:{secrets.token_hex(8)}", daemon=True)
        self._worker, self._celery, self._settings = worker, celery, settings
        self._redis = connect(settings)
        self._jobs = RedisJobStore(self._redis, settings)
        self._lease_ms = round(settings.lease_seconds * 1000)
        self._is_consuming = self._has_connected = self._is_stopped = False
        self._woken = threading.Event()

    def set_consuming(self, is_consuming: bool) -> None:
        """A worker that is shutting down takes no more work, but still answers for what it holds."""
        self._is_consuming, self._has_connected = is_consuming, self._has_connected or is_consuming
        self._woken.set()

    def stop(self) -> None:
        self._is_stopped = True
        self._woken.set()
        if self.is_alive():
            self.join(self._settings.lease_seconds)
        with suppress(Unavailable), reaching_redis():
            self._redis.pipeline().srem(WORKERS, self.name).delete(f"{WORKERS}:{self.name}").execute()

    def run(self) -> None:
        beats = 0
        while not self._is_stopped:
            self._woken.clear()
            try:
                self._beat()
                beats += 1
                if beats >= _BEATS_BEFORE_REAPING:
                    self._reap()
            except Exception as error:
                beats = 0
                problem = explain(error)
                log(problem.detail, logging.WARNING, stage=self._worker.stage)
                if problem.code == "overloaded":
                    self._make_room()
            self._woken.wait(self._settings.lease_seconds / _BEATS_PER_LEASE)

    @reaching_redis()
    def _beat(self) -> None:
        gone_silent, has_connected = Fleet.read(self._redis).gone_silent, self._has_connected
        held = {request.kwargs.get("job") for request in list(state.requests.values())}
        pipeline = self._redis.pipeline()
        for name in gone_silent:
            pipeline.srem(WORKERS, name)
        if self._is_consuming:
            pipeline.sadd(WORKERS, self.name)
            pipeline.set(f"{WORKERS}:{self.name}", msgpack.encode(self._worker), px=self._lease_ms)
        else:
            pipeline.srem(WORKERS, self.name)
        for job_id in held:
            pipeline.set(f"{JOBS}:{job_id}:lease", "", px=self._lease_ms)
        # A death or a broken connection may have lost the message of a job that had been waiting for long.
        for record in self._jobs.unfinished() if gone_silent or has_connected else ():
            pipeline.pexpire(f"{JOBS}:{record.id}:lease", self._lease_ms, lt=True)
        pipeline.execute()
        if has_connected:
            self._has_connected = False
        if self._settings.heartbeat_file and (self._is_consuming or held):
            self._settings.heartbeat_file.touch()

    def _make_room(self) -> None:
        """No step can start in a full Redis, so none would ever free it."""
        with suppress(Unavailable):
            if records := self._jobs.unfinished():
                self._jobs.shed(max(records, key=lambda record: record.working_bytes * record.progress).id)

    @reaching_redis()
    def _reap(self) -> None:
        if not self._redis.set("hayami:reaping", "", nx=True, px=self._lease_ms // _BEATS_PER_LEASE):
            return
        records = sorted(self._jobs.unfinished(), key=lambda record: record.created)
        leases = self._redis.mget(f"{JOBS}:{record.id}:lease" for record in records) if records else []
        older: Counter[str] = Counter()
        for record, lease in zip(records, leases, strict=True):
            if lease is None and (renewed := self._jobs.update(record.id, partial(_renew, record, older))):
                log("job sent again", logging.DEBUG, job=record.id)
                send(self._celery, renewed)
            older[record.tenant] += 1


def _renew(seen: QueuedRecord, older: Counter[str], record: QueuedRecord) -> None:
    """With today's rank, so that a job that has waited long is not passed for ever by newer ones."""
    if record == seen:
        record.rank = older[record.tenant]
        record.sending, record.idle_sendings = record.sending + 1, record.idle_sendings + 1
