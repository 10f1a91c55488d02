"""Where documents came from."""

from hayami.types.model import Reply


class Source(Reply):
    """What was read from one file."""

    file: str
    """Its name; in an archive, `archive.zip/path`."""
    format: str
    documents: int
    """How many it gave."""
    sheet: str | None = None
    sheets: list[str] | None = None
    """All the visible sheets of the workbook."""
    columns: list[str] | None = None
    """All the columns or fields, in formats whose author names them."""
    text_column: str | None = None
    id_column: str | None = None
    title_column: str | None = None
    published_column: str | None = None
    path_column: str | None = None
