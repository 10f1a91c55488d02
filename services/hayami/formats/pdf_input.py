"""PDF files with a text layer."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hayami.errors import InvalidInput
from hayami.formats.input_file import InputFile
from hayami.formats.limits import password_protected

_PAGE_NUMBER = re.compile(
    r"(?:p\.|page|[-‐–—−－―(（])?\s*(\d{1,4})\s*(?:(?:[/／]|of)\s*\d{1,4}\s*)?(?:ページ|頁|[-‐–—−－―)）])?",
    re.IGNORECASE,
)
_STARTS_ITEM = re.compile(r"[・●○■□◆◇※①-⑳【]|[(（]?\d{1,2}[.．)）](?!\d)|[^\s\d、。]{1,10}：")
_NO_CHARACTER = re.compile("[\x01-\x08\x0e-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]")
_OCR = "Run it through OCR first, or get the text from its author."


class _Line(NamedTuple):
    text: str
    size: float
    reaches_margin: bool


def pdf_text(data: bytes, file: InputFile) -> str:
    reply = file.sandbox.parse("pdf_text", data, "PDF file", file.budget)
    if "refusal" in reply:
        raise password_protected()
    pages = [[] if page["scanned"] else [_Line(*line) for line in page["lines"]] for page in reply["pages"]]
    text = _unwrapped(list(_body_lines(pages)))
    if not text:
        raise InvalidInput("This PDF is a scan: it has no text layer.", code="scanned_pdf", remedy=_OCR)
    if _NO_CHARACTER.subn("", text)[1] > len(text) / 5:
        raise InvalidInput(
            "The fonts of this PDF do not say which characters they draw, so it is no better than a scan.",
            code="scanned_pdf",
            remedy=_OCR,
        )
    if scans := [number for number, page in enumerate(reply["pages"], 1) if page["scanned"]]:
        message = f"{len(scans)} page(s) are scans and gave no text, such as page {scans[0]}."
        file.warn("pages_without_text", message, len(scans), str(scans[0]))
    return text


def _body_lines(pages: list[list[_Line]]) -> Iterator[_Line]:
    """Without page numbers and repeats of a running head, which would land in the middle of a sentence."""
    edges = Counter(text for lines in pages for text in {line.text for line in lines[:2] + lines[-2:]})
    for number, lines in enumerate(pages, 1):
        for at, line in enumerate(lines):
            if at < 2 or at >= len(lines) - 2:
                numbered = _PAGE_NUMBER.fullmatch(line.text)
                if numbered and abs(int(numbered[1]) - number) <= 2:
                    continue
                is_title = number == 1 and at < 2
                if not is_title and edges[line.text] > max(1, len(pages) / 2) and "。" not in line.text:
                    continue
            yield line


def _unwrapped(lines: list[_Line]) -> str:
    pieces = []
    for line, following in pairwise([*lines, _Line("", 0, reaches_margin=False)]):
        is_heading = abs(following.size - line.size) > line.size / 5
        ends = is_heading or line.text.endswith("。") or _STARTS_ITEM.match(following.text)
        if ends or not line.reaches_margin:
            gap = "\n"
        else:
            edge = line.text[-1] + following.text[:1]
            gap = " " if edge.isascii() and edge.isalpha() else ""
        pieces += [line.text, gap]
    return "".join(pieces).strip()
