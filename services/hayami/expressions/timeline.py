"""What a date leaves out, taken from earlier dates and the day of publication where they leave no doubt."""

import datetime
import re
from typing import NamedTuple

from hayami.expressions.moments import Moment, western_year
from hayami.expressions.tense import Tense, tense_after
from hayami.expressions.written_dates import Shift, WrittenDate
from hayami.types.eras import FIRST_YEARS, GREGORIAN_SINCE

_CONTEXT = 300
"""How many characters before a date may bear on it."""
_MAX_DAYS_WITH_MONTH = 120
_MAX_DAYS_ACROSS_YEARS = 45
_MAX_DAYS_WITHOUT_MONTH = 14
_MAX_YEARS_FROM_ANCHOR = 30
_MAX_YEARS_FROM_PUBLISHED = 15
_LONGEST_MODERN_ERA = 64
_FISCAL_START = 4

_RECURRING = re.compile(r"(?:毎[年月]|例年)[^。]{0,8}\Z")
_NOT_AN_EVENT = re.compile("付|から|まで|以[降前]|[をだでと]|に[^。、]{0,20}(?:予定|見込|る[と。こ方])")
_EVENT_BEFORE = re.compile(r"(?:[ァ-ー一-鿿](?<!時間)|(?<!そ)(?<!時間)の|から)\Z")
_OTHER_YEAR = ("年の", "年前の", "年後の", "月前の", "週間前の")  # 15年前の今日
_LISTED = re.compile(r"[、・,と]|および|及び|または|又は|ならびに")
_CONVERTED = re.compile(r"[^。()]{0,8}\((?:[^。()]{0,12}[、,。])?(?:日本|現地)[^。()]{0,6}")


class Mention(NamedTuple):
    written: WrittenDate
    end: int
    moment: Moment
    """Empty where the date could not be read."""
    aside: int
    """Where the brackets that hold it open, or -1."""


