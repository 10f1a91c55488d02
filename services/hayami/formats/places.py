"""Saying where in the input an error was found."""

from collections.abc import Iterator
from contextlib import contextmanager

from hayami.errors import Fact, InvalidInput


@contextmanager
def located(place: str, **facts: Fact) -> Iterator[None]:
    """Starts the message of an input error with where it was found."""
    try:
        yield
    except InvalidInput as error:
        if not place:
            error.facts = facts | error.facts
            raise
        raise error.within(place, **facts) from error.__cause__
