"""Dates and times with their ranges, zones and qualifiers."""

import datetime
import re
from calendar import monthrange
from dataclasses import dataclass

from hayami.expressions.clock import JAPAN, LOCAL, WrittenTime, read_time, zone_after, zone_before
from hayami.expressions.durations import is_ambiguous, is_quantity
from hayami.expressions.expression import Core, Expression
from hayami.expressions.moments import Moment, western_year
from hayami.expressions.numerals import DASHES
from hayami.expressions.timeline import Timeline
from hayami.expressions.written_dates import WrittenDate, read_date
from hayami.types.eras import GREGORIAN_SINCE
from hayami.types.tables import Bound, Value

_HOUR = 3600
_DAY = 24 * _HOUR
_NOON = 12 * _HOUR
_FIRST_DAYTIME_HOUR = 6
_BEFORE_TIME = re.compile(r"(?:の|、|(?<=[0-9])T|,? {0,2})(?:(?:日本|現地)時間の?)?")
_ROUGH = re.compile(
    r" ?(?:ごろ|ころ|頃|過ぎ|すぎ|前後|近く|あたり|[くぐ]らい|(?<=[時分半午])前(?![一-鿿])|(?<=時)台)"
)
_LIMIT = re.compile(
    r" ?(?:(?P<at_least>以降|以後|以来)|(?P<at_most>以前)|(?P<since>から|より(?![も前後早遅多少高低])|[~〜])"
    r"|(?P<until>まで|迄))"
)
_LINK = re.compile(rf" ?(?:(?P<dash>[{DASHES}ー])|(?P<word>から|より)、?|(?P<comma>[、・,])) ?")
_CLOSES_RANGE = re.compile("まで|にかけ|の間")
_MOVED_TO = re.compile(r"[にへ](?:と)?(?:変更|延期|延長|前倒し|繰り|改め|ずれ|移|早め|遅らせ)")
_DAY_IN_FIGURES = re.compile(r"[0-9]{1,2}(?![0-9/:.一-鿿A-Za-z])")
_HALF_DAY = re.compile("午[前後]|[夜夕晩]")
_JAPAN_TIME_NEXT = re.compile(r" ?\(日本時間")
_RATIO = re.compile(r"(?:比率?|縮尺|割合|タイム|記録)[はが]?\Z")
_FOREIGN_ERA = re.compile(r"[唐宋明漢隋魏][の代・]の?\Z")
_PERIOD_OF_WORD = {"朝": "朝", "さ": "朝", "夜": "夜", "晩": "夜", "夕": "夕"}
_FISCAL_MONTHS = {
    "末": (15, 15),
    "末日": (15, 15),
    "上期": (4, 9),
    "上半期": (4, 9),
    "下期": (10, 15),
    "下半期": (10, 15),
} | {
    f"第{numeral}四半期": (quarter * 3 + 1, quarter * 3 + 3)
    for numerals in ("1234", "一二三四")
    for quarter, numeral in enumerate(numerals, 1)
}


@dataclass(slots=True)
class _Point:
    """A date, a time or both: a whole expression, or one end of a range."""

    start: int
    end: int
    date: WrittenDate | None
    time: WrittenTime | None
    zone: str | None = None
    approximate: bool = False
    first: Moment | None = None
    last: Moment | None = None
    """Of a period such as 2024年度."""


