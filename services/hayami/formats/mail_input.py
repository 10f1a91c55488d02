"""Saved e-mail messages."""

import email.policy
from email.headerregistry import BaseHeader, HeaderRegistry
from email.message import EmailMessage, MIMEPart
from email.parser import BytesParser

from pydantic import JsonValue

from hayami.formats.input_file import InputFile
from hayami.formats.limits import parsing, too_complex
from hayami.formats.markup import fragment_text

MAX_LINES = 2_000_000
MAX_PARTS = 1000
_HEADER_CHARACTERS = 4000
_FIELDS = {"subject": "title", "from": "from", "to": "to"}
# What Japanese mail programs mean by these names.
_CODECS = dict.fromkeys(["shift_jis", "shift-jis", "x-sjis", "windows-31j"], "cp932") | {
    "iso-2022-jp": "iso2022_jp_ext"
}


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
        headers = {field: str(message[name]) for name, field in _FIELDS.items() if message[name]}
        # As written, since the library drops a zone that it does not know.
        if dates := [value for name, value in message.raw_items() if name.lower() == "date"]:
            headers["published"] = dates[0]
    if attached:
        notice = f"{len(attached)} attachment(s) were not read, such as {attached[0]!r}."
        file.warn("attachments_left_out", notice, len(attached), attached[0])
    return {"text": text, **headers}


def _body_text(body: MIMEPart | None, file: InputFile) -> str:
    if body is None or not isinstance(content := body.get_payload(decode=True), bytes):
        return ""
    charset = body.get_content_charset("utf-8").replace("us-ascii", "utf-8")
    text = content.decode(_CODECS.get(charset, charset), "replace").replace("\r\n", "\n")
    if body.get_content_subtype() == "html":
        return fragment_text(text, file.budget)
    if str(body.get_param("format")).lower() == "flowed":
        text = text.replace(" \n", "" if str(body.get_param("delsp")).lower() == "yes" else " ")
    return text.strip()
