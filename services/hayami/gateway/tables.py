"""Routes for tables, topics and scores."""

from fastapi import APIRouter, Response

from hayami.gateway.bodies import Body, validate
from hayami.gateway.openapi import described
from hayami.gateway.replies import Format, file_response, json_response
from hayami.gateway.service import Caller
from hayami.gateway.work import NewWork, Order
from hayami.jobs.pipeline import Extract, ScoreSentences, ScoreTable, Summarize
from hayami.types.evaluation import TableEvaluation, TableScores
from hayami.types.requests import (
    DocumentList,
    DocumentsReply,
    ExtractRequest,
    RenderRequest,
    SummarizeRequest,
    check_documents,
)
from hayami.types.sentence_scores import SentenceEvaluation, SentenceScores
from hayami.types.tables import Table
from hayami.types.topics import Topic

router = APIRouter(tags=["tables"])


@router.post("/extract", response_model=Table, openapi_extra=described(ExtractRequest, job=True, files=True))
async def extract(work: NewWork, format: Format) -> Response:
    """Turn documents of one kind into a table."""

    def order(body: Body) -> Order:
        request = validate(ExtractRequest, body.with_documents())
        return Order(Extract(request.options), request.documents)

    return await work.do(order, format)


@router.post(
    "/summarize", response_model=Topic, openapi_extra=described(SummarizeRequest, job=True, files=True)
)
async def summarize(work: NewWork, format: Format) -> Response:
    """Turn a mixed feed into a topic tree with representative sentences."""

    def order(body: Body) -> Order:
        request = validate(SummarizeRequest, body.with_documents())
        return Order(Summarize(request.options), request.documents)

    return await work.do(order, format)


@router.post(
    "/evaluate",
    response_model=TableScores | SentenceScores,
    openapi_extra=described(TableEvaluation, SentenceEvaluation, job=True),
)
async def evaluate(work: NewWork) -> Response:
    """Measure a table against a gold table, or a topic tree's sentences against references."""

    def order(body: Body) -> Order:
        match value := body.json():
            case {"predicted": {"sentences": _}} | {"gold": {"topics": _}}:
                return Order(ScoreSentences(validate(SentenceEvaluation, value)))
        return Order(ScoreTable(validate(TableEvaluation, value)))

    return await work.do(order)


@router.post("/documents", response_model=DocumentsReply, openapi_extra=described(DocumentList))
async def read_documents(call: Caller) -> Response:
    """Read uploaded files into documents, as the other routes would."""

    def read(body: Body) -> Response:
        documents = validate(DocumentList, body.with_documents()).documents
        check_documents(documents, call.settings)
        return json_response(DocumentsReply(documents=documents))

    return await call.read(read)


@router.post("/render", openapi_extra=described(RenderRequest, files=True))
async def render(call: Caller, format: Format) -> Response:
    """Write a result that you already have in another format."""

    def write(body: Body) -> Response:
        request = validate(RenderRequest, body.json())
        return file_response(request.result, format, request.documents)

    return await call.read(write, heavy=True)
