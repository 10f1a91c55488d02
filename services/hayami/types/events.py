"""Rows that report one event, merged."""

import datetime

from pydantic import Field

from hayami.types.counts import TableRequest
from hayami.types.model import Reply, Request
from hayami.types.options import ExtractOptions
from hayami.types.sources import Source
from hayami.types.tables import Cell, Column, Notice


class EventOptions(Request):
    within_days: int = Field(default=30, ge=0, le=36_500)
    """The most days between an article and the one that it follows up."""
    min_similarity: float | None = Field(default=None, gt=0.0, le=1.0)
    """From 0 to 1, how alike two reports of one event must be. Raise it if different events are merged."""
    table_options: ExtractOptions = ExtractOptions()
    """How the table is made when there is neither a table nor a schema."""


class EventRequest(TableRequest):
    options: EventOptions = EventOptions()


class CitedCell(Cell):
    document: str
    """The id of the article that `start` and `end` point into."""


class Event(Reply):
    id: str
    """That of its first article, so it stays as follow-ups arrive."""
    documents: list[str]
    """The ids of its articles, oldest first."""
    first_published: datetime.date | None = None
    last_published: datetime.date | None = None
    cells: dict[str, list[CitedCell]] = {}
    """By column id, each from the latest article that fills the column."""
    omissions: list[str] = []
    """Ids of the important columns that all its articles leave empty."""


class EventTable(Reply):
    columns: list[Column]
    """Their `coverage` is of events."""
    events: list[Event]
    """In the order in which the table first mentions them. An article that stands alone is an event too."""
    left_out: list[str] = []
    """Ids of the rows that failed, or that do not fit the schema."""
    warnings: list[Notice] = []
    model: str | None = None
    """The name and version of the model that read the cells."""
    sources: list[Source] | None = None
    """With files: what was read from each."""
