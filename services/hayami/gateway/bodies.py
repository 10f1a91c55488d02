"""Reading a request's body within the limits: JSON, or uploaded files."""

import codecs
import hashlib
import re
from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass, field
from typing import TypeVar

import anyio
from fastapi import Request
from pydantic import BaseModel, JsonValue, ValidationError
from pydantic_core import from_json
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect

from hayami.errors import InvalidInput, LimitExceeded
from hayami.formats.limits import GZIP_MARK, Budget, gunzip
from hayami.formats.names import INPUT_MEDIA_TYPES
from hayami.formats.options import ReadOptions
from hayami.formats.read import read_bytes, read_files
from hayami.gateway.problems import invalid
from hayami.types.refusals import MalformedBody
from hayami.types.requests import Limits

M = TypeVar("M", bound=BaseModel)

UPLOAD_FIELDS = ("filename", *ReadOptions.model_fields)
_STALL_SECONDS = 60
_MAX_ERRORS = 1000
_SURROGATE_ESCAPE = re.compile(rb"\\u[dD][89a-fA-F]")
_ESCAPES = re.compile(rb"\\(?:\\|ud[89ab]..\\ud[c-f]..|(ud[89a-f][0-9a-f]{2}))", re.IGNORECASE)


@dataclass
class Body:
    limits: Limits
    media_type: str
    fields: dict[str, str]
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
        return bool(self.files) or is_file_type or any(name in self.fields for name in UPLOAD_FIELDS)

    @property
    def is_packed(self) -> bool:
        return self.data.startswith(GZIP_MARK)

    @property
    def holds_schema(self) -> bool:
        return b'"format_version"' in self._content()

    def _content(self) -> bytes:
        if len(self.files) == 1 and not self.data:
            self.data = self.files[0][1]
        if self.is_packed:
            self.data = gunzip(self.data, Budget(self.limits.max_request_bytes))
        return self.data

    def digest(self, *context: object) -> str:
        """The same for a repeat of the request, whatever boundary its form has."""
        parts = [(name, hashlib.sha256(data).digest()) for name, data in [("", self.data), *self.files]]
        return hashlib.sha256(repr((context, sorted(self.fields.items()), parts)).encode()).hexdigest()

    def json(self) -> JsonValue:
        return parse_json(self._content(), self.limits, "The body")

    def with_documents(self) -> object:
        """The JSON body, or the one that an upload stands for."""
        value: object = {"documents": self._read_upload()} if self.is_upload else self.json()
        if "options" in self.fields and isinstance(value, dict):
            if "options" in value:
                raise InvalidInput("There are options in both the body and the query.", remedy="Keep one.")
            value["options"] = parse_json(self.fields["options"].encode(), self.limits, "`options`")
        return value

    def _read_upload(self) -> object:
        chosen = {name: self.fields[name] for name in ReadOptions.model_fields if name in self.fields}
        options = validate(ReadOptions, chosen)
        size, count = self.limits.max_request_bytes, self.limits.max_documents
        if self.files:
            return read_files(self.files, options=options, max_bytes=size, max_documents=count)
        name, media_type = self.fields.get("filename", ""), self.media_type
        return read_bytes(
            self.data, name, media_type=media_type, options=options, max_bytes=size, max_documents=count
        )


def parse_json(data: bytes, limits: Limits, source: str) -> JsonValue:
    # A value of two bytes takes fifty once it is parsed.
    if len(data) > limits.max_request_values < sum(map(data.count, b",[{")):
        raise LimitExceeded(
            f"{source} holds over {limits.max_request_values:,} JSON values.",
            code="too_many_values",
            limit=limits.max_request_values,
            remedy="Split the batch, or raise HAYAMI_MAX_REQUEST_VALUES.",
        )
    if _SURROGATE_ESCAPE.search(data):
        # A lone surrogate cannot be encoded. One code point stands in for it, so offsets hold.
        data = _ESCAPES.sub(lambda escape: rb"\ufffd" if escape[1] else escape[0], data)
    try:
        value: JsonValue = from_json(data.removeprefix(codecs.BOM_UTF8), cache_strings="keys")
    except ValueError as error:
        if str(error).startswith("recursion limit"):
            raise LimitExceeded(f"{source} is nested over 200 deep.", code="too_deep", limit=200) from None
        raise MalformedBody(
            f"{source} is not valid JSON: {error}.",
            code="bad_json",
            remedy="Send JSON in UTF-8. For a file of another kind, give its Content-Type or ?filename=.",
        ) from None
    return value


def validate(model: type[M], value: object) -> M:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        if error.error_count() > _MAX_ERRORS:  # Listing them would cost more than the body did.
            raise InvalidInput(f"{error.error_count():,} values of the body are not valid.") from None
        raise invalid(error.errors(include_url=False)[0], value) from None


def check_size(size: int, limits: Limits) -> None:
    if size > limits.max_request_bytes:
        raise LimitExceeded(
            f"The body is over the limit of {limits.max_request_bytes:,} bytes.",
            code="body_too_large",
            value=size,
            limit=limits.max_request_bytes,
            remedy="Split the batch, or raise HAYAMI_MAX_REQUEST_BYTES.",
        )


async def receive(request: Request, limits: Limits, on_bytes: Callable[[int], None]) -> Body:
    """`on_bytes` is told the size of each piece as it arrives, and may refuse it."""
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    fields = {name: value for name, value in request.query_params.items() if name != "format"}
    body = Body(limits, media_type, fields)
    chunks = _chunks(request, limits, on_bytes)
    if media_type == "multipart/form-data":
        await _read_form(MultiPartParser(request.headers, chunks, max_files=limits.max_documents), body)
    else:
        body.data = b"".join([chunk async for chunk in chunks])
    for name in body.fields.keys() - {"options", *UPLOAD_FIELDS}:
        raise InvalidInput(
            f"There is no parameter called {name[:100]!r}.",
            code="unknown_parameter",
            value=name[:100],
            remedy='Options go in `options`, as JSON: {"method": "okazaki"}.',
        )
    return body


async def _chunks(request: Request, limits: Limits, on_bytes: Callable[[int], None]) -> AsyncGenerator[bytes]:
    size, stream = 0, request.stream()
    try:
        while True:
            with anyio.fail_after(_STALL_SECONDS):
                chunk = await anext(stream, None)
            if chunk is None:
                return
            size += len(chunk)
            check_size(size, limits)
            on_bytes(len(chunk))
            yield chunk
    except (ClientDisconnect, TimeoutError):
        raise MalformedBody("The body stopped before its end.", code="incomplete_body") from None


async def _read_form(parser: MultiPartParser, body: Body) -> None:
    try:
        form = await parser.parse()
    except MultiPartException as error:
        raise MalformedBody(f"The form cannot be read: {error.message}") from None
    try:
        for name, part in form.multi_items():
            if isinstance(part, str):
                body.fields[name] = part
            elif name == "options":
                body.fields[name] = (await part.read()).decode(errors="replace")
            else:
                body.files.append((part.filename or "", await part.read()))
    finally:
        await form.close()
    if not body.files:
        raise InvalidInput(
            "The form has no file.", code="no_documents", remedy="Send one as the part `file`."
        )
