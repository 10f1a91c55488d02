"""What one call may read, and unpacking that stays within it."""

import gzip
import io
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from hayami.errors import InvalidInput, LimitExceeded

GZIP_MARK, ZIP_MARK = b"\x1f\x8b", b"PK\x03\x04"
MAX_BYTES = 256 * 2**20
MAX_DOCUMENTS = 1_000_000
MAX_CELLS = 30_000_000
_ROW_COST = 10  # Even an empty row takes as long to read as this many cells.
_CHUNK = 2**20


@dataclass
class Budget:
    """Shared by all the files of one call, so that many small files cannot add up past the limits."""

    max_bytes: int = MAX_BYTES
    max_documents: int = MAX_DOCUMENTS
    spent_bytes: int = 0
    spent_documents: int = 0
    spent_cells: int = 0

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

    def spend_document(self) -> None:
        self.spent_documents += 1
        if self.spent_documents > self.max_documents:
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


def inflate_zip(data: bytes, budget: Budget) -> io.BytesIO:
    """The XML parts of an archive, stored uncompressed.

    A part that is read whole is inflated past the size that it declares; one read in chunks is not.
    """
    stored = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(stored, "w") as target:
        parts = {
            part.filename: part for part in source.infolist() if part.filename.endswith((".xml", ".rels"))
        }
        budget.spend_bytes(sum(part.file_size for part in parts.values()))
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("it is compressed by a method that Excel does not use")
            with source.open(part) as packed, target.open(name, "w") as unpacked:
                shutil.copyfileobj(packed, unpacked, _CHUNK)
    return stored
