"""The bodies from which `PUT /schemas/{name}` makes a schema."""

from typing import Annotated

from pydantic import BeforeValidator, Discriminator, Field, RootModel, Tag
from pydantic_core import to_json

from hayami.schemas.edits import edit_schema
from hayami.schemas.migration import parse_schema
from hayami.types.schema_edits import MAX_EDITS, Edit, EditRequest
from hayami.types.schema_requests import LearnRequest
from hayami.types.schemas import Schema
from hayami.validation import validated


class SchemaImport(Schema):
    edits: list[Edit] = Field(default=[], max_length=MAX_EDITS)
    """Made before the schema is saved."""


def _columns_have(field: str, body: dict[str, object]) -> bool:
    columns = body.get("columns")
    return isinstance(columns, list) and any(
        isinstance(column, dict) and field in column for column in columns
    )


def _body_type(body: object) -> str:
    is_export = isinstance(body, dict) and ("format_version" in body or _columns_have("id", body))
    return "Schema" if is_export or isinstance(body, Schema) else "LearnRequest"


def _imported(body: object) -> object:
    """An export may be of an older format, and takes its name from the path."""
    if not isinstance(body, dict):
        return body
    fields = {name: value for name, value in body.items() if name != "edits"} | {"name": "imported"}
    schema = parse_schema(to_json(fields), "The body")
    if not body.get("edits"):
        return schema
    return edit_schema(schema, validated(EditRequest, {"edits": body["edits"]}).edits)


def _columns_moved(body: object) -> object:
    """`columns` beside `documents` are those of a gold table, or definitions."""
    if not isinstance(body, dict) or "columns" not in body:
        return body
    if _columns_have("cells", body):
        own = {name: body[name] for name in LearnRequest.model_fields if name in body}
        return own | {"filled": {"columns": body["columns"]}}
    options = body.get("options", {})
    others = {name: value for name, value in body.items() if name != "columns"}
    return (
        others | {"options": {"columns": body["columns"]} | options} if isinstance(options, dict) else others
    )


class NewSchema(RootModel[object]):
    root: Annotated[
        Annotated[LearnRequest, BeforeValidator(_columns_moved), Tag("LearnRequest")]
        | Annotated[Schema, BeforeValidator(_imported, json_schema_input_type=SchemaImport), Tag("Schema")],
        Discriminator(_body_type),
    ]
