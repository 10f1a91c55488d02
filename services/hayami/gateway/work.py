"""A request that makes a job, and waits for it as long as the caller prefers."""

import hashlib
import re
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

from anyio import to_thread
from fastapi import Depends, Header, Response
from pydantic_core import to_json

from hayami.errors import InvalidInput
from hayami.formats.names import OutputFormat
from hayami.gateway.bodies import Body, check_size
from hayami.gateway.service import Call, Caller, accepted
from hayami.jobs.logs import log
from hayami.jobs.pipeline import Task
from hayami.jobs.plans import Plan
from hayami.jobs.runner import Submission
from hayami.jobs.stores import Stored
from hayami.types.documents import Document
from hayami.types.jobs import Job
from hayami.types.model import Reply
from hayami.types.refusals import Unavailable
from hayami.types.requests import MEBIBYTE

_PREFERRED_WAIT = re.compile(r'\bwait\s*=\s*"?([0-9]{1,9})')


@dataclass
class Order:
    task: Task[Reply]
    documents: Sequence[Document] = ()
    if_match: str | None = None
    applies: Sequence[Stored] = ()


@dataclass
class Work:
    """A request that makes a job."""

    call: Call
    prefer: str
    key: str | None

    async def do(self, order: Callable[[Body], Order], format: OutputFormat = "json") -> Response:
        call = self.call
        seed = f"{call.tenant}\n{self.key}".encode() if self.key else secrets.token_bytes()
        job_id = call.request.state.job = hashlib.sha256(seed).hexdigest()[:32]
        check_size(call.declared_size, call.settings)
        if call.declared_size > MEBIBYTE:
            await to_thread.run_sync(self._check_room, job_id)
        with call.service.watch(job_id) as finished:
            job = await call.read(lambda body: self._submit(job_id, body, order))
            wait = _PREFERRED_WAIT.search(self.prefer)
            if "respond-async" in self.prefer and not wait:
                return accepted(job, {"Preference-Applied": "respond-async"})
            job = await call.wait(job, int(wait[1]) if wait else call.settings.max_wait_seconds, finished)
        if not job.is_finished and await call.request.is_disconnected():
            await to_thread.run_sync(self._abandon, job_id)
        try:
            # Without a key, nobody can ask again for a result that is sent now.
            return await call.answer(job, format, keep=self.key is not None)
        except Unavailable:
            return accepted(job)

    def _abandon(self, job_id: str) -> None:
        """Its id was never told, so only a key could ask for it again. A change to a schema goes on."""
        if self.key is None and self.call.request.method == "POST":
            self.call.runner.cancel(job_id)
        log("caller hung up", job=job_id)

    def _check_room(self, job_id: str) -> None:
        if not (self.key and self.call.runner.find(job_id)):
            self.call.runner.check_room(self.call.tenant, self.call.declared_size)

    def _submit(self, job_id: str, body: Body, make_order: Callable[[Body], Order]) -> Job:
        call, request = self.call, self.call.request
        context = request.method, request.url.path, request.headers.get("if-match")
        digest = body.digest(*context) if self.key else ""
        record = call.runner.find(job_id) if self.key else None
        if record is None:
            order = make_order(body)
            documents = order.task.documents(order.documents, call.settings)
            order.task.readings()  # Refuses a task that cannot be done before it becomes a job.
            size = max(body.size, len(to_json(documents)))  # An upload may have unpacked to far more.
            plan = Plan(call.tenant, order.task, order.if_match)
            record = call.runner.submit(Submission(job_id, plan, documents, digest, size, order.applies))
        if record.digest != digest:
            raise InvalidInput(
                "This Idempotency-Key was used for a different request.",
                code="idempotency_key_reused",
                value=self.key,
                remedy="Give each request its own key.",
            )
        return record.job


async def _work(
    call: Caller,
    prefer: Annotated[str, Header(description="`respond-async`, or `wait=SECONDS`.")] = "",
    idempotency_key: Annotated[
        str, Header(max_length=255, description="A repeat of the request joins the first one's job.")
    ] = "",
) -> Work:
    return Work(call, prefer.lower(), idempotency_key or None)


NewWork = Annotated[Work, Depends(_work)]
