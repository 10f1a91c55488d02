"""Every error that Hayami raises on purpose.

HayamiError
├── InvalidInput
│   └── LimitExceeded
├── NotFound
├── Conflict
│   └── StaleSchema
└── ModelUnavailable
"""

from collections.abc import Mapping
from typing import ClassVar, Self

Fact = str | int | float | list[str]


class HayamiError(Exception):
    """Carries the fields of an RFC 9457 problem document."""

    status: ClassVar[int] = 500
    default_code: ClassVar[str] = "internal_error"

    def __init__(
        self,
        detail: str,
        *,
        code: str | None = None,
        value: str | float | None = None,
        limit: float | None = None,
        remedy: str | None = None,
        field: str | None = None,
        facts: Mapping[str, Fact] | None = None,
    ) -> None:
        """`field` is a path in the request. `facts` repeats what else `detail` names, for programs."""
        super().__init__(f"{detail} {remedy}" if remedy else detail)
        self.detail = detail
        self.code = code or self.default_code
        self.value = value
        self.limit = limit
        self.remedy = remedy
        self.field = field
        self.facts = dict(facts or {})

    def within(self, place: str, **facts: Fact) -> Self:
        """The same error, its message starting with where it was found."""
        return type(self)(
            f"{place}: {self.detail}",
            code=self.code,
            value=self.value,
            limit=self.limit,
            remedy=self.remedy,
            field=self.field,
            facts=facts | self.facts,
        )


class InvalidInput(HayamiError):
    status = 422
    default_code = "invalid_input"


class LimitExceeded(InvalidInput):
    status = 413
    default_code = "limit_exceeded"


class NotFound(HayamiError):
    status = 404
    default_code = "not_found"


class Conflict(HayamiError):
    status = 409
    default_code = "conflict"


class StaleSchema(Conflict):
    """The schema's profile was built with other vectors, weights or tokenizer rules. `value` is its name."""

    default_code = "stale_schema"


class ModelUnavailable(HayamiError):
    status = 503
    default_code = "model_unavailable"
