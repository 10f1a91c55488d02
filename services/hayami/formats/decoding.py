"""Bytes to text."""

import codecs
import re

from hayami.errors import InvalidInput

_JAPANESE = ("utf-", "cp932", "shift_jis", "euc_j", "iso2022_jp")
_KANA = re.compile("[ぁ-ヶ]")

# Latin-1 reads any bytes, which keeps the library from guessing and from logging.
_ENCODINGS = ["iso2022_jp_ext", "utf-8", "cp932", "euc-jp", "latin-1"]


def decode(data: bytes) -> str:
    """The text of a file, with `\\n` for each line end."""
    from bs4.dammit import UnicodeDammit

    if not data.removeprefix(codecs.BOM_UTF8):
        return ""
    decoded = UnicodeDammit(data, user_encodings=_ENCODINGS)
    text, encoding = decoded.unicode_markup, codecs.lookup(decoded.original_encoding or "ascii").name
    if (
        text is None
        or not encoding.startswith(_JAPANESE)
        or _is_garbled(text)
        # A short text in EUC-JP is valid Shift_JIS too, where it reads as half-width katakana.
        or (encoding == "cp932" and "\ufffd" not in data.decode("euc-jp", "replace"))
    ):
        raise InvalidInput(
            "This is not plainly text in UTF-8, Shift_JIS (cp932), ISO-2022-JP or UTF-16 with a "
            "byte-order mark, or some of its bytes are damaged.",
            code="bad_encoding",
            remedy="Save it again as UTF-8.",
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _is_garbled(text: str) -> bool:
    """Misread, UTF-16 without a byte-order mark turns its ASCII, 、 and 。 into the first three controls.

    Damaged ISO-2022-JP is ASCII with escapes. Japanese with a stray control has more kana than those.
    """
    controls = sum(map(text.count, ["\0", "\1", "\2", "\x1b$B"]))
    return controls > 0 and controls > len(_KANA.findall(text))
