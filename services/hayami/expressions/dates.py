"""Dates and times in ISO 8601, completed from their context only where it leaves no doubt."""

import datetime
import re
from functools import lru_cache
from typing import NamedTuple

from hayami.expressions.moments import Moment, Shift, read_moment
from hayami.expressions.numerals import NUMERALS, fold_phrase
from hayami.types.eras import FIRST_YEARS, GREGORIAN_SINCE, western_year
from hayami.types.tables import Bound, Value

_CONTEXT = 300
"""How many characters before a phrase may bear on it."""
_MAX_CHAIN = 4
_MAX_DAYS_WITHIN_YEAR = 120
_MAX_DAYS_ACROSS_YEARS = 45
_MAX_DAYS_WITHIN_MONTH = 14
_MAX_DAYS_ACROSS_MONTHS = 7

_ROUGH = re.compile(r"(?:ごろ|ころ|頃|過ぎ|すぎ|前後|(?<=[時分半])前)(?![一-鿿])")
_LIMIT = re.compile(r"(?:(から|より|以降|以後)|までに?|以前)(?: ?\([^()]*\))?$")
_RANGE = re.compile(r"((?:[^()]|\([^()]*\))+?) ?(?:[~\-–―]|から) ?(.+)")
_BARE_NUMBER = re.compile(f"[{NUMERALS}]$")
_FIRST_UNIT = re.compile(f"[{NUMERALS}]+([年月日時])")
_HALF_DAY = re.compile("午[前後]|[夜夕晩]")
_GLOSS = re.compile(r" ?[(（][^()（）]{1,24}[)）]")
_CUT_BEFORE = re.compile(
    rf"(?:[{NUMERALS}約数閏]|紀元前?|皇紀|(?<![一-鿿])前|B\.?C\.? ?|[旧陰]暦の?|天皇"
    r"|[唐宋明漢隋魏][の代・]の?|明治|大正|昭和|平成|令和)\Z"
)
_CUT_AFTER = re.compile(
    rf"(?<=[{NUMERALS}])[{NUMERALS}]|(?<=[年月日時分])(?:間|目|ぶり|以上|余|半(?!ば))"
    r"|(?<=[年月日])[前後](?![半後])|(?<=年)[度代]|(?<=年)の歴史|(?<=今日)(?:で|まで|の|に|も)"
)
_RECURRING = re.compile(r"(?:毎[年月]|例年)[^。]{0,8}\Z")
_IN_THE_PAST = re.compile(
    r"(?!から|まで)(?:(?!予定|見込|見通|方針|[るうすく]と|[たる]め)[^。]){0,200}た[。が]"
)
_NOT_AN_EVENT = re.compile("付|から|まで|以[降前]|[をだでと]|に[^。、]{0,20}(?:予定|見込|る[と。こ方])")
_EVENT_BEFORE = re.compile(r"(?:[ァ-ー一-鿿]|(?<!そ)の)\Z")
_ASIDE = r"[(（][^()（）]{0,60}[)）]"
_UNIT = rf"(?:(?<![{NUMERALS}])[{NUMERALS}元]{{1,7}}|[今本昨去来先同翌前明正])[年月日]"
# Dates outside brackets, and not spans of time.
_MENTION = re.compile(
    rf"{_ASIDE}|(?P<date>(?:{_UNIT}(?![間目後前ぶ本曜度代連号]|以[上内])(?:{_ASIDE})?(?:の?閏?(?=[{NUMERALS}]))?)+)"
)


class _Span(NamedTuple):
    text: str
    start: int
    end: int


class _Mention(NamedTuple):
    span: _Span
    date: str
    """Its text, less any era."""


class _Reading(NamedTuple):
    first: Moment
    last: Moment | None
    approximate: bool
    bound: Bound | None


def date_value(text: str, start: int, end: int, published: datetime.date | None) -> Value | None:
    span = _Span(text, start, end)
    if published and not GREGORIAN_SINCE <= published.year < 9000:
        published = None  # A stand-in for "unknown", such as 0001-01-01.
    if not (reading := _read_span(span)) or not (first := _resolve(reading.first, span, published, 0)):
        return None
    last = reading.last and _complete(reading.last, first)
    return _to_value(first, last, reading.approximate, reading.bound)


