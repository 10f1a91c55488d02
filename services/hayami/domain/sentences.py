"""A sentence as the published methods see it."""

from msgspec import Struct


class Sentence(Struct, array_like=True, gc=False):
    start: int
    end: int
