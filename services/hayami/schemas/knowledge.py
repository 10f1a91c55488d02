"""What a schema knows of its own documents. What nobody has said is unknown, not empty."""

from collections import defaultdict

from xxhash import xxh3_64_hexdigest

from hayami.types.documents import Document
from hayami.types.schemas import Example, Schema, SchemaColumn


def text_digest(text: str) -> str:
    return xxh3_64_hexdigest(text.encode())


def as_held(document: Document, document_id: str | None = None) -> Document:
    """Without what is only echoed in a row."""
    return document.model_copy(update={"id": document_id or document.id, "metadata": None, "path": None})


def known_cells(column: SchemaColumn) -> dict[str, list[Example]]:
    """By document id. An empty list is a cell known to be empty."""
    cells: defaultdict[str, list[Example]] = defaultdict(list)
    for document in (*column.guessed_in, *column.empty_in):
        cells[document] = []
    for example in sorted(column.examples, key=lambda example: example.start):
        cells[example.document].append(example)
    return dict(cells)


def taught_in(column: SchemaColumn) -> set[str]:
    """Ids of the documents in which a person has said what the cell is."""
    return {example.document for example in column.examples if example.taught}.union(column.empty_in)


def settled_in(column: SchemaColumn) -> set[str]:
    """Ids of the documents that get their stored cell, and not a prediction."""
    return taught_in(column).union(column.guessed_in)


def of_the_kind(schema: Schema) -> set[str]:
    """Ids. A document whose cells were only cleared says nothing either way."""
    with_examples = {example.document for column in schema.columns for example in column.examples}
    return with_examples.union(schema.accepted).difference(schema.rejected)
