"""Plain text that holds several documents."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from hayami.formats.csv_input import csv_records
from hayami.formats.fields import Record, is_prose, known_names, normalise_name
from hayami.formats.input_file import InputFile
from hayami.formats.limits import too_complex

MAX_PASTED_CELLS = 1_000_000
_BLOCK = re.compile(r"\S.*+(?:\n[^\S\n]*+\S.*+)*+")
_RULE = re.compile(r"[-=_*＝＊―─━\s]+")
_BLANK_LINE = re.compile(r"\S[^\S\n]*+\n[^\S\n]*+\n")
# A spreadsheet quotes a copied cell that holds a line break, and leaves other quotes as they are.
_QUOTED = r'(?<![^\t\n])"((?:[^"]|"")*+)"(?![^\t\n])'
_QUOTED_CELL = re.compile(_QUOTED)
_CELL = re.compile(rf"{_QUOTED}|[^\t\n]+")
_HEADING_CHARACTERS = 50


def line_records(text: str) -> Iterator[Record]:
    return (Record({"text": line[0].strip()}) for line in re.finditer(r"\S.*", text))


def block_records(text: str) -> Iterator[Record]:
    return (Record({"text": block}) for block in blocks(text))


def blocks(text: str) -> Iterator[str]:
    """The runs of text between blank lines. A headline on its own stays with the article that follows it."""
    heading = ""
    for found in _BLOCK.finditer(text):
        block = found[0].strip()
        if _RULE.fullmatch(block):
            continue
        if heading and "。" in block and len(block) > _HEADING_CHARACTERS:
            yield f"{heading}\n{block}"
            heading = ""
            continue
        if heading:
            yield heading
        heading = block if len(block) <= _HEADING_CHARACTERS and not re.search("[。！？!?\n]", block) else ""
        if not heading:
            yield block
    if heading:
        yield heading


def count_articles(text: str) -> int:
    """How many documents `blocks` would give, or 0 if they would not be prose."""
    prose = [is_prose(block) for block in islice(blocks(text), 100_000)]
    return len(prose) if sum(prose) > max(1, len(prose) / 2) else 0


def pasted_records(text: str, file: InputFile) -> Iterator[Record]:
    """Cells copied from a spreadsheet, articles between blank lines, or a document a line."""
    if text.count("\t") + text.count("\n") > MAX_PASTED_CELLS:
        raise too_complex("cells and lines", MAX_PASTED_CELLS)
    unquoted = _QUOTED_CELL.sub("x", text)
    if re.search(r"\S\t", unquoted.lstrip().partition("\n")[0]) or unquoted.count("\t") > unquoted.count(
        "\n"
    ):
        return csv_records(_CELL.sub(_as_csv, text), file.options, file.budget, separators="\t")
    has_cells = any("\n" in cell[1] for cell in _QUOTED_CELL.finditer(text))
    if not has_cells and _BLANK_LINE.search(text.strip()):
        return block_records(text)
    cells = filter(None, (_content(cell).strip() for cell in _CELL.finditer(text.replace("\t", " "))))
    first = [c for c in islice(cells, 1) if known_names(file.options).get(normalise_name(c[:200])) != "text"]
    return (Record({"text": cell}) for cell in chain(first, cells))


def _content(cell: re.Match[str]) -> str:
    quoted = cell[1] or ""
    return quoted.replace('""', '"') if re.search('[\n\t"]', quoted) else cell[0]


def _as_csv(cell: re.Match[str]) -> str:
    return '"' + _content(cell).replace('"', '""') + '"'
