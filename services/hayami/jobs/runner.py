"""What the gateway asks of a runner, whether it runs jobs itself or hands them to workers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from hayami.jobs.plans import Plan, Result
from hayami.jobs.tally import Counts
from hayami.schemas.stores import SchemaStore, Stored
from hayami.types.documents import Document
from hayami.types.jobs import Job, Stage
from hayami.types.refusals import QueueFull, Unavailable
from hayami.types.requests import Limits, VectorsInfo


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


@dataclass
class Record:
    job: Job
    tenant: str
    digest: str


class Runner(Protocol):
    """Its methods may block briefly, and are called from many threads."""

    store: SchemaStore

    def start(self, on_finish: Callable[[str], None]) -> None:
        """`on_finish` is given the id of each job that ends, as a hint: one may be missed."""

    def close(self) -> None: ...

    def check_room(self, tenant: str, size: int) -> None:
        """Refuses as `submit` would, before the request is read."""

    def submit(self, submission: Submission) -> Record:
        """If a job already has the id, returns that one."""

    def find(self, job_id: str) -> Record | None: ...

    def result(self, job_id: str) -> Result | None: ...

    def documents(self, job_id: str) -> list[Document]: ...

    def cancel(self, job_id: str) -> None: ...

    def release(self, job_id: str, seconds: float) -> None:
        """Forget a finished job within `seconds`."""

    def workers(self) -> dict[Stage, int] | None:
        """None when there are no workers to count."""

    def vectors(self) -> VectorsInfo | None: ...

    def queue_depths(self) -> dict[Stage, int]: ...

    def counts(self, tenant: str) -> Counts: ...


def check_queue(jobs: int, queued_bytes: int, size: int, limits: Limits) -> None:
    """`jobs` counts one tenant's unfinished jobs, and `queued_bytes` those of all."""
    if jobs >= limits.max_queued_jobs:
        raise QueueFull(
            f"{jobs:,} of your jobs are unfinished; the limit is {limits.max_queued_jobs:,}.",
            value=jobs,
            limit=limits.max_queued_jobs,
            remedy="Retry shortly.",
        )
    if queued_bytes and queued_bytes + size > limits.max_queued_bytes:
        raise overloaded("Unfinished jobs", queued_bytes, limits.max_queued_bytes)


def overloaded(what: str, size: int, limit: int) -> Unavailable:
    detail = f"{what} hold {size:,} bytes, too near the limit of {limit:,}."
    return Unavailable(detail, code="overloaded", value=size, limit=limit, remedy="Retry shortly.")
