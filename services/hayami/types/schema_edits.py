"""Corrections to a schema. They change its examples; `Build` then derives the profile again."""

from collections.abc import Sequence
from itertools import count
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hayami.errors import InvalidInput
from hayami.types.documents import Document, Text
from hayami.types.model import Request
from hayami.types.schema_checks import MAX_COLUMNS, check_schema
from hayami.types.schemas import Example, Schema, SchemaColumn

ColumnName = Annotated[Text, Field(min_length=1, max_length=100)]


class Rename(Request):
    op: Literal["rename"] = "rename"
    column: str
    name: ColumnName

    def change(self, schema: Schema) -> None:
        _column(schema, self.column).name = self.name


class Drop(Request):
    op: Literal["drop"] = "drop"
    column: str

    def change(self, schema: Schema) -> None:
        schema.columns.remove(_column(schema, self.column))


class Reorder(Request):
    op: Literal["reorder"] = "reorder"
    columns: list[str] = Field(min_length=1, max_length=MAX_COLUMNS)
    """These come first, in this order; the others follow as they were."""

    def change(self, schema: Schema) -> None:
        first = _columns(schema, self.columns)
        schema.columns = first + [column for column in schema.columns if column.id not in self.columns]


class Merge(Request):
    op: Literal["merge"] = "merge"
    columns: list[str] = Field(min_length=2, max_length=MAX_COLUMNS)
    """The first keeps its id and place, and takes the examples of the others."""
    name: ColumnName | None = None

    def change(self, schema: Schema) -> None:
        kept, *others = _columns(schema, self.columns)
        kept.name = self.name or kept.name
        for other in others:
            kept.examples += [example for example in other.examples if example not in kept.examples]
            kept.empty_in = [document for document in kept.empty_in if document in other.empty_in]
            kept.importance = max(kept.importance, other.importance)
            schema.columns.remove(other)


