"""A body as it was sent, whether JSON, a form or a bare file, turned into a route's typed body."""

from dataclasses import dataclass
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from fastapi import Request
from pydantic import BaseModel, JsonValue, RootModel
from starlette.formparsers import MultiPartException, MultiPartParser

from hayami.errors import InvalidInput
from hayami.flat_options import Option, options_of, overridden, parse_options
from hayami.gateway import json_input
from hayami.gateway.uploads import UPLOAD_FIELDS, RawBody, Upload
from hayami.types.reading import Reading
from hayami.types.refusals import MalformedBody
from hayami.types.requests import Limits
from hayami.types.schemas import Schema
from hayami.validation import validated

_ONLY_IN_JSON = ("documents", "golds", "sets")
_TABLE_PARTS = ("filled", "gold", "predicted", "table", "topics")


@dataclass
class Received:
    """What a route may need to know of its body, besides the value."""

    size: int
    digest: str
    reading: Reading | None
    """Of an upload."""

    @property
    def provenance(self) -> Reading | None:
        """The reading without its documents."""
        return self.reading and Reading(
            documents=[], sources=self.reading.sources, warnings=self.reading.warnings
        )


class BodyType:
    """The model of a route's body. One that wraps a union has the usual member first."""

    def __init__(self, model: Any) -> None:
        self._model = model
        self._models = _members(model)
        fields = self._models[0].model_fields
        self.takes_files = "documents" in fields and "result" not in fields
        self._options_model = Option("options", fields["options"]).type if "options" in fields else None
        self._own = {
            name: option
            for member in self._models
            for name, info in member.model_fields.items()
            if self.takes_files and member is not Schema and name not in _ONLY_IN_JSON
            if not (option := Option(name, info)).is_model
        }
        self.options = options_of(self._options_model) if self._options_model else {}
        self.parameters = self._own | self.options
        """What a form or a query string may give by name."""
        self.table_parts = [name for name in _TABLE_PARTS if name in fields]

    def decode(self, body: RawBody, limits: Limits) -> tuple[object, Reading | None]:
        self._check_parameters(body)
        json_input.check_options(",".join(text for texts in body.fields.values() for text in texts).encode())
        own = {
            name: option.parse(body.fields[name]) for name, option in self._own.items() if name in body.fields
        }
        value: object
        if body.is_upload and self.takes_files and not self._holds_schema(body, limits):
            value, reading = Upload(body, limits).decode(self.table_parts, own)
        else:
            value, reading = json_input.parse_body(body.content(limits), limits), None
            value = value | own if isinstance(value, dict) else value
        if isinstance(value, dict) and body.fields.keys() & {"options", *self.options}:
            value["options"] = self._chosen_options(body, value.get("options"))
        return validated(self._model, value), reading

    def _holds_schema(self, body: RawBody, limits: Limits) -> bool:
        """An exported schema has documents too, but is no file to learn from."""
        return Schema in self._models and b'"format_version"' in body.content(limits)

    def _check_parameters(self, body: RawBody) -> None:
        known = [*UPLOAD_FIELDS, *self.parameters, *self.table_parts, *(["options"] if self.options else [])]
        for name in body.fields.keys() - set(known):
            raise InvalidInput(
                f"There is no parameter called {name[:100]!r}.",
                code="unknown_parameter",
                value=name[:100],
                remedy="/openapi.json lists those of each route.",
                field=name[:100],
                facts={"choices": known},
            )

    def _chosen_options(self, body: RawBody, base: JsonValue) -> object:
        if "options" in body.fields:
            if base is not None:
                raise InvalidInput(
                    "There are options in both the body and the query.", remedy="Keep one.", field="options"
                )
            base = json_input.parse_options(body.fields["options"][-1].encode())
        assert self._options_model
        overrides = parse_options(self._options_model, body.fields)
        return overridden(self._options_model, {} if base is None else base, overrides)


async def receive(request: Request, body_type: BodyType, limits: Limits) -> RawBody:
    body = RawBody(request.headers.get("content-type", "").partition(";")[0].strip().lower())
    for name, text in request.query_params.multi_items():
        if name != "format":
            body.fields[name].append(text)
    if body.media_type != "multipart/form-data":
        # `request.body()` would keep the bytes for as long as the caller waits.
        body.data = b"".join([chunk async for chunk in request.stream()])
        return body
    try:
        form = await MultiPartParser(
            request.headers, request.stream(), max_files=limits.max_documents
        ).parse()
    except MultiPartException as error:
        raise MalformedBody(f"The form cannot be read: {error.message}") from None
    try:
        for name, part in form.multi_items():
            if isinstance(part, str):
                body.fields[name].append(part)
            elif name in body_type.table_parts:
                body.tables[name].append((part.filename or "", await part.read()))
            elif name == "options" or name in body_type.parameters:
                body.fields[name].append((await part.read()).decode("utf-8-sig", "replace"))
            else:
                body.files.append((part.filename or "", await part.read()))
    finally:
        await form.close()
    if not body.is_upload:
        raise InvalidInput(
            "The form has no file.", code="no_documents", remedy="Send one as the part `file`."
        )
    return body


def _members(annotation: Any) -> list[type[BaseModel]]:
    if get_origin(annotation) is Annotated:
        return _members(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [model for member in get_args(annotation) for model in _members(member)]
    if issubclass(annotation, RootModel):
        return _members(annotation.model_fields["root"].annotation)
    return [annotation]
