"""The clients' methods. Their arguments are those of `hayami.api`, with schemas going by name."""

import warnings
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from hayami.arguments.common import (
    Data,
    Documents,
    Edits,
    Fields,
    Progress,
    as_documents,
    as_edits,
    as_fields,
    as_list,
    as_options,
)
from hayami.arguments.evaluation import Golds, as_evaluation
from hayami.arguments.learning import Filled, as_learning, reported
from hayami.arguments.tables import Tabular, table_fields
from hayami.client.session import Flow, Session, parse
from hayami.errors import Conflict
from hayami.schemas.checks import check_name
from hayami.types.counts import CountOptions, CountRequest, Counts
from hayami.types.events import EventOptions, EventRequest, EventTable
from hayami.types.options import ExtractOptions, Method
from hayami.types.requests import (
    SCORES_BY_REQUEST,
    ApplyRequest,
    DocumentList,
    ExtractRequest,
    Info,
    RouteRequest,
    Scores,
    SummarizeRequest,
)
from hayami.types.schema_requests import SchemaList, SchemaSummary
from hayami.types.schemas import Schema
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
    chosen = as_options(ExtractOptions, options, keywords)
    body = ExtractRequest(documents=as_documents(documents), options=chosen)
    return session.work("POST", "/extract", body, Table, progress)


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


def count(
    session: Session,
    /,
    source: Tabular = (),
    options: CountOptions | Fields | None = None,
    *,
    documents: Documents = (),
    table: Data | None = None,
    topics: Data | None = None,
    schema: str | None = None,
    progress: Progress | None = None,
    **keywords: object,
) -> Flow[Counts]:
    """Counts the values, amounts or dates of a table, or of the one that is made from documents."""
    own = {"topics": as_fields(topics), "options": as_options(CountOptions, options, keywords)}
    body = validated(CountRequest, table_fields(source, documents, table, schema) | own)
    return session.work("POST", "/count", body, Counts, progress)


def events(
    session: Session,
    /,
    source: Tabular = (),
    options: EventOptions | Fields | None = None,
    *,
    documents: Documents = (),
    table: Data | None = None,
    schema: str | None = None,
    progress: Progress | None = None,
    **keywords: object,
) -> Flow[EventTable]:
    """One row for each event, each cell from the latest article that states it."""
    own = {"options": as_options(EventOptions, options, keywords)}
    body = validated(EventRequest, table_fields(source, documents, table, schema) | own)
    return session.work("POST", "/events", body, EventTable, progress)


def evaluate(
    session: Session,
    /,
    gold: Golds,
    predicted: Data | None = None,
    *,
    documents: Documents | None = None,
    schema: str | Iterable[str] = (),
    methods: Sequence[Method] = (),
    min_fit: float | None = None,
    options: ExtractOptions | Fields | None = None,
    progress: Progress | None = None,
    **keywords: object,
) -> Flow[Scores]:
    """Scores a table, a topic tree, the server's schemas, or methods."""
    chosen = as_options(ExtractOptions, options, keywords)
    body = as_evaluation(
        gold, predicted, documents, chosen, schemas=as_list(schema), methods=methods, min_fit=min_fit
    )
    return session.work("POST", "/evaluate", body, SCORES_BY_REQUEST[type(body)], progress)


def learn(
    session: Session,
    /,
    documents: Documents = (),
    options: ExtractOptions | Fields | None = None,
    *,
    filled: Filled | None = None,
    edits: Edits = (),
    name: str,
    replace: bool = False,
    progress: Progress | None = None,
    **keywords: object,
) -> Flow[Schema]:
    """Learns a schema and saves it on the server. Another of that name is a Conflict unless `replace`."""
    body = as_learning(documents, filled, edits, as_options(ExtractOptions, options, keywords))
    return reported(
        (yield from session.work("PUT", _path(name), body, Schema, progress, "*" if replace else None))
    )


def apply(
    session: Session,
    /,
    name: str,
    documents: Documents,
    *,
    progress: Progress | None = None,
    **keywords: object,
) -> Flow[AppliedTable]:
    """Fills the columns of the server's schema of that name."""
    body = validated(ApplyRequest, keywords | {"documents": as_documents(documents)})
    return session.work("POST", f"{_path(name)}/apply", body, AppliedTable, progress)


def route(
    session: Session,
    /,
    names: Iterable[str] | None,
    documents: Documents,
    *,
    progress: Progress | None = None,
    **keywords: object,
) -> Flow[RoutedTable]:
    """Applies to each document the best of the named schemas or, for None, of all."""
    chosen = None if names is None else as_list(names)
    body = validated(RouteRequest, keywords | {"documents": as_documents(documents), "schemas": chosen})
    return session.work("POST", "/apply", body, RoutedTable, progress)


def edit(session: Session, schema: Schema | str, edits: Edits) -> Flow[Schema]:
    """Given a Schema, raises Conflict if the server's has changed since. A name edits what is there."""
    body = as_edits(edits)
    if isinstance(schema, str):
        return (yield from session.work("PATCH", _path(schema), body, Schema, if_match="*"))
    path = _path(schema.name)
    current = yield from session.send("GET", path)
    if parse(current, Schema) != schema:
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
    """Warns of each saved schema that cannot be read."""
    listing = parse((yield from session.send("GET", "/schemas")), SchemaList)
    for damaged in listing.damaged:
        warnings.warn(damaged.detail, stacklevel=3)
    return listing.schemas


def info(session: Session) -> Flow[Info]:
    """The server's version, vectors and limits."""
    return parse((yield from session.send("GET", "/info")), Info)


def _path(name: str) -> str:
    check_name(name)
    return f"/schemas/{quote(name)}"
