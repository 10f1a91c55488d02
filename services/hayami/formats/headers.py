"""Finding a table's header among what people put around it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from statistics import median_high
from typing import NamedTuple

from pydantic import JsonValue

from hayami.formats.fields import is_prose, known_names, normalise_name
from hayami.formats.options import FileOptions

HEAD_ROWS = 60
# What stands under a label without being one: a rule, a unit, or how a form is to be answered.
SUBLABEL = re.compile(
    r"[-=_*]+|[(（\[].{1,10}[)）\]]|(?:Open-Ended )?Response|自由(?:記述|回答)|記入欄|必須|任意"
)
_NAMES_THE_TEXT = 10
_LONGEST_LABEL = 200
_MOST_TITLE_ROWS = 15
_MOST_HEADER_ROWS = 3
# A number, a date, a time or a code such as R12.
_DATUM = re.compile(r"[A-Za-z]{0,4}[-_ ]?\d[\d\s\-/.:,T年月日時分]*")
_SURVEY_QUESTION = re.compile(
    r"\A[【\[(（]?(?:[QＱ]|問|設問|質問)\s?\d"
    r"|(?:お書き|記入|記載|記述|入力|教えて|お教え|お聞かせ|お答え|お選び|選んで|回答|お寄せ)(?:して)?(?:ください|下さい)"
    r"|(?:です|ます|でした|ました|でしょう)か[。?？]?\s*(?:[(（].*[)）])?\Z"
)


class SheetRow(NamedTuple):
    unit: str
    """What its file calls it: a line or a row."""
    number: int
    cells: Sequence[JsonValue]

    @property
    def place(self) -> str:
        return f"{self.unit} {self.number}"

    def filled(self) -> list[str]:
        return [text for cell in self.cells if cell is not None and (text := str(cell).strip())]

    def texts(self) -> list[str]:
        return ["" if cell is None else str(cell).strip() for cell in self.cells]


class Header(NamedTuple):
    """Its rows among the first ones. Without a header both indexes are that of the first document."""

    start: int
    end: int
    evidence: int = 0
    """How many known names it has, and more if one is that of the text."""

    @property
    def exists(self) -> bool:
        return self.end > self.start

    @property
    def names_text(self) -> bool:
        return self.evidence >= _NAMES_THE_TEXT


class _Candidate(NamedTuple):
    """Ordered so that the greatest is the header."""

    evidence: int
    width: int
    height: int
    """Minus its index."""


def find_header(head: Sequence[SheetRow], options: FileOptions) -> Header:
    """The row above the documents that has most known names, then most cells. No row of `head` is empty."""
    known = known_names(options)
    rows = [row.texts() for row in head]
    widths = [sum(map(bool, cells)) for cells in rows]
    usual_width = median_high(widths)
    best = _Candidate(0, 0, 0)
    first_prose = None
    for at, cells in enumerate(rows):
        roles = {known.get(normalise_name(cell[:_LONGEST_LABEL])) for cell in cells if cell} - {None}
        # タイトル is as often the label of a title above the header.
        evidence = len(roles - {"title"}) + _NAMES_THE_TEXT * ("text" in roles)
        width = min(widths[at], usual_width)
        if "text" not in roles and width < usual_width and any(map(_is_datum, cells)):
            evidence = 0  # A label with its value, such as the date of the list.
        if evidence or _could_be_labels(cells, rows[at + 1 :]):
            if evidence or usual_width > 1 or at == 0:
                best = max(best, _Candidate(evidence, width, -at))
        elif width >= 2:  # A note above the header is prose too, but it stands alone in its row.
            first_prose = at if first_prose is None else first_prose
            has_header = best.width >= width and best.width > usual_width / 2
            if has_header or not _is_title(rows, at, usual_width):
                break
    if best.evidence or best.width >= (1 if first_prose is None else 2):
        return _with_its_other_rows(rows, -best.height, best.evidence)
    return Header(first_prose or 0, first_prose or 0)


def labels(header_rows: Sequence[SheetRow]) -> list[str]:
    """Each column's lowest label, after that of its group where it would not be unique."""
    columns = list(zip_longest(*(row.texts() for row in header_rows), fillvalue=""))
    lowest = [
        next((label for label in reversed(column) if label and not SUBLABEL.fullmatch(label)), column[0])
        for column in columns
    ]
    counts = Counter(lowest)
    names, group = [], ""
    for column, label in zip(columns, lowest, strict=True):
        group = column[0] or group
        names.append(f"{group} {label}".strip() if label and label != group and counts[label] > 1 else label)
    return names