@lru_cache(maxsize=20_000)
def _to_value(first: Moment, last: Moment | None, approximate: bool, bound: Bound | None) -> Value | None:
    date, end_date = first.iso(), last and last.iso()
    if not date or (last and not end_date):
        return None
    if (
        last
        and first.year
        and (last.year or 0, last.month or 12, last.day or 31)
        < (first.year, first.month or 1, first.day or 1)
    ):
        return None
    return Value(date=date, end_date=end_date, approximate=approximate or None, bound=bound)


def _read_span(span: _Span) -> _Reading | None:
    text, start, end = span
    if _CUT_AFTER.match(text, end) or _CUT_BEFORE.search(text, max(0, start - 5), start):
        return None
    # A bracket just after the phrase may hold its weekday, or its Western or era year.
    gloss = _GLOSS.match(text, end)
    phrase = text[start : gloss.end() if gloss else end]
    is_clock = "時" in phrase or ":" in phrase or "：" in phrase
    return _read(phrase, is_clock and not _HALF_DAY.search(text, max(0, start - _CONTEXT), start))


@lru_cache(maxsize=20_000)
def _read(phrase: str, clock_of_24: bool) -> _Reading | None:
    phrase, rough = _ROUGH.subn("", fold_phrase(phrase))
    bound: Bound | None = None
    if limit := _LIMIT.search(phrase):
        phrase, bound = phrase[: limit.start()], "at_least" if limit[1] else "at_most"
    if moment := read_moment(phrase, clock_of_24=clock_of_24):
        return _Reading(moment, None, bool(rough), bound)
    if not (ends := _RANGE.fullmatch(phrase)):
        return None
    left, right = ends.groups()
    if _BARE_NUMBER.search(left) and (unit := _FIRST_UNIT.match(right)):
        left += unit[1]  # 7~8月
    first = read_moment(left, clock_of_24=clock_of_24)
    last = read_moment(right, clock_of_24=clock_of_24 and not _HALF_DAY.search(left))
    if not first or not last or last.shift or not any(last[:4]):
        return None
    return _Reading(first, last, bool(rough), None)


def _complete(last: Moment, first: Moment) -> Moment:
    """The end of a range takes what it leaves out from the start."""
    if last.year:
        return last
    if last.month:
        year = first.year and first.year + (last.month < (first.month or 0))
        return last._replace(year=year, lunisolar=first.lunisolar)
    if (last.day and last.day < (first.day or 0)) or (
        not last.day and (last.time or "") < (first.time or "")
    ):
        return last._replace(lunisolar=first.lunisolar)
    return first._replace(day=last.day or first.day, time=last.time, weekday=last.weekday)


def _resolve(moment: Moment, span: _Span, published: datetime.date | None, depth: int) -> Moment | None:
    shift = moment.shift
    if moment.year or not (shift or moment.month or moment.day) or depth > _MAX_CHAIN:
        return moment
    if shift and shift.from_published:
        return _step(moment, shift, Moment(*published.timetuple()[:3])) if published else moment
    anchor = _anchor(moment, span, published, depth)
    if anchor and anchor.lunisolar:
        moment = moment._replace(lunisolar=True)
    if moment.year_of_same_era and not (anchor and anchor.era):
        return None
    if shift:
        return _step(moment, shift, anchor) if anchor else moment
    return _settle(moment, span, published, anchor) if published else moment


