"""Jobs, as callers see them."""

import datetime
from typing import Literal

from hayami.types.model import Reply
from hayami.types.problems import Problem

Stage = Literal["tokenizer", "embedding", "clustering"]
STAGES: tuple[Stage, ...] = ("tokenizer", "embedding", "clustering")
JobStatus = Literal["queued", "running", "succeeded", "failed", "cancelled"]


class Job(Reply):
    id: str
    status: JobStatus
    stage: Stage | None = None
    """The stage that last took up the job; absent unless it is running."""
    progress: float = 0.0
    """From 0 to 1."""
    created: datetime.datetime
    expires: datetime.datetime | None = None
    """When a finished job and its result are forgotten."""
    error: Problem | None = None
    """Why it failed."""

    @property
    def is_finished(self) -> bool:
        return self.status not in ("queued", "running")
