"""The problem document, which tells of any failure over HTTP."""

from http import HTTPStatus
from typing import Self

from hayami.errors import Conflict, HayamiError, InvalidInput, LimitExceeded, ModelUnavailable, NotFound
from hayami.types.documents import Text
from hayami.types.model import Reply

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
    remedy: Text | None = None
    field: Text | None = None
    """Where the fault lies in the request, such as `options.columns[1].name`."""
    facts: dict[str, Text | int | float | list[Text]] | None = None
    """What else `detail` names, such as `file`, `document` or `choices`."""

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
            field=error.field,
            facts=dict(error.facts) or None,
        )

    def to_error(self) -> HayamiError:
        is_model = self.code == ModelUnavailable.default_code
        error_type = ModelUnavailable if is_model else _ERROR_BY_STATUS.get(self.status, HayamiError)
        return error_type(self.detail, **self.model_dump(exclude={"title", "status", "detail"}))
