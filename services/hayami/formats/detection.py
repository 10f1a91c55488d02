"""Telling the format of a file from its name and its content."""

import re
from typing import get_args

from hayami.errors import InvalidInput
from hayami.formats.archives import open_archive
from hayami.formats.csv_input import is_table
from hayami.formats.limits import ZIP_MARK
from hayami.formats.names import InputFormat
from hayami.formats.options import FileOptions
from hayami.formats.word_input import MAIN_PART

_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
_EMPTY_ZIP_MARK = b"PK\x05\x06"
_PICTURE = "a picture, which has no text layer"
_OTHER_FILES = {
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"II*\0": _PICTURE,
    b"MM\0*": _PICTURE,
    b"{\\rtf": "an RTF file",
    b"7z\xbc\xaf": "a 7z archive",
    b"Rar!\x1a": "a RAR archive",
}
_OTHER_PACKAGES = {
    "ppt/presentation.xml": "a PowerPoint file",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "mimetype": "an OpenDocument or EPUB file",
}
_MAIL_HEADERS = re.compile(rb"(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)+")
_MAIL_ONLY_HEADER = re.compile(rb"^(?:mime-version|message-id|received):", re.IGNORECASE | re.MULTILINE)
_OPENINGS: dict[InputFormat, re.Pattern[str]] = {
    "docs": re.compile(r"\s*(?:<\?xml[^>]*>\s*)?(?:<\w+>\s*)?<doc[\s>]"),
    "feed": re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(?:\w+:)?(?:rss|feed|RDF)\b"),
    "html": re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(?:!doctype html|html|head|body|article)\b", re.IGNORECASE),
    "json": re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[\]{"])'),
}


def binary_format(data: bytes, named: InputFormat | None) -> InputFormat | None:
    """None for text. The content outweighs the name, since people rename .xls to .xlsx."""
    if data.startswith((ZIP_MARK, _EMPTY_ZIP_MARK)):
        return _package_format(set(open_archive(data).namelist()))
    if data.startswith(_OLD_OFFICE_MARK):
        return "xls"
    if data.startswith(b"%PDF"):
        return "pdf"
    for mark, kind in _OTHER_FILES.items():
        if data.startswith(mark):
            raise _unsupported(kind)
    if named in ("xlsx", "docx", "zip", "pdf", "eml"):
        if not data:
            raise InvalidInput("It is empty.", code="bad_file")
        return named
    headers = _MAIL_HEADERS.match(data[:16384]) if named in (None, "txt") else None
    return "eml" if headers and _MAIL_ONLY_HEADER.search(headers[0]) else None


def text_format(text: str, named: InputFormat | None, options: FileOptions) -> InputFormat:
    if named not in (None, "txt"):
        return named
    # Dumps and Excel's "Unicode text" are saved as .txt, and standard input has no name at all.
    for candidate, opening in _OPENINGS.items():
        if opening.match(text[:4096]):
            return candidate
    if is_table(text, options) or (named is None and options.text_column):
        return "csv"
    if named is None:
        raise InvalidInput(
            "Its format is not clear from its name or its first lines." if text.strip() else "It is empty.",
            code="unknown_format",
            remedy=f"Name one of {', '.join(get_args(InputFormat))} with --input-format (input_format).",
        )
    return named


def _package_format(names: set[str]) -> InputFormat:
    for part, kind in _OTHER_PACKAGES.items():
        if part in names:
            raise _unsupported(kind)
    if "[Content_Types].xml" not in names:
        return "zip"
    return "docx" if any(map(MAIN_PART.fullmatch, names)) else "xlsx"


def _unsupported(kind: str) -> InvalidInput:
    return InvalidInput(
        f"This is {kind}.",
        code="unknown_format",
        remedy="Save its text as xlsx, docx, PDF, CSV or plain text.",
    )
