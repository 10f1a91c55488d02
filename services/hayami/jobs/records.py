"""A job's record, and the changes of state that it goes through in either runner."""

import datetime
import time

from msgspec import Struct

from hayami.types.jobs import Job, JobStatus, Stage
from hayami.types.problems import Problem

LAST_PRIORITY = 9
_UNFINISHED_SECONDS = 24 * 3600


class Record(Struct, kw_only=True):
    """Releases share it during a rolling upgrade, so a new field needs a default."""

    id: str
    tenant: str
    digest: str
    size: int
    rank: int
    """How many of its tenant's unfinished jobs are older."""
    created: float
    ttl: int
    """How many seconds it is kept once it has finished."""
    status: JobStatus = "queued"
    stage: Stage | None = None
    progress: float = 0.0
    expires: float | None = None
    error: str | None = None
    """A problem document."""

    @property
    def is_finished(self) -> bool:
        return self.expires is not None

    @property
    def seconds_left(self) -> float:
        return (self.expires or self.created + _UNFINISHED_SECONDS) - time.time()

    @property
    def job(self) -> Job:
        return Job(
            id=self.id,
            status=self.status,
            stage=self.stage,
            progress=round(self.progress, 3),
            created=datetime.datetime.fromtimestamp(self.created, datetime.UTC),
            expires=datetime.datetime.fromtimestamp(self.expires, datetime.UTC) if self.expires else None,
            error=Problem.model_validate_json(self.error) if self.error else None,
        )

    def priority(self, shard: int = 0) -> int:
        """0 goes first. Only what its own tenant has ahead of it counts, so no backlog delays others."""
        return min((self.rank + shard).bit_length(), LAST_PRIORITY)

    def pending_steps(self) -> dict[Stage, int]:
        """Those that wait for a worker or are running."""
        return {self.stage or "tokenizer": 1}

    def run(self, stage: Stage, progress: float = 0.0) -> None:
        if not self.is_finished:
            self.status, self.stage, self.progress = "running", stage, max(self.progress, progress)

    def finish(self, status: JobStatus, problem: Problem | None = None) -> None:
        """Only the first outcome counts: a step may be done twice, or after its job was cancelled."""
        if not self.is_finished:
            self.status, self.stage, self.expires = status, None, time.time() + self.ttl
            self.error = problem.to_json() if problem else None
            self.progress = 1.0 if status == "succeeded" else self.progress

    def release(self, seconds: float) -> None:
        if self.expires:
            self.expires = min(self.expires, time.time() + seconds)
