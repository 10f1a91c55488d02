"""The clients' methods. Their arguments are those of `hayami.api`, with schemas going by name."""

from collections.abc import Iterable
from urllib.parse import quote

from hayami.arguments import (
    Data,
    Documents,
    Edits,
    Fields,
    Progress,
    as_documents,
    as_edits,
    as_evaluation,
    as_list,
    as_options,
)
from hayami.client.session import Flow, Session, parse
from hayami.errors import Conflict
from hayami.schemas.checks import check_name
from hayami.types.evaluation import TableEvaluation, TableScores
from hayami.types.options import ExtractOptions
from hayami.types.requests import (
    DocumentList,
    ExtractRequest,
    Info,
    RouteRequest,
    SummarizeRequest,
)
from hayami.types.schema_requests import SchemaList, SchemaSummary
from hayami.types.schemas import Schema
from hayami.types.sentence_scores import SentenceScores
from hayami.types.tables import AppliedTable, RoutedTable, Table, ValueTable
from hayami.types.topics import SummarizeOptions, Topic
from hayami.validation import validated


def extract(
    session: Session,
    /,
    documents: Documents,
    options: ExtractOptions | Fields | None = None,
    *,
    progress: Progress | None = None,
    **keywords: object,
) -> Flow[Table]:
    """Finds the columns of documents of one kind, and fills a row for each."""
    return session.work("POST", "/extract", _extraction(documents, options, keywords), Table, progress)


def summarize(
    session: Session,
    /,
    documents: Documents,
    options: SummarizeOptions | Fields | None = None,
    *,
    progress: Progress | None = None,
    **keywords: object,
) -> Flow[Topic]:
    """The root of a topic tree, with representative sentences for each topic."""
    chosen = as_options(SummarizeOptions, options, keywords)
    body = SummarizeRequest(documents=as_documents(documents), options=chosen)
    return session.work("POST", "/summarize", body, Topic, progress)


def values(session: Session, documents: Documents, *, progress: Progress | None = None) -> Flow[ValueTable]:
    """Every date and quantity of each document, with its value."""
    return session.work(
        "POST", "/values", DocumentList(documents=as_documents(documents)), ValueTable, progress
    )


def evaluate(
    session: Session,
    /,
    gold: Data | None,
    predicted: Data | None = None,
    *,
    documents: Documents | None = None,
    options: ExtractOptions | Fields | None = None,
    progress: Progress | None = None,
    **keywords: object,
) -> Flow[TableScores | SentenceScores]:
    """Scores a table or a topic tree."""
    body = as_evaluation(gold, predicted, documents, as_options(ExtractOptions, options, keywords))
    if isinstance(body, TableEvaluation):
        return session.work("POST", "/evaluate", body, TableScores, progress)
    return session.work("POST", "/evaluate", body, SentenceScores, progress)


def learn(
    session: Session,
    /,
    documents: Documents,
    options: ExtractOptions | Fields | None = None,
    *,
    name: str,
    replace: bool = False,
    progress: Progress | None = None,
    **keywords: object,
) -> Flow[Schema]:
    """Learns a schema and saves it on the server. Another of that name is a Conflict unless `replace`."""
    body = _extraction(documents, options, keywords)
    return session.work("PUT", _path(name), body, Schema, progress, "*" if replace else None)


def apply(
    session: Session, name: str, documents: Documents, *, progress: Progress | None = None
) -> Flow[AppliedTable]:
    """Fills the columns of the server's schema of that name."""
    body = DocumentList(documents=as_documents(documents))
    return session.work("POST", f"{_path(name)}/apply", body, AppliedTable, progress)


def route(
    session: Session, names: Iterable[str] | None, documents: Documents, *, progress: Progress | None = None
) -> Flow[RoutedTable]:
    """Applies to each document the best of the named schemas or, for None, of all."""
    chosen = None if names is None else as_list(names)
    body = validated(RouteRequest, {"documents": as_documents(documents), "schemas": chosen})
    return session.work("POST", "/apply", body, RoutedTable, progress)


def edit(session: Session, schema: Schema | str, edits: Edits) -> Flow[Schema]:
    """Given a Schema, raises Conflict if the server's has changed since. A name edits what is there."""
    body = as_edits(edits)
    path = _path(schema if isinstance(schema, str) else schema.name)
    current = yield from session.send("GET", path)
    if isinstance(schema, Schema) and parse(current, Schema) != schema:
        raise Conflict(
            f"The schema {schema.name!r} has changed since revision {schema.revision} was loaded.",
            code="precondition_failed",
            value=schema.name,
            remedy="Load it again, and repeat the edit.",
        )
    return (yield from session.work("PATCH", path, body, Schema, if_match=current.headers.get("ETag")))


def load_schema(session: Session, name: str) -> Flow[Schema]:
    return parse((yield from session.send("GET", _path(name))), Schema)


def save_schema(session: Session, schema: Schema, *, replace: bool = False) -> Flow[Schema]:
    """Copies a schema to the server. Another of its name is a Conflict unless `replace`."""
    return session.work("PUT", _path(schema.name), schema, Schema, if_match="*" if replace else None)


def delete_schema(session: Session, name: str) -> Flow[None]:
    yield from session.send("DELETE", _path(name))


def schemas(session: Session) -> Flow[list[SchemaSummary]]:
    return parse((yield from session.send("GET", "/schemas")), SchemaList).schemas


def info(session: Session) -> Flow[Info]:
    """The server's version, vectors and limits."""
    return parse((yield from session.send("GET", "/info")), Info)


def _extraction(
    documents: Documents, options: ExtractOptions | Fields | None, keywords: Fields
) -> ExtractRequest:
    return ExtractRequest(
        documents=as_documents(documents), options=as_options(ExtractOptions, options, keywords)
    )


def _path(name: str) -> str:
    check_name(name)
    return f"/schemas/{quote(name)}"
