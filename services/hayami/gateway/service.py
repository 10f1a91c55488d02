"""What the routes share: taking a tenant's request in, and answering for a job."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Annotated, TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.background import BackgroundTask

from hayami.errors import Conflict, NotFound
from hayami.formats.names import OutputFormat
from hayami.gateway.access import find_tenant
from hayami.gateway.bodies import Body, check_size, receive
from hayami.gateway.problems import problem_response
from hayami.gateway.replies import json_response, result_response
from hayami.jobs.runner import Runner, overloaded
from hayami.jobs.stores import SchemaStore
from hayami.settings import Settings
from hayami.types.jobs import Job
from hayami.types.refusals import Unavailable
from hayami.types.requests import MEBIBYTE

T = TypeVar("T")

_POLL_SECONDS = 1.0


class Service:
    def __init__(self, settings: Settings, runner: Runner) -> None:
        self.settings = settings
        self.runner = runner
        self.receiving = 0
        """Bytes of bodies that have not yet become jobs."""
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

    def __init__(self, request: Request, key: str | None) -> None:
        self.request = request
        self.service: Service = request.app.state.service
        self.settings: Settings = self.service.settings
        self.runner: Runner = self.service.runner
        self.store: SchemaStore = self.runner.store
        self.tenant = find_tenant(key, self.settings)
        self.declared_size = int(request.headers.get("content-length", 0))

    @asynccontextmanager
    async def _body(self) -> AsyncIterator[Body]:
        service, held = self.service, 0

        def hold(size: int) -> None:
            nonlocal held
            if service.receiving > held and service.receiving + size > self.settings.max_queued_bytes:
                raise overloaded("Bodies being received", service.receiving, self.settings.max_queued_bytes)
            held += size
            service.receiving += size

        check_size(self.declared_size, self.settings)
        try:
            yield await receive(self.request, self.settings, hold)
        finally:
            service.receiving -= held

    async def read(self, use: Callable[[Body], T], *, heavy: bool = False) -> T:
        """Hands the body to `use` on a thread."""
        async with self._body() as body:
            heavy = heavy or body.is_upload or body.is_packed or body.size > MEBIBYTE
            return await to_thread.run_sync(use, body, limiter=self.service.heavy if heavy else None)

    def job(self, job_id: str) -> Job:
        record = self.runner.find(job_id) if job_id.isalnum() else None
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
            return accepted(job)
        limiter = None if format == "json" else self.service.heavy
        return await to_thread.run_sync(self._deliver, job, format, keep, limiter=limiter)

    def _deliver(self, job: Job, format: OutputFormat, keep: bool) -> Response:
        if job.status == "cancelled":
            raise Conflict("The job was cancelled.", code="job_cancelled", value=job.id)
        if job.error:
            response = problem_response(job.error)
        elif result := self.runner.result(job.id):
            response = result_response(result, format, lambda: self.runner.documents(job.id))
        else:
            raise _no_job(job.id)
        response.background = BackgroundTask(self._release, job.id, keep)
        return response

    def _release(self, job_id: str, keep: bool) -> None:
        with suppress(Unavailable):
            self.runner.release(job_id, self.settings.delivered_ttl_seconds if keep else 0)


def accepted(job: Job, headers: dict[str, str] | None = None) -> Response:
    return json_response(job, 202, {"Location": f"/jobs/{job.id}", **(headers or {})})


def _no_job(job_id: str) -> NotFound:
    return NotFound("There is no such job; it may have expired.", code="job_not_found", value=job_id[:100])


_bearer = HTTPBearer(auto_error=False, description="One of `HAYAMI_API_KEYS`, when the server has any.")


async def _call(
    request: Request, credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> Call:
    return Call(request, credentials.credentials if credentials else None)


Caller = Annotated[Call, Depends(_call)]
