"""Dates over time."""

import datetime
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from hayami.analysis.bars import Bin, Binning
from hayami.analysis.series import Series
from hayami.errors import LimitExceeded
from hayami.types.counts import MAX_BARS, Period

_ISO = re.compile(r"(?:([0-9]{4})|-)?(?:-([0-9]{2})|-)?(?:-([0-9]{2}))?(?:T([01][0-9]|2[0-3]))?")
_READABLE_BARS = 62
_STATED_BY = 0.8  # The share of the dates that must be as precise as a period for it to be chosen.
_YEARS_IN_A_BAR = (1, 10, 100, 1000)


class _Moment(NamedTuple):
    year: int | None
    month: int | None
    day: int | None
    hour: int | None


class _Scale(NamedTuple):
    """Numbers the periods, so that the empty ones between two dates can be listed."""

    period: Period
    number: Callable[[_Moment], int | None]
    label: Callable[[int], str]


def _day_number(moment: _Moment) -> int | None:
    try:
        return datetime.date(moment.year or 0, moment.month or 0, moment.day or 0).toordinal()
    except ValueError:
        return None


def _years(width: int) -> _Scale:
    return _Scale(
        "year",
        lambda moment: moment.year and moment.year // width,
        lambda n: str(n) if width == 1 else f"{n * width}〜{(n + 1) * width - 1}",
    )


_DAYS = _Scale("day", _day_number, lambda n: datetime.date.fromordinal(n).isoformat())
_MONTHS = _Scale(
    "month",
    lambda moment: moment.year * 12 + moment.month - 1 if moment.year and moment.month else None,
    lambda n: f"{n // 12:04}-{n % 12 + 1:02}",
)
_CALENDAR = (_DAYS, _MONTHS, *map(_years, _YEARS_IN_A_BAR))
# For dates without their year, as in documents without `published`.
_CYCLES = (
    _Scale("month", lambda moment: moment.month, "{}月".format),
    _Scale("day", lambda moment: moment.day, "{}日".format),
    _Scale("hour", lambda moment: moment.hour, "{}時".format),
)


def are_dates(series: Series) -> bool:
    is_date = [bool(entry.value and entry.value.date) for _, entry in series]
    return 2 * sum(is_date) > len(is_date)


def bin_dates(series: Series, period: Period | None) -> Binning | None:
    """None if no value states the period. A range counts at its start."""
    moments = [(place, _moment(entry.value and entry.value.date)) for place, entry in series]
    stated = [moment for _, moment in moments if any(part is not None for part in moment)]
    if (scale := _choose_scale(stated, period)) is None:
        return None
    numbers = _numbers(scale, stated)
    first, count = min(numbers), _span(numbers)
    if count > MAX_BARS:
        raise LimitExceeded(
            f"{series.name} would have {count:,} bars of one {scale.period}; the limit is {MAX_BARS:,}.",
            code="too_many_bars",
            value=count,
            limit=MAX_BARS,
            field="period",
            remedy="Choose a longer period, or none.",
        )
    binning = Binning([Bin(scale.label(first + n)) for n in range(count)], set(), period=scale.period)
    for place, moment in moments:
        number = scale.number(moment)
        (binning.other if number is None else binning.bins[number - first].places).add(place)
    return binning


@lru_cache(maxsize=4096)
def _moment(date: str | None) -> _Moment:
    parts = _ISO.match(date or "")
    assert parts  # Every part is optional.
    year, month, day, hour = (int(part) if part else None for part in parts.groups())
    return _Moment(year or None, month if month and month <= 12 else None, day or None, hour)


def _numbers(scale: _Scale, moments: list[_Moment]) -> list[int]:
    return [number for number in map(scale.number, moments) if number is not None]


def _span(numbers: list[int]) -> int:
    return max(numbers) - min(numbers) + 1


def _choose_scale(moments: list[_Moment], period: Period | None) -> _Scale | None:
    """The finest that most dates state and that has few bars; failing that, the one that most state."""
    scales = [scale for scale in (*_CALENDAR, *_CYCLES) if period in (None, scale.period)]
    stated = [(scale, numbers) for scale in scales if (numbers := _numbers(scale, moments))]
    if period is None:
        stated = [(scale, numbers) for scale, numbers in stated if _span(numbers) <= _READABLE_BARS]
    most = max((len(numbers) for _, numbers in stated), default=0)
    for scale, numbers in stated:
        has_coarser = period is None and scale in (_DAYS, _MONTHS)
        if len(numbers) >= (_STATED_BY if has_coarser else 0.5) * most:
            return scale
    return None
