"""Reading a schema of any released format."""

from pydantic import BaseModel, ValidationError

from hayami.errors import InvalidInput
from hayami.schemas.checks import MAX_REVISION, check_schema
from hayami.schemas.knowledge import taught_in, text_digest
from hayami.types.schemas import Schema

FORMAT_VERSION = 2


class _Versioned(BaseModel, defer_build=True):
    format_version: int = 1


def parse_schema(data: bytes, source: str) -> Schema:
    """`source` names the data in errors."""
    try:
        version = _Versioned.model_validate_json(data).format_version
        if version > FORMAT_VERSION:
            raise InvalidInput(
                f"{source} has format version {version}; this Hayami reads up to {FORMAT_VERSION}.",
                code="newer_schema_format",
                value=version,
                limit=FORMAT_VERSION,
                remedy="Upgrade Hayami.",
            )
        schema = Schema.model_validate_json(data)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = ".".join(map(str, first["loc"]))
        detail = f"{source} is not a schema: {place + ': ' if place else ''}{first['msg']}."
        raise InvalidInput(detail, code="invalid_schema", field=place or None) from None
    return migrated(schema.model_copy(update={"format_version": version}))


def migrated(schema: Schema) -> Schema:
    """In today's format, and checked."""
    if schema.format_version == 1:
        schema = _from_format_1(schema)
    check_schema(schema)
    return schema


def _from_format_1(old: Schema) -> Schema:
    """Format 1 did not say which cells Hayami had read, so that is worked out from the guesses."""
    schema = old.model_copy(update={"format_version": 2}, deep=True)
    if schema.revision == MAX_REVISION + 1:  # Importing the highest revision used to add one to it.
        schema.revision = MAX_REVISION
    examples = [example for column in schema.columns for example in column.examples]
    guessed = {example.document for example in examples if not example.taught}
    # The sample comes first, and the documents that were taught later follow it.
    size = max((n for n, document in enumerate(schema.documents, 1) if document.id in guessed), default=0)
    sample = schema.documents[:size]
    schema.learned_from = sorted({text_digest(document.text) for document in sample})
    # Teaching a span deleted the guesses of other columns that overlapped it, so those rows are read again.
    damaged = {example.document for example in examples if example.taught}
    for column in schema.columns:
        if not all(example.taught for example in column.examples):
            unread = damaged | taught_in(column)
            column.guessed_in = [document.id for document in sample if document.id not in unread]
    return schema
