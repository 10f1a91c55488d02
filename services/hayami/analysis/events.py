"""A table of articles to a table of events."""

from collections import Counter
from collections.abc import Sequence

from hayami.analysis.event_groups import group_events
from hayami.analysis.rows import is_usable
from hayami.types.documents import Document
from hayami.types.events import CitedCell, Event, EventOptions, EventTable
from hayami.types.tables import Column, Row, Table


def merge_events(table: Table, documents: Sequence[Document], options: EventOptions) -> EventTable:
    """`documents` include those of all the rows."""
    by_id = {document.id: document for document in documents}
    rows = [row for row in table.rows if is_usable(row)]
    articles = [by_id[row.id] for row in rows]
    events = [
        _event([rows[place] for place in group], [articles[place] for place in group], table.columns)
        for group in group_events(articles, options.within_days, options.min_similarity)
    ]
    filled = Counter(column_id for event in events for column_id in event.cells)
    return EventTable(
        columns=[
            column.model_copy(update={"coverage": round(filled[column.id] / max(len(events), 1), 4)})
            for column in table.columns
        ],
        events=events,
        left_out=[row.id for row in table.rows if not is_usable(row)],
        warnings=list(table.warnings),
        model=table.model,
    )


def _event(rows: list[Row], articles: list[Document], columns: list[Column]) -> Event:
    """`rows` come oldest first."""
    latest = {column_id: row for row in rows for column_id, cells in row.cells.items() if cells}
    omitted = {column_id for row in rows for column_id in row.omissions} - latest.keys()
    days = [article.published for article in articles if article.published]
    return Event(
        id=rows[0].id,
        documents=[row.id for row in rows],
        first_published=min(days, default=None),
        last_published=max(days, default=None),
        cells={
            column.id: [CitedCell(**dict(cell), document=row.id) for cell in row.cells[column.id]]
            for column in columns
            if (row := latest.get(column.id))
        },
        omissions=[column.id for column in columns if column.id in omitted],
    )
