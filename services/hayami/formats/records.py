"""Records, from whichever format, to documents."""

import datetime
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pydantic import JsonValue, ValidationError

from hayami.errors import InvalidInput
from hayami.formats.dates import parse_date
from hayami.formats.fields import Record, Role, Roles, find_roles, fold
from hayami.formats.options import ReadOptions
from hayami.types.documents import Document

_PATH_SEPARATOR = re.compile("[/>／＞]")
_FILE_PATH = re.compile(r"\A/|://|\\|\.[a-z]{2,5}\Z")


@contextmanager
def located(place: str) -> Iterator[None]:
    """Starts the message of an input error with where it was found."""
    try:
        yield
    except InvalidInput as error:
        if not place:
            raise
        raise type(error)(
            f"{place}: {error.detail}",
            code=error.code,
            value=error.value,
            limit=error.limit,
            remedy=error.remedy,
        ) from error.__cause__


def to_documents(records: Sequence[Record], options: ReadOptions, id_prefix: str = "") -> list[Document]:
    """A record without an id is numbered by its position, after `id_prefix`."""
    if not records:
        return []
    roles = find_roles(records, options)
    documents = [to_document(record, roles, "") for record in records]
    taken = {document.id for document in documents}
    for number, document in enumerate(documents, 1):
        if not document.id:
            document.id = f"{id_prefix}{number}"
            while document.id in taken:
                document.id = f"#{document.id}"
    return documents


def to_document(record: Record, roles: Roles, default_id: str) -> Document:
    role_of = {key: role for role, key in roles.keys.items()}
    given: dict[Role, JsonValue] = {}
    metadata: dict[str, JsonValue] = {}
    likely_date = None
    with located(record.place):
        for name, value in record.fields.items():
            role = role_of.get(fold(name))
            if role is None or role in given or (role not in roles.chosen and _is_namesake(role, value)):
                metadata[name] = value
            else:
                given[role] = value
            if fold(name) == roles.likely_date:
                likely_date = parse_date(str(value))
        if "text" not in given:
            raise InvalidInput(f"The field {roles.keys['text']!r} is missing.", code="missing_text")
        echoed = given.get("metadata")
        try:
            return Document.model_validate(
                {
                    "id": default_id if _is_blank(given.get("id")) else _id(given["id"]),
                    "text": "" if given["text"] is None else given["text"],
                    "title": None if _is_blank(given.get("title")) else given["title"],
                    "published": _published(given.get("published")) or likely_date,
                    "path": _path(given.get("path")),
                    "metadata": metadata | echoed if isinstance(echoed, dict) else metadata or None,
                }
            )
        except ValidationError as error:
            raise invalid(error) from error


def invalid(error: ValidationError) -> InvalidInput:
    """The first complaint of a validation, without the input, which may be a whole document."""
    first = error.errors(include_input=False)[0]
    field = ".".join(map(str, first["loc"][:6]))
    return InvalidInput(f"{field}: {first['msg']}." if field else f"{first['msg']}.", value=field or None)


def _is_namesake(role: Role, value: JsonValue) -> bool:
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


def _published(value: JsonValue) -> datetime.date | None:
    if _is_blank(value):
        return None
    if day := parse_date(str(value)):
        return day
    raise InvalidInput(
        f"The publication date {str(value)[:60]!r} is not a date, or could be more than one.",
        code="bad_date",
        value=str(value)[:60],
        remedy='Write it as 2026-03-31, or pass the column through unread with --published-column "".',
    )


def _path(value: JsonValue) -> JsonValue:
    if isinstance(value, str | int):
        return [step.strip() for step in _PATH_SEPARATOR.split(str(value)) if step.strip()]
    return value
