"""Jobs, and the problem document that tells of any failure."""

import datetime
from http import HTTPStatus
from typing import Literal, Self

from hayami.errors import (
    Conflict,
    HayamiError,
    InvalidInput,
    LimitExceeded,
    ModelUnavailable,
    NotFound,
)
from hayami.types.documents import Text
from hayami.types.model import Reply

Stage = Literal["tokenizer", "embedding", "clustering"]
STAGES: tuple[Stage, ...] = ("tokenizer", "embedding", "clustering")
JobStatus = Literal["queued", "running", "succeeded", "failed", "cancelled"]

_ERROR_BY_STATUS: dict[int, type[HayamiError]] = {
    400: InvalidInput,
    404: NotFound,
    409: Conflict,
    412: Conflict,
    413: LimitExceeded,
    422: InvalidInput,
    428: Conflict,
}


class Problem(Reply):
    """An RFC 9457 problem document."""

    title: str
    status: int
    code: str
    """Stable: programs may branch on it."""
    detail: Text
    value: Text | int | float | None = None
    """The offending value."""
    limit: int | float | None = None
    remedy: str | None = None

    @classmethod
    def of(cls, error: HayamiError) -> Self:
        return cls(
            title=HTTPStatus(error.status).phrase,
            status=error.status,
            code=error.code,
            detail=error.detail,
            value=error.value,
            limit=error.limit,
            remedy=error.remedy,
        )

    def to_error(self) -> HayamiError:
        is_model = self.code == ModelUnavailable.default_code
        kind = ModelUnavailable if is_model else _ERROR_BY_STATUS.get(self.status, HayamiError)
        return kind(self.detail, code=self.code, value=self.value, limit=self.limit, remedy=self.remedy)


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
