"""A server's runner without Redis: jobs run on its own threads and are kept in its memory."""

import datetime
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass

from hayami.errors import StaleSchema
from hayami.jobs.local import run
from hayami.jobs.logs import explain, log
from hayami.jobs.plans import Plan, Result
from hayami.jobs.runner import Record, Submission, check_queue, overloaded
from hayami.jobs.stages import describe_vectors
from hayami.jobs.tally import Counts, count_step
from hayami.schemas.cache import FolderCache
from hayami.schemas.stores import FolderStore, SchemaStore
from hayami.settings import Settings
from hayami.types.documents import Document
from hayami.types.jobs import STAGES, Job, JobStatus, Problem, Stage
from hayami.types.requests import VectorsInfo

_RECORD_BYTES = 2000
_SMALL_BYTES = 100_000
_MEDIUM_BYTES = 2_000_000


@dataclass
class _Entry(Record):
    documents: list[Document]
    size: int
    plan: Plan | None
    result: Result | None = None

    def snapshot(self) -> Record:
        return Record(self.job.model_copy(), self.tenant, self.digest)


class ThreadRunner:
    def __init__(self, settings: Settings) -> None:
        self.store: SchemaStore = FolderStore(
            settings.data_dir / "schemas",
            settings.max_schemas,
            FolderCache(settings.cache_dir, settings.vectors),
        )
        self._settings = settings
        self._lock = threading.RLock()
        self._unfinished: dict[str, _Entry] = {}
        self._finished: dict[str, _Entry] = {}
        self._kept_bytes = 0
        self._counts: dict[str, Counts] = defaultdict(lambda: defaultdict(float))
        # Lanes by size, so that a job never queues behind much larger ones.
        self._small, self._medium, self._large = (ThreadPoolExecutor(n, "job") for n in (2, 2, 1))
        self._closed = threading.Event()
        self._on_finish: Callable[[str], None] = lambda job_id: None

    def start(self, on_finish: Callable[[str], None]) -> None:
        self._on_finish = on_finish
        threading.Thread(target=self._expire, name="expiry", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        for job_id in list(self._unfinished):
            self.cancel(job_id)

    def check_room(self, tenant: str, size: int) -> None:
        with self._lock:
            entries = self._unfinished.values()
            jobs = sum(entry.tenant == tenant for entry in entries)
            check_queue(jobs, sum(entry.size for entry in entries), size, self._settings)
            if self._kept_bytes > self._settings.max_result_bytes:
                raise overloaded("Finished jobs", self._kept_bytes, self._settings.max_result_bytes)

    def submit(self, submission: Submission) -> Record:
        size, plan = submission.size, submission.plan
        with self._lock:
            if known := self.find(submission.id):
                return known
            self.check_room(plan.tenant, size)
            job = Job(id=submission.id, status="queued", created=_now())
            entry = _Entry(job, plan.tenant, submission.digest, submission.documents, size, plan)
            self._unfinished[job.id] = entry
            lane = (
                self._small if size < _SMALL_BYTES else self._medium if size < _MEDIUM_BYTES else self._large
            )
            lane.submit(self._work, entry)
            return entry.snapshot()

    def find(self, job_id: str) -> Record | None:
        with self._lock:
            entry = self._unfinished.get(job_id) or self._finished.get(job_id)
            return entry.snapshot() if entry else None

    def result(self, job_id: str) -> Result | None:
        entry = self._finished.get(job_id)
        return entry.result if entry else None

    def documents(self, job_id: str) -> list[Document]:
        entry = self._finished.get(job_id)
        return entry.documents if entry else []

    def cancel(self, job_id: str) -> None:
        if entry := self._unfinished.get(job_id):
            self._end(entry, "cancelled")

    def release(self, job_id: str, seconds: float) -> None:
        with self._lock:
            entry = self._finished.get(job_id)
            if entry and not seconds:
                self._kept_bytes -= self._finished.pop(job_id).size
            elif entry and entry.job.expires:
                entry.job.expires = min(entry.job.expires, _now(seconds))

    def workers(self) -> None:
        return None

    def vectors(self) -> VectorsInfo:
        return describe_vectors(self._settings.vectors)

    def queue_depths(self) -> dict[Stage, int]:
        with self._lock:
            queued = sum(entry.job.status == "queued" for entry in self._unfinished.values())
        return dict.fromkeys(STAGES, 0) | {STAGES[0]: queued}

    def counts(self, tenant: str) -> Counts:
        with self._lock:
            return dict(self._counts[tenant])

    def _count(self, tenant: str, counts: Counts) -> None:
        with self._lock:
            for key, amount in counts.items():
                self._counts[tenant][key] += amount

    def _work(self, entry: _Entry) -> None:
        outcome: Plan | Result | None = entry.plan
        try:
            while isinstance(outcome, Plan):
                outcome = self._follow(outcome, entry)
            self._end(entry, "succeeded", result=outcome)
        except CancelledError:
            pass
        except Exception as error:
            self._end(entry, "failed", problem=explain(error, job=entry.job.id))

    def _follow(self, plan: Plan, entry: _Entry) -> Plan | Result:
        step: tuple[Stage, float, float] | None = None

        def progress(stage: Stage, share: float) -> None:
            nonlocal step
            now, cpu = time.perf_counter(), time.thread_time()
            with self._lock:
                if step:
                    self._count(plan.tenant, count_step(step[0], now - step[1], cpu - step[2]))
                if entry.job.is_finished:
                    raise CancelledError
                step = stage, now, cpu
                entry.job.status, entry.job.stage = "running", stage
                entry.job.progress = max(entry.job.progress, round(share, 3))

        try:
            reply = run(
                plan.ready_task(self.store.profiles),
                entry.documents,
                settings=self._settings,
                progress=progress,
            )
        except StaleSchema as error:
            return plan.after_stale(error)
        progress("clustering", 0.0)  # Counts the last step, and keeps a cancelled job from saving a schema.
        counts: Counts = {}
        outcome = plan.after_reply(reply, self.store, counts)
        self._count(plan.tenant, counts)
        return outcome

    def _end(
        self, entry: _Entry, status: JobStatus, result: Result | None = None, problem: Problem | None = None
    ) -> None:
        job = entry.job
        with self._lock:
            if job.is_finished:
                return
            job.status, job.stage, job.error = status, None, problem
            job.expires = _now(self._settings.job_ttl_seconds)
            entry.plan, entry.result = None, result
            if result:
                job.progress, entry.size = 1.0, entry.size + len(result.body) + _RECORD_BYTES
            else:
                entry.documents, entry.size = [], _RECORD_BYTES
            self._finished[job.id] = self._unfinished.pop(job.id)
            self._kept_bytes += entry.size
        log("job finished", job=job.id, status=status, code=problem and problem.code)
        self._on_finish(job.id)

    def _expire(self) -> None:
        while not self._closed.wait(1.0):
            with self._lock:
                now = _now()
                for job in [entry.job for entry in self._finished.values()]:
                    if job.expires and job.expires <= now:
                        self.release(job.id, 0)


def _now(plus_seconds: float = 0.0) -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC) + datetime.timedelta(seconds=plus_seconds)
