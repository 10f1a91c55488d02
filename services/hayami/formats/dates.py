"""Publication dates, as files spell them."""

import datetime
import re

from hayami.expressions import find_expressions
from hayami.text import normalise
from hayami.types.documents import JAPAN, day_in_japan

_MAX_LENGTH = 100
# Lengths that no date written in digits has.
_EXCEL_SERIAL = re.compile(r"[0-9]{5}(?:\.[0-9]+)?")
_UNIX_TIME = re.compile(r"(1[0-9]{9})(?:[0-9]{3}|\.[0-9]+)?")
_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_COMPACT = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})(?:[T ]?([0-9]{2})([0-9]{2})([0-9]{2})?)?(?![0-9])")
_DAY_FIRST = re.compile(
    r"(?:\w+, ?)?([0-9]{1,2})(?:st|nd|rd|th)?[ -]([A-Za-z]{3,9}\.?|[0-9]{1,2}月)[, -]{0,2}([0-9]{4}|[0-9]{2})"
    r"(?![0-9:])"
)
_MONTH_FIRST = re.compile(
    r"(?:\w+,? )?([A-Za-z]{3,9})\.? ([0-9]{1,2})(?:st|nd|rd|th)?,? ([0-9]{4}),?(?: at)?"
)
_C_TIME = re.compile(r"(\w+ \w+) +([0-9]{1,2}) ([0-9:]{8}(?: \S+)?) ([0-9]{4})")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([/.-])([0-9]{1,2})\2([0-9]{4})")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_UNREAD_ZONE = re.compile(r" ?(?:[A-Z]{2,5}\b|[+-][0-9]{2})")


def parse_date(written: str) -> datetime.date | None:
    """The day in Japan; None unless it is certain."""
    text = normalise(written[:_MAX_LENGTH]).text.strip()
    if _EXCEL_SERIAL.fullmatch(text):
        return _EXCEL_EPOCH + datetime.timedelta(days=int(float(text)))
    if seconds := _UNIX_TIME.fullmatch(text):
        return datetime.datetime.fromtimestamp(int(seconds[1]), JAPAN).date()
    text = _year_first(text)
    dates = [found for found in find_expressions(text) if found.type == "date"]
    value = dates[0].value if dates else None
    if not (value and value.date and value.year and value.month and value.day) or value.end_date:
        return None
    if "T" in value.date and not value.zone and _UNREAD_ZONE.match(text, dates[0].end):
        return None
    if "T" in value.date and value.zone and value.zone != "local" and 1 < value.year < 9999:
        return day_in_japan(datetime.datetime.fromisoformat(value.date + value.zone))
    return datetime.date(value.year, value.month, value.day)


def _year_first(text: str) -> str:
    """Machines and English put the parts in orders that Japanese text does not use."""
    if match := _COMPACT.match(text):
        clock = ":".join(filter(None, match.groups()[3:]))
        return f"{match[1]}/{match[2]}/{match[3]} {clock}{text[match.end() :]}"
    text = _C_TIME.sub(r"\1 \2 \4 \3", text)
    if match := _DAY_FIRST.match(text):
        day, month, year = match.groups()
    elif match := _MONTH_FIRST.match(text):
        month, day, year = match.groups()
    elif match := _YEAR_LAST.match(text):
        month, day = sorted([match[1], match[3]], key=int)
        year = match[4]
        if int(day) <= len(_MONTHS) and int(day) != int(month):
            return ""  # 03/04/2026 is in March or April.
    else:
        return text
    if month[:3].lower() in _MONTHS:
        month = str(_MONTHS.index(month[:3].lower()) + 1)
    if len(year) == 2:  # As mail and feeds read it.
        year = ("20" if year < "50" else "19") + year
    return f"{year}/{month.removesuffix('月')}/{day}{text[match.end() :]}"
