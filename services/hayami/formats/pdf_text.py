"""The lines of a PDF's pages, and which of them the margin broke. Runs in the sandbox."""

import ctypes
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

_FEWEST_CHARACTERS = 40
"""A scanner or a fax may stamp a page with fewer."""
_SHORTEST_WRAPPED_LINE = 8
_NEARBY_LINES = 40
_SAMPLED_CHARACTERS = 50
_END_OF_LINE_HYPHEN = 2


class _Line(NamedTuple):
    """Positions run along the direction of writing."""

    text: str
    start: float
    end: float
    size: float
    page_length: float


def parse(data: bytes) -> dict[str, object]:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            return {"refusal": "password_protected"}
        raise
    with closing(document):
        return {"pages": [_page(page) for page in document]}


def _page(page: pypdfium2.PdfPage) -> dict[str, object]:
    with closing(page):
        lines = list(_lines(page))
        scanned = sum(len(line.text) for line in lines) < _FEWEST_CHARACTERS and _is_picture(page)
    return {
        "scanned": scanned,
        "lines": [(line.text, line.size, _is_full(lines, at)) for at, line in enumerate(lines)],
    }


def _is_picture(page: pypdfium2.PdfPage) -> bool:
    boxes = [image.get_bounds() for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(covered > page.get_width() * page.get_height() / 2)


def _lines(page: pypdfium2.PdfPage) -> Iterator[_Line]:
    layer = page.get_textpage()
    width, height = page.get_size()
    characters = [_character(pdfium.FPDFText_GetUnicode(layer.raw, at)) for at in range(layer.count_chars())]
    inked = [at for at, character in enumerate(characters) if not character.isspace()]
    vertical = _runs_downwards(layer, inked)
    for run in _vertical_lines(page, layer, inked) if vertical else _horizontal_lines(characters):
        text = "".join(characters[at] for at in run)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        left, _, _, top = layer.get_charbox(run[0], loose=True)
        _, bottom, right, _ = layer.get_charbox(run[-1], loose=True)
        sample = [layer.get_charbox(at, loose=True) for at in run[:: len(run) // 5 + 1]]
        size = max(box[3] - box[1] for box in sample)
        start, end, length = (height - top, height - bottom, height) if vertical else (left, right, width)
        yield _Line(text, start, end, size, length)


def _runs_downwards(layer: pypdfium2.PdfTextPage, inked: list[int]) -> bool:
    steps = list(pairwise(inked))[:: len(inked) // _SAMPLED_CHARACTERS + 1]
    boxes = [(layer.get_charbox(at, loose=True), layer.get_charbox(then, loose=True)) for at, then in steps]
    return sum(first[1] - second[1] > abs(first[0] - second[0]) for first, second in boxes) > 0.7 * len(steps)


def _horizontal_lines(characters: list[str]) -> Iterator[list[int]]:
    for is_break, run in groupby(range(len(characters)), key=lambda at: characters[at] in "\r\n"):
        if not is_break and (inked := [at for at in run if not characters[at].isspace()]):
            yield list(range(inked[0], inked[-1] + 1))


def _vertical_lines(
    page: pypdfium2.PdfPage, layer: pypdfium2.PdfTextPage, inked: list[int]
) -> list[list[int]]:
    """In the order of drawing: PDFium sorts lines that start at one height from left to right."""
    drawn = {_address(item.raw): number for number, item in enumerate(page.get_objects())}
    lines: list[list[int]] = []
    boxes = {at: layer.get_charbox(at, loose=True) for at in inked}
    size = median(top - bottom for _, bottom, _, top in boxes.values())
    for at in sorted(
        inked, key=lambda at: drawn.get(_address(pdfium.FPDFText_GetTextObject(layer.raw, at)), 0)
    ):
        left, _, _, top = boxes[at]
        last_left, _, _, last_top = boxes[lines[-1][-1] if lines else at]
        # Punctuation and turned letters stand up to a character off their line.
        if not lines or top - last_top > 1.5 * size or abs(left - last_left) > 1.5 * size:
            lines.append([])
        lines[-1].append(at)
    return lines


def _address(handle: ctypes.c_void_p) -> int | None:
    return ctypes.cast(handle, ctypes.c_void_p).value


def _character(code: int) -> str:
    return "-" if code == _END_OF_LINE_HYPHEN else chr(code) if 0 < code <= 0x10FFFF else "\ufffd"


def _is_full(lines: list[_Line], at: int) -> bool:
    """Whether a line reaches the margin: that of the page, or one that lines near it share."""
    line = lines[at]
    nearby = lines[max(0, at - _NEARBY_LINES) : at + _NEARBY_LINES]
    column = [other for other in nearby if other.start < line.end and line.start < other.end]
    # Punctuation may hang a character into the margin, or push one to the next line.
    slack = 2 * line.size
    if len(line.text) < _SHORTEST_WRAPPED_LINE or any(other.end > line.end + slack for other in column):
        return False
    indent = min((other.start for other in column), default=line.start)
    if line.start > indent + (line.end - indent) / 3:  # Set flush right, as a date or a signature is.
        return False
    reaching = [other.text for other in column if other.end > line.end - slack / 2]
    # The items of a list can be of one length too, but they hold no sentences.
    shared = len(reaching) >= 3 and any("。" in text[:-1] for text in reaching)
    return shared or line.end > line.page_length - indent - slack