def _anchor(moment: Moment, span: _Span, published: datetime.date | None, depth: int) -> Moment | None:
    """The last date before the phrase that bears on it: None if there is none, empty if it is unclear."""
    mentions, shift = _mentions(span), moment.shift
    if not shift:
        mentions = [m for m in mentions if "年" in m.date or ("月" in m.date and not moment.month)]
    elif not shift.steps:
        mentions = [m for m in mentions if shift.unit in m.date]
    if not mentions:
        return None
    earlier = mentions[-1].span
    reading = _read_span(earlier)
    anchor = (reading and _resolve(reading.first, earlier, published, depth + 1)) or Moment()
    stops = span.text.count("。", earlier.end, span.start)
    if shift and shift.steps:
        # An undated event may have come between, or be named outright, as in 投票の前日.
        is_unclear = stops > 1 or bool(_EVENT_BEFORE.search(span.text, max(0, span.start - 2), span.start))
    else:
        # A report's 同日 often passes over a deadline or a plan, back to the day of its own story.
        has_rival = shift and shift.unit == "日" and len({m.date for m in mentions} - {"同日"}) > 1
        is_unclear = bool(has_rival and (stops or _NOT_AN_EVENT.match(span.text, earlier.end)))
    return Moment(lunisolar=anchor.lunisolar) if is_unclear else anchor


def _mentions(span: _Span) -> list[_Mention]:
    """The dates named shortly before a phrase, in order."""
    text, found = span.text, []
    for match in _MENTION.finditer(text, max(0, span.start - _CONTEXT), span.start):
        if date := match["date"]:
            start = match.start()
            for length in (4, 2, 1):
                prefix = text[max(0, start - length) : start]
                if prefix in FIRST_YEARS or prefix in ("同", "翌", "一", "再"):
                    start -= len(prefix)
                    break
            found.append(_Mention(_Span(text, start, match.end()), date))
    return found


def _step(moment: Moment, shift: Shift, anchor: Moment) -> Moment:
    year, month, day = anchor.year, anchor.month, anchor.day
    steps, unit, _ = shift
    if unit == "年":
        if moment.year_of_same_era:
            year = western_year(anchor.era or "", moment.year_of_same_era)
        if year is None or (moment.day and not moment.month):
            return moment
        lunisolar = moment.lunisolar and (year + steps < GREGORIAN_SINCE or not anchor.lunisolar)
        return moment._replace(year=year + steps, era=anchor.era, lunisolar=lunisolar)
    if unit == "月":
        if month is None or (steps and anchor.lunisolar):
            return moment
        carry, month = divmod(month - 1 + steps, 12)
        stepped = moment._replace(year=year and year + carry, month=month + 1)
        return stepped if moment.month in (None, stepped.month) else moment
    if steps and day:
        if year and month and not anchor.lunisolar and anchor.iso():
            year, month, day = (datetime.date(year, month, day) + datetime.timedelta(steps)).timetuple()[:3]
        else:
            day = day + steps if 1 <= day + steps <= 28 else None  # Any month has these days.
    if day is None or moment.day not in (None, day) or moment.month not in (None, month):
        return moment
    return moment._replace(year=year, month=month, day=day)


def _settle(moment: Moment, span: _Span, published: datetime.date, anchor: Moment | None) -> Moment:
    """Take the candidate near the day of publication, unless the text was just speaking of another time."""
    text, start, end = span
    if moment.lunisolar or _RECURRING.search(text, max(0, start - 10), start):
        return moment
    for steps in (0, -1, 1) if moment.month else (0, -1):
        candidate = _step(
            moment, Shift(steps, "年" if moment.month else "月", True), Moment(*published.timetuple()[:3])
        )
        if not candidate.iso() or not candidate.year or not candidate.month:
            continue
        distance = abs((datetime.date(candidate.year, candidate.month, candidate.day or 15) - published).days)
        if moment.month:
            is_near = distance <= (_MAX_DAYS_ACROSS_YEARS if steps else _MAX_DAYS_WITHIN_YEAR)
        elif steps:
            is_near = distance <= _MAX_DAYS_ACROSS_MONTHS and bool(_IN_THE_PAST.match(text, end))
        else:
            is_near = distance <= _MAX_DAYS_WITHIN_MONTH
        if is_near:
            agrees = anchor is None or (
                anchor.year == candidate.year and (moment.month or anchor.month in (None, candidate.month))
            )
            return candidate if agrees else moment
    return moment
