"""The outcome of reading files."""

from hayami.types.documents import Document
from hayami.types.evaluation import PlainTable
from hayami.types.model import Reply
from hayami.types.sources import Source
from hayami.types.tables import Notice


class FileNotice(Notice):
    file: str
    count: int
    """How many documents, pages, sheets or files it is about."""
    example: str | None = None
    """The first of them."""


class Reading(Reply):
    documents: list[Document]
    sources: list[Source] = []
    """One for each file."""
    warnings: list[FileNotice] = []


class FilledRows(Reading):
    """A table that a person filled in. It has no documents if it only names them and none were given."""

    table: PlainTable
