"""Bytes to text."""

import codecs
import logging

from bs4.dammit import UnicodeDammit

from hayami.domain.errors import InvalidInput

_JAPANESE = ("utf-", "cp932", "shift_jis", "euc_j")

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # The error below says it better.


def decode(data: bytes) -> str:
    """The text of a file, with `\\n` for each line end."""
    if not data.removeprefix(codecs.BOM_UTF8):
        return ""
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp932", "euc-jp"])
    if (
        decoded.unicode_markup is None
        or decoded.contains_replacement_characters
        or not codecs.lookup(decoded.original_encoding or "ascii").name.startswith(_JAPANESE)
    ):
        raise InvalidInput(
            "This is not text in UTF-8, Shift_JIS (cp932) or UTF-16, or some of its bytes are damaged.",
            code="bad_encoding",
            remedy="Save it again as UTF-8.",
        )
    return decoded.unicode_markup.replace("\r\n", "\n").replace("\r", "\n")
