"""Publication dates, as files spell them."""

import datetime
import re
import unicodedata

from hayami.types.documents import JAPAN, day_in_japan

_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "R": 2018, "H": 1988, "S": 1925}
_ERA_YEAR = re.compile(rf"^({'|'.join(_ERAS)})\s?(元|\d\d?)(?=[年./-])")
_YEAR_FIRST = re.compile(r"(\d{4})\s?[年./-]\s?(\d\d?)\s?[月./-]\s?(\d\d?)(?!\d)")
_ZONE = re.compile(r":\d\d(?:\.\d+)?\s?(?:Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)$", re.IGNORECASE)
_ZONES = {"JST": JAPAN, "UTC": datetime.UTC, "GMT": datetime.UTC, "Z": datetime.UTC}
# Lengths that no date written in digits has.
_EXCEL_SERIAL = re.compile(r"\d{5}(?:\.\d+)?")
_UNIX_TIME = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?")
_EXCEL_EPOCH = datetime.date(1899, 12, 30)


def parse_date(written: str) -> datetime.date | None:
    """The day in Japan; None unless it is certain."""
    text = unicodedata.normalize("NFKC", written[:100]).strip()
    text = _ERA_YEAR.sub(lambda era: str(_ERAS[era[1]] + int(era[2].replace("元", "1"))), text)
    if _EXCEL_SERIAL.fullmatch(text):
        return _EXCEL_EPOCH + datetime.timedelta(days=int(float(text)))
    if seconds := _UNIX_TIME.fullmatch(text):
        return datetime.datetime.fromtimestamp(int(seconds[1]), JAPAN).date()
    try:
        if (found := _YEAR_FIRST.match(text)) and not _ZONE.search(text):
            return datetime.date(*map(int, found.groups()))
        return _parse_any_order(text)
    except (ValueError, ArithmeticError):
        return None


def _parse_any_order(text: str) -> datetime.date | None:
    from dateutil.parser import parse

    # Read twice with opposite assumptions: 01/02/2026 and "March 2026" then disagree with themselves.
    year_first = bool(re.match(r"\d{4}", text))
    readings = [
        parse(text, default=datetime.datetime(2000, 1, 1), yearfirst=True, tzinfos=_ZONES),
        parse(text, default=datetime.datetime(2004, 3, 2), dayfirst=not year_first, tzinfos=_ZONES),
    ]
    days = set(map(day_in_japan, readings))
    return days.pop() if len(days) == 1 else None
