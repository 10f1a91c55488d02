"""A date or time as it is written, before its context is known."""

import datetime
import re
from typing import NamedTuple

from hayami.expressions.numerals import KANJI_DIGITS, read_number
from hayami.types.eras import GREGORIAN_SINCE, western_year


class Moment(NamedTuple):
    year: int | None = None
    month: int | None = None
    day: int | None = None
    time: str | None = None
    lunisolar: bool = False
    weekday: int | None = None
    shift: "Shift | None" = None
    era: str | None = None
    year_of_same_era: int | None = None
    """The 5 of 同5年."""

    def iso(self) -> str | None:
        """None for a day that does not exist, and for a lunisolar one whose Western year is in doubt."""
        year, month, day = self.year, self.month, self.day
        if self.lunisolar:
            # The 11th month starts by 22 December, so only its first days surely precede January.
            late = month is not None and (month, day or 30) > (11, 9)
            return None if year is None or late else f"{year:04}"
        try:
            date = datetime.date(2000 if year is None else year, month or 1, day or 1)
        except ValueError:
            return None
        if year and month and day and self.weekday not in (None, date.weekday()):
            return None
        time = f"T{self.time}" if self.time else ""
        if month is None and year is None:
            return (f"---{day:02}" if day else "") + time or None
        start = f"{year:04}" if year else "-"
        if month is None:
            return start
        return f"{start}-{month:02}-{day:02}{time}" if day else f"{start}-{month:02}"


class Shift(NamedTuple):
    """昨年 is -1 年 from the day of publication; 翌日 is +1 日 from the last day named."""

    steps: int
    unit: str
    from_published: bool


_N = rf"[0-9{KANJI_DIGITS}十百千]{{1,7}}"
_SHIFTS = {
    **{
        word: Shift(steps, word[-1], True)
        for steps, words in enumerate(
            [
                "一昨年 先々月 一昨日",
                "昨年 去年 先月 昨日",
                "今年 本年 今月 今日 本日",
                "来年 来月 明日",
                "再来年 再来月 明後日",
            ],
            -2,
        )
        for word in words.split()
    },
    **{
        word + unit: Shift(steps, unit, False)
        for steps, word in enumerate(["前々", "前", "同", "翌", "翌々"], -2)
        for unit in "年月日"
    },
}
_IN_KANJI = {
    "ことし": "今年",
    "きょう": "今日",
    "きのう": "昨日",
    "あす": "明日",
    "正月": "1月",
    "元日": "1月1日",
}
_KANA_WORDS = re.compile("|".join(_IN_KANJI))
_ERA_YEAR = rf"(?P<era>[一-鿿]{{2}}|[一-鿿]{{4}}|[MTSHR])(?P<era_year>{_N}|元)年"
_YEAR = re.compile(rf"(?:西暦)?(?P<year>{_N})年?|{_ERA_YEAR}?")
_YEAR_OF_ERA = re.compile(rf"([0-9]{{1,2}}|[{KANJI_DIGITS}十]{{1,3}})年")
_ERA_INSIDE = re.compile(rf"({_N})\(([^()年]+)\)年")
_ASIDE = re.compile(r" ?\(([^()]*)\) ?")
_WEEKDAY = re.compile(r"\(([月火水木金土日])(?:曜日?)?(?:[・,、]祝)?\)|([月火水木金土日])曜日?")
_NOISE = re.compile(r"_? ?\(日本\)|(?:日本|現地)(?:標準)?(?:時間|時)[でのは]?|現地|JST|付け?$|現在$|時点$")
_NUMERIC = re.compile(
    r"(?:([0-9]{4}|[MTSHR][0-9]{1,2})([/.\-])([0-9]{1,2})\2|([0-9]{1,2})/)([0-9]{1,2})T?(?![0-9/.])"
)
_MOMENT = re.compile(
    rf"(?:(?P<shift>{'|'.join(_SHIFTS)})|(?P<same>[同翌])(?=[0-9{KANJI_DIGITS}十午])|)[の ]?"
    rf"(?P<years>[^年/]{{1,9}}年(?:/[^年/]{{1,9}}年)*)?[の ]?(?P<old>旧暦の?|閏)?(?:(?P<month>{_N})月)?[の ]?"
    rf"(?:(?P<day>{_N})日|[上中下初]旬|末日?|初め|初頭|半ば|前半|後半|[春夏秋]|中)?[の、 ]*"
    r"(?P<period>午前|午後|正午|未明|早朝|朝方?|明け方|昼|夕方?|夜間?|晩|深夜)?中?[の ]?"
    rf"(?:(?P<hour>{_N}|零)(?:時(?:(?P<half>半)|(?P<minute>{_N})分(?:(?P<second>{_N})秒)?)?"
    r"|:(?P<clock_minute>[0-9]{2})(?::(?P<clock_second>[0-9]{2}))?))?"
)
_MORNING = dict.fromkeys(["午前", "未明", "早朝", "朝", "朝方", "明け方"], range(12))
_AFTERNOON = {"午後": range(12), "昼": range(4), "深夜": range(10, 12)} | dict.fromkeys(
    ["夕", "夕方", "夜", "夜間", "晩"], range(4, 12)
)


