"""Numbers in Arabic digits, kanji, or both."""

import re
import unicodedata
from decimal import Decimal

KANJI_DIGITS = "〇一二三四五六七八九"
NUMERALS = f"0-9０-９{KANJI_DIGITS}十百千万億兆"
"""For a character class."""

_TO_ARABIC = str.maketrans(KANJI_DIGITS + "零・、", "01234567890.,")
_FIGURE = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?"
_BELOW_MYRIAD = re.compile(rf"(?:({_FIGURE}|)千)?(?:({_FIGURE}|)百)?(?:({_FIGURE}|)十)?({_FIGURE})?")
_MYRIADS = re.compile(r"(?:([^兆億万]+)兆)?(?:([^兆億万]+)億)?(?:([^兆億万]+)万)?([^兆億万]+)?")
# NFKC would turn 10² into 102, and ①2 into 12.
_FALSE_DIGITS = re.compile(r"[①-⓿]|\d[⁰¹²³⁴-⁹₀-₉¼-¾⅐-⅞]|\d\s+\d+(?![\d:：])")


def fold_phrase(phrase: str) -> str:
    """Half-width and with one kind of tilde; empty where folding would change a number."""
    if _FALSE_DIGITS.search(phrase):
        return ""
    return unicodedata.normalize("NFKC", phrase).replace("〜", "~").strip()


def read_number(text: str) -> Decimal | None:
    """12,800, 1万2800, 一万二千八百, 一二八〇〇 and 1・28万 are all the same."""
    if not (myriads := _MYRIADS.fullmatch(text.translate(_TO_ARABIC))):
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
