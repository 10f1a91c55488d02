"""What every analysis checks of a table's rows and names."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from hayami.errors import InvalidInput
from hayami.evaluation.ids import check_ids
from hayami.types.documents import Document
from hayami.types.tables import Row, Table


def normal_form(text: str) -> str:
    """In which the names of columns and fields, and what a person types, are compared."""
    return unicodedata.normalize("NFKC", text).strip()


def is_usable(row: Row) -> bool:
    """A row that failed, or that is of another kind than the schema, says nothing about the columns."""
    return row.error is None and row.fits is not False


def check_rows(table: Table, documents: Sequence[Document]) -> None:
    """Each row has its own id, and its document if any are given."""
    ids = Counter(row.id for row in table.rows)
    for row_id, count in ids.most_common(1):
        if count > 1:
            raise InvalidInput(
                f"Two rows have the id {row_id[:100]!r}.",
                code="duplicate_id",
                value=row_id[:100],
                remedy="Give each row its own id.",
            )
    if documents:
        check_ids(ids.keys(), {document.id for document in documents}, "The table's rows", "the documents")
