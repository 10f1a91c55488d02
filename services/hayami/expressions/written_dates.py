"""The calendar part of a date as it is written, before its context is known."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from hayami.expressions.moments import western_year
from hayami.expressions.numerals import DASHES, SMALL_INTEGER, read_integer
from hayami.types.eras import FIRST_YEARS, GREGORIAN_SINCE


class Shift(NamedTuple):
    """昨年 is -1 年 from the day of publication; 翌日 is +1 日 from the last day named."""

    steps: int
    unit: str
    from_published: bool


@dataclass(slots=True)
class WrittenDate:
    start: int
    end: int
    year: int | None = None
    month: int | None = None
    day: int | None = None
    era: str | None = None
    short_year: int | None = None
    """A year without its century or era: 24年, 同5年."""
    shift: Shift | None = None
    weekday: int | None = None
    period: Literal["fiscal", "decade", "century"] | None = None
    part: str = ""
    """Which part of the year or month: 末, 上旬, 春."""
    lunisolar: bool = False
    in_doubt: bool = False
    is_bare: bool = False
    """A lone number with 年, 月 or 日, or a pair such as 1/2, which could as well be a quantity."""


def _shifts(unit: str, first: int, words: str) -> dict[str, Shift]:
    groups = enumerate(words.split("|"), first)
    return {word: Shift(steps, unit, True) for steps, group in groups for word in group.split()}


SHIFTS = {
    **_shifts("年", -3, "一昨昨年 一昨々年|一昨年 おととし|昨年 去年|今年 本年 ことし|来年 明年|再来年"),
    **_shifts("年", -1, "昨春 昨夏 昨秋|今春 今夏 今秋|来春 来夏 来秋"),
    **_shifts("月", -2, "先々月 先先月|先月|今月|来月|再来月"),
    **_shifts("週", -2, "先々週|先週|今週|来週|再来週"),
    **_shifts(
        "日",
        -3,
        "一昨昨日 一昨々日 さきおととい|一昨日 おととい おとつい 一昨夜|昨日 きのう 昨夜 昨晩 昨夕 昨朝"
        "|今日 本日 きょう 今朝 けさ 今夜 今晩 今夕|明日 あす あした 明朝 明晩|明後日 あさって"
        "|明々後日 明明後日 しあさって",
    ),
    **{
        word + unit: Shift(steps, unit, False)
        for steps, words in enumerate(["前々", "前", "同", "翌", "翌々 翌翌"], -2)
        for word in words.split()
        for unit in "年月週日"
    },
    "翌朝": Shift(1, "日", False),
    "同夜": Shift(0, "日", False),
}
_ABBREVIATED = {"令": "令和", "平": "平成", "昭": "昭和", "大": "大正", "明": "明治"}
_OTHER_CALENDARS = {"民国": 1912, "皇紀": -659}
_MARKS = ["西暦", "紀元", "AD", "A.D.", "'", "’", "‘", "FY"]
_BEFORE_CHRIST = ["紀元前", "BC", "B.C.", "前"]
YEAR_PREFIXES = frozenset([*FIRST_YEARS, *_ABBREVIATED, *_OTHER_CALENDARS, *_MARKS, *_BEFORE_CHRIST])

_N = SMALL_INTEGER
_LINK = rf"(?: ?[{DASHES}] ?|から|[、・,])"
_ENDS = r"だっ|です|[。\n]|\Z|\([月火水木金土日]\)"
_YEAR = re.compile(
    rf"(?:(?P<prefix>{'|'.join(map(re.escape, sorted(YEAR_PREFIXES, key=len, reverse=True)))})"
    rf"(?:_? ?\((?:日本|元号)\)| |\.(?<=[RHS]\.))?)?(?P<number>{_N}|元(?=[年(./]))"
    # Either all in figures, or with units.
    r"(?:年?(?P<mark>[/.・,\-])(?P<month>[0-9]{1,2})月?(?P=mark)(?P<day>[0-9]{1,2})(?![0-9]|[/.][0-9])日?"
    r"|年?(?:/|-(?=0)|\.(?=[0-9]+月))(?P<lone_month>[0-9]{1,2})(?![0-9/.年])月?"
    rf"|(?: ?\((?P<inner>[^()]{{1,12}})\) ?)?(?:(?P<unit>年(?:度|代(?![表理]))?|世紀)"
    rf"|(?={_LINK}(?:{_N}(?P<later>年度?|世紀))))"
    r"|(?<=FY[0-9]{4})|(?<=西暦[0-9]{4}))"
)
_SHIFT = re.compile(
    rf"(?P<word>{'|'.join(sorted(SHIFTS, key=len, reverse=True))})(?P<fiscal>(?<=年)度)?"
    rf"|(?P<years>{_N})年(?P<way>[前後])(?=の?{_N}月)|(?P<same>[同翌])(?={_N}[年月日時]|午[前後])"
)
_MONTH = re.compile(
    rf"[の/ ]?(?P<old>(?:旧暦|陰暦)の?|閏|うるう)?(?:(?P<month>{_N})"
    rf"(?:月(?!(?<=五月)[雨晴])|(?={_LINK}{_N}月))|(?P<first>正月)|(?=元[日旦]))"
)
_DAY = re.compile(
    rf"[の/ ]?(?:(?P<day>{_N})(?:両?日(?!本(?![番店社部人土])|[市町][市町]|(?<=[三五八十]日)[月町坊堂市])"
    rf"|(?={_LINK}{_N}両?日)|(?<=月[0-9])(?={_ENDS})|(?<=月[0-9]{{2}})(?={_ENDS}))|(?P<first>元[日旦]|朔日))"
)
_MONTH_AND_DAY = re.compile(r"([01]?[0-9])/([0-3]?[0-9])(?![0-9]|[/.,][0-9])日?")
_WEEKDAY = re.compile(
    r" ?[(\[]([月火水木金土日])(?:曜日?)?(?:[・,、/ ]?(?:祝日?|休日?|振休))?[)\]]"
    r"|[の ]?([月火水木金土日])曜日?| ?\(祝日?\)"
)
_PART = re.compile(
    r"の?(?:[上中下初]旬|末(?:日|頃|(?![一-鿿])|(?=時点|現在|以))|初め|始め|はじめ|初頭|年[初末始]"
    r"|頭(?![一-鿿])|半ば|なかば|中頃|中ごろ|中盤|[前後]半"
    r"|終わり|おわり|暮れ|[初晩]?[春夏秋冬](?![一-鿿])|[春夏秋冬](?=[頃以])|[上下]半?期|第[1-4一二三四]四半期"
    r"|[初前中後末]期|[初中末]葉|(?<=月)期(?![間限日])|中(?![一-鿿]))"
)
_ASIDE = re.compile(r"_? ?[(〈\[]([^()〈〉\[\]]{1,24})[)〉\]]")
_WEEKDAYS = "月火水木金土日"
_YEARS = range(300, 2201)


def read_date(text: str, start: int) -> WrittenDate | None:
    date = WrittenDate(start, start)
    if shift := _SHIFT.match(text, start):
        _add_shift(date, shift)
    at = date.end + (date.end > start and text.startswith("の", date.end))
    if (year := _YEAR.match(text, at)) and _add_year(date, year):
        if date.in_doubt and date.month:
            return None if year["mark"] != "/" and not year["prefix"] else date
    elif not shift and (pair := _MONTH_AND_DAY.match(text, start)):
        date.month, date.day, date.end, date.is_bare = int(pair[1]), int(pair[2]), pair.end(), True
        if not (1 <= date.month <= 12 and 1 <= date.day <= 31):
            return None
    if date.end > start and not date.month:
        _add_second_year(date, text)
    if not date.day:
        _add_month_and_day(date, text)
    if date.end == start:
        return None
    if date.month and date.year and date.year < GREGORIAN_SINCE and date.era:
        date.lunisolar = True
    _add_asides(date, text)
    if shift and shift["same"] and not date.year:
        unit = "年" if date.short_year or date.month else "月" if date.day else "日"
        if shift["same"] == "翌" and not date.short_year:
            unit = "月" if date.month and not date.day else "日"
        date.shift = Shift(int(shift["same"] == "翌"), unit, False)
    return date


def _add_shift(date: WrittenDate, match: re.Match[str]) -> None:
    date.end = match.end()
    if match["word"]:
        date.shift = SHIFTS[match["word"]]
        date.period = "fiscal" if match["fiscal"] else None
    elif match["years"]:
        steps = read_integer(match["years"]) or 0
        date.shift = Shift(steps if match["way"] == "後" else -steps, "年", True)


def _add_year(date: WrittenDate, match: re.Match[str]) -> bool:
    """False if the match is no year after all."""
    prefix, number = match["prefix"], read_integer(match["number"])
    month = match["month"] or match["lone_month"]
    unit = match["unit"] or match["later"] or ""
    is_full = len(match["number"]) == 4
    if number is None or (match["number"] == "元" and not prefix):
        return False
    if date.shift and number < 100 and not prefix:
        return False  # 今年1年
    # Only 24/4/1 does without its century: 1.2.3 is a version, and 12-3-4 an address.
    is_short = match["mark"] == "/" and len(match["number"]) == 2
    if month and not (prefix or is_short or (is_full and number in _YEARS)):
        return False
    if prefix in ("大", "明") and not match["day"]:
        return False
    if prefix in ("M", "T", "S", "H", "R") and match["lone_month"]:
        return False
    is_alone = date.end == date.start
    date.end = match.end()
    date.period = "fiscal" if unit == "年度" or prefix == "FY" else _PERIODS.get(unit)
    if month:
        date.month, date.day = int(month), read_integer(match["day"])
        date.in_doubt = not 1 <= date.month <= 12 or not 1 <= (1 if date.day is None else date.day) <= 31
    if prefix in _BEFORE_CHRIST:
        date.in_doubt = True
    elif unit == "世紀":
        date.year, date.in_doubt = number * 100 - 99, not 1 <= number <= 30
    elif prefix in _OTHER_CALENDARS:
        date.year = _OTHER_CALENDARS[prefix] + number - 1
    elif prefix and prefix not in _MARKS:
        date.era = _ABBREVIATED.get(prefix, prefix)
        date.year = western_year(date.era, number)
        date.in_doubt |= date.year is None
    elif number < 100 and prefix not in ("西暦", "紀元", "AD", "A.D."):
        date.short_year = number
    else:
        date.year = number
        date.in_doubt |= not (number in _YEARS or (prefix and number))
    date.is_bare = is_alone and not prefix and not month and unit in ("年", "世紀") and not match["inner"]
    if match["inner"] and (other := read_date(match["inner"].removesuffix("年") + "年", 0)):
        _agree(date, other)
    if date.year:
        date.shift = None
    return True


_PERIODS: dict[str, Literal["decade", "century"]] = {"年代": "decade", "世紀": "century"}


def _agree(date: WrittenDate, other: WrittenDate) -> None:
    """A year may be given twice, as in 昭和5年(1930年); then the two must agree."""
    if other.year and not other.in_doubt:
        if date.year is None:  # 今年(2024年), or an era of another country.
            date.year, date.short_year, date.shift, date.in_doubt = other.year, None, None, False
        date.in_doubt |= date.year != other.year
        date.era, date.is_bare = date.era or other.era, False


def _add_second_year(date: WrittenDate, text: str) -> None:
    if date.shift and date.shift.unit != "年":
        return
    if aside := _ASIDE.match(text, date.end):
        inside = aside[1] if aside[1].endswith(("年", "年度")) else aside[1] + "年"
        other = read_date(inside, 0)
        if other and other.end == len(inside) and other.year and not other.month:
            _agree(date, other)
            date.end = aside.end()
    elif text.startswith("/", date.end) and (year := _YEAR.match(text, date.end + 1)) and year["prefix"]:
        other = WrittenDate(year.start(), year.start())
        if _add_year(other, year):  # 元弘3年/正慶2年
            _agree(date, other)
            date.end = other.end


def _add_month_and_day(date: WrittenDate, text: str) -> None:
    is_alone = date.end == date.start
    if date.shift and date.shift.unit == "日" and text.startswith("の", date.end):
        return
    month = None if date.month else _MONTH.match(text, date.end)
    if month and (date.end > date.start or month[0][:1] not in ("の", "/", " ")):
        date.month = 1 if not month["month"] else read_integer(month["month"])
        date.end, date.is_bare = month.end(), is_alone and not month["old"]
        date.lunisolar = bool(month["old"])
        date.in_doubt |= not 1 <= (date.month or 0) <= 12
    has_year_only = not date.month and (
        date.year or date.short_year or (date.shift and date.shift.unit == "年")
    )
    day = None if has_year_only else _DAY.match(text, date.end)
    if day and (date.end > date.start or day[0][0] not in "の/ "):
        if date.end > date.start and text.startswith(("間", "目", "連続", "ぶり"), day.end()):
            return
        date.day = 1 if day["first"] else read_integer(day["day"])
        date.is_bare = date.end == date.start
        date.end = day.end()
        date.in_doubt |= not 1 <= (date.day or 0) <= 31


def _add_asides(date: WrittenDate, text: str) -> None:
    if not date.day and (not date.shift or date.shift.unit != "日") and (part := _PART.match(text, date.end)):
        date.part, date.end, date.is_bare = part[0].removeprefix("の"), part.end(), False
    while date.month and (aside := _ASIDE.match(text, date.end)):
        if aside[1] == "旧暦":
            date.lunisolar = True
        elif not (other := read_date(aside[1], 0)) or other.end < len(aside[1]) or not other.month:
            break
        elif date.lunisolar and other.year and not other.lunisolar and other.day != date.day:
            # 天正10年6月2日(1582年6月21日): the writer has converted the date.
            date.in_doubt |= date.year is not None and other.year - date.year not in (0, 1)
            date.year, date.month, date.day, date.lunisolar = other.year, other.month, other.day, False
            date.shift = date.short_year = None
        elif not other.lunisolar and (other.month, other.day) != (date.month, date.day):
            break
        date.end, date.is_bare = aside.end(), False
    if (date.day or date.shift) and (weekday := _WEEKDAY.match(text, date.end)):
        name = weekday[1] or weekday[2]
        date.weekday, date.end, date.is_bare = _WEEKDAYS.index(name) if name else None, weekday.end(), False
