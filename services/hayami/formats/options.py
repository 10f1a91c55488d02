"""How files are read."""

from typing import Annotated

from pydantic import BeforeValidator
from pydantic_core import from_json

from hayami.formats.names import InputFormat
from hayami.types.model import Request


class FileOptions(Request):
    """Each is worked out from the file when unset. An empty column name means that there is none."""

    input_format: InputFormat | None = None
    """For a file whose name does not tell it. `blocks` splits a text at its blank lines."""
    text_column: str | None = None
    """The column or field that holds the text."""
    id_column: str | None = None
    """The column of the id."""
    title_column: str | None = None
    """The column of the title."""
    published_column: str | None = None
    """The column of the publication date."""
    path_column: str | None = None
    """The column that holds each document's topic, such as `燃料装置/ホース`."""
    sheet: str | None = None
    """The worksheet of an Excel file."""


def _parsed(given: object) -> object:
    """A flag or a form field can only hold text."""
    return from_json(given) if isinstance(given, str) else given


class ReadOptions(FileOptions):
    per_file: Annotated[dict[str, FileOptions] | None, BeforeValidator(_parsed)] = None
    """Other values of these options for single files, as in `{"may.xlsx": {"sheet": "5月"}}`."""

    def for_file(self, name: str, general: FileOptions | None = None) -> FileOptions:
        """`general` is for a file in an archive: the options of the archive."""
        own = (self.per_file or {}).get(name, FileOptions())
        return (general or self).model_copy(update=own.model_dump(exclude_none=True))
