"""A schema while it is being changed, indexed so that a change costs no more than its cell."""

from collections import Counter
from itertools import count

from hayami.errors import InvalidInput
from hayami.expressions import cell_value, value_type
from hayami.schemas.checks import MAX_DOCUMENTS, check_schema, check_size
from hayami.schemas.knowledge import as_held, known_cells, settled_in
from hayami.types.documents import Document
from hayami.types.options import ColumnDefinition
from hayami.types.schemas import MAX_COLUMNS, Example, Schema, SchemaColumn
from hayami.types.tables import ColumnType

_TYPED_EXAMPLES = 20


class _Cells:
    """One column's examples by document, and who said what."""

    def __init__(self, column: SchemaColumn) -> None:
        self.examples = {document: found for document, found in known_cells(column).items() if found}
        self.empty = set(column.empty_in)
        self.guessed = set(column.guessed_in)

    def write_to(self, column: SchemaColumn, order: dict[str, int]) -> None:
        documents = sorted(self.examples, key=order.__getitem__)
        column.examples = [example for document in documents for example in self.examples[document]]
        column.empty_in = sorted(self.empty)
        column.guessed_in = sorted(self.guessed, key=order.__getitem__)


class Editor:
    def __init__(self, schema: Schema) -> None:
        """Works on a copy."""
        self.schema = schema.model_copy(deep=True)
        self._by_id = {document.id: document for document in self.schema.documents}
        self._by_text = {document.text: document for document in reversed(self.schema.documents)}
        self._order = {document.id: place for place, document in enumerate(self.schema.documents)}
        self._changed: dict[str, _Cells] = {}
        self._untyped = {column.id for column in schema.columns if not column.examples}
        # An imported schema may not have counted its columns, and a dropped id must never come back.
        numbers = [int(c.id[1:]) for c in schema.columns if c.id[:1] == "c" and c.id[1:].isdecimal()]
        self.schema.next_column = max([schema.next_column, *(number + 1 for number in numbers)])

    def finish(self) -> Schema:
        for column in self.schema.columns:
            self._flush(column)
            if column.id in self._untyped and column.type == "noun" and column.examples:
                column.type = (column.definition and column.definition.type) or self._usual_type(column)
        check_schema(self.schema)
        return self.schema

    def column(self, id_or_name: str) -> SchemaColumn:
        columns = self.schema.columns
        found = [c for c in columns if c.id == id_or_name] or [c for c in columns if c.name == id_or_name]
        if not found:
            raise InvalidInput(
                f"The schema has no column with the id or name {id_or_name[:100]!r}.",
                code="unknown_column",
                value=id_or_name[:100],
                remedy="Its columns are " + ", ".join(f"{c.id} ({c.name})" for c in columns) + ".",
                facts={"choices": [column.name for column in columns]},
            )
        return found[0]

    def columns(self, ids_or_names: list[str]) -> list[SchemaColumn]:
        columns = list(map(self.column, ids_or_names))
        if len({column.id for column in columns}) < len(columns):
            raise InvalidInput("An edit lists a column twice.", code="duplicate_column")
        return columns

    def named_column(self, name: str) -> SchemaColumn:
        """It is added if there is none."""
        for column in self.schema.columns:
            if column.name == name:
                return column
        check_size("columns", len(self.schema.columns) + 1, MAX_COLUMNS)
        # A name without a letter or digit says nothing of what belongs under it.
        definition = ColumnDefinition(name=name[:100]) if any(map(str.isalnum, name[:100])) else None
        column = SchemaColumn(id=f"c{self.schema.next_column}", name=name, definition=definition)
        self.schema.columns.append(column)
        self.schema.next_column += 1
        self._untyped.add(column.id)
        return column

    def define(self, definition: ColumnDefinition, column: SchemaColumn | None = None) -> None:
        column = column or self.named_column(definition.name)
        column.name, column.definition = definition.name, definition
        column.type = definition.type or column.type
        # The guesses answered another question.
        cells = self._cells(column)
        cells.guessed.clear()
        taught = {document: [e for e in found if e.taught] for document, found in cells.examples.items()}
        cells.examples = {document: found for document, found in taught.items() if found}

    def drop(self, column: SchemaColumn) -> None:
        self.schema.columns = [other for other in self.schema.columns if other is not column]

    def put_first(self, columns: list[SchemaColumn]) -> None:
        ids = {column.id for column in columns}
        self.schema.columns = columns + [column for column in self.schema.columns if column.id not in ids]

    def merge(self, kept: SchemaColumn, other: SchemaColumn) -> None:
        self._flush(kept)
        self._flush(other)
        cells, added = self._cells(kept), _Cells(other)
        for document, examples in added.examples.items():
            both = sorted([*cells.examples.get(document, []), *examples], key=lambda e: e.taught)
            by_span = {(example.start, example.end): example for example in both}
            cells.examples[document] = [by_span[span] for span in sorted(by_span)]
        cells.guessed = (cells.guessed | added.guessed) & settled_in(kept) & settled_in(other)
        cells.empty = (cells.empty | added.empty) - cells.examples.keys()
        kept.importance = max(kept.importance, other.importance)
        kept.expected = kept.expected or other.expected or None
        kept.spellings = other.spellings | kept.spellings
        for document, values in other.not_found.items():
            kept.not_found.setdefault(document, []).extend(values)
        self.drop(other)

    def teach(self, column: SchemaColumn, document: Document, start: int, end: int) -> None:
        """Replaces the cell's guesses, and any taught value that the span overlaps."""
        cells = self._cells(column)
        kept = [
            e for e in cells.examples.get(document.id, []) if e.taught and (e.end <= start or end <= e.start)
        ]
        self.clear(column, document)
        cells.empty.remove(document.id)
        example = Example(document=document.id, start=start, end=end, taught=True)
        cells.examples[document.id] = sorted([*kept, example], key=lambda example: example.start)
        if document.id in self.schema.rejected:
            self.schema.rejected.remove(document.id)

    def clear(self, column: SchemaColumn, document: Document) -> None:
        cells = self._cells(column)
        cells.examples.pop(document.id, None)
        cells.guessed.discard(document.id)
        cells.empty.add(document.id)
        column.not_found.pop(document.id, None)

    def classify(self, document: Document, *, is_of_the_kind: bool) -> None:
        lists = self.schema.accepted, self.schema.rejected
        added_to, removed_from = lists if is_of_the_kind else lists[::-1]
        if document.id in removed_from:
            removed_from.remove(document.id)
        if document.id not in added_to:
            added_to.append(document.id)

    def hold(self, given: Document | str) -> Document:
        """The schema's own copy of the document, which is added if there is none."""
        if isinstance(given, str):
            if given not in self._by_id:
                raise InvalidInput(
                    f"The schema holds no document with the id {given[:100]!r}.",
                    code="unknown_document",
                    value=given[:100],
                    remedy="Send the document itself in place of its id.",
                )
            given = self._by_id[given]
        # Ids are unique only within a batch, so the text says whether the document is already held.
        if given.text not in self._by_text:
            check_size("documents", len(self._by_id) + 1, MAX_DOCUMENTS)
            ids = (given.id if number == 1 else f"{given.id}~{number}" for number in count(1))
            held = as_held(given, next(candidate for candidate in ids if candidate not in self._by_id))
            self._order[held.id] = len(self._order)
            self._by_id[held.id] = self._by_text[held.text] = held
            self.schema.documents.append(held)
        return self._by_text[given.text]

    def _cells(self, column: SchemaColumn) -> _Cells:
        if column.id not in self._changed:
            self._changed[column.id] = _Cells(column)
        return self._changed[column.id]

    def _flush(self, column: SchemaColumn) -> None:
        if cells := self._changed.pop(column.id, None):
            cells.write_to(column, self._order)

    def _usual_type(self, column: SchemaColumn) -> ColumnType:
        types: Counter[ColumnType] = Counter()
        for example in column.examples[:_TYPED_EXAMPLES]:
            document = self._by_id[example.document]
            value = cell_value(document.text, example.start, example.end, document.published)
            types[value_type(value) or "noun"] += 1
        return types.most_common(1)[0][0]
