"""The bodies of requests, their limits, and the replies that belong to no stage."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from pydantic import Discriminator, Field, JsonValue, NonNegativeFloat, PositiveInt, RootModel, Tag

from hayami.errors import InvalidInput, LimitExceeded
from hayami.types.counts import Counts
from hayami.types.documents import Document
from hayami.types.evaluation import (
    MethodEvaluation,
    MethodScores,
    PipelineScores,
    SchemaEvaluation,
    TableEvaluation,
    TableScores,
)
from hayami.types.events import EventTable
from hayami.types.jobs import Stage
from hayami.types.model import Reply, Request
from hayami.types.options import ExtractOptions
from hayami.types.schema_requests import ApplyOptions
from hayami.types.sentence_scores import SentenceEvaluation, SentenceScores
from hayami.types.tables import AppliedTable, RoutedTable, Table, ValueTable
from hayami.types.topics import SummarizeOptions, Topic

MAX_METADATA_DEPTH = 32
MAX_OPTION_VALUES = 200_000
MEBIBYTE = 1 << 20


class DocumentList(Request):
    documents: list[Document]


class ExtractRequest(DocumentList):
    options: ExtractOptions = ExtractOptions()


class SummarizeRequest(DocumentList):
    options: SummarizeOptions = SummarizeOptions()


class ApplyRequest(DocumentList, ApplyOptions):
    pass


class RouteRequest(ApplyRequest):
    schemas: list[str] | None = Field(default=None, min_length=1, max_length=1000)
    """The names of the schemas to choose among; unset, all."""


AnyEvaluation = TableEvaluation | SentenceEvaluation | SchemaEvaluation | MethodEvaluation
Scores = TableScores | SentenceScores | PipelineScores | MethodScores
SCORES_BY_REQUEST: dict[type, type[Scores]] = dict(
    zip(get_args(AnyEvaluation), get_args(Scores), strict=True)
)


def _evaluation_type(body: object) -> str:
    match body:
        case Request():
            return type(body).__name__
        case {"predicted": {"sentences": _}} | {"gold": {"topics": _}}:
            return "SentenceEvaluation"
        case {"schema_name": _} | {"golds": _}:
            return "SchemaEvaluation"
        case {"sets": _} | {"methods": _}:
            return "MethodEvaluation"
    return "TableEvaluation"


class Evaluation(RootModel[object], defer_build=True):
    root: Annotated[
        Annotated[TableEvaluation, Tag("TableEvaluation")]
        | Annotated[SentenceEvaluation, Tag("SentenceEvaluation")]
        | Annotated[SchemaEvaluation, Tag("SchemaEvaluation")]
        | Annotated[MethodEvaluation, Tag("MethodEvaluation")],
        Discriminator(_evaluation_type),
    ]


# The first of these fields that a result has tells its type.
_RESULT_BY_FIELD = {
    "counts": "Counts",
    "events": "EventTable",
    "schemas": "RoutedTable",
    "schema_name": "AppliedTable",
    "sentences": "Topic",
    "columns": "Table",
    "rows": "ValueTable",
}


def _result_type(result: object) -> str:
    fields = result if isinstance(result, dict) else getattr(result, "__dict__", {})
    return next((name for field, name in _RESULT_BY_FIELD.items() if field in fields), "Table")


class RenderRequest(Request):
    result: Annotated[
        Annotated[Table, Tag("Table")]
        | Annotated[AppliedTable, Tag("AppliedTable")]
        | Annotated[RoutedTable, Tag("RoutedTable")]
        | Annotated[ValueTable, Tag("ValueTable")]
        | Annotated[Counts, Tag("Counts")]
        | Annotated[EventTable, Tag("EventTable")]
        | Annotated[Topic, Tag("Topic")],
        Discriminator(_result_type),
    ]
    documents: list[Document] = []
    """With them, the HTML report shows each cell in its source text."""


class Limits(Reply):
    max_documents: PositiveInt = 20_000
    max_document_characters: PositiveInt = 200_000
    max_request_bytes: PositiveInt = 100 * MEBIBYTE
    """Of a body, and of what it unpacks to."""
    max_request_values: PositiveInt = 5_000_000
    """Of a JSON body, counted by its commas and opening brackets."""
    max_queued_jobs: PositiveInt = 200
    """Unfinished jobs of one tenant."""
    max_queued_bytes: PositiveInt = 256 * MEBIBYTE
    """The requests of all tenants' unfinished jobs."""
    max_schemas: PositiveInt = 500
    """Of one tenant."""
    max_wait_seconds: NonNegativeFloat = 30.0
    """Work that takes longer answers 202, and a long poll returns."""
    job_ttl_seconds: PositiveInt = 3600
    """How long a finished job and its result are kept."""
    delivered_ttl_seconds: PositiveInt = 300
    """How much longer they are kept once the result has been sent."""


class VectorsInfo(Reply):
    name: str
    dimensions: int
    fingerprint: str


class Info(Reply):
    version: str
    mode: Literal["in-process", "distributed"]
    vectors: VectorsInfo | None = None
    """Absent while no embedding worker is up."""
    limits: Limits


class Health(Reply):
    status: Literal["ok"]
    workers: dict[Stage, int] | None = None
    """From `/readyz` in distributed mode: the live processes of each stage."""


def check_documents(documents: Sequence[Document], limits: Limits) -> None:
    if not documents:
        raise InvalidInput("There are no documents.", code="no_documents", remedy="Give at least one.")
    if len(documents) > limits.max_documents:
        raise LimitExceeded(
            f"There are {len(documents):,} documents; the limit is {limits.max_documents:,}.",
            code="too_many_documents",
            value=len(documents),
            limit=limits.max_documents,
            remedy="Split the batch, or raise HAYAMI_MAX_DOCUMENTS.",
        )
    seen: set[str] = set()
    for document in documents:
        if document.id in seen:
            raise InvalidInput(
                f"Two documents have the id {document.id[:100]!r}.",
                code="duplicate_id",
                value=document.id[:100],
                remedy="Give each document its own id.",
            )
        seen.add(document.id)
        check_document(document, limits)


def check_document(document: Document, limits: Limits) -> None:
    length = max(len(document.text), len(document.title or ""))
    if length > limits.max_document_characters:
        raise LimitExceeded(
            f"Document {document.id[:100]!r} has {length:,} characters; "
            f"the limit is {limits.max_document_characters:,}.",
            code="document_too_long",
            value=length,
            limit=limits.max_document_characters,
            remedy="Split the document, or raise HAYAMI_MAX_DOCUMENT_CHARACTERS.",
            facts={"document": document.id[:100]},
        )
    if document.metadata and _is_deeper(document.metadata, MAX_METADATA_DEPTH):
        raise LimitExceeded(
            f"The metadata of document {document.id[:100]!r} is nested over {MAX_METADATA_DEPTH} deep.",
            code="too_deep",
            value=document.id[:100],
            limit=MAX_METADATA_DEPTH,
            remedy="Flatten it.",
        )


def _is_deeper(value: JsonValue, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    members = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_is_deeper(member, depth - 1) for member in members)
