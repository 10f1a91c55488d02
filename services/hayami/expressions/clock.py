"""The time of day as it is written, and its zone."""

import re
from dataclasses import dataclass

from hayami.expressions.numerals import DASHES, SMALL_INTEGER, read_integer

_N = SMALL_INTEGER
_HALF = r"(?i:[ap]\.?m\.?)(?![A-Za-z])"
PERIODS = (
    "午前(?:中(?=の[0-9]))?|午後|正午|未明|早朝|朝方?|明け方|昼(?:過ぎ|すぎ)?|夕[方刻]?|夜[間中半]?|晩|深夜"
    "|真夜中"
)
_CLOCK = re.compile(
    rf"(?:(?P<period>{PERIODS}|{_HALF}|[前後](?=[0-9]{{1,2}}[時:]))"
    rf"(?:の| |(?=午[前後])(?P<half_day>午[前後]))?)?"
    rf"(?:(?P<hour>{_N})(?:時(?![間代限期系])"
    rf"(?:(?P<half>半)|(?P<minute>{_N})(?:分(?!間)(?:(?P<second>{_N})秒)?|(?=頃|ごろ|だっ|です|[。\n]|\Z)))?"
    r"|:(?P<minutes>[0-9]{2})(?::(?P<seconds>[0-9]{2})(?:\.[0-9]+)?)?(?![0-9]|:[0-9])分?"
    rf"|(?=(?:[{DASHES}、]|から){_N}時(?!間))|(?= ?{_HALF}))"
    rf"(?: ?(?P<after>{_HALF}))?(?P<to>(?<=分)前(?!後))?)?"
)
_PERIOD_ENDS = re.compile(r"中(?![一-鿿])|早く|遅く|(?![一-鿿])|(?=頃|過|以|現在|時点|前)")
_MORNING = frozenset(["午前", "午前中", "前", "am", "未明", "早朝", "朝", "朝方", "明け方"])
_AFTERNOON = frozenset(["午後", "後", "pm", "夕", "夕方", "夕刻"])
_NIGHT = frozenset(["夜", "夜間", "夜中", "夜半", "晩", "深夜", "真夜中"])
_LAST_HOUR = 29
"""Timetables count on past midnight."""
_MAX_MINUTES_TO = 20
_DAY = 24 * 3600

_OFFSETS = {
    "JST": 9,
    "KST": 9,
    "UTC": 0,
    "GMT": 0,
    "UT": 0,
    "Z": 0,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "EST": -5,
    "EDT": -4,
    "PST": -8,
    "PDT": -7,
    "CET": 1,
    "CEST": 2,
}
_NAMED = (
    "(?:日本|現地|協定世界|世界|グリニッジ|米国?|英国|韓国|中国|台湾|北京|香港|アメリカ|イギリス|フランス"
    "|ドイツ|ロシア|インド|ハワイ|ニューヨーク|ワシントン|ロンドン|パリ|モスクワ|中央ヨーロッパ"
    "|(?:米国?|アメリカ)?(?:東部|西部|中部|太平洋))"
)
_ZONE_NAME = (
    rf"(?:{_NAMED}(?:標準|夏)?時[間刻]|(?:日本|世界|グリニッジ|東部|太平洋)標準時|協定世界時|世界時|現地)"
)
_CODE = (
    rf"(?<![A-Za-z])(?P<code>{'|'.join(_OFFSETS)})(?![A-Za-z])"
    r"(?: ?(?P<sign>[+\-−])(?P<hours>[01]?[0-9])(?::?(?P<minutes>[0-5][0-9]))?)?"
)
_ZONE_BEFORE = re.compile(
    rf"(?=[^(])(?P<name>{_ZONE_NAME})?(?:\(?{_CODE}\)?)?(?(name)|(?(code)|(?!)))(?:では?|の|は|[:、 ])?\Z"
)
_ZONE_AFTER = re.compile(
    rf"(?P<open> ?\((?:以下|いずれも)?)?(?P<name>{_ZONE_NAME})?(?:[、,=・/ ]"
    rf"|(?<=\()[A-Z]{{3,4}}[=、,])?(?:{_CODE})?(?(open)(?:\)|(?=[、,。;])))"
)
_NUMERIC_OFFSET = re.compile(
    r" ?(?P<sign>[+-])(?P<hours>0[0-9]|1[0-4]):?(?P<minutes>[0-5][0-9])?(?![0-9:時])"
)
_TIMESTAMP = re.compile(r"(?:T[0-9:.]{5,18}-[0-9:]+|:[0-9.]+ ?-[0-9]{4}|:[0-9]{2}:[0-9.]+-[0-9:]+)\Z")
_ENDS_ZONE = frozenset("間刻時地ではの:、 TC0123456789")
JAPAN = "+09:00"
LOCAL = "local"


