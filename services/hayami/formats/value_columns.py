"""The normalised values of cells, as columns that a spreadsheet can sum and group."""

import datetime
import re
from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter

from hayami.types.tables import Value

Scalar = str | bool | int | float | datetime.date | None

_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d(:\d\d){0,2}")
_BOUNDS = {"at_least": "以上", "at_most": "以下", "over": "超", "under": "未満"}
_DATE_BOUNDS = {"at_least": "以降", "at_most": "以前", "over": "より後", "under": "より前"}
_CHANGES = {"increase": "増", "decrease": "減"}


def typed_date(date: str | None) -> Scalar:
    """A date or a moment where it is exactly one, and otherwise the text."""
    with suppress(ValueError):
        if date and _DAY.fullmatch(date):
            return datetime.date.fromisoformat(date)
        if date and _MOMENT.fullmatch(date):
            return datetime.datetime.fromisoformat(date)
    return date


def _value(value: Value) -> Scalar:
    if value.date:
        return f"{value.date}〜{value.end_date}" if value.end_date else typed_date(value.date)
    return value.text if value.number is None else _number(value.number, value.end_number)


def _number(start: float | None, end: float | None) -> Scalar:
    return start if end is None else f"{start}〜{end}"


def _qualifiers(value: Value) -> Scalar:
    """What the bare number or date leaves out."""
    words = [
        "約" if value.approximate else None,
        (_DATE_BOUNDS if value.date else _BOUNDS).get(value.bound or ""),
        _CHANGES.get(value.change or ""),
        value.zone and ("現地時間" if value.zone == "local" else f"UTC{value.zone}"),
    ]
    return " ".join(filter(None, words)) or None


VALUE_COLUMNS: dict[str, Callable[[Value], Scalar]] = {
    "値": _value,
    "単位": attrgetter("unit"),
    "換算値": lambda value: _number(value.amount, value.end_amount),
    "換算単位": attrgetter("canonical_unit"),
    "年": attrgetter("year"),
    "月": attrgetter("month"),
    "日": attrgetter("day"),
    "都道府県": attrgetter("prefecture"),
    "市区町村": attrgetter("municipality"),
    "補足": _qualifiers,
}
"""By the word that follows the name of their column, in brackets."""