class DateReader:
    """Reads a document's dates from left to right, since each may lean on those before it."""

    def __init__(self, text: str, published: datetime.date | None) -> None:
        self._text = text
        self._timeline = Timeline(text, published)
        self._last_time: WrittenTime | None = None

    def read(self, start: int, floor: int) -> Expression | None:
        """The date that starts at `start`. What lies before `floor` belongs to another expression."""
        text = self._text
        if not (first := self._point(start)):
            return None
        if zone := zone_before(text, start, floor):
            first.zone, first.start = first.zone or zone[0], zone[1]
        link = _LINK.match(text, first.end)
        last = link and (self._point(link.end(), after=first) or _last_day(text, first, link))
        if link and last and _is_range(text, first, link, last):
            return self._range(first, last)
        if last and _MOVED_TO.match(text, last.end):
            return self._single(first, may_be_limit=False)
        if (
            first.date
            and text[first.date.end - 1].isdigit()
            and not (first.date.month and first.date.day)
            and first.date.is_bare
        ):
            return None  # A number that only looked like the start of a range.
        return self._single(first)

    def _point(self, start: int, after: _Point | None = None) -> _Point | None:
        text = self._text
        date = read_date(text, start)
        point = _Point(start, date.end if date else start, date, None)
        if date and _has_day(date) and (zone := zone_after(text, point.end)):
            point.zone, point.end = zone
        if not date:
            point.time = read_time(text, start)
        elif _has_day(date) and (gap := _BEFORE_TIME.match(text, point.end)):
            implied = _PERIOD_OF_WORD.get(text[date.end - 1], "") if date.shift else ""
            point.time = read_time(text, gap.end(), implied)
            if point.time and "時間" in gap[0]:
                point.zone = JAPAN if "日本" in gap[0] else LOCAL
            if point.time and point.time.seconds is None and gap[0] == "、":
                point.time = None
        time = point.time
        if not date and not (time and self._is_time(time, after)):
            return None
        if date and not time and not point.zone and not _continues(date, after) and is_quantity(text, date):
            return None
        if date and _FOREIGN_ERA.search(text, max(0, start - 3), start) and date.era:
            date.in_doubt = True
        if time:
            point.end, point.approximate = time.end, time.approximate
        self._add_zone(point)
        if rough := _ROUGH.match(text, point.end):
            point.end, point.approximate = rough.end(), True
            self._add_zone(point)
        return point

    def _is_time(self, time: WrittenTime, after: _Point | None) -> bool:
        text = self._text
        if time.seconds is None:
            return bool(after and after.time)
        if text[time.start : time.end] == "一時":  # "For a while".
            return bool(after or _ROUGH.match(text, time.end))
        return not (time.in_figures and _RATIO.search(text, max(0, time.start - 4), time.start))

    def _add_zone(self, point: _Point) -> None:
        in_figures = bool(point.time and point.time.in_figures)
        if point.time and (zone := zone_after(self._text, point.end, in_figures=in_figures)):
            point.zone, point.end = zone
        elif not point.zone and _JAPAN_TIME_NEXT.match(self._text, point.end):
            point.zone = LOCAL

    def _single(self, point: _Point, *, may_be_limit: bool = True) -> Expression:
        self._resolve(point, point.end)
        end, bound, own_bound = point.end, None, None
        if may_be_limit and (limit := _LIMIT.match(self._text, point.end)):
            end = limit.end()
            bound = _BOUNDS[limit.lastgroup or ""]
            # In 1日から発売する, the day itself is exact.
            own_bound = bound if limit.lastgroup in ("at_least", "at_most") else None
        value = _value(point, point.first, point.last, bound)
        own = value if bound == own_bound else _value(point, point.first, point.last, own_bound)
        return Expression(point.start, end, "date", value, _cores(point, own, ends_range=False))

    def _range(self, first: _Point, last: _Point) -> Expression:
        first.zone = last.zone = first.zone or last.zone
        if first.date and last.date and not first.date.period and first.date.is_bare:
            first.date.period = last.date.period
        self._resolve(first, last.end + 2 * self._text.startswith("まで", last.end))
        self._resolve_end(first, last)
        values = [_value(point, point.first, point.last) for point in (first, last)]
        cores = _cores(first, values[0], ends_range=False) + _cores(last, values[1], ends_range=True)
        closing = last.last or last.first
        value = None
        if first.first and closing and all(values) and _in_order(first.first, closing):
            first.approximate |= last.approximate
            value = _value(first, first.first, closing)
        return Expression(
            first.start, last.end + 2 * self._text.startswith("まで", last.end), "date", value, cores
        )

    def _resolve(self, point: _Point, end: int) -> None:
        date = point.date
        moment = self._timeline.resolve(date, end) if date else Moment()
        if date and not point.time and is_ambiguous(self._text, date):
            moment = None
        self._finish(point, moment, self._seconds(point.time))

    def _resolve_end(self, first: _Point, last: _Point) -> None:
        """The end of a range takes what it leaves out from the start."""
        date, start = last.date, first.first
        seconds = last.time.seconds if last.time else None
        opening = first.time.seconds if first.time and start and start.time else None
        moment: Moment | None
        if date and (
            date.year or date.in_doubt or (date.shift and (date.shift.from_published or date.shift.steps))
        ):
            moment = self._timeline.resolve(date, last.end)
        else:
            moment = start and (_continue(date, start) if date else start._replace(time=None))
        if last.time and seconds is not None and not (date and date.day):
            if opening is None:
                seconds = self._seconds(last.time)
            elif not last.time.has_period and seconds <= opening < seconds % _NOON + _NOON:
                seconds = seconds % _NOON + _NOON
            elif seconds < opening and not (date and date.shift and date.shift.steps):
                seconds += _DAY
            last.time.after_midnight = False
        self._finish(last, moment, seconds)

    def _seconds(self, time: WrittenTime | None) -> int | None:
        """None for an hour that could be morning or afternoon."""
        if not time or time.seconds is None:
            return None
        if time.has_period or time.in_figures or time.seconds >= _NOON:
            return time.seconds
        if self._text[time.start - 1 : time.start] == "同" and self._last_time and self._last_time.seconds:
            return time.seconds + self._last_time.seconds % _DAY // _NOON * _NOON  # 午後3時…同5時
        if _HALF_DAY.search(self._text, max(0, time.start - 100), time.start):
            return None
        return time.seconds if time.is_precise or time.seconds >= _FIRST_DAYTIME_HOUR * _HOUR else None

    def _finish(self, point: _Point, moment: Moment | None, seconds: int | None) -> None:
        date, time = point.date, point.time
        if date and moment:
            day = moment.as_date() if date.weekday is not None else None
            moment, point.last = (
                (None, None) if day and day.weekday() != date.weekday else _period(date, moment)
            )
        if date:
            self._timeline.note(date, point.end, moment)
        if time and time.has_period and time.seconds is not None:
            self._last_time = time
        if moment and time and seconds is not None:
            if time.after_midnight and moment.day:
                moment = Moment()
            moment = moment.add_days(seconds // _DAY)._replace(time=time.iso(seconds))
        point.first = moment


_BOUNDS: dict[str, Bound] = {
    "at_least": "at_least",
    "since": "at_least",
    "at_most": "at_most",
    "until": "at_most",
}


def _has_day(date: WrittenDate) -> bool:
    return bool(date.day or date.weekday is not None or (date.shift and date.shift.unit == "日"))


def _last_day(text: str, first: _Point, link: re.Match[str]) -> _Point | None:
    """The 23 of 9/21-23."""
    if (
        not (first.date and first.date.day and link["dash"] and text[first.date.end - 1] != "日")
        or first.time
    ):
        return None
    day = _DAY_IN_FIGURES.match(text, link.end())
    if not day or not first.date.day < int(day[0]) <= 31:
        return None
    return _Point(*day.span(), WrittenDate(*day.span(), day=int(day[0])), None)


def _continues(date: WrittenDate, first: _Point | None) -> bool:
    """The 25年 of 2024~25年 would be a quantity by itself."""
    return bool(first and first.date and first.date.year and date.short_year is not None and date.is_bare)


def _is_range(text: str, first: _Point, link: re.Match[str], last: _Point) -> bool:
    start, end = first.date, last.date
    if _MOVED_TO.match(text, last.end):
        return False
    if link["comma"]:
        # Only neighbours make a range: 3月1、2日.
        if start and end and not first.time and not end.shift and text[start.end - 1] not in "年月日)":
            return bool(
                (start.day and end.day == start.day + 1 and not end.month)
                or (start.month and not start.day and end.month == start.month + 1)
            )
        return bool(first.time and not end and text[first.time.end - 1].isnumeric())
    if not end or (end.shift and end.shift.unit == "日" and not end.shift.steps and last.time):
        return first.time is not None
    if not start:
        return bool(end.shift and last.time)
    if end.short_year is not None and end.is_bare:
        is_closed = link["dash"] or _CLOSES_RANGE.match(text, last.end)
        return bool(is_closed and not start.day and not text.startswith(("間", "後", "前", "目"), last.end))
    if end.year or end.short_year is not None or end.shift:
        return True
    return bool(start.month or start.shift or start.day) if end.month else _has_day(start)


def _continue(date: WrittenDate, start: Moment) -> Moment | None:
    if date.short_year is not None:
        if not start.year:
            return None
        year = (
            western_year(start.era, date.short_year)
            if start.era
            else start.year + (date.short_year - start.year) % 100
        )
        lunisolar = bool(start.era and date.month and year and year < GREGORIAN_SINCE)
        return Moment(year, date.month, date.day, None, lunisolar, start.era) if year else None
    if date.month:
        is_next_year = (date.month, date.day or 31) < (start.month or 0, start.day or 0)
        return start._replace(
            year=start.year and start.year + is_next_year, month=date.month, day=date.day, time=None
        )
    moment = start._replace(day=date.day or start.day, time=None)
    return moment.add_months(1) if date.day and date.day < (start.day or 0) else moment


def _period(date: WrittenDate, moment: Moment) -> tuple[Moment, Moment | None]:
    """The first and last months or years of a fiscal year, decade or century."""
    year = moment.year
    if year and date.period == "fiscal":
        if moment.month:
            return moment._replace(year=year + (moment.month < 4)), None
        first, last = (
            Moment(year, 1, era=moment.era).add_months(month - 1)
            for month in _FISCAL_MONTHS.get(date.part, (4, 15))
        )
        return first, None if first == last else last
    if year and date.period:
        if moment.month:
            return moment._replace(year=None), None
        return moment, Moment(year + (9 if date.period == "decade" else 99))
    if date.part == "末日" and moment.month and not moment.lunisolar and (year or moment.month != 2):
        return moment._replace(day=monthrange(year or 2001, moment.month)[1]), None
    return moment, None


def _in_order(first: Moment, last: Moment) -> bool:
    if not first.year or not last.year:
        return True
    return (first.year, first.month or 1, first.day or 1) <= (last.year, last.month or 12, last.day or 31)


def _cores(point: _Point, value: Value | None, *, ends_range: bool) -> tuple[Core, ...]:
    date, time = point.date, point.time
    if date and time and date.end - date.start > 1:
        day = _value(point, point.first._replace(time=None), None, is_day=True) if point.first else None
        return Core(date.start, date.end, day, ends_range), Core(time.start, time.end, value, ends_range)
    start = date.start if date else time.start if time else point.start
    end = time.end if time else date.end if date else point.end
    return (Core(start, end, value, ends_range),)


def _value(
    point: _Point,
    first: Moment | None,
    last: Moment | None,
    bound: Bound | None = None,
    *,
    is_day: bool = False,
) -> Value | None:
    if not first or not (date := first.iso()):
        return None
    if last and bound:  # 2024年度から starts with the period, and 2024年度まで ends with it.
        return _value(point, last if bound == "at_most" else first, None, bound)
    is_western = not first.lunisolar
    return Value(
        date=date,
        end_date=last.iso() if last else None,
        approximate=(point.approximate and not is_day) or None,
        bound=bound,
        year=first.year,
        month=first.month if is_western else None,
        day=first.day if is_western else None,
        zone=point.zone,
    )
