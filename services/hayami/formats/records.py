"""Records, from whichever format, to documents."""

import datetime
import re
import unicodedata
import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache

from pydantic import JsonValue, ValidationError

from hayami.errors import InvalidInput
from hayami.formats.fields import Record, Role, Roles, find_roles, normalise_name
from hayami.formats.input_file import InputFile
from hayami.formats.options import FileOptions
from hayami.formats.places import located
from hayami.types.documents import Document
from hayami.validation import invalid

_PATH_SEPARATOR = re.compile("[/>／＞]")
_FILE_PATH = re.compile(r"\A/|://|\\|\.[a-z]{2,5}\Z")
_MONTH_AND_DAY = re.compile(r"\d\d?\s?(?:月\s?\d\d?\s?日|/\d\d?(?![/\d]))")


def to_documents(records: Sequence[Record], options: FileOptions) -> list[Document]:
    """For records that come from no file, whose warnings are Python's."""
    if not records:
        return []
    file = InputFile("", options)
    documents = documents_of(records, find_roles(records, options), file)
    number_documents(documents, "")
    for notice in file.warnings:
        warnings.warn(notice.message, stacklevel=2)
    return documents


def documents_of(records: Sequence[Record], roles: Roles, file: InputFile) -> list[Document]:
    """A record without an id gets an empty one. A date that cannot be read stays in the metadata."""
    documents = []
    unread: dict[bool, list[tuple[Record, str]]] = {False: [], True: []}
    parse = lru_cache(maxsize=None)(_parse_date)
    for record in records:
        with located(record.place, **({"line": record.line} if record.line else {})):
            document, unread_field = _document(record, roles, parse)
        if unread_field is not None:
            written = unicodedata.normalize("NFKC", str(record.fields[unread_field])[:20]).strip()
            unread[bool(_MONTH_AND_DAY.match(written))].append((record, unread_field))
        documents.append(document)
    for lacks_year, found in unread.items():
        if found:
            _warn_of_dates(*found[0], len(found), file, lacks_year=lacks_year)
    return documents


def number_documents(documents: Sequence[Document], prefix: str) -> None:
    """Calls each document that has no id by its position."""
    taken = {document.id for document in documents}
    for number, document in enumerate(documents, 1):
        if not document.id:
            document.id = f"{prefix}{number}"
            while document.id in taken:
                document.id = f"#{document.id}"


def _parse_date(written: str) -> datetime.date | None:
    from hayami.formats.dates import parse_date  # Its grammar takes a tenth of a second to compile.

    return parse_date(written)


def _warn_of_dates(first: Record, field: str, count: int, file: InputFile, *, lacks_year: bool) -> None:
    example = str(first.fields[field])[:60].encode(errors="replace").decode()
    fault = "has no year" if lacks_year else "is not a date, or could be more than one"
    message = (
        f"{count:,} document(s) have no publication date, because {field[:40]!r} {fault}: "
        f"{example!r}{f' at {first.place}' * bool(first.place)}. Write it as 2026-03-31."
    )
    file.warn("dates_without_year" if lacks_year else "unread_dates", message, count, example)


def _document(
    record: Record, roles: Roles, parse: Callable[[str], datetime.date | None]
) -> tuple[Document, str | None]:
    """With the name of the field that should have given its date, if that could not be read."""
    role_of = {key: role for role, key in roles.keys.items()}
    given: dict[Role, JsonValue] = {}
    metadata: dict[str, JsonValue] = {}
    date_field = None
    for name, value in record.fields.items():
        role = role_of.get(key := normalise_name(name))
        if role is None or role in given or (role not in roles.chosen and _only_shares_name(role, value)):
            metadata[name] = value
            role = None
        else:
            given[role] = value
        if (role == "published" or key == roles.likely_date) and not _is_blank(value):
            date_field = name
    if "text" not in given:
        raise InvalidInput(f"The field {roles.keys['text']!r} is missing.", code="missing_text")
    published = None if date_field is None else parse(str(record.fields[date_field]))
    if date_field is not None and published is None:
        metadata[date_field] = record.fields[date_field]
    echoed = given.get("metadata")
    try:
        document = Document.model_validate(
            {
                "id": "" if _is_blank(given.get("id")) else _id(given["id"]),
                "text": "" if given["text"] is None else given["text"],
                "title": None if _is_blank(given.get("title")) else given["title"],
                "published": published,
                "path": _path(given.get("path")),
                "metadata": metadata | echoed if isinstance(echoed, dict) else metadata or None,
            }
        )
    except ValidationError as error:
        raise invalid(error) from error
    return document, None if published else date_field


def _only_shares_name(role: Role, value: JsonValue) -> bool:
    """Whether a field only shares a role's name: `published: true`, or the `path` of a file."""
    if role == "path":
        return isinstance(value, str) and bool(_FILE_PATH.search(value))
    if role == "published":
        return str(value).lower() in ("true", "false")
    return role == "metadata" and not isinstance(value, dict | None)


def _is_blank(value: JsonValue) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _id(value: JsonValue) -> JsonValue:
    # Spreadsheets and pandas turn 7 into 7.0.
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _path(value: JsonValue) -> JsonValue:
    if isinstance(value, str | int):
        return [step.strip() for step in _PATH_SEPARATOR.split(str(value)) if step.strip()]
    return value
