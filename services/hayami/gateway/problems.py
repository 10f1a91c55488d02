"""Every error as a problem document."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from hayami.errors import HayamiError
from hayami.types.problems import Problem
from hayami.types.refusals import Unauthorized, Unavailable
from hayami.validation import invalid_field

PROBLEM_TYPE = "application/problem+json"
_RETRY_SECONDS = 1


def problem_response(problem: Problem, headers: Mapping[str, str] | None = None) -> Response:
    return Response(problem.to_json(), problem.status, headers, PROBLEM_TYPE)


def error_response(error: HayamiError) -> Response:
    headers = {}
    if isinstance(error, Unavailable):
        headers["Retry-After"] = str(_RETRY_SECONDS)
    if isinstance(error, Unauthorized):
        headers["WWW-Authenticate"] = "Bearer"
    return problem_response(Problem.of(error), headers)


async def _handle(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        # Its location starts with "query", "header" or "path".
        return error_response(invalid_field(first | {"loc": first["loc"][1:]}))
    if isinstance(error, HTTPException):
        status = HTTPStatus(error.status_code)
        problem = Problem(
            title=status.phrase,
            status=status,
            code=status.name.lower(),
            detail=f"{error.detail}.",
            remedy="/openapi.json lists the routes.",
        )
        return problem_response(problem, error.headers)
    assert isinstance(error, HayamiError)
    return error_response(error)


def handle_errors(app: FastAPI) -> None:
    for kind in (HayamiError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _handle)
