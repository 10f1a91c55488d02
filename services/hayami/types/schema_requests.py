"""The requests and replies of the verbs that learn, list and apply schemas."""

from pydantic import Field

from hayami.types.documents import Document
from hayami.types.evaluation import GoldTable
from hayami.types.model import Reply, Request
from hayami.types.options import ExtractOptions
from hayami.types.schema_edits import MAX_EDITS, Edit
from hayami.types.schemas import Probability, Schema
from hayami.types.tables import Table


class LearnRequest(Request):
    documents: list[Document] = Field(default=[], fail_fast=True)
    """May be left out when `options.columns` declares the columns."""
    options: ExtractOptions = ExtractOptions()
    filled: GoldTable | None = None
    """Rows that a person has filled in, by the ids of `documents`."""
    edits: list[Edit] = Field(default=[], max_length=MAX_EDITS)
    """Made before the schema is saved."""


class ApplyOptions(Request):
    min_fit: Probability | None = None
    """The least fit, from 0 to 1, of a document that gets cells. Unset, the schema's own."""


class LearnedTable(Reply):
    """A batch's table, and the schema that saves its columns."""

    table: Table
    learned: Schema


class SchemaSummary(Reply):
    name: str
    revision: int
    columns: list[str]
    """Their names, in order."""


class DamagedSchema(Reply):
    name: str
    code: str
    detail: str


class SchemaList(Reply):
    schemas: list[SchemaSummary]
    damaged: list[DamagedSchema] = []
    """Saved schemas that cannot be read. `PUT` replaces one, and `DELETE` removes it."""


class Suggestion(Reply):
    """A row that is worth correcting."""

    id: str
    uncertainty: float
    columns: list[str]
    """The names of the columns to look at first."""
