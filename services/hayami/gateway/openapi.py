"""The OpenAPI description.

Routes read their own bodies, on a thread and within the limits, so FastAPI cannot describe those.
"""

import json
from importlib.metadata import version
from importlib.resources import files as package_files
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from hayami.formats.names import INPUT_MEDIA_TYPES, MEDIA_TYPES
from hayami.formats.options import ReadOptions
from hayami.gateway.problems import PROBLEM_TYPE
from hayami.types.jobs import Problem
from hayami.types.requests import DocumentList

Json = dict[str, Any]

_REFERENCE = "#/components/schemas/{model}"
_TEXT = {"type": "string"}
_FILE = {"type": "string", "format": "binary"}
_bodies: dict[type[BaseModel], None] = {Problem: None}


def described(*bodies: type[BaseModel], job: bool = False, files: bool = False) -> Json:
    """A route's `openapi_extra`: what it takes, and whether it may answer with a job or with a file."""
    _bodies.update(dict.fromkeys(bodies))
    operation: Json = {"responses": {}}
    if bodies:
        choices = [_reference(body.__name__) for body in bodies]
        content: Json = {MEDIA_TYPES["json"]: {"schema": {"anyOf": choices} if choices[1:] else choices[0]}}
        if issubclass(bodies[0], DocumentList):
            fields = _upload_fields(has_options="options" in bodies[0].model_fields)
            form = {"file": {"type": "array", "items": _FILE}, **fields}
            content["multipart/form-data"] = {
                "schema": {"type": "object", "properties": form, "required": ["file"]}
            }
            content |= {name: {"schema": _FILE} for name in INPUT_MEDIA_TYPES if name not in content}
            fields["filename"] = _TEXT | {"description": "The name of a file sent as the body."}
            operation["parameters"] = [{"name": n, "in": "query", "schema": s} for n, s in fields.items()]
        operation["requestBody"] = {"required": True, "content": content}
    if job:
        operation["responses"]["202"] = {
            "description": "The job has not finished.",
            "headers": {"Location": {"schema": _TEXT}},
            "content": {MEDIA_TYPES["json"]: {"schema": _reference("Job")}},
        }
    if files:
        others: Json = {media_type: {} for name, media_type in MEDIA_TYPES.items() if name != "json"}
        operation["responses"]["200"] = {"content": others}
    return operation


def describe(app: FastAPI) -> Json:
    spec = get_openapi(
        title="Hayami",
        summary="Turns Japanese documents into a table.",
        version=version("hayami"),
        routes=app.routes,
        separate_input_output_schemas=False,
    )
    _, models = models_json_schema([(body, "validation") for body in _bodies], ref_template=_REFERENCE)
    schemas = spec["components"]["schemas"] | models["$defs"]
    unused = ("HTTPValidationError", "ValidationError")
    spec["components"]["schemas"] = {name: schemas[name] for name in sorted(schemas) if name not in unused}
    examples = json.loads(package_files(__package__).joinpath("openapi-examples.json").read_bytes())
    spec["components"]["responses"] = {
        "Problem": {
            "description": "A refusal or a failure. With `Retry-After`, the request may be sent again.",
            "headers": {"Retry-After": {"schema": {"type": "integer"}}},
            "content": {PROBLEM_TYPE: {"schema": _reference("Problem"), "example": examples["problem"]}},
        }
    }
    for path in spec["paths"].values():
        for operation in path.values():
            responses = operation["responses"]
            responses.pop("422", None)
            responses["4XX"] = responses["5XX"] = {"$ref": "#/components/responses/Problem"}
            for part, example in examples.get(operation["operationId"], {}).items():
                holder = operation["requestBody"] if part == "request" else responses["200"]
                holder["content"][MEDIA_TYPES["json"]]["example"] = example
    return spec


def _reference(model: str) -> Json:
    return {"$ref": _REFERENCE.format(model=model)}


def _upload_fields(*, has_options: bool) -> Json:
    fields = {
        name: field["anyOf"][0] for name, field in ReadOptions.model_json_schema()["properties"].items()
    }
    options = _TEXT | {"description": "With an upload: the options, as JSON."}
    return fields | {"options": options} if has_options else fields
