"""Every error as a problem document."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic_core import ErrorDetails
from starlette.exceptions import HTTPException

from hayami.errors import HayamiError, InvalidInput
from hayami.types.jobs import Problem
from hayami.types.refusals import Unauthorized, Unavailable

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


def invalid(error: ErrorDetails, body: object = None) -> InvalidInput:
    """Names the field and, when it lies in one, the document."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:100]}" for step in error["loc"])
    place = "".join(steps).removeprefix(".") or "The body"
    match body, error["loc"]:
        case {"documents": list(documents)}, ("documents", int(index), *_):
            match documents[index]:
                case {"id": str(name) | int(name)}:
                    place += f" (document {str(name)[:100]!r})"
    given = error.get("input")
    # Pydantic would name a Python class.
    reason = "Input should be an object, in braces" if error["type"] == "model_type" else error["msg"]
    return InvalidInput(
        f"{place}: {reason.removeprefix('Value error, ').rstrip('.')[:500]}.",
        value=str(given)[:100] if isinstance(given, str | int | float) else None,
        remedy="/openapi.json describes each field.",
    )


async def _handle(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return error_response(invalid(error.errors()[0]))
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
