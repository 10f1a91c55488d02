"""A request that makes a job, and waits for it as long as the caller prefers."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

from anyio import to_thread
from fastapi import Depends, Header, Response
from pydantic_core import to_json

from hayami.errors import InvalidInput
from hayami.formats.names import OutputFormat
from hayami.gateway.service import Call, Caller
from hayami.jobs.job_store import Submission
from hayami.jobs.logs import log
from hayami.jobs.pipeline import Task
from hayami.jobs.plans import Plan
from hayami.schemas.stores import Stored
from hayami.types.documents import Document
from hayami.types.jobs import Job
from hayami.types.model import Reply
from hayami.types.refusals import Unavailable

_PREFERRED_WAIT = re.compile(r'\bwait\s*=\s*"?([0-9]{1,9})')


@dataclass
class Order:
    task: Task[Reply]
    documents: Sequence[Document] = ()
    if_match: str | None = None
    applies: Sequence[Stored] = ()


@dataclass
class Work:
    call: Call
    prefer: str

    async def do(self, order: Order | Callable[[], Order], format: OutputFormat = "json") -> Response:
        """An order that depends on the store is made on a thread, and not at all for a repeated request."""
        call = self.call
        job_id = call.request.state.job = call.new_job_id()
        with call.service.watch(job_id) as finished:
            job = await to_thread.run_sync(self._submit, job_id, order)
            wait = _PREFERRED_WAIT.search(self.prefer)
            if "respond-async" in self.prefer and not wait:
                return call.accepted(job, {"Preference-Applied": "respond-async"})
            job = await call.wait(job, int(wait[1]) if wait else call.settings.max_wait_seconds, finished)
        if not job.is_finished and await call.request.is_disconnected():
            await to_thread.run_sync(self._abandon, job_id)
        try:
            # Without a key, nobody can ask again for a result that is sent now.
            return await call.answer(job, format, keep=bool(call.idempotency_key))
        except Unavailable:
            return call.accepted(job)

    def _abandon(self, job_id: str) -> None:
        """Its id was never told, so only a key could ask for it again. A change to a schema goes on."""
        if not self.call.idempotency_key and self.call.request.method == "POST":
            self.call.runner.cancel(job_id)
        log("caller hung up", job=job_id)

    def _submit(self, job_id: str, order: Order | Callable[[], Order]) -> Job:
        call, request, key = self.call, self.call.request, self.call.idempotency_key
        context = request.method, request.url.path, request.headers.get("if-match"), call.received.digest
        digest = hashlib.sha256(repr(context).encode()).hexdigest() if key else ""
        record = call.runner.jobs.find(job_id) if key else None
        if record is None:
            order = order() if callable(order) else order
            documents = order.task.documents(order.documents, call.settings)
            order.task.readings()  # Refuses a task that cannot be done before it becomes a job.
            size = max(
                call.received.size, len(to_json(documents))
            )  # An upload may have unpacked to far more.
            plan = Plan(call.tenant, order.task, order.if_match, reading=call.received.provenance)
            record = call.runner.submit(Submission(job_id, plan, documents, digest, size, order.applies))
        if record.digest != digest:
            raise InvalidInput(
                "This Idempotency-Key was used for a different request.",
                code="idempotency_key_reused",
                value=key,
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
    return Work(call, prefer.lower())


NewWork = Annotated[Work, Depends(_work)]
