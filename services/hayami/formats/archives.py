"""Zip archives, unpacked within the limits."""

import io
import shutil
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from hayami.errors import InvalidInput
from hayami.formats.limits import Budget, check_file_count, password_protected

_ENTRY_MARK = b"PK\x01\x02"
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def open_archive(data: bytes) -> zipfile.ZipFile:
    check_file_count(data.count(_ENTRY_MARK))  # Opening it makes an object of each entry.
    with _unzipping():
        return zipfile.ZipFile(io.BytesIO(data))


def member_name(member: zipfile.ZipInfo) -> str:
    """Japanese Windows writes names in Shift_JIS and macOS in decomposed UTF-8, and neither says so."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME and not name.isascii():
        from bs4.dammit import UnicodeDammit

        written = member.orig_filename.encode("cp437")
        name = UnicodeDammit(written, user_encodings=["utf-8", "cp932", "cp437"]).unicode_markup or name
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, budget: Budget) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise password_protected()
    budget.spend_bytes(member.file_size)
    with _unzipping():
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("it is compressed by a method other than Deflate")
        # A member that is read whole is inflated past the size that it declares; one read in chunks is not.
        with archive.open(member) as packed:
            shutil.copyfileobj(packed, content := io.BytesIO())
    return content.getvalue()


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise InvalidInput(
            f"This is not a readable xlsx, docx or zip file ({error!s:.100}).",
            code="bad_file",
            remedy="Save it again.",
        ) from error
