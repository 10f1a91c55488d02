"""A schema from a table that Hayami made, or from the definitions of its columns alone."""

from collections.abc import Sequence

from hayami.errors import InvalidInput
from hayami.schemas.knowledge import as_held, text_digest
from hayami.types.documents import Document
from hayami.types.options import ExtractOptions
from hayami.types.schemas import Example, Schema, SchemaColumn
from hayami.types.tables import Table

SAMPLE_SIZE = 40


def declare(name: str, options: ExtractOptions, documents: Sequence[Document] = ()) -> Schema:
    """`documents` say what its kind is; no cell of theirs is known."""
    columns = [
        SchemaColumn(id=f"c{number}", name=asked.name, type=asked.type or "noun", definition=asked)
        for number, asked in enumerate(options.columns, 1)
    ]
    by_digest = {text_digest(document.text): document for document in reversed(documents)}
    sample = [as_held(by_digest[digest]) for digest in sorted(by_digest)[:SAMPLE_SIZE]]
    return Schema(
        name=name,
        options=options,
        columns=columns,
        next_column=len(columns) + 1,
        documents=sample,
        accepted=[document.id for document in sample],
        learned_from=sorted(by_digest),
    )


def from_table(
    name: str, options: ExtractOptions, table: Table, documents: Sequence[Document], sample: Sequence[int]
) -> Schema:
    """Holds the rows at the places `sample`, from which the table's other rows were predicted."""
    if not table.columns:
        raise InvalidInput(
            "The documents share no columns to save.",
            code="no_columns",
            remedy="Learn from five or more Japanese documents of one kind, or ask for columns by name.",
        )
    rows = [table.rows[index] for index in sorted(sample)]
    asked = {definition.name: definition for definition in options.columns}
    expected = {column_id for row in table.rows for column_id in row.omissions}
    columns = [
        SchemaColumn(
            id=column.id,
            name=column.name,
            type=column.type,
            importance=column.importance,
            definition=asked.get(column.name),
            expected=column.id in expected or column.coverage == 1,
            examples=[
                Example(document=row.id, start=cell.start, end=cell.end, confidence=cell.confidence)
                for row in rows
                for cell in row.cells.get(column.id, [])
            ],
            guessed_in=[row.id for row in rows],
        )
        for column in table.columns
    ]
    return Schema(
        name=name,
        options=options,
        columns=columns,
        next_column=len(columns) + 1,
        documents=[as_held(documents[index]) for index in sorted(sample)],
        accepted=[row.id for row in rows if not row.cells],
        learned_from=sorted({text_digest(document.text) for document in documents}),
    )
