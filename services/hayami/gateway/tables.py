"""Routes for tables, topics and scores."""

from anyio import to_thread
from fastapi import APIRouter, Response

from hayami.gateway.openapi import FILE, JOB
from hayami.gateway.replies import Format, file_response, json_response
from hayami.gateway.routing import BodyRoute
from hayami.gateway.service import Caller
from hayami.gateway.work import NewWork, Order
from hayami.jobs.pipeline import Extract, Summarize
from hayami.jobs.verbs.scoring import scoring_task
from hayami.jobs.verbs.values import Values
from hayami.types.evaluation import SchemaEvaluation
from hayami.types.reading import Reading
from hayami.types.requests import (
    DocumentList,
    Evaluation,
    ExtractRequest,
    RenderRequest,
    Scores,
    SummarizeRequest,
    check_documents,
)
from hayami.types.tables import Table, ValueTable
from hayami.types.topics import Topic

router = APIRouter(tags=["tables"], route_class=BodyRoute)


@router.post("/extract", response_model=Table, responses=JOB | FILE)
async def extract(body: ExtractRequest, work: NewWork, format: Format) -> Response:
    """Turn documents of one kind into a table."""
    return await work.do(Order(Extract(body.options), body.documents), format)


@router.post("/summarize", response_model=Topic, responses=JOB | FILE)
async def summarize(body: SummarizeRequest, work: NewWork, format: Format) -> Response:
    """Turn a mixed feed into a topic tree with representative sentences."""
    return await work.do(Order(Summarize(body.options), body.documents), format)


@router.post("/values", response_model=ValueTable, responses=JOB | FILE)
async def values(body: DocumentList, work: NewWork, format: Format) -> Response:
    """List every date and quantity of each document, with its value."""
    return await work.do(Order(Values(), body.documents), format)


@router.post("/evaluate", response_model=Scores, responses=JOB)
async def evaluate(body: Evaluation, work: NewWork) -> Response:
    """Measure a table, saved schemas or methods against gold tables, or sentences against references."""

    def order() -> Order:
        names = body.root.by_schema if isinstance(body.root, SchemaEvaluation) else {}
        stored = [work.call.store.get(work.call.tenant, name) for name in names]
        return Order(scoring_task(body.root, [one.schema for one in stored]), applies=stored)

    return await work.do(order)


@router.post("/documents", response_model=Reading)
def read_documents(body: DocumentList, call: Caller) -> Response:
    """Read uploaded files into documents, as the other routes would."""
    check_documents(body.documents, call.settings)
    return json_response(call.received.reading or Reading(documents=body.documents))


@router.post("/render", responses=FILE)
async def render(body: RenderRequest, call: Caller, format: Format) -> Response:
    """Write a result that you already have in another format."""
    return await to_thread.run_sync(
        file_response, body.result, format, body.documents, limiter=call.service.heavy
    )
