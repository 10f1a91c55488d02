"""A typed phrase with its context."""

from msgspec import Struct


class Phrase(Struct, array_like=True, gc=False):
    start: int
    end: int
