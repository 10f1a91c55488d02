"""The OpenAPI description: FastAPI's, with uploads, problem documents and examples added."""

import json
from collections.abc import Sequence
from importlib.metadata import version
from importlib.resources import files as package_files
from typing import Any

from fastapi import APIRouter, FastAPI
from fastapi.openapi.utils import get_openapi

from hayami.flat_options import Option, options_of
from hayami.formats.names import INPUT_MEDIA_TYPES, MEDIA_TYPES
from hayami.formats.options import ReadOptions
from hayami.gateway.bodies import BodyType
from hayami.gateway.problems import PROBLEM_TYPE
from hayami.gateway.routing import BodyRoute
from hayami.types.jobs import Job

Json = dict[str, Any]
Responses = dict[int | str, Json]

_TEXT = {"type": "string"}
_FILE = {"type": "string", "format": "binary"}
_JSON_TYPES = {bool: "boolean", int: "integer", float: "number"}

JOB: Responses = {
    202: {
        "model": Job,
        "description": "The job has not finished.",
        "headers": {"Location": {"schema": _TEXT}},
    }
}
FILE: Responses = {200: {"content": {media: {} for name, media in MEDIA_TYPES.items() if name != "json"}}}


def describe(app: FastAPI, routers: Sequence[APIRouter]) -> Json:
    spec = get_openapi(
        title="Hayami",
        summary="Turns Japanese documents into a table.",
        version=version("hayami"),
        routes=app.routes,
        separate_input_output_schemas=False,
    )
    for unused in ("HTTPValidationError", "ValidationError"):
        del spec["components"]["schemas"][unused]
    examples = json.loads(package_files(__package__).joinpath("openapi-examples.json").read_bytes())
    problem = {"schema": {"$ref": "#/components/schemas/Problem"}, "example": examples["problem"]}
    spec["components"]["responses"] = {
        "Problem": {
            "description": "A refusal or a failure. With `Retry-After`, the request may be sent again.",
            "headers": {"Retry-After": {"schema": {"type": "integer"}}},
            "content": {PROBLEM_TYPE: problem},
        }
    }
    bodies = {r.name: r.body_type for router in routers for r in router.routes if isinstance(r, BodyRoute)}
    for path in spec["paths"].values():
        for operation in path.values():
            responses = operation["responses"]
            responses.pop("422", None)
            responses["4XX"] = responses["5XX"] = {"$ref": "#/components/responses/Problem"}
            if (body := bodies.get(operation["operationId"])) and body.takes_files:
                _add_uploads(operation, body)
            for part, example in examples.get(operation["operationId"], {}).items():
                holder = operation["requestBody"] if part == "request" else responses["200"]
                holder["content"][MEDIA_TYPES["json"]]["example"] = example
    return spec


def _add_uploads(operation: Json, body: BodyType) -> None:
    fields = {name: _as_text(option) for name, option in (body.parameters | options_of(ReadOptions)).items()}
    if body.options:
        fields["options"] = _TEXT | {"description": "The options as JSON. One given by its own name wins."}
    content = operation["requestBody"]["content"]
    form = {"file": {"type": "array", "items": _FILE}, **dict.fromkeys(body.table_parts, _FILE), **fields}
    content["multipart/form-data"] = {"schema": {"type": "object", "properties": form, "required": ["file"]}}
    content |= {name: {"schema": _FILE} for name in INPUT_MEDIA_TYPES if name not in content}
    fields["filename"] = _TEXT | {"description": "The name of a file sent as the body."}
    operation["parameters"] = [
        *operation.get("parameters", []),
        *({"name": name, "in": "query", "schema": schema} for name, schema in fields.items()),
    ]


def _as_text(option: Option) -> Json:
    description = (
        f"{option.field.description or ''} {option.notation and f'As `{option.notation}`, or JSON.'}"
    )
    schema = {"type": _JSON_TYPES.get(option.type, "string"), "description": description.strip()}
    return {key: value for key, value in (schema | {"enum": option.choices}).items() if value}
