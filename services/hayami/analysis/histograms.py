"""Amounts in one unit, in bins of a round width."""

from bisect import bisect_right
from collections import Counter
from decimal import ROUND_FLOOR, Context, Decimal
from itertools import pairwise
from typing import NamedTuple

from hayami.analysis.bars import Bin, Binning
from hayami.analysis.series import Series
from hayami.errors import InvalidInput
from hayami.expressions import cell_value
from hayami.expressions.units import is_discrete, scale_of
from hayami.types.tables import Value

_DIGITS = Context(prec=12)  # Fewer than a float has, so that 0.3 m is 30 cm and not just under it.
_SMALLEST, _LARGEST = 1e-30, 1e30
_FENCE = 3  # Tukey's, in interquartile ranges: amounts beyond it share an open-ended bar.
_MOSTLY_BARE = 0.8  # Up to this share, bare numbers are taken to be in the unit that the others state.
_MYRIADS = (("兆", 10**12), ("億", 10**8), ("万", 10**4))
_GRADES = ("強", "弱")
_UNSETTLED = {("キロ", "m"): "km", ("キロ", "kg"): "kg", ("キロ", "m/s"): "km/h", ("度", "°C"): "°C"}


class Unit(NamedTuple):
    label: str
    measure: str
    """The canonical unit; without one, the unit as written."""
    size: Decimal


def are_amounts(series: Series) -> bool:
    """Whether most values are of one measure. Grades such as 5強 are not amounts."""
    values = [entry.value for _, entry in series]
    if any(value and value.unit in _GRADES for value in values):
        return False
    measures = Counter(_measure(value) for value in values if value and _number(value) is not None)
    bare = measures.pop("", 0)
    return 2 * (bare + max(measures.values(), default=0)) > len(values)


def bin_amounts(series: Series, bins: int, asked_unit: str | None) -> Binning | None:
    """None if no value is an amount in the unit."""
    units = _written_units([entry.value for _, entry in series if entry.value])
    if not units:
        return None
    unit = _parse_unit(asked_unit, units) if asked_unit else units[0]
    sizes = {one.size for one in units if one.measure == unit.measure}
    amounts: list[tuple[Decimal, int]] = []
    other = set()
    for place, entry in series:
        amount = _amount(entry.value, unit.measure, sizes) if entry.value else None
        if amount is None:
            other.add(place)
        else:
            amounts.append((_DIGITS.divide(amount, unit.size), place))
    if not amounts:
        return None
    numbers = sorted(number for number, _ in amounts)
    is_counted = unit.label in ("", "歳", "才") or is_discrete(unit.label)
    is_whole = is_counted and all(number == number.to_integral_value() for number in numbers)
    edges = _edges(numbers, bins, is_whole=is_whole)
    made = [_bin(low, high, unit.label, is_whole=is_whole) for low, high in pairwise([None, *edges, None])]
    for number, place in amounts:
        made[bisect_right(edges, number)].places.add(place)
    filled = [index for index, one in enumerate(made) if one.places]
    return Binning(made[filled[0] : filled[-1] + 1], other, unit=unit.label or None)


def _number(value: Value) -> float | None:
    number = value.number if value.amount is None else value.amount
    return number if number is not None and (not number or _SMALLEST < abs(number) < _LARGEST) else None


def _measure(value: Value) -> str:
    return (value.unit if value.amount is None else value.canonical_unit) or ""


def _written_units(values: list[Value]) -> list[Unit]:
    """Commonest measure first, and within it the commonest unit."""
    units: Counter[Unit] = Counter()
    measures: Counter[str] = Counter()
    for value in values:
        if _number(value) is not None:
            measures[measure := _measure(value)] += 1
            units[_unit_of(value, measure)] += 1
    if measures[""] <= _MOSTLY_BARE * measures.total():
        measures[""] = 0
    return sorted(units, key=lambda unit: (-measures[unit.measure], unit.measure, -units[unit], unit.label))


def _unit_of(value: Value, measure: str) -> Unit:
    label = _UNSETTLED.get((value.unit or "", measure), value.unit or "")
    if value.amount is None:
        return Unit(measure, measure, Decimal(1))
    scale = scale_of(label)
    # The メートル of 風速20メートル is not the unit of its amount.
    is_own = scale and scale.canonical == measure
    return Unit(label, measure, scale.size) if scale and is_own else Unit(measure, measure, Decimal(1))


def _parse_unit(label: str, written: list[Unit]) -> Unit:
    for unit in written:
        if label == unit.label:
            return unit
    if any(label == unit.measure for unit in written):
        return Unit(label, label, Decimal(1))
    value = cell_value(f"1{label}", 0, len(label) + 1, None, "quantity")
    if value and _measure(value) and (size := _number(value)):
        return Unit(label, _measure(value), Decimal(str(size)))
    choices = list(dict.fromkeys(unit.label for unit in written if unit.label))[:20]
    raise InvalidInput(
        f"The unit {label!r} is not known.",
        code="unknown_unit",
        value=label,
        field="unit",
        remedy=f"The amounts are in {', '.join(choices)}." if choices else "The amounts have no unit.",
        facts={"choices": choices},
    )


def _amount(value: Value, measure: str, sizes: set[Decimal]) -> Decimal | None:
    """In the measure's canonical unit. The column settles what one cell leaves open."""
    if (number := _number(value)) is None:
        return None
    amount = Decimal(str(-number if value.change == "decrease" else number))
    own = _measure(value)
    if own == measure:
        return amount
    if scale := scale_of(_UNSETTLED.get((own, measure))):
        return amount * scale.size
    return amount * next(iter(sizes)) if not own and len(sizes) == 1 else None


def _edges(numbers: list[Decimal], bins: int, *, is_whole: bool) -> list[Decimal]:
    first, third = numbers[len(numbers) // 4], numbers[3 * len(numbers) // 4]
    if (reach := _FENCE * (third - first)) and len(numbers) >= bins:
        numbers = [number for number in numbers if first - reach <= number <= third + reach]
    low, high = numbers[0], numbers[-1]
    ideal = (high - low or abs(high) or Decimal(1)) / bins
    power = Decimal(1).scaleb(ideal.adjusted())
    step = min((power * m for m in (1, 2, 5, 10)), key=lambda step: max(step / ideal, ideal / step))
    step = max(step, Decimal(1)) if is_whole else step
    start, stop = (int((number / step).to_integral_value(ROUND_FLOOR)) for number in (low, high))
    return [step * multiple for multiple in range(start, stop + 2)]


def _bin(low: Decimal | None, high: Decimal | None, unit: str, *, is_whole: bool) -> Bin:
    if low is None or high is None:
        label = f"{_written(high or Decimal(0))}{unit}未満" if low is None else f"{_written(low)}{unit}以上"
    else:
        last = high - 1 if is_whole else high
        label = f"{_written(low)}{unit}" if last == low else f"{_written(low)}〜{_written(last)}{unit}"
    return Bin(label, low=None if low is None else float(low), high=None if high is None else float(high))


def _written(number: Decimal) -> str:
    for name, size in _MYRIADS:
        if abs(number) >= size and not number % (size // 100):
            return f"{(number / size).normalize():,f}{name}"
    return f"{(number + 0).normalize():,f}"
