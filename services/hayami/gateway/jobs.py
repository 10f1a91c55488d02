"""Routes for jobs."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from hayami.gateway.openapi import FILE, JOB
from hayami.gateway.replies import Format, json_response
from hayami.gateway.service import Caller
from hayami.types.counts import Counts
from hayami.types.events import EventTable
from hayami.types.jobs import Job
from hayami.types.requests import Scores
from hayami.types.schemas import Schema
from hayami.types.tables import AppliedTable, RoutedTable, Table, ValueTable
from hayami.types.topics import Topic

router = APIRouter(tags=["jobs"])

Wait = Annotated[float, Query(ge=0, description="Seconds to wait for the job to finish, within the limit.")]


@router.get("/jobs/{id}", response_model=Job)
async def get_job(call: Caller, id: str, wait: Wait = 0) -> Response:
    """Read a job's status and progress."""
    return json_response(await call.poll(id, wait))


@router.get(
    "/jobs/{id}/result",
    response_model=Table
    | AppliedTable
    | RoutedTable
    | ValueTable
    | Counts
    | EventTable
    | Topic
    | Schema
    | Scores,
    responses=JOB | FILE,
)
async def get_result(call: Caller, id: str, format: Format, wait: Wait = 0) -> Response:
    """Get what the request would have answered had it waited, a failure included."""
    return await call.answer(await call.poll(id, wait), format)


@router.delete("/jobs/{id}", response_model=Job)
def cancel_job(call: Caller, id: str) -> Response:
    """Cancel a job. One that has finished stays as it is."""
    call.runner.cancel(call.job(id).id)
    return json_response(call.job(id))
