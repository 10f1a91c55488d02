"""The dates, ranks and quantities within a run of nouns."""

import re
from bisect import bisect_left

from hayami.tokenizer.phrases import measure_patterns as patterns
from hayami.tokenizer.phrases.nouns import Nouns, Span
from hayami.types.eras import FIRST_YEARS

_DATE_PARTS = ("age", "era", "year", "month", "day", "time")
_UNIT_CODES = "ucsEnav"
_MAX_UNIT_WORDS = 3


def date_at(nouns: Nouns, word: int) -> list[Span]:
    """The date that starts at a word, if any, then its day without the time or its time alone."""
    codes = nouns.codes
    match = patterns.DATE.match(nouns.text, nouns.offsets[word])
    if not match or not match[0]:
        return []
    # Any two kanji may look like an era: 高校2年.
    is_era = match["era"] in FIRST_YEARS or codes[word] in "OPL" or match["month"] or "元年" in match[0]
    if match["era"] and not is_era:
        return []
    # 朝 and 夜 also end names.
    if len(match[0]) == 1 and word and codes[word - 1] not in "ac*":
        return []
    tail = patterns.DATE_TAIL.match(nouns.text, match.end())
    stop = (tail and nouns.word_at(tail.end())) or nouns.word_at(match.end())
    if not stop:
        return []
    form = "".join([name[0] for name in _DATE_PARTS if match[name]]) or "ymd"
    is_relative = not ("D" in codes[word:stop] or match["age"] or match["era"])
    date = Span(word, stop, nouns.cuts(word, stop), "date", "~" + form if is_relative else form)
    return [date, *_day_or_time(nouns, date, match)] if match["time"] else [date]


def _day_or_time(nouns: Nouns, date: Span, match: re.Match[str]) -> list[Span]:
    middle = nouns.word_at(match.start("time"))
    if middle <= date.first:
        return []
    if match[0][0] == "同" or "D" not in nouns.codes[date.first : middle]:
        return [Span(middle, date.stop, nouns.cuts(middle, date.stop), "date", "t")]
    return [Span(date.first, middle, nouns.cuts(date.first, middle), "date", date.form[:-1])]


def rank_at(nouns: Nouns, word: int) -> list[Span]:
    """A court rank such as 従四位下, whose numeral counts nothing."""
    match = patterns.RANK.match(nouns.text, nouns.offsets[word])
    stop = nouns.word_at(match.end()) if match else 0
    return [Span(word, stop, nouns.cuts(word, stop), "noun", "rank")] if stop else []


def find_quantities(nouns: Nouns, first: int, stop: int) -> list[Span]:
    """Each number with its unit, and with such words as 約 and 以上."""
    surfaces = nouns.surfaces
    quantities = []
    floor = first
    word = nouns.codes.find("D", first, stop)
    while word >= 0:
        if number_stop := _number_stop(nouns, word, stop):
            start, end = word, _unit_stop(nouns, number_stop, stop)
            unit = nouns.between(number_stop, end)
            while end < stop and surfaces[end] in patterns.QUANTITY_TAILS:
                end += 1
            while start > floor and surfaces[start - 1] in patterns.QUANTITY_PREFIXES:
                start -= 1
            if (unit or surfaces[word][0].isdigit()) and not _is_in_name(nouns, first, word, end, unit):
                form = patterns.USUAL_UNIT.get(unit, unit)
                quantities.append(Span(start, end, nouns.cuts(start, end), "quantity", form))
            floor = end
        word = nouns.codes.find("D", max(floor, word + 1), stop)
    return quantities


def _number_stop(nouns: Nouns, word: int, stop: int) -> int:
    """0 when no number starts here, or when one in kanji ends inside a word."""
    number = patterns.NUMBER.match(nouns.text, nouns.offsets[word], nouns.offsets[stop])
    if not number:
        return 0
    return bisect_left(nouns.offsets, number.end()) if number[0][0].isdigit() else nouns.word_at(number.end())


def _unit_stop(nouns: Nouns, word: int, stop: int) -> int:
    if (
        word == stop
        or nouns.codes[word] not in _UNIT_CODES
        or nouns.surfaces[word] in patterns.QUANTITY_TAILS
    ):
        return word
    for end in range(min(word + _MAX_UNIT_WORDS, stop), word + 1, -1):
        if nouns.between(word, end) in patterns.USUAL_UNIT:
            return end
    is_unit = nouns.codes[word] in "ucsE" or word + 1 == stop or len(nouns.surfaces[word]) == 1
    return word + is_unit


def _is_in_name(nouns: Nouns, first: int, number: int, stop: int, unit: str) -> bool:
    """In a model number such as XR-09D the digits are no quantity, but in M7.1 they are."""
    if "E" not in nouns.codes[max(first, number - 2) : number]:
        return False
    is_magnitude = nouns.between(first, number).rstrip("\u3000-") == "M"
    return not (is_magnitude or "." in nouns.codes[number:stop] or unit in patterns.USUAL_UNIT)
