"""JSON and JSON Lines."""

import json
import math
import re
from collections.abc import Iterator, Mapping

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from hayami.errors import InvalidInput, LimitExceeded
from hayami.formats.fields import Record, normalise_name
from hayami.formats.places import located

MAX_DEPTH = 64
MAX_VALUES = 5_000_000
_CONTENT = re.compile(r"[^\s\ufeff]")  # Joining files leaves a byte-order mark at the start of each.


def _without_repeats(pairs: list[tuple[str, JsonValue]]) -> dict[str, JsonValue]:
    fields: dict[str, JsonValue] = {}
    for name, value in pairs:
        if fields.setdefault(name, value) is not value and fields[name] != value:
            raise InvalidInput(f"The field {name[:40]!r} has two different values.", code="bad_json")
    return fields


_DECODER = json.JSONDecoder(strict=False, object_pairs_hook=_without_repeats)


def json_values(text: str, first_line: int = 1) -> Iterator[tuple[int, JsonValue]]:
    """Each value and its line, whether there is one in all, one a line, or several indented ones."""
    # A value of two bytes takes thirty times that once parsed. Documents have far fewer for their size.
    most = max(MAX_VALUES, len(text) // 20)
    if sum(map(text.count, "{[,")) > most:
        raise LimitExceeded(f"The JSON holds over {most:,} values.", code="too_many_values", limit=most)
    line, start, end = first_line, 0, 0
    while found := _CONTENT.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        with located(f"line {line}", line=line):
            try:
                value, end = _DECODER.raw_decode(text, start)
            except RecursionError:
                raise _too_deep() from None
            except json.JSONDecodeError as error:
                broken = first_line + error.lineno - 1
                where = f"line {broken}, " * (broken != line) + f"column {error.colno}"
                reason = error.msg.removesuffix(" at")
                raise InvalidInput(f"Broken JSON. {reason} at {where}.", code="bad_json") from error
            except ValueError as error:
                raise InvalidInput("A number has too many digits.", code="bad_json") from error
        yield line, value


def json_records(text: str, first_line: int = 1) -> Iterator[Record]:
    for line, value in json_values(text, first_line):
        if isinstance(value, dict):
            value = next(
                (v for k, v in value.items() if normalise_name(k) == "documents" and isinstance(v, list)),
                value,
            )
        if isinstance(value, list):
            yield from (
                record_of(f"line {line}, document {n}", item, line) for n, item in enumerate(value, 1)
            )
        else:
            yield record_of(f"line {line}", value, line)


def record_of(place: str, value: object, line: int | None = None) -> Record:
    with located(place, **({"line": line} if line else {})):
        value = _plain(value, MAX_DEPTH)
        if isinstance(value, str):
            return Record({"text": value}, place, line)
        if isinstance(value, dict):
            return Record(value, place, line)
        raise InvalidInput('A document must be a string, or an object such as {"id": "a1", "text": "…"}.')


def _plain(value: object, depth: int) -> JsonValue:
    """The value as plain JSON, and not too deep."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if depth == 0:
        raise _too_deep()
    if isinstance(value, list | tuple):
        return [_plain(item, depth - 1) for item in value]
    if isinstance(value, Mapping):
        return {str(_plain(name, depth)): _plain(item, depth - 1) for name, item in value.items()}
    return to_jsonable_python(value, fallback=str)  # type: ignore[no-any-return]


def _too_deep() -> LimitExceeded:
    return LimitExceeded(f"The JSON is nested over {MAX_DEPTH} deep.", code="too_deep", limit=MAX_DEPTH)
