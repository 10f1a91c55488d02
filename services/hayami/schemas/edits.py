"""Making a person's corrections. What she says of a cell changes that cell alone."""

from collections.abc import Sequence
from typing import assert_never

from hayami.errors import InvalidInput
from hayami.schemas.checks import next_revision
from hayami.schemas.editor import Editor
from hayami.schemas.knowledge import taught_in
from hayami.schemas.migration import migrated
from hayami.types.documents import Document
from hayami.types.schema_edits import (
    Accept,
    Clear,
    Define,
    Drop,
    Edit,
    Merge,
    Reject,
    Rename,
    Reorder,
    SetMinFit,
    Spell,
    Teach,
)
from hayami.types.schemas import Schema


def edit_schema(schema: Schema, edits: Sequence[Edit]) -> Schema:
    """The next revision, unless the edits change nothing. `schema` is left as it was."""
    schema = migrated(schema)
    editor = Editor(schema)
    for edit in edits:
        _make(edit, editor)
    edited = editor.finish()
    if edited != schema:
        edited.revision = next_revision(schema)
    return edited


def holds_corrections(schema: Schema) -> bool:
    """Whether learning it again would lose a person's work."""
    return schema.revision > 1 or any(map(taught_in, schema.columns))


def _make(edit: Edit, editor: Editor) -> None:
    match edit:
        case Rename():
            editor.column(edit.column).name = edit.name
        case Drop():
            editor.drop(editor.column(edit.column))
        case Reorder():
            editor.put_first(editor.columns(edit.columns))
        case Merge():
            kept, *others = editor.columns(edit.columns)
            kept.name = edit.name or kept.name
            for other in others:
                editor.merge(kept, other)
        case Define():
            editor.define(edit.definition, editor.column(edit.column) if edit.column else None)
        case Teach():
            document = editor.hold(edit.document)
            column = editor.named_column(edit.name) if edit.name else editor.column(edit.column or "")
            editor.teach(column, document, *_span(edit, document))
        case Clear():
            editor.clear(editor.column(edit.column), editor.hold(edit.document))
        case Reject() | Accept():
            editor.classify(editor.hold(edit.document), is_of_the_kind=isinstance(edit, Accept))
        case SetMinFit():
            editor.schema.min_fit = edit.min_fit
        case Spell():
            spellings = editor.column(edit.column).spellings
            for spelling, group in edit.spellings.items():
                if group is None:
                    spellings.pop(spelling, None)
                else:
                    spellings[spelling] = group
        case _:
            assert_never(edit)


def _span(edit: Teach, document: Document) -> tuple[int, int]:
    def refusal(reason: str, remedy: str) -> InvalidInput:
        detail = f"In document {document.id[:100]!r}, {reason}."
        return InvalidInput(detail, code="invalid_span", value=document.id[:100], remedy=remedy)

    text = edit.text or ""
    if edit.start is None or edit.end is None:
        start = document.text.find(text)
        if start < 0:
            raise refusal(f"{text[:100]!r} does not occur", "Copy the text exactly.")
        if document.text.find(text, start + 1) >= 0:
            raise refusal(f"{text[:100]!r} occurs more than once", "Give start and end.")
        end = start + len(text)
    else:
        start, end = edit.start, edit.end
        if not start < end <= len(document.text) or (text and document.text[start:end] != text):
            reason = f"{start}:{end} is not {repr(text[:100]) if text else 'a span of the text'}"
            raise refusal(reason, "Count code points from 0, with end exclusive.")
    chosen = document.text[start:end]
    if not chosen.strip():
        raise refusal(f"{start}:{end} is blank", "Choose a phrase.")
    start += len(chosen) - len(chosen.lstrip())
    return start, start + len(chosen.strip())