def read_moment(phrase: str, *, clock_of_24: bool) -> Moment | None:
    """`phrase` is folded. With `clock_of_24`, a bare 5時46分 is in the morning rather than in doubt."""
    phrase = _KANA_WORDS.sub(lambda word: _IN_KANJI[word[0]], _NOISE.sub("", phrase))
    weekday = _WEEKDAY.search(phrase)
    phrase = _ERA_INSIDE.sub(r"\1年(\2年)", _WEEKDAY.sub("", phrase))
    asides = _ASIDE.findall(phrase)
    match = _MOMENT.fullmatch(_NUMERIC.sub(_spell_out, _ASIDE.sub("", phrase).strip(), 1))
    if not match:
        return None
    month, day = _integer(match["month"]), _integer(match["day"])
    if (match["month"] and not 1 <= (month or 0) <= 12) or (match["day"] and not 1 <= (day or 0) <= 31):
        return None
    moment = Moment(
        month=month,
        day=day,
        time=_read_time(match, clock_of_24),
        lunisolar=bool(match["old"]) or any(aside.startswith("旧暦") and len(aside) < 4 for aside in asides),
        weekday="月火水木金土日".index(weekday[1] or weekday[2]) if weekday else None,
        shift=_SHIFTS.get(match["shift"]),
    )
    if match["hour"] and _is_next_day(match):
        return None
    if match["same"] == "同" and (same_era := _YEAR_OF_ERA.fullmatch(match["years"] or "")):
        return moment._replace(shift=Shift(0, "年", False), year_of_same_era=_integer(same_era[1]))
    if match["years"]:
        return _add_year(moment, match["years"].split("/"), asides)
    if match["same"] == "同":
        return moment._replace(shift=Shift(0, "年" if month else "月" if day else "日", False))
    if match["same"]:
        return moment._replace(shift=Shift(1, "月" if month else "日", False))
    return moment


def _spell_out(match: re.Match[str]) -> str:
    return f"{match[1]}年{match[3]}月{match[5]}日" if match[1] else f"{match[4]}月{match[5]}日"


def _integer(text: str | None) -> int | None:
    number = 1 if text == "元" else text and read_number(text)
    return None if number is None or number == "" else int(number)


def _read_year(text: str) -> tuple[int | None, str | None]:
    """The Western year, and the era if it was given by one. Of 98年, the century and the era are unknown."""
    if not (match := _YEAR.fullmatch(text)):
        return None, None
    if match["era"]:
        return western_year(match["era"], _integer(match["era_year"]) or 0), match["era"]
    year = _integer(match["year"]) or 0
    return (year if 300 <= year <= 2200 else None), None


def _add_year(moment: Moment, years: list[str], asides: list[str]) -> Moment | None:
    """A year may be given twice, as in 昭和5年(1930年); then the two must agree."""
    readings = list(map(_read_year, years))
    year, era = readings[0]
    if year is None:
        return None
    if era and year < GREGORIAN_SINCE and moment.month:
        for aside in asides:
            # 天正10年6月2日(1582年6月21日): the writer has converted the date.
            western = read_moment(aside, clock_of_24=True) or Moment()
            is_converted = western.month and not western.lunisolar and western[1:3] != moment[1:3]
            if is_converted and western.year in (year, year + 1):
                return western
    readings += [reading for aside in asides if (reading := _read_year(aside))[0]]
    if any(other != year for other, _ in readings):
        return None
    era = next((era for _, era in readings if era), None)
    lunisolar = moment.lunisolar or (year < GREGORIAN_SINCE and era is not None)
    return moment._replace(year=year, lunisolar=lunisolar, shift=None, era=era)


def _is_next_day(match: re.Match[str]) -> bool:
    """3日25時 is on the 4th, and 3日深夜1時 may be."""
    hour = _integer(match["hour"]) or 0
    return hour >= 24 or (match["period"] in ("深夜", "夜", "夜間", "晩") and (hour < 4 or hour == 12))


def _read_time(match: re.Match[str], clock_of_24: bool) -> str | None:
    period, hour = match["period"], _integer(match["hour"])
    if hour is None:
        return "12:00" if period == "正午" else None
    minute = 30 if match["half"] else _integer(match["minute"] or match["clock_minute"])
    second = _integer(match["second"] or match["clock_second"])
    if period is None:
        is_clear = hour > 12 or match["hour"][0] == "0" or (clock_of_24 and minute is not None)
    elif hour < 12:
        is_clear = hour in _MORNING.get(period, ()) or hour in _AFTERNOON.get(period, ())
        hour += 12 * (period in _AFTERNOON)
    else:
        # 午前12時 and a bare 午後12時 are written for both noon and midnight.
        is_clear = period not in _MORNING and (hour > 12 or period != "午後" or minute is not None)
    if not is_clear or max(minute or 0, second or 0) > 59:
        return None
    return f"{hour:02}:{minute or 0:02}" + ("" if second is None else f":{second:02}")
