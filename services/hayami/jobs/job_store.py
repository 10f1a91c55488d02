"""The job lifecycle: admission, finishing and forgetting. A subclass says where jobs are kept."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from hayami.jobs.logs import log
from hayami.jobs.plans import Plan, Result
from hayami.jobs.records import Record
from hayami.jobs.tally import Counts
from hayami.schemas.stores import Stored
from hayami.settings import Settings
from hayami.types.documents import Document
from hayami.types.jobs import STAGES, JobStatus, Stage
from hayami.types.problems import Problem
from hayami.types.refusals import QueueFull, Unavailable

R = TypeVar("R", bound=Record, covariant=True)


@dataclass
class Submission:
    id: str
    plan: Plan
    documents: list[Document]
    """Already checked by the task."""
    digest: str
    """Of the request, to tell a retry from another use of its idempotency key."""
    size: int
    """About how many bytes it holds."""
    applies: Sequence[Stored]
    """The saved schemas that the task applies."""


class JobStore(ABC, Generic[R]):
    """Its methods may block briefly, and are called from many threads."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._admitting = threading.Lock()

    def check_room(self, tenant: str, size: int) -> None:
        """Refuses as `admit` would, before the request is read."""
        self._check_room(self.unfinished(), tenant, size, None)

    def admit(self, submission: Submission) -> tuple[R, bool]:
        """The job of that id, and whether it is new."""
        if known := self.find(submission.id):
            return known, False
        tenant = submission.plan.tenant
        with self._admitting:
            unfinished = self.unfinished()
            self._check_room(unfinished, tenant, submission.size, submission)
            record = Record(
                id=submission.id,
                tenant=tenant,
                digest=submission.digest,
                size=submission.size,
                rank=sum(other.tenant == tenant for other in unfinished),
                created=time.time(),
                ttl=self._settings.job_ttl_seconds,
            )
            return self._insert(record, submission)

    def succeed(self, job_id: str, result: Result, counts: Counts) -> None:
        self._finish(job_id, "succeeded", result=result, counts=counts)

    def fail(self, job_id: str, problem: Problem) -> None:
        self._finish(job_id, "failed", problem=problem)

    def cancel(self, job_id: str) -> R | None:
        """None if it had finished."""
        return self._finish(job_id, "cancelled")

    def release(self, job_id: str, seconds: float) -> None:
        """Forget a finished job within `seconds`."""
        self.update(job_id, lambda record: record.release(seconds))

    def queue_depths(self) -> dict[Stage, int]:
        pending = [record.pending_steps() for record in self.unfinished()]
        return {stage: sum(steps.get(stage, 0) for steps in pending) for stage in STAGES}

    def _check_room(self, unfinished: list[R], tenant: str, size: int, submission: Submission | None) -> None:
        jobs, most = sum(record.tenant == tenant for record in unfinished), self._settings.max_queued_jobs
        if jobs >= most:
            detail = f"{jobs:,} of your jobs are unfinished; the limit is {most:,}."
            raise QueueFull(detail, value=jobs, limit=most, remedy="Retry shortly.")
        queued = sum(record.size for record in unfinished)
        if queued and queued + size > self._settings.max_queued_bytes:
            raise overloaded("Unfinished jobs", queued, self._settings.max_queued_bytes)
        self._check_memory(unfinished, submission)

    def _finish(
        self,
        job_id: str,
        status: JobStatus,
        *,
        problem: Problem | None = None,
        result: Result | None = None,
        counts: Counts | None = None,
    ) -> R | None:
        finished = self.update(job_id, lambda job: job.finish(status, problem), result=result, counts=counts)
        if finished:
            log("job finished", job=job_id, status=status, code=problem and problem.code)
            self._announce(job_id)
        return finished

    @abstractmethod
    def update(
        self,
        job_id: str,
        change: Callable[[R], None],
        *,
        result: Result | None = None,
        counts: Counts | None = None,
    ) -> R | None:
        """Atomically. If `change` leaves the record as it was, nothing is written and None is returned."""

    @abstractmethod
    def find(self, job_id: str) -> R | None: ...

    @abstractmethod
    def unfinished(self) -> list[R]: ...

    @abstractmethod
    def result(self, job_id: str) -> Result | None: ...

    @abstractmethod
    def documents(self, job_id: str) -> list[Document]: ...

    @abstractmethod
    def counts(self, tenant: str) -> Counts: ...

    @abstractmethod
    def watch(self, on_finish: Callable[[str], None], closed: threading.Event) -> None:
        """Blocks until closed. `on_finish` is given the id of each job that ends; one may be missed."""

    @abstractmethod
    def _announce(self, job_id: str) -> None: ...

    @abstractmethod
    def _check_memory(self, unfinished: list[R], submission: Submission | None) -> None: ...

    @abstractmethod
    def _insert(self, record: Record, submission: Submission) -> tuple[R, bool]:
        """As `admit` returns: another request may have been first."""


def overloaded(what: str, size: int, limit: int) -> Unavailable:
    detail = f"{what} hold {size:,} bytes, too near the limit of {limit:,}."
    return Unavailable(detail, code="overloaded", value=size, limit=limit, remedy="Retry shortly.")
