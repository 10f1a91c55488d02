"""Teaching a schema from rows that a person has filled in."""

from collections import Counter
from collections.abc import Iterator, Sequence

from hayami.evaluation.ids import check_ids
from hayami.evaluation.tables import filled_ids
from hayami.expressions import DocumentValues, find_value
from hayami.schemas.checks import MAX_DOCUMENTS, check_size
from hayami.schemas.editor import Editor
from hayami.types.documents import Document
from hayami.types.evaluation import PlainTable
from hayami.types.schemas import Schema, SchemaColumn
from hayami.types.tables import Notice

_CONTEXT = 4
_SHOWN = 5

Span = tuple[int, int]


def teach_rows(schema: Schema, documents: Sequence[Document], table: PlainTable) -> Schema:
    """A blank is an empty cell, unless its whole row or column is blank: that has not been filled in yet."""
    ids = filled_ids(table.columns)
    check_ids(ids, {document.id for document in documents}, "The filled rows", "the documents")
    texts = {document.text for document in documents if document.id in ids}
    check_size("documents", len(texts.union(held.text for held in schema.documents)), MAX_DOCUMENTS)
    editor = Editor(schema)
    rows = {document.id: editor.hold(document) for document in documents if document.id in ids}
    for document in rows.values():
        editor.classify(document, is_of_the_kind=True)
    values = {row: DocumentValues(document.text, document.published) for row, document in rows.items()}
    for filled in table.columns:
        column = editor.named_column(filled.name.strip())
        if filled_ids([filled]):
            mentions = {
                row: {value: find_value(text, value) for value in filled.cells.get(row, []) if value.strip()}
                for row, text in values.items()
            }
            _teach_column(editor, column, mentions, rows)
    return editor.finish()


def _teach_column(
    editor: Editor,
    column: SchemaColumn,
    mentions: dict[str, dict[str, list[Span]]],
    rows: dict[str, Document],
) -> None:
    """`mentions` is by row, and then by value."""
    # A value that its text states twice takes the mention whose neighbours are usual for the column.
    usual = Counter(
        context
        for row, found in mentions.items()
        for context in {
            c for spans in found.values() for span in spans for c in _contexts(rows[row].text, span)
        }
    )
    for row, found in mentions.items():
        document = rows[row]
        if not found:
            editor.clear(column, document)
        taken: list[Span] = []
        for spans in filter(None, (found[value] for value in sorted(found, key=len, reverse=True))):
            free = [s for s in spans if all(s[1] <= start or end <= s[0] for start, end in taken)]
            if free:
                taken.append(max(free, key=lambda s: sum(usual[c] - 1 for c in _contexts(document.text, s))))
                editor.teach(column, document, *taken[-1])
        if missing := [value for value, spans in found.items() if not spans]:
            column.not_found[document.id] = missing


def _contexts(text: str, span: Span) -> Iterator[tuple[str, str]]:
    start, end = span
    for width in range(2, _CONTEXT + 1):
        yield text[max(start - width, 0) : start], ""
        yield "", text[end : end + width]


def not_found_notices(schema: Schema) -> list[Notice]:
    """One for each column whose filled rows have values that are not in their text."""
    notices = []
    for column in schema.columns:
        missing = [f"{value[:50]!r} in {row}" for row, values in column.not_found.items() for value in values]
        if missing:
            shown = ", ".join(missing[:_SHOWN]) + (", …" if len(missing) > _SHOWN else "")
            message = f"{len(missing):,} value(s) of {column.name} are not in their text: {shown}."
            notices.append(Notice(code="values_not_found", message=message))
    return notices
