"""The documents that a command is given."""

from collections.abc import Sequence

from hayami.cli.flags import Flags, field_flags, field_values
from hayami.formats.options import ReadOptions
from hayami.types.documents import Document
from hayami.validation import validated

input_flags = field_flags(ReadOptions)


def read_options(flags: Flags) -> ReadOptions:
    return validated(ReadOptions, field_values(ReadOptions, flags))


def read_documents(inputs: Sequence[str], flags: Flags) -> list[Document]:
    from hayami.api import read

    return read(*inputs, **field_values(ReadOptions, flags))
