"""What one call may read, and unpacking that stays within it."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from hayami.errors import HayamiError, InvalidInput, LimitExceeded

GZIP_MARK, ZIP_MARK = b"\x1f\x8b", b"PK\x03\x04"
MAX_BYTES = 256 * 2**20
MAX_DOCUMENTS = 1_000_000
MAX_CELLS = 30_000_000
MAX_FILES = 100_000
MAX_ELEMENTS = 10_000_000
_ROW_COST = 10  # Even an empty row takes as long to read as this many cells.
_CHUNK = 2**20
_TAG = re.compile("<[^/\\s]")
_SPARE_ATTRIBUTES = 500_000


@dataclass
class Budget:
    """Shared by all the files of one call, so that many small files cannot add up past the limits."""

    max_bytes: int = MAX_BYTES
    max_documents: int = MAX_DOCUMENTS
    spent_bytes: int = 0
    spent_documents: int = 0
    spent_cells: int = 0
    spent_files: int = 0
    spent_elements: int = 0

    def check_bytes(self, count: int) -> None:
        if self.spent_bytes + count > self.max_bytes:
            raise LimitExceeded(
                f"The input is, or unpacks to, more than {self.max_bytes:,} bytes.",
                code="input_too_large",
                limit=self.max_bytes,
                remedy="Split it, or raise HAYAMI_MAX_REQUEST_BYTES.",
            )

    def spend_bytes(self, count: int) -> None:
        self.check_bytes(count)
        self.spent_bytes += count

    def spend_row(self, cells: int) -> None:
        self.spent_cells += _ROW_COST + cells
        if self.spent_cells > MAX_CELLS:
            raise LimitExceeded(
                f"The table spans over {MAX_CELLS:,} cells, empty ones included.",
                code="too_many_cells",
                limit=MAX_CELLS,
                remedy="Copy the documents to a new file.",
            )

    def spend_files(self, count: int) -> None:
        self.spent_files += count
        check_file_count(self.spent_files)

    def spend_elements(self, count: int) -> None:
        self.spent_elements += count
        # A much higher limit on bytes raises this one too.
        if self.spent_elements > (limit := max(MAX_ELEMENTS, self.max_bytes // 30)):
            raise too_complex("XML or HTML elements", limit)

    def spend_document(self) -> None:
        self.check_documents(1)
        self.spent_documents += 1

    def check_documents(self, count: int) -> None:
        if self.spent_documents + count > self.max_documents:
            raise LimitExceeded(
                f"The input holds more than {self.max_documents:,} documents.",
                code="too_many_documents",
                limit=self.max_documents,
                remedy="Split it, or raise HAYAMI_MAX_DOCUMENTS.",
            )


def read_within(file: io.BufferedReader, budget: Budget) -> bytes:
    content = io.BytesIO()
    while chunk := file.read(_CHUNK):
        budget.spend_bytes(content.write(chunk))
    return content.getvalue()


def gunzip(data: bytes, budget: Budget) -> bytes:
    with unpacking(), gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
        # Measured before any of it is kept, so that a refusal costs no memory.
        while file.read(_CHUNK):
            budget.check_bytes(file.tell())
        file.seek(0)
        return file.read()


@contextmanager
def unpacking() -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InvalidInput(f"The gzip data is damaged: {error}.", code="bad_file") from error


@contextmanager
def parsing(kind: str, *, remedy: str) -> Iterator[None]:
    """Parsers let through whatever a damaged file makes them raise."""
    try:
        yield
    except (HayamiError, MemoryError):
        raise
    except Exception as error:
        raise unreadable(kind, str(error), remedy=remedy) from error


def check_markup(markup: str, max_tags: int, budget: Budget) -> None:
    """Before it is parsed: a tag of three bytes becomes hundreds."""
    tags = sum(1 for _ in islice(_TAG.finditer(markup), max_tags + 1))
    if tags > max_tags:
        raise too_complex("tags", max_tags)
    if markup.count("=") > (limit := max_tags + _SPARE_ATTRIBUTES):
        raise too_complex("attributes", limit)
    budget.spend_elements(tags)


def check_file_count(count: int) -> None:
    if count > MAX_FILES:
        raise LimitExceeded(
            f"The archives hold over {MAX_FILES:,} files.",
            code="too_many_files",
            limit=MAX_FILES,
            remedy="Split them.",
        )


def too_complex(things: str, limit: int) -> LimitExceeded:
    return LimitExceeded(
        f"It holds over {limit:,} {things}.",
        code="file_too_complex",
        limit=limit,
        remedy="Copy the documents to a new file, or split it.",
    )


def unreadable(kind: str, reason: str, *, remedy: str) -> InvalidInput:
    return InvalidInput(f"This is not a readable {kind} ({reason:.100}).", code="bad_file", remedy=remedy)


def password_protected() -> InvalidInput:
    return InvalidInput("It has a password.", code="password_protected", remedy="Save a copy without one.")
