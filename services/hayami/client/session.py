"""One call to a server: its retries, and following the job that it starts."""

import random
import re
import time
import uuid
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from hayami.arguments.common import Progress
from hayami.errors import HayamiError, InvalidInput
from hayami.types.jobs import Job
from hayami.types.problems import Problem
from hayami.validation import Model

R = TypeVar("R")
Step = httpx.Request | float
"""A request to send, or seconds to wait."""
Flow = Generator[Step, httpx.Response | None, R]

_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 8.0
_LONGEST_WAIT, _PROGRESS_WAIT = 30.0, 0.5
_CANCEL_TIMEOUT = 2.0
_PASSING = (429, 502, 503, 504)


@dataclass(frozen=True)
class Session:
    url: str
    api_key: str | None = field(repr=False)
    retries: int
    patience: float
    timeout: float

    def __post_init__(self) -> None:
        try:
            url = httpx.URL(self.url)
        except httpx.InvalidURL:
            url = httpx.URL()
        if url.scheme not in ("http", "https") or not url.host or url.userinfo or url.query or url.fragment:
            raise InvalidInput("The server's URL is not valid.", remedy="Write it as http://host:8000.")
        if self.api_key and not re.fullmatch("[!-~]+", self.api_key):
            raise InvalidInput("The API key must be ASCII, without spaces or line ends.")

    def work(
        self,
        method: str,
        path: str,
        body: BaseModel,
        reply: type[Model],
        progress: Progress | None = None,
        if_match: str | None = None,
    ) -> Flow[Model]:
        """Every try carries the same Idempotency-Key, so the server does the work once."""
        wait = _PROGRESS_WAIT if progress else min(_LONGEST_WAIT, self.timeout / 2)
        headers = {
            "Content-Type": "application/json",
            "Idempotency-Key": uuid.uuid4().hex,
            "Prefer": f"wait={max(1, int(wait))}" if not progress else "respond-async",
        } | ({"If-Match": if_match} if if_match else {})
        content = body.model_dump_json(exclude_none=True, by_alias=True).encode()
        response = yield from self.send(method, path, content, headers)
        if response.status_code == HTTPStatus.ACCEPTED:
            response = yield from self._follow(response, wait, progress)
        return parse(response, reply)

    def send(
        self, method: str, path: str, content: bytes | None = None, headers: dict[str, str] | None = None
    ) -> Flow[httpx.Response]:
        """A successful response, or the server's problem raised as an error."""
        failures = 0
        deadline = time.monotonic() + self.patience
        while True:
            try:
                response = yield self._request(method, path, content, headers, self.timeout)
            except httpx.RequestError as cause:
                error = HayamiError(
                    f"No answer from {self.url}: {str(cause) or type(cause).__name__}.",
                    code="server_unreachable",
                    remedy="Check the URL, and that `hayami serve` is running.",
                )
                error.__cause__ = cause
            else:
                assert response is not None
                # If an earlier try got through, there is nothing left to delete.
                if response.is_success or (method == "DELETE" and failures and response.status_code == 404):
                    return response
                problem = _problem(response)
                error = problem.to_error() if problem else _foreign(response)
                if response.status_code not in _PASSING:
                    raise error
                if (pause := _retry_after(response)) is not None:
                    if time.monotonic() + pause > deadline:
                        raise error
                    # Never sooner than asked, and not in step with the other clients that were refused.
                    yield max(pause, _FIRST_PAUSE) * random.uniform(1.0, 1.25)
                    continue
                if problem:
                    raise error
            if failures >= self.retries:
                raise error
            yield min(_FIRST_PAUSE * 2**failures, _LONGEST_PAUSE) * random.uniform(0.75, 1.25)
            failures += 1

    def _follow(
        self, response: httpx.Response, wait: float, progress: Progress | None
    ) -> Flow[httpx.Response]:
        path = f"/jobs/{parse(response, Job).id}"
        try:
            while response.status_code == HTTPStatus.ACCEPTED:
                job = parse(response, Job)
                if progress and job.stage:
                    progress(job.stage, job.progress)
                response = yield from self.send("GET", f"{path}/result?wait={wait}")
        except (HayamiError, GeneratorExit):
            raise
        except BaseException:
            # Interrupted or cancelled: nobody is left to read the result.
            with suppress(httpx.RequestError):
                yield self._request("DELETE", path, None, None, _CANCEL_TIMEOUT)
            raise
        return response

    def _request(
        self, method: str, path: str, content: bytes | None, headers: dict[str, str] | None, timeout: float
    ) -> httpx.Request:
        key = {"Authorization": f"Bearer {self.api_key}"} if self.api_key else {}
        return httpx.Request(
            method,
            self.url.rstrip("/") + path,
            content=content,
            headers={"Accept": "application/json", **key, **(headers or {})},
            # A call waits its turn for a connection, however many others are in flight.
            extensions={"timeout": httpx.Timeout(timeout, connect=min(timeout, 5.0), pool=None).as_dict()},
        )


def parse(response: httpx.Response, reply: type[Model]) -> Model:
    try:
        return reply.model_validate_json(response.content)
    except ValidationError as error:
        raise _foreign(response) from error


def _problem(response: httpx.Response) -> Problem | None:
    try:
        return Problem.model_validate_json(response.content)
    except ValidationError:
        return None


def _foreign(response: httpx.Response) -> HayamiError:
    return HayamiError(
        f"{response.url} answered {response.status_code} {response.reason_phrase}, and not as Hayami does.",
        code="unexpected_reply",
        value=response.status_code,
        remedy="Check the URL, and any proxy on the way.",
    )


def _retry_after(response: httpx.Response) -> float | None:
    value = response.headers.get("Retry-After", "").strip()
    try:
        return float(value) if value.isdecimal() else parsedate_to_datetime(value).timestamp() - time.time()
    except ValueError:
        return None
