"""Routes for saved schemas."""

from typing import Annotated

from fastapi import APIRouter, Header, Path, Response

from hayami.gateway.openapi import FILE, JOB
from hayami.gateway.replies import Format, json_response
from hayami.gateway.routing import BodyRoute
from hayami.gateway.schema_bodies import NewSchema
from hayami.gateway.service import Caller
from hayami.gateway.work import NewWork, Order
from hayami.jobs.verbs.schemas import Apply, Learn, Route, Save
from hayami.schemas.checks import check_name
from hayami.schemas.edits import edit_schema
from hayami.types.refusals import PreconditionRequired
from hayami.types.requests import ApplyRequest, RouteRequest
from hayami.types.schema_edits import EditRequest
from hayami.types.schema_requests import SchemaList
from hayami.types.schemas import Schema
from hayami.types.tables import AppliedTable, RoutedTable

router = APIRouter(tags=["schemas"], route_class=BodyRoute)

Name = Annotated[
    str, Path(description="Up to 60 letters, digits, `_`, `-` and `.`.", examples=["earthquakes"])
]
IfMatch = Annotated[str | None, Header(description="The ETag of the schema that you last read, or `*`.")]


@router.get("/schemas", response_model=SchemaList)
def list_schemas(call: Caller) -> Response:
    """List your schemas."""
    return json_response(call.store.listing(call.tenant))


@router.put("/schemas/{name}", response_model=Schema, responses=JOB)
async def put_schema(name: Name, body: NewSchema, work: NewWork, if_match: IfMatch = None) -> Response:
    """Make a schema from documents, filled rows or column definitions, or import an exported one.

    Replacing another needs `If-Match`.
    """
    check_name(name)
    if isinstance(given := body.root, Schema):
        return await work.do(Order(Save(given.model_copy(update={"name": name})), if_match=if_match))
    return await work.do(
        Order(Learn(name, given.options, given.filled, given.edits), given.documents, if_match)
    )


@router.get("/schemas/{name}", response_model=Schema)
def get_schema(call: Caller, name: Name) -> Response:
    """Read a schema. The reply is also its export."""
    stored = call.store.get(call.tenant, name)
    return json_response(stored.schema, headers={"ETag": stored.etag})


@router.patch("/schemas/{name}", response_model=Schema, responses=JOB)
async def patch_schema(name: Name, body: EditRequest, work: NewWork, if_match: IfMatch = None) -> Response:
    """Change columns, teach them by example, and say which documents are of the kind. Needs `If-Match`."""

    def order() -> Order:
        stored = work.call.store.get(work.call.tenant, name)
        if if_match is None:
            raise PreconditionRequired(
                "An edit must say which version of the schema it is for.",
                remedy="Send the ETag that GET gave as If-Match, or * for whatever is there.",
            )
        stored.require(if_match)
        return Order(Save(edit_schema(stored.schema, body.edits), body.edits), if_match=if_match)

    return await work.do(order)


@router.delete("/schemas/{name}", status_code=204)
def delete_schema(call: Caller, name: Name, if_match: IfMatch = None) -> None:
    """Remove a schema."""
    call.store.delete(call.tenant, name, if_match)


@router.post("/schemas/{name}/apply", response_model=AppliedTable, responses=JOB | FILE)
async def apply_schema(name: Name, body: ApplyRequest, work: NewWork, format: Format) -> Response:
    """Fill a schema's columns from new documents."""

    def order() -> Order:
        stored = work.call.store.get(work.call.tenant, name)
        return Order(Apply([stored.schema], body.min_fit), body.documents, applies=[stored])

    return await work.do(order, format)


@router.post("/apply", response_model=RoutedTable, responses=JOB | FILE)
async def route(body: RouteRequest, work: NewWork, format: Format) -> Response:
    """Send each document of a mixed stream to the schema that fits it best, or to none."""
    store, tenant = work.call.store, work.call.tenant

    def order() -> Order:
        named = [store.get(tenant, name) for name in sorted(set(body.schemas or ()))]
        chosen, damaged = (named, []) if named else store.readable(tenant)
        task = Route(
            [stored.schema for stored in chosen], body.min_fit, damaged=[schema.name for schema in damaged]
        )
        return Order(task, body.documents, applies=chosen)

    return await work.do(order, format)