class Timeline:
    """The dates of one document, in the order of its text."""

    def __init__(self, text: str, published: datetime.date | None) -> None:
        self._text = text
        # A year such as 0001 stands in for "unknown".
        self._published = published if published and GREGORIAN_SINCE <= published.year < 9000 else None
        self._mentions: list[Mention] = []
        self._months: set[tuple[int | None, int | None]] = set()
        """Those in which the text has named a day."""

    def note(self, written: WrittenDate, end: int, moment: Moment | None) -> None:
        self._mentions.append(Mention(written, end, moment or Moment(), self._aside(written.start)))
        if moment and moment.year and moment.day:
            self._months.add(moment[:2])

    def resolve(self, date: WrittenDate, end: int) -> Moment | None:
        """`end` is that of the whole expression. None for a date that contradicts itself or its context."""
        if date.in_doubt:
            return None
        moment = Moment(date.year, date.month, date.day, None, date.lunisolar, date.era)
        if date.short_year is not None:
            return self._add_century(date, moment)
        if date.year:
            return moment
        if date.shift:
            return self._shift(date, moment, date.shift)
        return self._complete(date, moment, end)

    def _aside(self, at: int) -> int:
        opening = self._text.rfind("(", max(0, at - 60), at)
        return opening if opening >= 0 and self._text.find(")", opening, at) < 0 else -1

    def _before(self, date: WrittenDate) -> list[Mention]:
        """The nearby dates, latest first, less those in brackets that have closed."""
        found = []
        aside = self._aside(date.start)
        for mention in reversed(self._mentions):
            if mention.end < date.start - _CONTEXT:
                break
            if mention.aside in (-1, aside):
                found.append(mention)
        return found

    def _last(self, date: WrittenDate, units: str) -> Mention | None:
        return next((m for m in self._before(date) if _names(m.written, units)), None)

    def _add_century(self, date: WrittenDate, moment: Moment) -> Moment | None:
        short, previous = date.short_year or 0, self._text[date.start - 1 : date.start]
        if "一" <= previous <= "鿿" and not date.shift and short <= _LONGEST_MODERN_ERA:
            return None  # Perhaps the name of an era of another country.
        last = self._last(date, "年")
        anchor = last.moment if last else Moment()
        if anchor.era and anchor.year and (year := western_year(anchor.era, short)):
            is_near = date.shift or abs(year - anchor.year) <= _MAX_YEARS_FROM_PUBLISHED
            lunisolar = bool(date.month) and year < GREGORIAN_SINCE
            return moment._replace(year=year, era=anchor.era, lunisolar=lunisolar) if is_near else None
        if self._text[date.start : date.end].lstrip("同翌'’‘")[:2].isdigit():
            if anchor.year and (year := _nearest_year(short, anchor.year, _MAX_YEARS_FROM_ANCHOR)):
                return moment._replace(year=year)
            if (
                self._published
                and not last
                and (short < 10 or not _is_current_era_year(short, self._published.year))
            ):
                is_western = short > _LONGEST_MODERN_ERA or self._text[date.start] in "0'’‘"
                reach = 50 if is_western else _MAX_YEARS_FROM_PUBLISHED
                year = _nearest_year(short, self._published.year, reach)
                if year and year <= self._published.year + _MAX_YEARS_FROM_PUBLISHED:
                    return moment._replace(year=year)
        return None

    def _shift(self, date: WrittenDate, moment: Moment, shift: Shift) -> Moment | None:
        before = self._text[max(0, date.start - 4) : date.start]
        is_counted = (
            shift.unit == "年"
            and self._text[date.start].isnumeric()
            and "昨" not in self._text[date.start : date.end]
        )
        if is_counted and shift.from_published:
            # 3年後の4月 counts from today only if the text is not telling of another time.
            last = self._last(date, "年")
            is_today = not last or (self._published and last.moment.year == self._published.year)
            if before.endswith(("その", "それから")):
                return _step(date, moment, shift, last.moment) if last else moment
            if not is_today or _EVENT_BEFORE.search(before):
                return moment
        if shift.from_published:
            if not self._published or (shift.unit != "年" and before.endswith(_OTHER_YEAR)):
                return moment
            today = Moment(*self._published.timetuple()[:3])
            if date.period == "fiscal":
                today = today.add_months(1 - _FISCAL_START)
            return _step(date, moment, shift, today)
        last = self._last(date, "年月日" if shift.steps and shift.unit != "年" else shift.unit)
        if not last:
            return self._complete(date, moment, date.end) if date.day and not shift.steps else moment
        moment = moment._replace(
            lunisolar=moment.lunisolar or last.moment.lunisolar or _is_before_reform(last.moment, date)
        )
        stops = self._text.count("。", last.end, date.start)
        if shift.steps:
            # An undated event may have come between, or be named outright, as in 投票の前日.
            is_unclear = not date.day and (stops > 1 or bool(_EVENT_BEFORE.search(before)))
        else:
            # A report's 同日 often passes over a deadline or a plan, back to the day of its own story.
            has_rival = (
                shift.unit == "日" and len({m.moment[:3] for m in self._before(date) if m.written.day}) > 1
            )
            is_unclear = has_rival and bool(stops or _NOT_AN_EVENT.match(self._text, last.end))
        return moment if is_unclear else _step(date, moment, shift, last.moment)

    def _complete(self, date: WrittenDate, moment: Moment, end: int) -> Moment:
        text = self._text
        previous = self._mentions[-1] if self._mentions else None
        if previous and previous.moment.month and date.start - previous.end < 30:
            known = previous.moment._replace(
                month=date.month or previous.moment.month, day=date.day, time=None
            )
            if (
                _LISTED.fullmatch(text, previous.end, date.start)
                and known[:3] != previous.moment[:3]
                and (
                    (known.month or 0, known.day or 0) > (previous.moment.month, previous.moment.day or 0)
                    and bool(date.day) == bool(previous.moment.day)
                )
            ):
                return known  # 3月1日と8日
            if date.day and _CONVERTED.fullmatch(text, previous.end, date.start):
                for days in (0, 1, -1):
                    if (nearby := previous.moment.add_days(days)).day == date.day and date.month in (
                        None,
                        nearby.month,
                    ):
                        return nearby._replace(time=None)
        last = self._last(date, "年" if date.month else "年月")
        anchor = last.moment if last else None
        if anchor and (anchor.lunisolar or _is_before_reform(anchor, date)):
            return moment._replace(lunisolar=True)
        if (
            not self._published
            or moment.lunisolar
            or _RECURRING.search(text, max(0, date.start - 10), date.start)
        ):
            return moment
        settled = _settle(moment, date.weekday, self._published, tense_after(text, end))
        if anchor and (
            anchor.year != settled.year or not (date.month or anchor.month in (None, settled.month))
        ):
            # The text was just speaking of another time, unless it only named a year in passing.
            is_back = (
                last
                and not anchor.day
                and settled[:2] in self._months
                and "。" in text[last.end : date.start]
            )
            return settled if is_back else moment
        return settled


