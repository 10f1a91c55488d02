"""Saved e-mail messages."""

import email.policy
from email.header import decode_header
from email.headerregistry import BaseHeader, HeaderRegistry
from email.message import EmailMessage, MIMEPart
from email.parser import BytesParser

from pydantic import JsonValue

from hayami.formats.decoding import decode
from hayami.formats.input_file import InputFile
from hayami.formats.limits import parsing, too_complex
from hayami.formats.markup import fragment_text

MAX_LINES = 2_000_000
MAX_PARTS = 1000
_HEADER_CHARACTERS = 4000
_FIELDS = {"subject": "title", "date": "published", "from": "from", "to": "to"}
# Japanese mail programs write ① and ㈱ under the names of standards that lack them.
_SUPERSETS = {"shift_jis": "cp932", "shift-jis": "cp932", "x-sjis": "cp932", "windows-31j": "cp932"}


class _ShortHeaders(HeaderRegistry):
    def __call__(self, name: str, value: str) -> BaseHeader:
        """Parsing a header takes time that grows with the square of its length."""
        return super().__call__(name, value[:_HEADER_CHARACTERS])


def mail_fields(data: bytes, file: InputFile) -> dict[str, JsonValue]:
    if data.count(b"\n") + data.count(b"\r") - data.count(b"\r\n") > MAX_LINES:
        raise too_complex("lines", MAX_LINES)
    parts = 0

    def counted_part(policy: email.policy.Policy) -> EmailMessage:
        nonlocal parts
        if (parts := parts + 1) > MAX_PARTS:
            raise too_complex("MIME parts", MAX_PARTS)
        return EmailMessage(policy)

    policy = email.policy.default.clone(header_factory=_ShortHeaders(), message_factory=counted_part)
    with parsing("e-mail message", remedy="Save it again as .eml."):
        message = BytesParser(policy=policy).parsebytes(data.removeprefix(b"\xef\xbb\xbf"))
        if not message.keys():
            raise ValueError("it has no headers")
        text = _body_text(message.get_body(("plain", "html")), file)
        text = text or _body_text(message.get_body(("html",)), file)
        attached = [name for part in message.walk() if (name := part.get_filename())]
        # Taken as written, since the library reads an unknown zone as UTC, and ① as a damaged byte.
        raw = {
            name.lower(): value[:_HEADER_CHARACTERS] for name, value in reversed(list(message.raw_items()))
        }
        headers = {field: _header_text(raw[name]) for name, field in _FIELDS.items() if name in raw}
    if attached:
        notice = f"{len(attached)} attachment(s) were not read, such as {attached[0]!r}."
        file.warn("attachments_left_out", notice, len(attached), attached[0])
    return {"text": text, **headers}


def _header_text(written: str) -> str:
    unfolded = "".join(written.splitlines()).encode("ascii", "surrogateescape").decode("latin-1")
    words = [
        (w.encode("latin-1") if isinstance(w, str) else w, charset) for w, charset in decode_header(unfolded)
    ]
    return "".join(_decode(word, charset) for word, charset in words).strip()


def _decode(content: bytes, charset: str | None) -> str:
    if charset in (None, "us-ascii"):
        return decode(content)
    if charset == "iso-2022-jp":
        # JIS X 0213 is JIS X 0208 and those characters, at the codes that Windows gave them.
        return content.replace(b"\x1b$B", b"\x1b$(Q").decode("iso2022_jp_2004", "replace")
    return content.decode(_SUPERSETS.get(charset, charset), "replace")


def _body_text(body: MIMEPart | None, file: InputFile) -> str:
    if body is None or not isinstance(content := body.get_payload(decode=True), bytes):
        return ""
    text = _decode(content, body.get_content_charset()).replace("\r\n", "\n")
    if body.get_content_subtype() == "html":
        return fragment_text(text, file.budget)
    if str(body.get_param("format")).lower() == "flowed":
        text = text.replace(" \n", "" if str(body.get_param("delsp")).lower() == "yes" else " ")
    return text.strip()
