"""Where a value that a person typed stands in a document."""

import re

from hayami.expressions.cells import DocumentValues
from hayami.expressions.expression import Core, Expression
from hayami.expressions.finder import find_expressions
from hayami.text import normalise
from hayami.types.tables import Value

_MIDNIGHT = re.compile(r"(?<=[0-9])[ T]0?0:00(?::00)?\Z")
"""What a spreadsheet adds to a date."""
_ISO = re.compile(r"(?:([0-9]{4})|-)?(?:-([0-9]{2})?)?(?:-([0-9]{2}))?(?:T(.+))?")


def find_value(document: DocumentValues, typed: str) -> list[tuple[int, int]]:
    """Its occurrences in the text as sent, across width, spacing, case and the spelling of numbers and dates.

    None cuts a number: 3人 is not in 13人, and a bare 3 finds all of 3人.
    """
    wanted = _MIDNIGHT.sub("", normalise(typed).text.strip())
    if not wanted:
        return []
    expressions = find_expressions(wanted)
    is_expression = len(expressions) == 1 and (expressions[0].start, expressions[0].end) == (0, len(wanted))
    spans = _by_spelling(document, wanted)
    if is_expression and (value := expressions[0].value):
        spans += [
            span
            for span in _by_meaning(document.expressions, value)
            if not any(start < span[1] and span[0] < end for start, end in spans)
        ]
    return [document.normalised.source_span(*span) for span in sorted(spans)]


def _by_spelling(document: DocumentValues, wanted: str) -> list[tuple[int, int]]:
    letters = map(re.escape, "".join(wanted.split()))
    pattern = r"\s{0,4}".join(letters)
    spans = [match.span() for match in re.finditer(pattern, document.normalised.text, re.IGNORECASE)]
    return [span for span in spans if document.widen_normalised(*span) == span]


def _by_meaning(expressions: list[Expression], wanted: Value) -> list[tuple[int, int]]:
    spans = []
    for expression in expressions:
        parts = expression.parts
        if wanted.end_date or wanted.end_number is not None:
            candidates = [Core(parts[0].start, parts[-1].end, expression.value)]
        else:
            candidates = list(parts)
        taken = -1
        for index, core in enumerate(candidates):
            if core.value and _states(core.value, wanted) and core.ends_range != taken:
                taken = core.ends_range
                # A date with its time takes both cores.
                has_day = index and wanted.day and candidates[index - 1].ends_range == core.ends_range
                spans.append((candidates[index - 1].start if has_day else core.start, core.end))
    return spans


def _states(found: Value, wanted: Value) -> bool:
    if wanted.date:
        return _same_date(found.date, wanted.date) and (
            found.end_date == wanted.end_date or _same_date(found.end_date, wanted.end_date)
        )
    if wanted.number is None:
        return False
    if wanted.unit and wanted.canonical_unit and wanted.canonical_unit == found.canonical_unit:
        return (found.amount, found.end_amount) == (wanted.amount, wanted.end_amount)
    return wanted.unit in (None, found.unit) and (found.number, found.end_number) == (
        wanted.number,
        wanted.end_number,
    )


def _same_date(found: str | None, wanted: str | None) -> bool:
    """Either may lack the year or month that the other has: 2026-03-04 is --03-04."""
    one, other = _ISO.fullmatch(found or ""), _ISO.fullmatch(wanted or "")
    if not (found and wanted and one and other) or one.lastindex != other.lastindex:
        return False
    return all(a == b or not (a and b) for a, b in zip(one.groups(), other.groups(), strict=True))