@dataclass(slots=True)
class WrittenTime:
    start: int
    end: int
    seconds: int | None = None
    """Since midnight, and past 24 hours for 25時. None for a part of the day, such as 未明."""
    has_seconds: bool = False
    has_period: bool = False
    """It says which half of the day it is in, by a word or by its hour."""
    is_precise: bool = False
    in_figures: bool = False
    after_midnight: bool = False
    """深夜1時, which writers put on either day."""
    approximate: bool = False

    def iso(self, seconds: int) -> str:
        minutes, second = divmod(seconds % _DAY, 60)
        return f"{minutes // 60:02}:{minutes % 60:02}" + (f":{second:02}" if self.has_seconds else "")


def read_time(text: str, start: int, implied_period: str = "") -> WrittenTime | None:
    """`implied_period` is that of a word before, such as the 夜 of 昨夜."""
    match = _CLOCK.match(text, start)
    if not match or not match[0]:
        return None
    period = match["half_day"] or match["period"] or match["after"] or implied_period
    period = period.lower().replace(".", "")
    time = WrittenTime(start, match.end(), has_period=bool(period))
    hour = read_integer(match["hour"])
    if hour is None:
        if match["period"] == "正午":
            time.seconds, time.end = _DAY // 2, match.end("period")
            return time
        if not match["period"] or not (ending := _PERIOD_ENDS.match(text, match.end("period"))):
            return None
        time.end = ending.end()
        return time
    minute = 30 if match["half"] else read_integer(match["minute"] or match["minutes"])
    second = read_integer(match["second"] or match["seconds"])
    if hour > _LAST_HOUR or max(minute or 0, second or 0) > 59:
        return None
    time.has_seconds, time.is_precise, time.in_figures = (
        second is not None,
        minute is not None,
        bool(match["minutes"]),
    )
    time.has_period |= hour > 12 or match["hour"][0] in "0零〇"
    time.after_midnight = period in _NIGHT and (hour < 5 or hour == 12)
    time.seconds = _hour_of_day(hour, period) * 3600 + (minute or 0) * 60 + (second or 0)
    if match["to"] and minute and minute <= _MAX_MINUTES_TO:
        time.seconds -= minute * 120
    elif match["to"]:
        time.approximate = True
    return time


def _hour_of_day(hour: int, period: str) -> int:
    if hour > 12:
        return hour
    if period in _MORNING:
        return hour % 12
    if period in _AFTERNOON or (period.startswith("昼") and hour < 6):
        return hour % 12 + 12
    if period in _NIGHT:
        return hour % 12 if hour < 5 or hour == 12 else hour + 12
    return hour


def zone_before(text: str, start: int, floor: int) -> tuple[str, int] | None:
    """The zone that is named just before a date, and where its name starts."""
    window = max(floor, start - 16)
    if text[start - 1 : start] not in _ENDS_ZONE:
        return None
    before = text[window:start]
    if not ("時" in before or "現地" in before or "T" in before):
        return None
    match = _ZONE_BEFORE.search(text, window, start)
    return (_zone(match), match.start()) if match else None


def zone_after(text: str, end: int, *, in_figures: bool = False) -> tuple[str, int] | None:
    """The zone that is named just after a date, and where its name ends."""
    offset = _NUMERIC_OFFSET.match(text, end) if in_figures else None
    # 10:00-12:00 is a range; an offset to the west needs the look of a timestamp.
    if offset and (offset["sign"] == "+" or _TIMESTAMP.search(text, max(0, end - 20), offset.end())):
        return _offset(offset), offset.end()
    match = _ZONE_AFTER.match(text, end)
    if not match or not (match["code"] or (match["name"] and match["open"])):
        return None
    # Brackets that go on to other matters stay outside the date.
    return _zone(match), end if match["open"] and not match[0].endswith(")") else match.end()


def _zone(match: re.Match[str]) -> str:
    if match["hours"]:
        return _offset(match)
    if match["code"]:
        return f"{_OFFSETS[match['code']]:+03}:00"
    name = match["name"]
    return JAPAN if name.startswith("日本") else "+00:00" if "世界" in name or "グリニッジ" in name else LOCAL


def _offset(match: re.Match[str]) -> str:
    return f"{'+' if match['sign'] == '+' else '-'}{int(match['hours']):02}:{match['minutes'] or '00'}"
