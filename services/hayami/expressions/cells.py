"""The value of any span of a document, from the expressions found in it."""

import datetime
import re
from bisect import bisect_right
from functools import cached_property
from typing import Literal

from hayami.expressions.expression import Core, Expression
from hayami.expressions.finder import find_expressions
from hayami.expressions.places import place_value
from hayami.expressions.references import resolve_reference
from hayami.text import NormalisedText, normalise
from hayami.types.tables import ColumnType, Value

_MAX_LENGTH = 120
_PER = re.compile("(?:[あ当]たり|につき|に|で)?[^0-9]{0,3}")


class DocumentValues:
    """A document's expressions, found once and when first needed."""

    def __init__(self, text: str | NormalisedText, published: datetime.date | None = None) -> None:
        self.normalised = normalise(text) if isinstance(text, str) else text
        self._published = published

    @cached_property
    def expressions(self) -> list[Expression]:
        """Their offsets count in the normalised text."""
        return find_expressions(self.normalised.text, self._published)

    @cached_property
    def _cores(self) -> list[tuple[Core, Expression]]:
        return [(core, expression) for expression in self.expressions for core in expression.parts]

    def _touched(self, start: int, end: int) -> list[tuple[Core, Expression]]:
        cores = self._cores
        first = stop = bisect_right(cores, start, key=lambda pair: pair[0].end)
        while stop < len(cores) and cores[stop][0].start < end:
            stop += 1
        return cores[first:stop]

    def widen_normalised(self, start: int, end: int) -> tuple[int, int]:
        """The smallest span around this one that neither starts nor ends inside a core."""
        touched = self._touched(start, end)
        return (min(start, touched[0][0].start), max(end, touched[-1][0].end)) if touched else (start, end)

    def widen(self, start: int, end: int) -> tuple[int, int]:
        """The same, in offsets of the text as it was sent."""
        span = self.normalised.normalised_span(start, end)
        if span[0] >= span[1] or (wider := self.widen_normalised(*span)) == span:
            return start, end
        return self.normalised.source_span(*wider)

    def value(self, start: int, end: int, type: ColumnType | None = None) -> Value | None:
        """Of the cell at these offsets of the text as sent. `type` is its column's, if that is known."""
        start, end = self.normalised.normalised_span(start, end)
        if not 0 < end - start <= _MAX_LENGTH or type == "sentence":
            return None
        touched = self._main(start, self._touched(start, end))
        if touched and self._is_about(touched[0][1], start, end, type):
            return _value_of(touched, end)
        if type in ("date", "quantity", "person"):
            return None
        text = self.normalised.text
        resolved = resolve_reference(text, start, end)
        return place_value(text, start, end, resolved, is_place=type == "place")

    def _main(self, start: int, touched: list[tuple[Core, Expression]]) -> list[tuple[Core, Expression]]:
        """The cores of the one expression that the cell is about; none if there are several."""
        text = self.normalised.text
        if len(touched) > 1:
            first, second = touched[0][1], touched[1][1]
            is_one = first is not second and first.value and first.value.number == 1
            if is_one and _PER.fullmatch(text, first.end, second.start):
                touched = touched[1:]  # 1株2500円
        own = [pair for pair in touched if pair[1] is touched[0][1]]
        # What follows in brackets says the same in another way: 1980円(税込2178円).
        others_aside = all(
            text.count("(", start, core.start) > text.count(")", start, core.start)
            for core, _ in touched[len(own) :]
        )
        return own if others_aside else []

    def _is_about(self, expression: Expression, start: int, end: int, type: ColumnType | None) -> bool:
        if type in ("date", "quantity"):
            return True
        if (aside := self.normalised.text.find("(", expression.end, end)) >= 0:
            end = aside
        covered = min(end, expression.end) - max(start, expression.start)
        return covered * (2 if type in (None, "noun") else 1) >= end - start


def cell_value(
    text: str, start: int, end: int, published: datetime.date | None, type: ColumnType | None = None
) -> Value | None:
    """For a caller with a cell or two. One with many keeps a `DocumentValues`."""
    return DocumentValues(text, published).value(start, end, type)


def value_type(value: Value | None) -> Literal["date", "quantity", "place"] | None:
    if value is None:
        return None
    if value.date:
        return "date"
    if value.number is not None or value.approximate:
        return "quantity"
    return "place" if value.prefecture or value.municipality else None


def _value_of(touched: list[tuple[Core, Expression]], end: int) -> Value | None:
    (first, expression), (last, _) = touched[0], touched[-1]
    is_range = expression.parts[-1].ends_range
    if first.ends_range != last.ends_range or (not is_range and end >= expression.end):
        return expression.value
    return last.value
