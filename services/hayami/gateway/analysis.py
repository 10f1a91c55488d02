"""Routes that answer questions about a table."""

from fastapi import APIRouter, Response

from hayami.gateway.openapi import FILE, JOB
from hayami.gateway.replies import Format
from hayami.gateway.routing import BodyRoute
from hayami.gateway.work import NewWork, Order, Work
from hayami.jobs.verbs.counts import counting_task
from hayami.jobs.verbs.events import event_task
from hayami.schemas.stores import Stored
from hayami.types.counts import CountRequest, Counts, TableRequest
from hayami.types.events import EventRequest, EventTable

router = APIRouter(tags=["analysis"], route_class=BodyRoute)


@router.post("/count", response_model=Counts, responses=JOB | FILE)
async def count(body: CountRequest, work: NewWork, format: Format) -> Response:
    """Count a column's values, amounts or dates, alone or by another."""

    def order() -> Order:
        stored = _named_schemas(body, work)
        task = counting_task(body, [one.schema for one in stored])
        return Order(task, body.documents, applies=stored if task.schemas else ())

    return await work.do(order, format)


@router.post("/events", response_model=EventTable, responses=JOB | FILE)
async def events(body: EventRequest, work: NewWork, format: Format) -> Response:
    """Merge the rows of articles that report one event."""

    def order() -> Order:
        stored = _named_schemas(body, work)
        task = event_task(body, [one.schema for one in stored])
        return Order(task, body.documents, applies=stored if task.schemas else ())

    return await work.do(order, format)


def _named_schemas(body: TableRequest, work: Work) -> list[Stored]:
    return [] if body.schema_name is None else [work.call.store.get(work.call.tenant, body.schema_name)]