def _could_be_labels(cells: list[str], below: list[list[str]]) -> bool:
    """A row without prose, or whose prose is the questions of a survey."""
    prose = [(index, cell) for index, cell in enumerate(cells) if is_prose(cell)]
    if not prose:
        return True
    if not below or any(len(cell) > _LONGEST_LABEL for _, cell in prose) or any(map(_is_datum, cells)):
        return False
    columns = list(zip_longest(cells, *below, fillvalue=""))

    def asks(index: int, cell: str) -> bool:
        asking = sum(bool(_SURVEY_QUESTION.search(answer[:_LONGEST_LABEL])) for answer in columns[index][1:])
        return bool(_SURVEY_QUESTION.search(cell)) and asking <= len(below) / 5

    # A word over a column of numbers or dates is a label, whatever the rest of its row looks like.
    heads_data = len(below) >= 3 and any(
        top and not is_prose(top) and all(map(_is_datum, rest)) for top, *rest in columns
    )
    return heads_data or all(asks(index, cell) for index, cell in prose)


def _is_title(rows: list[list[str]], at: int, usual_width: int) -> bool:
    """Whether a row with prose is a long title or a note: it is unlike a document, and labels follow."""
    width = sum(map(bool, rows[at]))
    if width >= usual_width and any("。" in cell for cell in rows[at]):
        return False
    for near in range(at + 1, min(at + _MOST_TITLE_ROWS, len(rows))):
        if sum(map(bool, rows[near])) < min(width, usual_width):
            continue
        if _could_be_labels(rows[near], rows[near + 1 :]):
            if not any(map(_is_datum, rows[near])):
                return True
        elif sum(map(bool, rows[near])) >= usual_width:
            break
    return False


def _with_its_other_rows(rows: list[list[str]], at: int, evidence: int) -> Header:
    start, end = at, at + 1
    while end - start < _MOST_HEADER_ROWS and start > 0 and _groups(rows[start - 1], rows[start], rows[end:]):
        start -= 1
    while end - start < _MOST_HEADER_ROWS and end < len(rows) - 1:
        above = [next(filter(None, reversed(c)), "") for c in zip_longest(*rows[start:end], fillvalue="")]
        if not _groups(above, rows[end], rows[end + 1 :]):
            break
        end += 1
    return Header(start, end, evidence)


def _groups(upper: list[str], lower: list[str], below: list[list[str]]) -> bool:
    """Whether two rows are one header: a cell of `upper` spans several labels, and another both rows."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    spans_columns = any(
        top and bottom and next_bottom and next_top in ("", top)
        for (top, bottom), (next_top, next_bottom) in pairwise(pairs)
    )
    # A title's cell over an empty column is no label.
    spans_rows = any(
        top and bottom in ("", top) and any(index < len(row) and row[index] for row in below)
        for index, (top, bottom) in enumerate(pairs)
    )
    if not (spans_columns and spans_rows and all(_could_be_labels(row, below) for row in (upper, lower))):
        return False
    # Years may be labels, but a row that starts with a number is a document.
    return not any(cell[:1].isdigit() and _is_datum(cell) for cell in upper + (lower if lower[0] else []))


def _is_datum(cell: str) -> bool:
    return len(cell) <= 40 and bool(_DATUM.fullmatch(cell))
