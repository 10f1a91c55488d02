"""Tables that a person filled in: a column for each attribute, beside the texts or their ids."""

import datetime
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress

from pydantic import JsonValue

from hayami.errors import InvalidInput
from hayami.formats.decoding import decode
from hayami.formats.detection import binary_format
from hayami.formats.fields import Record, Role, field_names, find_roles, known_names, normalise_name, question
from hayami.formats.file_contents import file_records, source_of
from hayami.formats.grids import JOINER, TEXT_SHEET, as_scalar
from hayami.formats.input_file import InputFile
from hayami.formats.json_input import json_records, json_values
from hayami.formats.limits import GZIP_MARK, MAX_BYTES, MAX_DOCUMENTS, Budget, gunzip
from hayami.formats.names import InputFormat, StrPath
from hayami.formats.options import FileOptions, ReadOptions
from hayami.formats.paths import format_of, load
from hayami.formats.places import located
from hayami.formats.records import documents_of, number_documents
from hayami.formats.value_columns import VALUE_COLUMNS
from hayami.types.documents import Document
from hayami.types.evaluation import PlainColumn, PlainTable
from hayami.types.reading import FilledRows
from hayami.validation import validated

_EXPORTED = {"schema", "fit", "fits", "uncertainty", "error"}
_VALUE_COLUMN = re.compile(rf".+ \((?:{'|'.join(VALUE_COLUMNS)})\)(?: \(\d+\))?", re.DOTALL)
_FORMULA_GUARD = re.compile(r"\A'(?=\s*[=+\-@＝＋－＠])")
_TEXT_PIECE = re.compile(r"text(?: \(from \d+\))?")
_SEVERAL = re.compile(rf"{JOINER}|\n")
_SAMPLE_ROWS, _SAMPLE_COLUMNS = 50, 100


def read_filled_path(
    path: StrPath, *, options: ReadOptions | None = None, documents: Sequence[Document] = ()
) -> FilledRows:
    return read_filled(str(path), load(path, Budget()), options=options, documents=documents)


def read_filled(
    name: str,
    data: bytes,
    *,
    options: ReadOptions | None = None,
    documents: Sequence[Document] = (),
    max_bytes: int = MAX_BYTES,
    max_documents: int = MAX_DOCUMENTS,
) -> FilledRows:
    """A sheet, CSV or JSON file of rows, or a JSON table with `columns`.

    `documents` are those that a file without texts, such as an edited export, names by their ids.
    """
    file = InputFile(name, (options or ReadOptions()).for_file(name), Budget(max_bytes, max_documents))
    with located(name, file=name), closing(file.sandbox):
        data = gunzip(data, file.budget) if data.startswith(GZIP_MARK) else data
        file.budget.check_bytes(len(data))
        named = format_of(name)
        binary = binary_format(data, file.options.input_format or named)
        if not binary and named in ("json", None) and (plain := _plain_table(decode(data), file, documents)):
            return plain
        if binary in ("xlsx", "xls") and (exported := _exported_texts(data, file, binary)):
            documents = documents or exported
        format, records = file_records(data, file, binary, named)
        if not records:
            raise InvalidInput("It has no rows.", code="no_documents")
        records = [record._replace(fields=_unguarded(record.fields)) for record in records]
        text_column = _text_column(records, file.options, has_documents=bool(documents))
        completed, chosen = _with_text(records, file.options, text_column)
        roles = find_roles(completed, chosen)
        roles = roles._replace(likely_date=None)  # 日付 is more likely an attribute.
        rows = documents_of(completed, roles, file)
        if text_column is None and "id" not in roles.keys:
            problem = "It has neither a column of texts nor one of ids. The columns are"
            raise question("unclear_text_column", problem, "text_column", list(field_names(records).values()))
        number_documents(rows, "")
        owners = rows if text_column else _documents_named(rows, documents)
        table = _table(rows, owners, given=owners is not rows)
    source = source_of(file, format, records, roles)
    for row in rows:
        row.metadata = None
    known = owners if text_column or documents else []
    return FilledRows(documents=known, table=table, sources=[source], warnings=file.warnings)


def _plain_table(text: str, file: InputFile, documents: Sequence[Document]) -> FilledRows | None:
    if not text.lstrip().startswith("{"):
        return None
    _, value = next(json_values(text))
    if not isinstance(value, dict) or not isinstance(value.get("columns"), list):
        return None
    if value.get("documents"):
        records = list(json_records(text))
        file.budget.check_documents(len(records))
        documents = documents_of(records, find_roles(records, file.options), file)
        number_documents(documents, "")
    return FilledRows(documents=list(documents), table=validated(PlainTable, value), warnings=file.warnings)


def _exported_texts(data: bytes, file: InputFile, format: InputFormat) -> list[Document]:
    """Those of the last sheet of an export, if this is one. The rows are then in another sheet."""
    budget = Budget(file.budget.max_bytes, file.budget.max_documents)
    texts = InputFile(file.name, FileOptions(sheet=TEXT_SHEET), budget, file.sandbox)
    try:
        _, records = file_records(data, texts, format, None)
    except InvalidInput as error:
        if error.code == "unclear_sheet":
            return []
        raise
    if not records:
        return []
    file.skipped_sheet = texts.sheet
    for record in records:
        pieces = [record.fields.pop(name) for name in list(record.fields) if _TEXT_PIECE.fullmatch(name)]
        record.fields["text"] = "".join(str(piece) for piece in pieces if piece is not None)
    return documents_of(records, find_roles(records, texts.options), texts)


