"""What a schema may hold, and reading one that comes from outside."""

import math
import re
from collections import Counter

from pydantic import BaseModel, ValidationError

from hayami.errors import InvalidInput, LimitExceeded
from hayami.types.options import ExtractOptions
from hayami.types.requests import Limits, check_document
from hayami.types.schemas import Schema

FORMAT_VERSION = 1
MAX_COLUMNS = 200
MAX_DOCUMENTS = 2000
MAX_CHARACTERS = 5_000_000
MAX_DOCUMENT_CHARACTERS = 1_000_000
MAX_EXAMPLES = 100_000
MAX_REVISION = 2**53
NAME_PATTERN = r"\w[\w.-]{0,59}"  # At four bytes a letter, this still fits a file name.


class _Versioned(BaseModel, defer_build=True):
    format_version: int = FORMAT_VERSION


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
        raise InvalidInput(detail, code="invalid_schema") from None
    check_schema(schema)
    return schema


def check_name(name: str) -> None:
    if not re.fullmatch(NAME_PATTERN, name):
        raise InvalidInput(
            f"{name[:100]!r} cannot name a schema.",
            code="invalid_schema_name",
            value=name[:100],
            remedy="Use up to 60 letters, digits, '_', '-' and '.', starting with a letter or digit.",
        )


def check_learnable(options: ExtractOptions) -> None:
    if not options.is_aligned:
        raise InvalidInput(
            "Only the method aligned at level phrase can save its columns as a schema.",
            code="method_has_no_schema",
            value=options.method,
            remedy="Leave method and level unset.",
        )


def check_schema(schema: Schema) -> None:
    check_learnable(schema.options)
    if not schema.columns or not schema.documents:
        raise _invalid("A schema needs at least one column and one document.")
    if not (0 < schema.revision < MAX_REVISION and 0 < schema.next_column < MAX_REVISION):
        raise _invalid("A schema's revision and next_column count from 1.")
    if any(not 0 < len(column.id) <= 100 or not column.name.strip() for column in schema.columns):
        raise _invalid("Each column needs a name, and an id of up to 100 characters.")
    if not all(math.isfinite(column.importance) for column in schema.columns):
        raise _invalid("A column's importance must be a finite number.")
    for what, size, limit in (
        ("columns", len(schema.columns), MAX_COLUMNS),
        ("documents", len(schema.documents), MAX_DOCUMENTS),
        ("characters", sum(len(document.text) for document in schema.documents), MAX_CHARACTERS),
        ("examples", sum(len(column.examples) for column in schema.columns), MAX_EXAMPLES),
    ):
        if size > limit:
            detail = f"The schema would hold {size:,} {what}; the limit is {limit:,}."
            raise LimitExceeded(detail, code="schema_too_large", value=size, limit=limit)
    for what, names in (
        ("columns have the id", [column.id for column in schema.columns]),
        ("columns have the name", [column.name for column in schema.columns]),
        ("documents have the id", [document.id for document in schema.documents]),
    ):
        name, times = Counter(names).most_common(1)[0]
        if times > 1:
            raise _invalid(f"Two {what} {name[:100]!r}.")
    limits = Limits(max_document_characters=MAX_DOCUMENT_CHARACTERS)
    for document in schema.documents:
        check_document(document, limits)
    lengths = {document.id: len(document.text) for document in schema.documents}
    for column in schema.columns:
        for stray in sorted(set(column.empty_in) - lengths.keys()):
            raise _invalid(f"Column {column.id} is empty in {stray[:100]!r}, which the schema does not hold.")
        for example in column.examples:
            if not 0 <= example.start < example.end <= lengths.get(example.document, 0):
                raise _invalid(
                    f"An example of column {column.id}, {example.start}:{example.end} "
                    f"of document {example.document[:100]!r}, lies in none of the schema's documents."
                )


def _invalid(detail: str) -> InvalidInput:
    return InvalidInput(detail, code="invalid_schema")
