"""Which sheet of a workbook holds the documents."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pydantic import JsonValue

from hayami.formats.fields import Record, is_prose, normalise_name, question
from hayami.formats.headers import HEAD_ROWS, SheetRow, find_header
from hayami.formats.input_file import InputFile
from hayami.formats.limits import Budget
from hayami.formats.options import FileOptions
from hayami.formats.places import located
from hayami.formats.sheets import sheet_records

_GUIDANCE = re.compile(
    r"(?:記入|入力|記載|作成|回答)(?:例|見本|要領|方法)|見本|サンプル|凡例|使い方|はじめに|注意事項"
    r"|\A(?:例|説明)\Z|sample|example|readme|instructions"
)


class Sheet(NamedTuple):
    name: str
    visible: bool
    rows: Callable[[], Iterable[Sequence[JsonValue]]]


class _Content(NamedTuple):
    names_text: bool
    documents: int
    """Among its first rows."""


def workbook_records(sheets: Sequence[Sheet], file: InputFile) -> Iterator[Record]:
    text_budget = Budget(file.budget.max_bytes)  # One shared string can fill any number of cells.

    def rows(sheet: Sheet) -> Iterator[SheetRow]:
        for number, cells in enumerate(sheet.rows(), 1):
            file.budget.spend_row(len(cells))
            if cells.count(None) < len(cells) and (
                filled := (row := SheetRow("row", number, cells)).filled()
            ):
                text_budget.spend_bytes(sum(map(len, filled)))
                yield row

    by_name = {sheet.name: sheet for sheet in sheets}
    file.sheets = [sheet.name for sheet in sheets if sheet.visible] or list(by_name)
    if file.options.sheet is None:
        names = [name for name in file.sheets if name != file.skipped_sheet]
        heads = {name: list(islice(rows(by_name[name]), HEAD_ROWS)) for name in names}
        file.sheet = _likeliest_sheet({name: head for name, head in heads.items() if head}, file)
    else:
        file.sheet = _named_sheet(list(by_name), file.options.sheet)
    if file.sheet is not None:
        with located("", sheet=file.sheet):
            yield from sheet_records(rows(by_name[file.sheet]), file.options, file.budget, delimited=False)


def _named_sheet(names: list[str], wanted: str) -> str:
    if alike := [name for name in names if normalise_name(name) == normalise_name(wanted)]:
        return wanted if wanted in alike else alike[0]
    raise question("unclear_sheet", f"There is no sheet {wanted!r}. The sheets are", "sheet", names)


def _likeliest_sheet(heads: dict[str, list[SheetRow]], file: InputFile) -> str | None:
    contents = {name: _content(head, file.options) for name, head in heads.items()}
    named = [name for name, content in contents.items() if content.names_text]
    filled = [name for name, content in contents.items() if content.documents]
    if file.options.text_column and named:
        filled = [name for name in filled if name in named]
    choices = [name for name in filled if not _GUIDANCE.search(normalise_name(name))]
    choices = choices or filled or named or list(heads)
    named = [name for name in choices if name in named]
    if len(named) == 1 < len(choices):
        others = [name for name in choices if name not in named]
        # A column called 本文 outweighs prose elsewhere, unless there is more of that.
        if all(contents[name].documents <= contents[named[0]].documents for name in others):
            message = f"Sheet {named[0]!r} was read. {len(others)} more could hold documents: {others[0]!r}."
            file.warn("other_sheets", message, len(others), others[0])
            return named[0]
    if len(choices) > 1:
        raise question("unclear_sheet", "Several sheets could hold the documents:", "sheet", choices)
    return next(iter(choices), None)


def _content(head: list[SheetRow], options: FileOptions) -> _Content:
    header = find_header(head, options)
    body = head[header.end :]
    if header.names_text:
        return _Content(names_text=True, documents=len(body))
    prose = sum(any(map(is_prose, row.cells)) for row in body)
    return _Content(names_text=False, documents=prose if prose > len(body) / 3 else 0)
