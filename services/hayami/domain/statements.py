"""What a document says, as the topic methods see it."""

from msgspec import Struct


class Statements(Struct, array_like=True, gc=False):
    pass
