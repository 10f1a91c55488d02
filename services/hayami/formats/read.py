"""The one reader: files, folders, uploads and streams to documents."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import get_args

from pydantic import JsonValue

from hayami.errors import InvalidInput
from hayami.formats import markup
from hayami.formats.csv_input import csv_records, has_text_header
from hayami.formats.decoding import decode
from hayami.formats.fields import Record
from hayami.formats.json_input import json_records, json_values
from hayami.formats.limits import GZIP_MARK, MAX_BYTES, MAX_DOCUMENTS, ZIP_MARK, Budget, gunzip
from hayami.formats.names import INPUT_MEDIA_TYPES, InputFormat, StrPath
from hayami.formats.options import ReadOptions
from hayami.formats.paths import format_of, load, named_files
from hayami.formats.records import located, to_documents
from hayami.types.documents import Document

MAX_CORPUS_FILE_BYTES = 2**30

_OPENINGS: dict[InputFormat, re.Pattern[str]] = {
    "docs": re.compile(r"\s*(?:<\?xml[^>]*>\s*)?(?:<\w+>\s*)?<doc[\s>]"),
    "feed": re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(?:\w+:)?(?:rss|feed|RDF)\b"),
    "html": re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(?:!doctype html|html|head|body|article)\b", re.IGNORECASE),
    "json": re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[\]{"])'),
}
_OTHER_FILES = {
    b"%PDF": "a PDF file",
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls, .doc) or one with a password",
}


def read_bytes(
    data: bytes,
    name: str = "",
    *,
    media_type: str | None = None,
    options: ReadOptions | None = None,
    max_bytes: int = MAX_BYTES,
    max_documents: int = MAX_DOCUMENTS,
    id_prefix: str = "",
) -> list[Document]:
    """The format is told by the first of `options`, `name`, `media_type` and the content that tells it."""
    declared = INPUT_MEDIA_TYPES.get((media_type or "").partition(";")[0].strip().lower())
    return _read(data, name, declared, options or ReadOptions(), Budget(max_bytes, max_documents), id_prefix)


def read_files(
    files: Iterable[tuple[str, bytes]],
    *,
    options: ReadOptions | None = None,
    max_bytes: int = MAX_BYTES,
    max_documents: int = MAX_DOCUMENTS,
) -> list[Document]:
    """Reads (name, content) pairs. With several, a document without an id is called `name:position`."""
    files = list(files)
    budget = Budget(max_bytes, max_documents)
    return [
        document
        for name, data in files
        for document in _read(
            data, name, None, options or ReadOptions(), budget, f"{name}:" * (len(files) > 1)
        )
    ]


def read_paths(
    paths: Iterable[StrPath],
    *,
    options: ReadOptions | None = None,
    max_bytes: int = MAX_BYTES,
    max_documents: int = MAX_DOCUMENTS,
) -> list[Document]:
    """Reads files, folders and, for `-`, standard input."""
    budget = Budget(max_bytes)
    files = [(name, load(path, budget)) for name, path in named_files(paths)]
    return read_files(files, options=options, max_bytes=max_bytes, max_documents=max_documents)


def read_corpus(paths: Iterable[StrPath], options: ReadOptions) -> Iterator[Document]:
    """One file at a time, so the limits hold for each file and not for the corpus."""
    for _, path in named_files(paths):
        yield from read_paths([path], options=options, max_bytes=MAX_CORPUS_FILE_BYTES)


def read_json(path: StrPath) -> JsonValue:
    """A JSON file that holds something other than documents, such as a gold table or options."""
    data = load(path, Budget())
    with located(str(path)):
        values = [value for _, value in islice(json_values(decode(data)), 2)]
        if len(values) != 1:
            raise InvalidInput("It must hold exactly one JSON value.", code="bad_json")
        return values[0]


def _read(
    data: bytes, name: str, declared: InputFormat | None, options: ReadOptions, budget: Budget, id_prefix: str
) -> list[Document]:
    with located(name):
        if data.startswith(GZIP_MARK):
            data = gunzip(data, budget)
        records = []
        for record in _records(data, name, format_of(name) or declared, options, budget):
            budget.spend_document()
            records.append(record)
        return to_documents(records, options, id_prefix)


def _records(
    data: bytes, name: str, named: InputFormat | None, options: ReadOptions, budget: Budget
) -> Iterator[Record]:
    for signature, kind in _OTHER_FILES.items():
        if data.startswith(signature):
            raise InvalidInput(
                f"This is {kind}.", code="unknown_format", remedy="Save it as xlsx, CSV or text."
            )
    if (options.input_format or named) == "xlsx" or data.startswith(ZIP_MARK):
        from hayami.formats.xlsx_input import xlsx_records

        return xlsx_records(data, options, budget)
    budget.spend_bytes(len(data))
    text = decode(data)
    match options.input_format or _text_format(text, named, options):
        case "json" | "jsonl":
            return json_records(text)
        case "csv" | "tsv":
            return csv_records(text, options, budget)
        case "feed":
            return markup.feed_records(text)
        case "docs":
            return markup.dump_records(text)
        case "lines":
            return (Record("", {"text": line[0].strip()}) for line in re.finditer(r"\S.*", text))
        case "html":
            fields = markup.page_fields(text)
        case _:
            fields = {"text": text}
    identity: dict[str, JsonValue] = {"id": name}
    return iter([Record("", identity | fields)])


def _text_format(text: str, named: InputFormat | None, options: ReadOptions) -> InputFormat:
    if named not in (None, "txt"):
        return named
    # Dumps and Excel's "Unicode text" are saved as .txt, and standard input has no name at all.
    for candidate, opening in _OPENINGS.items():
        if opening.match(text[:4096]):
            return candidate
    if has_text_header(text, options) or (named is None and options.text_column):
        return "csv"
    if named is None:
        raise InvalidInput(
            "Its format is not clear from its name or its first lines." if text.strip() else "It is empty.",
            code="unknown_format",
            remedy=f"Name one of {', '.join(get_args(InputFormat))} with --input-format (input_format).",
        )
    return named
