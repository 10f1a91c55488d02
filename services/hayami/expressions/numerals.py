"""Numbers in Arabic digits, kanji, or both."""

import re
from decimal import Decimal
from functools import lru_cache

KANJI_DIGITS = "〇一二三四五六七八九"
NUMERALS = f"0-9{KANJI_DIGITS}十百千万億兆"
"""For a character class."""
SMALL_INTEGER = f"(?:[0-9]{{1,4}}+(?![0-9])|[{KANJI_DIGITS}十廿百千零]{{1,7}}+)"
DASHES = "~〜\\-‐‑–—―−"
"""For a character class: what may stand between the ends of a range."""

# An ideographic comma groups thousands only where it cannot be listing: 1、200 but not 100、200.
_ARABIC = (
    r"(?:[0-9]{1,3}(?:,[0-9]{3}(?![0-9]))++|[0-9]{1,2}(?:、[0-9]{3}(?![0-9]))++|[0-9]{3}(?:、0[0-9]{2})++"
    r"|[0-9]++)"
    r"(?:[.・][0-9]++)?"
)
_DIGIT = f"[{KANJI_DIGITS}零壱弐]"
_KANJI = rf"(?:{_DIGIT}++(?:、(?<!{_DIGIT}{{3}}、){_DIGIT}{{3}}(?!{_DIGIT}))*+|参(?=[拾百千万萬円]))"
_FRACTION = rf"(?:[・.点]{_DIGIT}++(?![十百千]))"
_PLACE = "(?:[十拾廿万萬億]|兆(?![候し])|百(?!貨)|千(?!葉|代田))"
NUMBER = (
    rf"(?:{_ARABIC}|{_KANJI}|(?=[十拾廿百千])(?={_PLACE}))"
    rf"(?:(?: (?=[万億兆]|[千百]万?円))?{_PLACE}"
    rf"(?:{_ARABIC}|{_KANJI}|(?<=[万億兆]) {_ARABIC}(?=[千万億円]))?){{0,20}}+"
    rf"(?:(?<![0-9]){_FRACTION}{_PLACE}*+)?"
)
MYRIADS = {"兆": 10**12, "億": 10**8, "万": 10**4}

_MAX_LENGTH = 40
_LARGEST = 2**53  # Past this, JSON readers round.
_TO_ARABIC = str.maketrans(
    dict(zip(KANJI_DIGITS + "零壱弐参拾萬・点、", "01234567890123十万..,", strict=True))
    | {"廿": "2十", " ": ""}
)
_FIGURE = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?"
_BELOW_MYRIAD = re.compile(
    rf"(?:({_FIGURE}|)千)?(?:({_FIGURE}|)百)?(?:({_FIGURE}|)十)?({_FIGURE}|\.[0-9]+)?",
)
_BY_MYRIADS = re.compile(r"(?:([^兆億万]+)兆)?(?:([^兆億万]+)億)?(?:([^兆億万]+)万)?([^兆億万]+)?")


def read_number(text: str) -> Decimal | None:
    """12,800, 1万2800, 一万二千八百, 一二八〇〇 and 1・28万 are all the same."""
    number = _read_number(text) if len(text) <= _MAX_LENGTH else None
    return None if number is None or number > _LARGEST else number


def read_integer(text: str | None) -> int | None:
    """Of a `SMALL_INTEGER`, or the 元 of 元年."""
    if not text:
        return None
    number = int(text) if text.isascii() else 1 if text == "元" else read_number(text)
    return None if number is None else int(number)


def plain(number: Decimal) -> int | float:
    return int(number) if number == int(number) and abs(number) <= _LARGEST else float(number)


@lru_cache(maxsize=8192)
def _read_number(text: str) -> Decimal | None:
    if text.isascii() and text.isdigit():
        return Decimal(text)
    if not (myriads := _BY_MYRIADS.fullmatch(text.translate(_TO_ARABIC))):
        return None
    parts: list[Decimal | None] = []
    for group in myriads.groups():
        parts.append(part := _read_below_myriad(group) if group else None)
        if group and part is None:
            return None
    return _add_up(parts, 10_000)


def _read_below_myriad(text: str) -> Decimal | None:
    if not (match := _BELOW_MYRIAD.fullmatch(text)):
        return None
    return _add_up([None if g is None else Decimal(g.replace(",", "") or 1) for g in match.groups()], 10)


def _add_up(parts: list[Decimal | None], base: int) -> Decimal | None:
    """Highest place first. A part that spills into the place above it, as in 1万20000, is a misprint."""
    total = room = None
    for place, part in zip((base**3, base**2, base, 1), parts, strict=True):
        if part is not None:
            if room is not None and part * place >= room:
                return None
            total, room = (total or 0) + part * place, place
    return total