def _unguarded(fields: dict[str, JsonValue]) -> dict[str, JsonValue]:
    """Without the apostrophe that keeps a cell of an exported CSV file from running as a formula."""
    return {
        _FORMULA_GUARD.sub("", name): _FORMULA_GUARD.sub("", value) if isinstance(value, str) else value
        for name, value in fields.items()
    }


def _text_column(records: Sequence[Record], options: FileOptions, *, has_documents: bool) -> str | None:
    """The one that is named so, else the one in which the values of the others stand."""
    names = field_names(records)
    named = [name for key, name in names.items() if known_names(options).get(key) == "text"]
    if options.text_column or named or has_documents:
        return options.text_column or next(iter(named), None)
    columns = list(names.values())[:_SAMPLE_COLUMNS]
    rows = [
        [_nfkc(str(record.fields.get(name) or "")) for name in columns] for record in records[:_SAMPLE_ROWS]
    ]
    holding = [
        sum(any(len(cell) > 1 and cell != row[at] and cell in row[at] for cell in row) for row in rows)
        for at in range(len(columns))
    ]
    best = max(range(len(columns)), key=lambda at: (holding[at], sum(len(row[at]) for row in rows)))
    is_long = sum(len(row[best]) for row in rows) >= 20 * len(rows)
    is_export = any(map(_VALUE_COLUMN.fullmatch, columns))
    return columns[best] if holding[best] and is_long and not is_export else None


def _with_text(
    records: Sequence[Record], options: FileOptions, text_column: str | None
) -> tuple[Sequence[Record], FileOptions]:
    if text_column:
        return records, options.model_copy(update={"text_column": text_column})
    # In an export, 件名 and 公開日 are attributes: the document's own are called title and published.
    names = field_names(records)
    own: list[Role] = ["title", "published", "path"]
    update = {f"{role}_column": role if role in names else "" for role in own} | {"text_column": "text"}
    completed = [record._replace(fields={**record.fields, "text": ""}) for record in records]
    return completed, options.model_copy(update=update)


def _documents_named(rows: list[Document], documents: Sequence[Document]) -> list[Document]:
    if not documents:
        return rows
    # Excel turns the id 007 of a CSV file into 7.
    by_id = {d.id.lstrip("0") or "0": d for d in documents} | {d.id: d for d in documents}
    if unknown := [row.id for row in rows if row.id not in by_id]:
        raise InvalidInput(
            f"{len(unknown):,} row(s) name no document of the input, such as {unknown[0][:100]!r}.",
            code="unknown_document",
            value=unknown[0][:100],
            remedy="Give the files that the table was made from.",
        )
    return [by_id[row.id] for row in rows]


def _table(rows: list[Document], owners: list[Document], *, given: bool) -> PlainTable:
    """The attributes are what the reader passed through as the rows' metadata."""
    texts = [_nfkc(owner.text) for owner in owners]
    columns = []
    for name in dict.fromkeys(name for row in rows for name in row.metadata or ()):
        values = [(row.metadata or {}).get(name) for row in rows]
        if name in _EXPORTED or _VALUE_COLUMN.fullmatch(name) or (given and _is_echo(name, values, owners)):
            continue
        cells = {owner.id: _phrases(v, text) for owner, text, v in zip(owners, texts, values, strict=True)}
        columns.append(
            PlainColumn(name=name, cells={id: phrases for id, phrases in cells.items() if phrases})
        )
    return PlainTable(columns=columns)


def _is_echo(name: str, values: list[JsonValue], owners: list[Document]) -> bool:
    """Whether a column of an export repeats the documents' metadata."""
    key = re.sub(r" \(\d+\)\Z", "", name)
    echoed = [(owner.metadata or {}).get(key) for owner in owners]
    if not any(key in (owner.metadata or ()) for owner in owners):
        return False
    same = sum(_comparable(value) == _comparable(echo) for value, echo in zip(values, echoed, strict=True))
    return same > len(values) / 2


def _comparable(value: JsonValue) -> str:
    """Excel writes 2026-03-03 back as 2026/3/3."""
    text = "" if value is None else str(as_scalar(value))
    return normalise_name(re.sub(r"\b0+|/", "", text))


def _phrases(value: JsonValue, text: str) -> list[str]:
    if isinstance(value, list):
        return [phrase for item in value for phrase in _phrases(item, text)]
    if value is None or not (written := str(value).strip()):
        return []
    if found := next((spelling for spelling in _spellings(value) if _stands_in(spelling, text)), None):
        return [found]
    return [part.strip() for part in _SEVERAL.split(written) if part.strip()]


def _spellings(value: JsonValue) -> Iterator[str]:
    """What a person may have typed, for Excel to store as this number, date or time."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        yield from (f"{value:,}", str(value), f"{value:.1f}", f"{value:.2f}", f"{value * 100:g}%")
        return
    yield (written := str(value).strip())
    if re.fullmatch(r"\d{4}-\d\d-\d\d", written):
        with suppress(ValueError):
            year, month, day = datetime.date.fromisoformat(written).timetuple()[:3]
            yield from (f"{year}年{month}月{day}日", f"{year}/{month}/{day}", f"{month}月{day}日")
            yield f"{year}年{month}月" if day == 1 else f"{month}/{day}"
            yield f"{day}日"
    elif clock := re.fullmatch(r"0?(\d+):(\d\d):00", written):
        yield from (f"{clock[1]}:{clock[2]}", f"{clock[1]}時{int(clock[2])}分")


def _stands_in(spelling: str, text: str) -> bool:
    spelling = _nfkc(spelling)
    return spelling in text and bool(re.search(rf"(?<![\d.,]){re.escape(spelling)}(?![.,]?\d)", text))


def _nfkc(text: str) -> str:
    return unicodedata.normalize("NFKC", text)
