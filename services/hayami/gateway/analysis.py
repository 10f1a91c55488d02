"""Routes that answer questions about a table."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from fastapi import APIRouter, Response

from hayami.gateway.openapi import FILE, JOB
from hayami.gateway.replies import Format
from hayami.gateway.routing import BodyRoute
from hayami.gateway.service import Call
from hayami.gateway.work import NewWork, Order
from hayami.jobs.verbs.counts import counting_task
from hayami.jobs.verbs.events import event_task
from hayami.jobs.verbs.schemas import Applying
from hayami.types.counts import CountRequest, Counts, TableRequest
from hayami.types.events import EventRequest, EventTable
from hayami.types.model import Reply
from hayami.types.schemas import Schema

Body = TypeVar("Body", bound=TableRequest)

router = APIRouter(tags=["analysis"], route_class=BodyRoute)


@router.post("/count", response_model=Counts, responses=JOB | FILE)
async def count(body: CountRequest, work: NewWork, format: Format) -> Response:
    """Count a column's values, amounts or dates, alone or by another."""
    return await work.do(partial(_order, counting_task, body, work.call), format)


@router.post("/events", response_model=EventTable, responses=JOB | FILE)
async def events(body: EventRequest, work: NewWork, format: Format) -> Response:
    """Merge the rows of articles that report one event."""
    return await work.do(partial(_order, event_task, body, work.call), format)


def _order(make_task: Callable[[Body, list[Schema]], Applying[Reply]], body: Body, call: Call) -> Order:
    stored = [] if body.schema_name is None else [call.store.get(call.tenant, body.schema_name)]
    task = make_task(body, [one.schema for one in stored])
    return Order(task, body.documents, applies=stored if task.schemas else ())