class Teach(Request):
    """In this document, this span belongs in that column."""

    op: Literal["teach"] = "teach"
    document: Document | str
    """A document, or the id of one that the schema holds."""
    column: str | None = None
    """The id of a column; or give `name`."""
    name: ColumnName | None = None
    """The name of a column, which is added if there is none."""
    start: int | None = Field(default=None, ge=0)
    end: int | None = Field(default=None, ge=1)
    text: Text | None = Field(default=None, min_length=1)
    """In place of `start` and `end`: text that occurs once in the document."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.column is None) == (self.name is None):
            raise ValueError("give either column (an id) or name")
        if (self.start is None) != (self.end is None) or (self.start is None and self.text is None):
            raise ValueError("give start and end, or text")
        return self

    def change(self, schema: Schema) -> None:
        document = _document(schema, self.document)
        start, end = self._span(document)
        target = _named_column(schema, self.name) if self.name else _column(schema, self.column or "")

        def gives_way(example: Example, *, is_own: bool) -> bool:
            overlaps = example.start < end and start < example.end
            if is_own:
                return overlaps or not example.taught
            # Teaching the very same span again moves it.
            return (example.start, example.end) == (start, end) if example.taught else overlaps

        for column in schema.columns:
            column.examples = [
                example
                for example in column.examples
                if example.document != document.id or not gives_way(example, is_own=column is target)
            ]
        target.empty_in = [other for other in target.empty_in if other != document.id]
        target.examples.append(Example(document=document.id, start=start, end=end, taught=True))

    def _span(self, document: Document) -> tuple[int, int]:
        def refusal(reason: str, remedy: str) -> InvalidInput:
            detail = f"In document {document.id[:100]!r}, {reason}."
            return InvalidInput(detail, code="invalid_span", value=document.id[:100], remedy=remedy)

        text = self.text or ""
        if self.start is None or self.end is None:
            start = document.text.find(text)
            if start < 0:
                raise refusal(f"{text[:100]!r} does not occur", "Copy the text exactly.")
            if document.text.find(text, start + 1) >= 0:
                raise refusal(f"{text[:100]!r} occurs more than once", "Give start and end.")
            end = start + len(text)
        else:
            start, end = self.start, self.end
            if not start < end <= len(document.text) or (text and document.text[start:end] != text):
                reason = f"{start}:{end} is not {repr(text[:100]) if text else 'a span of the text'}"
                raise refusal(reason, "Count code points from 0, with end exclusive.")
        chosen = document.text[start:end]
        if not chosen.strip():
            raise refusal(f"{start}:{end} is blank", "Choose a phrase.")
        start += len(chosen) - len(chosen.lstrip())
        return start, start + len(chosen.strip())


class Clear(Request):
    """In this document, that column is empty."""

    op: Literal["clear"] = "clear"
    document: Document | str
    """A document, or the id of one that the schema holds."""
    column: str

    def change(self, schema: Schema) -> None:
        document, column = _document(schema, self.document), _column(schema, self.column)
        column.examples = [example for example in column.examples if example.document != document.id]
        column.empty_in = sorted({*column.empty_in, document.id})


Edit = Annotated[Rename | Drop | Reorder | Merge | Teach | Clear, Field(discriminator="op")]


class EditRequest(Request):
    edits: list[Edit] = Field(min_length=1, max_length=1000)
    """Made in order: all of them, or none."""


def edit_schema(schema: Schema, edits: Sequence[Edit]) -> Schema:
    """The next revision, with an empty profile. `schema` is left as it was."""
    edited = schema.model_copy(update={"revision": schema.revision + 1, "profile": "", "fingerprint": ""})
    edited.columns = [column.model_copy(deep=True) for column in schema.columns]
    edited.documents = list(schema.documents)
    # An imported schema may not have counted its columns, and a dropped id must never come back.
    numbers = [int(c.id[1:]) for c in schema.columns if c.id[:1] == "c" and c.id[1:].isdecimal()]
    edited.next_column = max([schema.next_column, *(number + 1 for number in numbers)])
    for edit in edits:
        edit.change(edited)
    check_schema(edited)
    return edited


def _column(schema: Schema, column_id: str) -> SchemaColumn:
    for column in schema.columns:
        if column.id == column_id:
            return column
    raise InvalidInput(
        f"The schema has no column with the id {column_id[:100]!r}.",
        code="unknown_column",
        value=column_id[:100],
        remedy="Its columns are " + ", ".join(f"{c.id} ({c.name})" for c in schema.columns) + ".",
    )


def _columns(schema: Schema, ids: list[str]) -> list[SchemaColumn]:
    if len(set(ids)) < len(ids):
        raise InvalidInput("An edit lists a column twice.", code="duplicate_column")
    return [_column(schema, column_id) for column_id in ids]


def _named_column(schema: Schema, name: str) -> SchemaColumn:
    for column in schema.columns:
        if column.name == name:
            return column
    schema.columns.append(SchemaColumn(id=f"c{schema.next_column}", name=name, examples=[]))
    schema.next_column += 1
    return schema.columns[-1]


def _document(schema: Schema, given: Document | str) -> Document:
    held = {document.id: document for document in schema.documents}
    if isinstance(given, str):
        if given in held:
            return held[given]
        raise InvalidInput(
            f"The schema holds no document with the id {given[:100]!r}.",
            code="unknown_document",
            value=given[:100],
            remedy="Send the document itself in place of its id.",
        )
    # Ids are unique only within a batch, so the text says whether the document is already held.
    for document in (held.get(given.id), *schema.documents):
        if document and document.text == given.text:
            return document
    ids = (given.id if number == 1 else f"{given.id}~{number}" for number in count(1))
    free_id = next(candidate for candidate in ids if candidate not in held)
    schema.documents.append(given.model_copy(update={"id": free_id, "metadata": None, "path": None}))
    return schema.documents[-1]