def _names(date: WrittenDate, units: str) -> bool:
    shifted = date.shift.unit if date.shift else ""
    return (
        (
            "年" in units
            and (date.year is not None or date.short_year is not None or shifted == "年" or date.in_doubt)
        )
        or ("月" in units and (date.month is not None or shifted == "月"))
        or ("日" in units and (date.day is not None or shifted == "日"))
    )


def _is_before_reform(anchor: Moment, date: WrittenDate) -> bool:
    return bool(anchor.era and (date.month or date.day) and anchor.year and anchor.year < GREGORIAN_SINCE)


def _nearest_year(short: int, near: int, reach: int) -> int | None:
    year = near + (short - near + 50) % 100 - 50
    return year if abs(year - near) <= reach else None


def _is_current_era_year(short: int, year: int) -> bool:
    """In 2012, 24年 is more likely 平成24年 than 2024."""
    first = max(FIRST_YEARS[era] for era in "MTSHR" if FIRST_YEARS[era] <= year)
    return abs(first + short - 1 - year) <= 5


def _step(date: WrittenDate, moment: Moment, shift: Shift, anchor: Moment) -> Moment | None:
    steps, unit, _ = shift
    if unit == "年":
        if anchor.year is None or (moment.day and not moment.month):
            return moment
        year = anchor.year + steps
        lunisolar = date.lunisolar or (moment.lunisolar and year < GREGORIAN_SINCE and bool(moment.month))
        return moment._replace(year=year, era=anchor.era, lunisolar=lunisolar)
    if unit == "月":
        if anchor.month is None or (steps and anchor.lunisolar):
            return moment
        stepped = anchor._replace(day=moment.day, time=None).add_months(steps)
        return stepped if moment.month in (None, stepped.month) else moment
    if unit == "週":
        # Weeks start on Sunday for some writers and on Monday for others.
        day = anchor.as_date()
        if not day or date.weekday is None or 6 in (date.weekday, day.weekday()):
            return moment
        steps = steps * 7 + date.weekday - day.weekday()
    stepped = anchor._replace(time=None).add_days(steps)
    if (
        stepped.day is None
        or moment.day not in (None, stepped.day)
        or moment.month not in (None, stepped.month)
    ):
        return moment
    return stepped


def _settle(moment: Moment, weekday: int | None, published: datetime.date, tense: Tense) -> Moment:
    """The one candidate near the day of publication, on the side that the tense allows."""
    for steps in (0, -1, 1):
        if moment.month:
            candidate = moment._replace(year=published.year + steps)
        else:
            candidate = Moment(published.year, published.month, moment.day).add_months(steps)
        is_this_month = candidate[:2] == (published.year, published.month)
        day = candidate._replace(day=candidate.day or (published.day if is_this_month else 15)).as_date()
        if not day or weekday not in (None, day.weekday()):
            continue
        ahead = (day - published).days
        if _is_near(ahead, bool(moment.month), bool(steps), tense, weekday is not None):
            return candidate
    return moment


def _is_near(ahead: int, has_month: bool, is_across: bool, tense: Tense, has_weekday: bool) -> bool:
    if ahead > 0 and tense in (Tense.PAST, Tense.NEAR_PAST):
        return False
    agrees = tense is (Tense.PAST if ahead <= 0 else Tense.FUTURE)
    if has_month:
        if tense is Tense.FUTURE and ahead < -_MAX_DAYS_ACROSS_YEARS:
            return False
        is_far_reaching = agrees or has_weekday or not is_across
        return abs(ahead) <= (_MAX_DAYS_WITH_MONTH if is_far_reaching else _MAX_DAYS_ACROSS_YEARS)
    if tense is Tense.FUTURE and ahead < 0:
        return False
    if is_across:
        return (agrees or has_weekday) and abs(ahead) <= _MAX_DAYS_WITHOUT_MONTH
    return agrees or has_weekday or abs(ahead) <= _MAX_DAYS_WITHOUT_MONTH
