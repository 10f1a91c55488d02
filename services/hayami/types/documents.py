"""The documents that callers send."""

import datetime
import json
import re
from contextlib import suppress
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, ConfigDict, JsonValue

from hayami.types.model import Request

JAPAN = datetime.timezone(datetime.timedelta(hours=9))
_SURROGATE = re.compile("[\ud800-\udfff]")


def _replace_surrogates(text: object) -> object:
    """A lone surrogate cannot be encoded. One code point stands in for it, so offsets hold."""
    return _SURROGATE.sub("\ufffd", text) if isinstance(text, str) else text


def _encodable(metadata: dict[str, JsonValue]) -> dict[str, JsonValue]:
    cleaned, replaced = _SURROGATE.subn("\ufffd", json.dumps(metadata, ensure_ascii=False))
    return json.loads(cleaned) if replaced else metadata


def day_in_japan(moment: datetime.datetime) -> datetime.date:
    """Which is what 3日 in a Japanese text refers to."""
    return (moment.astimezone(JAPAN) if moment.tzinfo else moment).date()


def _as_day(given: object) -> object:
    with suppress(ValueError, OverflowError):  # The field's own check then says what is wrong.
        moment = datetime.datetime.fromisoformat(given) if isinstance(given, str) else given
        return day_in_japan(moment) if isinstance(moment, datetime.datetime) else given
    return given


Text = Annotated[str, BeforeValidator(_replace_surrogates)]


class Document(Request):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: Text
    """Unique within a request."""
    text: Text
    """Every cell is a slice of this text."""
    title: Text | None = None
    """Shown with the row; it gives no cells."""
    published: Annotated[datetime.date, BeforeValidator(_as_day)] | None = None
    """Settles partial dates such as 3日. A date with a time gives its day in Japan."""
    path: list[Text] | None = None
    """The document's place in the caller's own topic hierarchy."""
    metadata: Annotated[dict[str, JsonValue], AfterValidator(_encodable)] | None = None
    """Echoed in the document's row."""
