"""What a schema may hold."""

import math
import re
from collections import Counter
from collections.abc import Iterable

from hayami.errors import InvalidInput, LimitExceeded
from hayami.types.options import ExtractOptions
from hayami.types.requests import Limits, check_document
from hayami.types.schemas import MAX_COLUMNS, Schema

MAX_DOCUMENTS = 2000
MAX_CHARACTERS = 5_000_000
MAX_DOCUMENT_CHARACTERS = 1_000_000
MAX_EXAMPLES = 100_000
MAX_SPELLINGS = 100_000
MAX_REVISION = 2**53 - 1  # The last integer that JavaScript reads exactly.
NAME_PATTERN = r"\w[\w.-]{0,59}"  # At four bytes a letter, this still fits a file name.


def next_revision(schema: Schema) -> int:
    return min(schema.revision + 1, MAX_REVISION)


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


def check_size(what: str, size: int, limit: int) -> None:
    if size > limit:
        detail = f"The schema would hold {size:,} {what}; the limit is {limit:,}."
        raise LimitExceeded(detail, code="schema_too_large", value=size, limit=limit, facts={"what": what})


def check_schema(schema: Schema) -> None:
    check_learnable(schema.options)
    if not schema.columns:
        raise _invalid("A schema needs at least one column.")
    if not (0 < schema.revision <= MAX_REVISION and 0 < schema.next_column <= MAX_REVISION):
        raise _invalid(f"A schema's revision and next_column count from 1 to {MAX_REVISION}.")
    if any(not 0 < len(column.id) <= 100 or not column.name.strip() for column in schema.columns):
        raise _invalid("Each column needs a name, and an id of up to 100 characters.")
    if not all(math.isfinite(column.importance) for column in schema.columns):
        raise _invalid("A column's importance must be a finite number.")
    check_size("columns", len(schema.columns), MAX_COLUMNS)
    check_size("documents", len(schema.documents), MAX_DOCUMENTS)
    check_size("characters", sum(len(document.text) for document in schema.documents), MAX_CHARACTERS)
    check_size("examples", sum(len(column.examples) for column in schema.columns), MAX_EXAMPLES)
    check_size("spellings", sum(len(column.spellings) for column in schema.columns), MAX_SPELLINGS)
    _check_distinct("columns have the id", (column.id for column in schema.columns))
    _check_distinct("columns have the name", (column.name for column in schema.columns))
    _check_distinct("documents have the id", (document.id for document in schema.documents))
    limits = Limits(max_document_characters=MAX_DOCUMENT_CHARACTERS)
    for document in schema.documents:
        check_document(document, limits)
    _check_references(schema)


def _check_distinct(what: str, names: Iterable[str]) -> None:
    for name, times in Counter(names).items():
        if times > 1:
            raise _invalid(f"Two {what} {name[:100]!r}.")


def _check_references(schema: Schema) -> None:
    lengths = {document.id: len(document.text) for document in schema.documents}
    lists = {"accepted": schema.accepted, "rejected": schema.rejected}
    for column in schema.columns:
        lists[f"empty_in of column {column.id}"] = column.empty_in
        lists[f"guessed_in of column {column.id}"] = column.guessed_in
        for example in column.examples:
            if not 0 <= example.start < example.end <= lengths.get(example.document, 0):
                raise _invalid(
                    f"An example of column {column.id}, {example.start}:{example.end} "
                    f"of document {example.document[:100]!r}, lies in none of the schema's documents."
                )
    for what, ids in lists.items():
        if strays := set(ids) - lengths.keys():
            raise _invalid(f"The list {what} names {min(strays)[:100]!r}, which the schema does not hold.")


def _invalid(detail: str) -> InvalidInput:
    return InvalidInput(detail, code="invalid_schema")
