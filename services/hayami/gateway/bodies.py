"""A body as it was sent, whether JSON, a form or a bare file, turned into a route's typed body."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from fastapi import Request
from pydantic import BaseModel, JsonValue, RootModel
from starlette.formparsers import MultiPartException, MultiPartParser

from hayami.errors import InvalidInput
from hayami.flat_options import Option, options_of, overridden, parse_options
from hayami.formats.limits import GZIP_MARK, Budget, gunzip
from hayami.formats.names import INPUT_MEDIA_TYPES
from hayami.formats.options import ReadOptions
from hayami.formats.read import read_uploads
from hayami.gateway import json_input
from hayami.types.reading import Reading
from hayami.types.refusals import MalformedBody
from hayami.types.requests import Limits
from hayami.types.schemas import Schema
from hayami.validation import validated

_UPLOAD_FIELDS = ("filename", *ReadOptions.model_fields)


@dataclass
class RawBody:
    media_type: str
    fields: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """From the query string and the form."""
    data: bytes = b""
    files: list[tuple[str, bytes]] = field(default_factory=list)

    @property
    def size(self) -> int:
        return len(self.data) or sum(len(data) for _, data in self.files)

    @property
    def is_upload(self) -> bool:
        is_file_type = INPUT_MEDIA_TYPES.get(self.media_type, "json") != "json"
        is_file_type |= self.media_type.endswith(("xml", "gzip", "/octet-stream"))
        return bool(self.files) or is_file_type or any(name in self.fields for name in _UPLOAD_FIELDS)

    @property
    def is_packed(self) -> bool:
        return self.data.startswith(GZIP_MARK)

    def content(self, limits: Limits) -> bytes:
        """The body, or its only file, unpacked."""
        data = self.files[0][1] if len(self.files) == 1 else self.data
        return gunzip(data, Budget(limits.max_request_bytes)) if data.startswith(GZIP_MARK) else data

    def digest(self) -> str:
        """The same for a repeat of the request, whatever boundary its form has."""
        parts = [(name, hashlib.sha256(data).digest()) for name, data in [("", self.data), *self.files]]
        return hashlib.sha256(repr((sorted(self.fields.items()), parts)).encode()).hexdigest()


@dataclass
class Received:
    """What a route may need to know of its body, besides the value."""

    size: int
    digest: str
    reading: Reading | None
    """Of an upload."""


class BodyType:
    """The model of a route's body. One that wraps a union has the usual member first."""

    def __init__(self, model: Any) -> None:
        self._model = model
        self._models = _members(model)
        fields = self._models[0].model_fields
        self.takes_files = "documents" in fields and "result" not in fields
        self._options_model: Any = fields["options"].annotation if "options" in fields else None

    @property
    def options(self) -> dict[str, Option]:
        return options_of(self._options_model) if self._options_model else {}

    def decode(self, body: RawBody, limits: Limits) -> tuple[object, Reading | None]:
        self._check_parameters(body)
        reading = None
        value: object
        if body.is_upload and self.takes_files and not self._holds_schema(body, limits):
            reading = _read_upload(body, limits)
            value = {"documents": reading.documents}
        else:
            value = json_input.parse_body(body.content(limits), limits)
        if self.options and isinstance(value, dict) and body.fields.keys() & {"options", *self.options}:
            value["options"] = self._chosen_options(body, value.get("options"))
        return validated(self._model, value), reading

    def _holds_schema(self, body: RawBody, limits: Limits) -> bool:
        """An exported schema has documents too, but is no file to learn from."""
        return Schema in self._models and b'"format_version"' in body.content(limits)

    def _check_parameters(self, body: RawBody) -> None:
        known = [*_UPLOAD_FIELDS, *(["options", *self.options] if self.options else [])]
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
        json_input.check_options(",".join(text for texts in body.fields.values() for text in texts).encode())
        overrides = parse_options(self._options_model, body.fields)
        return overridden(self._options_model, {} if base is None else base, overrides)


async def receive(request: Request, limits: Limits, *, text_parts: set[str]) -> RawBody:
    """Parts named in `text_parts` are fields, even when they are sent as files."""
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
            elif name in text_parts:
                body.fields[name].append((await part.read()).decode("utf-8-sig", "replace"))
            else:
                body.files.append((part.filename or "", await part.read()))
    finally:
        await form.close()
    if not body.files:
        raise InvalidInput(
            "The form has no file.", code="no_documents", remedy="Send one as the part `file`."
        )
    return body


def _read_upload(body: RawBody, limits: Limits) -> Reading:
    options = validated(
        ReadOptions, {n: body.fields[n][-1] for n in ReadOptions.model_fields if n in body.fields}
    )
    return read_uploads(
        body.files or [(body.fields.get("filename", [""])[-1], body.data)],
        media_type=body.media_type,
        options=options,
        max_bytes=limits.max_request_bytes,
        max_documents=limits.max_documents,
    )


def _members(annotation: Any) -> list[type[BaseModel]]:
    if get_origin(annotation) is Annotated:
        return _members(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [model for member in get_args(annotation) for model in _members(member)]
    if issubclass(annotation, RootModel):
        return _members(annotation.model_fields["root"].annotation)
    return [annotation]
