"""What the routes share: taking a tenant's request in, and answering for a job."""

import asyncio
import hashlib
import secrets
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated

from anyio import CapacityLimiter, to_thread
from fastapi import Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.background import BackgroundTask

from hayami.errors import Conflict, NotFound
from hayami.formats.names import OutputFormat
from hayami.gateway.access import find_tenant
from hayami.gateway.bodies import Received
from hayami.gateway.problems import problem_response
from hayami.gateway.replies import json_response, result_response
from hayami.jobs.runner import Runner
from hayami.schemas.stores import SchemaStore
from hayami.settings import Settings
from hayami.types.jobs import Job
from hayami.types.refusals import Unavailable

_POLL_SECONDS = 1.0


class Service:
    def __init__(self, settings: Settings, runner: Runner) -> None:
        self.settings = settings
        self.runner = runner
        self.heavy = CapacityLimiter(3)
        """For work whose memory is large, or not known beforehand."""
        self._waiters: dict[str, set[asyncio.Event]] = defaultdict(set)

    def wake(self, job_id: str) -> None:
        for event in self._waiters.get(job_id, ()):
            event.set()

    @contextmanager
    def watch(self, job_id: str) -> Iterator[asyncio.Event]:
        event = asyncio.Event()
        self._waiters[job_id].add(event)
        try:
            yield event
        finally:
            self._waiters[job_id].remove(event)
            if not self._waiters[job_id]:
                del self._waiters[job_id]


class Call:
    """One request of one tenant."""

    def __init__(self, request: Request, credentials: HTTPAuthorizationCredentials | None) -> None:
        self.request = request
        self.service: Service = request.app.state.service
        self.settings: Settings = self.service.settings
        self.runner: Runner = self.service.runner
        self.store: SchemaStore = self.runner.store
        self.tenant = find_tenant(credentials.credentials if credentials else None, self.settings)
        self.idempotency_key = request.headers.get("idempotency-key", "")

    @property
    def received(self) -> Received:
        received: Received = self.request.state.received
        return received

    def new_job_id(self) -> str:
        key = self.idempotency_key
        return hashlib.sha256(f"{self.tenant}\n{key}".encode() if key else secrets.token_bytes()).hexdigest()[
            :32
        ]

    def check_room(self, size: int) -> None:
        """Before a large body is read. A repeated request joins its job, and needs no room."""
        if not (self.idempotency_key and self.runner.jobs.find(self.new_job_id())):
            self.runner.jobs.check_room(self.tenant, size)

    def accepted(self, job: Job, headers: dict[str, str] | None = None) -> Response:
        location = f"{self.request.scope.get('root_path', '')}/jobs/{job.id}"
        return json_response(job, 202, {"Location": location, **(headers or {})})

    def job(self, job_id: str) -> Job:
        record = self.runner.jobs.find(job_id) if job_id.isalnum() else None
        if record is None or record.tenant != self.tenant:
            raise _no_job(job_id)
        self.request.state.job = job_id
        return record.job

    async def wait(self, job: Job, seconds: float, finished: asyncio.Event) -> Job:
        """The job once it has finished, or as it is when the time is up or the caller has gone."""
        clock = asyncio.get_running_loop().time
        deadline = clock() + min(seconds, self.settings.max_wait_seconds)
        while not job.is_finished and clock() < deadline:
            with suppress(TimeoutError):
                await asyncio.wait_for(finished.wait(), min(_POLL_SECONDS, deadline - clock()))
            finished.clear()
            with suppress(Unavailable):  # The job outlives a restart of Redis.
                job = await to_thread.run_sync(self.job, job.id)
            if not job.is_finished and await self.request.is_disconnected():
                break
        return job

    async def poll(self, job_id: str, seconds: float) -> Job:
        with self.service.watch(job_id) as finished:
            return await self.wait(await to_thread.run_sync(self.job, job_id), seconds, finished)

    async def answer(self, job: Job, format: OutputFormat, *, keep: bool = True) -> Response:
        if not job.is_finished:
            return self.accepted(job)
        limiter = None if format == "json" else self.service.heavy
        return await to_thread.run_sync(self._deliver, job, format, keep, limiter=limiter)

    def _deliver(self, job: Job, format: OutputFormat, keep: bool) -> Response:
        if job.status == "cancelled":
            raise Conflict("The job was cancelled.", code="job_cancelled", value=job.id)
        if job.error:
            response = problem_response(job.error)
        elif result := self.runner.jobs.result(job.id):
            response = result_response(result, format, lambda: self.runner.jobs.documents(job.id))
        else:
            raise _no_job(job.id)
        response.background = BackgroundTask(self._release, job.id, keep)
        return response

    def _release(self, job_id: str, keep: bool) -> None:
        with suppress(Unavailable):
            self.runner.jobs.release(job_id, self.settings.delivered_ttl_seconds if keep else 0)


def _no_job(job_id: str) -> NotFound:
    return NotFound("There is no such job; it may have expired.", code="job_not_found", value=job_id[:100])


bearer = HTTPBearer(auto_error=False, description="One of `HAYAMI_API_KEYS`, when the server has any.")


async def _call(
    request: Request, credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(bearer)]
) -> Call:
    return Call(request, credentials)


Caller = Annotated[Call, Depends(_call)]
