"""What a cell means: a date, a number with its unit, or what 同県 stands for.

A wrong value is worse than none, so a phrase is read only when all of it is understood.
"""

import datetime

from hayami.expressions.dates import date_value
from hayami.expressions.quantities import duration_value, quantity_value
from hayami.expressions.references import reference_value
from hayami.types.tables import ColumnType, Value

_MAX_LENGTH = 80


def normalise(
    text: str, start: int, end: int, type: ColumnType, published: datetime.date | None
) -> Value | None:
    """The value of `text[start:end]`, a phrase of that type. `text` is the whole document."""
    if end - start > _MAX_LENGTH or type == "sentence":
        return None
    if type == "quantity":
        return quantity_value(text, start, end)
    if type == "date":
        return date_value(text, start, end, published) or duration_value(text, start, end)
    return reference_value(text, start, end) if text.startswith("同", start, end) else None
