"""The prefecture and municipality of a place."""

from hayami.types.tables import Value


def place_value(text: str, start: int, end: int, resolved: str | None, *, is_place: bool) -> Value | None:
    return Value(text=resolved) if resolved else None
