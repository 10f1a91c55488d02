"""One file to its documents, by the reader of its format."""

from collections.abc import Iterable

from pydantic import JsonValue

from hayami.formats import markup, plain_text
from hayami.formats.csv_input import csv_records
from hayami.formats.decoding import decode
from hayami.formats.detection import text_format
from hayami.formats.feeds import feed_records
from hayami.formats.fields import Record, Roles, chosen_columns, field_names, find_roles, normalise_name
from hayami.formats.input_file import InputFile
from hayami.formats.json_input import json_records
from hayami.formats.names import InputFormat
from hayami.formats.options import FileOptions
from hayami.formats.pdf_input import pdf_text
from hayami.formats.places import located
from hayami.formats.records import documents_of
from hayami.formats.word_input import word_text
from hayami.formats.xls_input import html_table_records, xls_records
from hayami.types.documents import Document
from hayami.types.sources import Source

_FIXED_FIELDS = ("txt", "lines", "blocks", "html", "docx", "pdf", "eml")
_MOST_COLUMNS_LISTED = 200


def file_documents(
    data: bytes, file: InputFile, binary: InputFormat | None, named: InputFormat | None
) -> tuple[Source, list[Document]]:
    """A document without an id has an empty one. `binary` is the format of a file that is not plain text."""
    format, records = file_records(data, file, binary, named)
    if not records:
        return source_of(file, format, records, None), []
    names = field_names(records)
    fixed = format in _FIXED_FIELDS or (format == "pasted" and list(names) == ["text"])
    with located("", **({"sheet": file.sheet} if file.sheet else {})):
        roles = find_roles(records, _for_fields(file.options, names) if fixed else file.options)
        documents = documents_of(records, roles, file)
    if binary in ("pdf", "eml") and (lost := sum(d.text.count("\ufffd") for d in documents)):
        file.warn("unread_characters", f"{lost} character(s) could not be read and became U+FFFD.", lost)
    return source_of(file, format, records, None if fixed else roles), documents


def file_records(
    data: bytes, file: InputFile, binary: InputFormat | None, named: InputFormat | None
) -> tuple[InputFormat, list[Record]]:
    if binary:
        format, found = binary, _binary_records(data, binary, file)
    else:
        text = decode(data)
        format = file.options.input_format or text_format(text, named, file.options)
        found = _text_records(text, format, file)
    records = []
    for record in found:
        file.budget.spend_document()
        records.append(record)
    return format, records


def source_of(file: InputFile, format: InputFormat, records: list[Record], roles: Roles | None) -> Source:
    """`roles` are for a format whose author names the columns."""
    source = Source(
        file=file.name, format=format, documents=len(records), sheet=file.sheet, sheets=file.sheets
    )
    if roles is None:
        return source
    names = field_names(records)
    keys = {"published": roles.likely_date, **roles.keys}
    used = {f"{role}_column": names.get(key) for role, key in keys.items() if key and role != "metadata"}
    return source.model_copy(update={"columns": list(names.values())[:_MOST_COLUMNS_LISTED], **used})


def _binary_records(data: bytes, format: InputFormat, file: InputFile) -> Iterable[Record]:
    split = file.options.input_format if file.options.input_format in ("lines", "blocks") else "txt"
    match format:
        case "xls":
            return xls_records(data, file)
        case "docx":
            return _text_records(word_text(data, file), split, file)
        case "pdf":
            return _text_records(pdf_text(data, file), split, file)
        case "eml":
            from hayami.formats.mail_input import mail_fields

            return _whole(mail_fields(data, file), file)
        case _:
            from hayami.formats.xlsx_input import xlsx_records

            return xlsx_records(data, file)


def _text_records(text: str, format: InputFormat, file: InputFile) -> Iterable[Record]:
    match format:
        case "json" | "jsonl":
            return json_records(text)
        case "xls" if text.lstrip().startswith("<"):
            return html_table_records(text, file)
        case "csv" | "tsv" | "xls":
            return csv_records(text, file.options, file.budget)
        case "feed":
            return feed_records(text, file.budget)
        case "docs":
            return markup.dump_records(text)
        case "lines":
            return plain_text.line_records(text)
        case "blocks":
            return plain_text.block_records(text)
        case "pasted":
            return plain_text.pasted_records(text, file)
        case "html":
            return _whole(markup.page_fields(text, file.budget), file)
        case _:
            return _whole({"text": text}, file)


def _whole(fields: dict[str, JsonValue], file: InputFile) -> list[Record]:
    return [Record({"id": file.name, **fields})]


def _for_fields(options: FileOptions, names: dict[str, str]) -> FileOptions:
    """Less the columns that were chosen for the tables given along with this file."""
    absent = [
        role for role, name in chosen_columns(options).items() if name and normalise_name(name) not in names
    ]
    return options.model_copy(update={f"{role}_column": None for role in absent})
