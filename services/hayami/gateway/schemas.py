"""Routes for saved schemas."""

from typing import Annotated

from fastapi import APIRouter, Header, Path, Response
from pydantic_core import to_json

from hayami.gateway.bodies import Body, validate
from hayami.gateway.openapi import described
from hayami.gateway.replies import Format, json_response
from hayami.gateway.service import Caller
from hayami.gateway.work import NewWork, Order
from hayami.jobs.pipeline import Apply, Build, Learn, Route
from hayami.types.refusals import PreconditionRequired
from hayami.types.requests import DocumentList, ExtractRequest, RouteRequest, SchemaList, SchemaSummary
from hayami.types.schema_checks import check_name, parse_schema
from hayami.types.schema_edits import EditRequest, edit_schema
from hayami.types.schemas import Schema
from hayami.types.tables import AppliedTable, RoutedTable

router = APIRouter(tags=["schemas"])

Name = Annotated[
    str, Path(description="Up to 60 letters, digits, `_`, `-` and `.`.", examples=["earthquakes"])
]
IfMatch = Annotated[str | None, Header(description="The ETag of the schema that you last read, or `*`.")]


@router.get("/schemas", response_model=SchemaList)
def list_schemas(call: Caller) -> Response:
    """List your schemas."""
    summaries = [
        SchemaSummary(name=schema.name, revision=schema.revision, columns=[c.name for c in schema.columns])
        for schema in (stored.schema for stored in call.store.all(call.tenant))
    ]
    return json_response(SchemaList(schemas=summaries))


@router.put(
    "/schemas/{name}", response_model=Schema, openapi_extra=described(ExtractRequest, Schema, job=True)
)
async def put_schema(work: NewWork, name: Name, if_match: IfMatch = None) -> Response:
    """Learn a schema from documents, or import an exported one. Replacing another needs `If-Match`."""

    def order(body: Body) -> Order:
        check_name(name)
        # An exported schema has documents too, but must not be taken for a file to learn from.
        value = body.json() if body.holds_schema else body.with_documents()
        if isinstance(value, dict) and value.keys() & {"format_version", "columns"}:
            return Order(Build(parse_schema(to_json(value | {"name": name}), "The body")), if_match=if_match)
        request = validate(ExtractRequest, value)
        return Order(Learn(name, request.options), request.documents, if_match)

    return await work.do(order)


@router.get("/schemas/{name}", response_model=Schema)
def get_schema(call: Caller, name: Name) -> Response:
    """Read a schema. The reply is also its export."""
    stored = call.store.get(call.tenant, name)
    return json_response(stored.schema, headers={"ETag": stored.etag})


@router.patch("/schemas/{name}", response_model=Schema, openapi_extra=described(EditRequest, job=True))
async def patch_schema(work: NewWork, name: Name, if_match: IfMatch = None) -> Response:
    """Rename, drop, reorder and merge columns, and teach them by example. Needs `If-Match`."""

    def order(body: Body) -> Order:
        stored = work.call.store.get(work.call.tenant, name)
        if if_match is None:
            raise PreconditionRequired(
                "An edit must say which version of the schema it is for.",
                remedy="Send the ETag that GET gave as If-Match, or * for whatever is there.",
            )
        stored.require(if_match)
        edits = validate(EditRequest, body.json()).edits
        return Order(Build(edit_schema(stored.schema, edits)), if_match=stored.etag)

    return await work.do(order)


@router.delete("/schemas/{name}", status_code=204)
def delete_schema(call: Caller, name: Name, if_match: IfMatch = None) -> None:
    """Remove a schema."""
    call.store.delete(call.tenant, name, if_match)


@router.post(
    "/schemas/{name}/apply",
    response_model=AppliedTable,
    openapi_extra=described(DocumentList, job=True, files=True),
)
async def apply_schema(work: NewWork, name: Name, format: Format) -> Response:
    """Fill a schema's columns from new documents."""

    def order(body: Body) -> Order:
        stored = work.call.store.get(work.call.tenant, name)
        request = validate(DocumentList, body.with_documents())
        return Order(Apply(stored.schema), request.documents, applies=[stored])

    return await work.do(order, format)


@router.post(
    "/apply", response_model=RoutedTable, openapi_extra=described(RouteRequest, job=True, files=True)
)
async def route(work: NewWork, format: Format) -> Response:
    """Send each document of a mixed stream to the schema that fits it best, or to none."""
    store, tenant = work.call.store, work.call.tenant

    def order(body: Body) -> Order:
        request = validate(RouteRequest, body.with_documents())
        chosen = [store.get(tenant, name) for name in sorted(set(request.schemas or ()))] or store.all(tenant)
        return Order(Route([stored.schema for stored in chosen]), request.documents, applies=chosen)

    return await work.do(order, format)
