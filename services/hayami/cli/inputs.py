"""The documents that a command is given."""

from collections.abc import Sequence

from hayami.cli.console import tell_some
from hayami.cli.flags import Flags, field_flags, field_values
from hayami.formats.options import ReadOptions
from hayami.types.reading import Reading
from hayami.validation import validated

input_flags = field_flags(ReadOptions)


def read_options(flags: Flags) -> ReadOptions:
    return validated(ReadOptions, field_values(ReadOptions, flags))


def read(inputs: Sequence[str], flags: Flags) -> Reading:
    from hayami.arguments.common import read_paths

    return told(read_paths(inputs, read_options(flags)))


def told(reading: Reading) -> Reading:
    """Says which sheets and columns were chosen, and what was left out."""
    from hayami.formats.provenance import describe

    sheets = [source for source in reading.sources if source.format in ("csv", "tsv", "xlsx", "xls")]
    tell_some([describe(source) for source in sheets], "more sheets were read.")
    tell_some([f"warning: {notice.message}" for notice in reading.warnings], "more warnings about files.")
    return reading
