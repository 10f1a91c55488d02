"""How files are read."""

from hayami.formats.names import InputFormat
from hayami.types.model import Request


class ReadOptions(Request):
    """Each is worked out from the file when unset. An empty column name means that there is none."""

    input_format: InputFormat | None = None
    text_column: str | None = None
    """The column or field that holds the text."""
    id_column: str | None = None
    title_column: str | None = None
    published_column: str | None = None
    path_column: str | None = None
    """The column that holds each document's topic, such as `燃料装置/ホース`."""
    sheet: str | None = None
    """The worksheet of an xlsx file."""
