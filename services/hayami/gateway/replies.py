"""A reply in the format that the caller asks for."""

import re
from collections.abc import Callable
from typing import Annotated, get_args

from fastapi import Depends, Query, Request, Response

from hayami.errors import LimitExceeded
from hayami.formats.names import MEDIA_TYPES, OutputFormat
from hayami.formats.write import Result as Renderable
from hayami.formats.write import format_warnings, render
from hayami.jobs.plans import Result
from hayami.types.documents import Document
from hayami.types.events import EventTable
from hayami.types.model import Reply
from hayami.types.refusals import NotAcceptable
from hayami.types.tables import AppliedTable, RoutedTable, Table
from hayami.types.topics import Topic

_MAX_CELLS = 5_000_000
_RENDERABLE: dict[str, type[Renderable]] = {t.__name__: t for t in (AppliedTable, *get_args(Renderable))}
_QUALITY = re.compile(r";\s*q=([01](?:\.\d*)?)")


async def _output_format(
    request: Request,
    format: Annotated[OutputFormat | None, Query(description="Takes the place of `Accept`.")] = None,
) -> OutputFormat:
    if format:
        return format
    qualities = {
        offer.partition(";")[0].strip(): float(quality[1]) if (quality := _QUALITY.search(offer)) else 1.0
        for offer in (request.headers.get("accept") or "*/*").lower().split(",")
    }

    def quality_of(candidate: OutputFormat) -> float:
        media_type = MEDIA_TYPES[candidate]
        ranges = (media_type, media_type.partition("/")[0] + "/*", "*/*")
        return next((qualities[name] for name in ranges if name in qualities), 0.0)

    best = max(MEDIA_TYPES, key=quality_of)  # JSON comes first, and so wins a tie.
    if not quality_of(best):
        remedy = f"Accept one of {', '.join(MEDIA_TYPES.values())}."
        raise NotAcceptable("No format matches the Accept header.", remedy=remedy)
    return best


Format = Annotated[OutputFormat, Depends(_output_format)]


def json_response(reply: Reply, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    return Response(reply.to_json(), status, headers, MEDIA_TYPES["json"])


def result_response(
    result: Result, format: OutputFormat, documents: Callable[[], list[Document]]
) -> Response:
    """Scores and schemas are always JSON."""
    if format != "json" and result.kind in _RENDERABLE:
        return file_response(_RENDERABLE[result.kind].model_validate_json(result.body), format, documents())
    return Response(result.body, 200, {"ETag": result.etag} if result.etag else None, MEDIA_TYPES["json"])


def file_response(result: Renderable, format: OutputFormat, documents: list[Document]) -> Response:
    # Empty cells cost nothing in JSON, so a small body can stand for a vast grid.
    if (cells := _count_cells(result)) > _MAX_CELLS:
        raise LimitExceeded(
            f"The file would have {cells:,} cells; the limit is {_MAX_CELLS:,}.",
            code="too_many_cells",
            value=cells,
            limit=_MAX_CELLS,
            remedy="Ask for JSON, or for fewer columns.",
        )
    suffix = "txt" if format == "table" else format
    headers = {"Content-Disposition": f'attachment; filename="hayami.{suffix}"', "Vary": "Accept"}
    if notices := format_warnings(result, format, documents):
        headers["Hayami-Warning"] = ", ".join(notice.code for notice in notices)
    return Response(render(result, format, documents=documents), 200, headers, MEDIA_TYPES[format])


def _count_cells(result: Renderable) -> int:
    if isinstance(result, Topic):
        return sum(_count_cells(topic.table) for _, topic in result.walk() if topic.table)
    if isinstance(result, RoutedTable):
        return len(result.rows) * sum(len(schema.columns) for schema in result.schemas.values())
    if isinstance(result, EventTable):
        return len(result.events) * len(result.columns)
    return len(result.rows) * len(result.columns) if isinstance(result, Table) else 0
