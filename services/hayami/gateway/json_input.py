"""JSON from callers, measured before it is parsed: a value of two bytes takes fifty afterwards."""

import codecs
import re

import msgspec
from pydantic import JsonValue
from pydantic_core import from_json

from hayami.errors import LimitExceeded
from hayami.types.refusals import MalformedBody
from hayami.types.requests import MAX_OPTION_VALUES, Limits

_MAX_DEPTH = 200  # Pydantic's own.
_SURROGATE_ESCAPE = re.compile(rb"\\u[dD][89a-fA-F]")
_ESCAPES = re.compile(rb"\\(?:\\|ud[89ab]..\\ud[c-f]..|(ud[89a-f][0-9a-f]{2}))", re.IGNORECASE)


class _WithOptions(msgspec.Struct):
    options: msgspec.Raw = msgspec.Raw(b"")


def parse_body(data: bytes, limits: Limits) -> JsonValue:
    count = _count_values(data)
    if count > limits.max_request_values:
        raise LimitExceeded(
            f"The body holds over {limits.max_request_values:,} JSON values.",
            code="too_many_values",
            limit=limits.max_request_values,
            remedy="Split the batch, or raise HAYAMI_MAX_REQUEST_VALUES.",
        )
    data = _encodable(data)
    if count <= MAX_OPTION_VALUES:
        return _parse(data, "The body")
    check_options(_options_in(data))
    value = _parse(data, "The body")
    _check_fields(value, max(MAX_OPTION_VALUES, limits.max_documents))
    return value


def _check_fields(value: JsonValue, limit: int) -> None:
    """Each unknown field would become an error, at many times its size."""
    if isinstance(value, dict) and len(value) > limit:
        detail = f"An object of the body has {len(value):,} fields; the limit is {limit:,}."
        raise LimitExceeded(detail, code="too_many_values", value=len(value), limit=limit)
    for member in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        if isinstance(member, dict | list):
            _check_fields(member, limit)


def parse_options(data: bytes) -> JsonValue:
    return _parse(_encodable(data), "`options`")


def check_options(data: bytes) -> None:
    if (count := _count_values(data)) > MAX_OPTION_VALUES:
        raise LimitExceeded(
            f"The options hold {count:,} values; the limit is {MAX_OPTION_VALUES:,}.",
            code="too_many_options",
            value=count,
            limit=MAX_OPTION_VALUES,
            field="options",
            remedy="Give fewer terms, stop words and synonyms.",
        )


def _count_values(data: bytes) -> int:
    return sum(map(data.count, b",[{"))


def _options_in(data: bytes) -> bytes:
    try:
        return bytes(msgspec.json.decode(data, type=_WithOptions).options)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError):
        return b""  # Parsing says what is wrong.


def _encodable(data: bytes) -> bytes:
    """A lone surrogate cannot be encoded. One code point stands in for it, so offsets hold."""
    if _SURROGATE_ESCAPE.search(data):
        data = _ESCAPES.sub(lambda escape: rb"\ufffd" if escape[1] else escape[0], data)
    return data.removeprefix(codecs.BOM_UTF8)


def _parse(data: bytes, source: str) -> JsonValue:
    try:
        value: JsonValue = from_json(data, cache_strings="keys")
    except ValueError as error:
        if str(error).startswith("recursion limit"):
            detail = f"{source} is nested over {_MAX_DEPTH} deep."
            raise LimitExceeded(detail, code="too_deep", limit=_MAX_DEPTH) from None
        raise MalformedBody(
            f"{source} is not valid JSON: {error}.",
            code="bad_json",
            remedy="Send JSON in UTF-8. For a file of another kind, give its Content-Type or ?filename=.",
        ) from None
    return value
