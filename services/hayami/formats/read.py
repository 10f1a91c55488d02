"""The one reader: files, folders, archives and uploads to documents."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice

from pydantic import JsonValue

from hayami.errors import InvalidInput
from hayami.formats.archives import member_name, open_archive, unpack
from hayami.formats.decoding import decode
from hayami.formats.detection import binary_format
from hayami.formats.file_contents import file_documents
from hayami.formats.input_file import InputFile
from hayami.formats.json_input import json_values
from hayami.formats.limits import GZIP_MARK, MAX_BYTES, MAX_DOCUMENTS, ZIP_MARK, Budget, gunzip, too_complex
from hayami.formats.names import INPUT_MEDIA_TYPES, InputFormat, StrPath
from hayami.formats.options import FileOptions, ReadOptions
from hayami.formats.paths import format_of, load, named_files, readable_names
from hayami.formats.places import located
from hayami.formats.plain_text import count_articles
from hayami.formats.records import number_documents
from hayami.formats.sandbox import Sandbox
from hayami.types.documents import Document
from hayami.types.reading import FileNotice, Reading
from hayami.types.sources import Source

MAX_CORPUS_FILE_BYTES = 2**30
MAX_ARCHIVE_DEPTH = 3
_FEW_DOCUMENTS = 5


def read_uploads(
    files: Iterable[tuple[str, bytes]],
    *,
    media_type: str | None = None,
    options: ReadOptions | None = None,
    max_bytes: int = MAX_BYTES,
    max_documents: int = MAX_DOCUMENTS,
    id_prefix: str = "",
) -> Reading:
    """Reads (name, content) pairs. The format is told by `options`, the name, `media_type` or the content.

    With several files, a document without an id is called `name:position`; with one, `id_prefix` leads it.
    """
    declared = INPUT_MEDIA_TYPES.get((media_type or "").partition(";")[0].strip().lower())
    with closing(_Reader(options or ReadOptions(), Budget(max_bytes, max_documents))) as reader:
        for name, data in files:
            reader.add_upload(name, data, declared)
        return reader.reading(id_prefix)


def read_inputs(
    paths: Iterable[StrPath],
    *,
    options: ReadOptions | None = None,
    max_bytes: int = MAX_BYTES,
    max_documents: int = MAX_DOCUMENTS,
) -> Reading:
    """Reads files, folders and, for `-`, standard input."""
    budget = Budget(max_bytes)
    left_out: list[FileNotice] = []
    files = ((name, load(path, budget)) for name, path in named_files(paths, left_out))
    reading = read_uploads(files, options=options, max_bytes=max_bytes, max_documents=max_documents)
    reading.warnings[:0] = left_out
    return reading


def warned(reading: Reading) -> list[Document]:
    """The documents alone, for callers that take their warnings in Python's way."""
    for notice in reading.warnings:
        warnings.warn(notice.message, stacklevel=3)
    return reading.documents


def read_corpus(paths: Iterable[StrPath], options: ReadOptions) -> Iterator[Document]:
    """One file at a time, so the limits hold for each file and not for the corpus."""
    for name, path in named_files(paths):
        data = load(path, Budget(MAX_CORPUS_FILE_BYTES))
        yield from read_uploads([(name, data)], options=options, max_bytes=MAX_CORPUS_FILE_BYTES).documents


def read_json(path: StrPath) -> JsonValue:
    """A JSON file that holds something other than documents, such as a gold table or options."""
    data = load(path, Budget())
    with located(str(path), file=str(path)):
        values = [value for _, value in islice(json_values(decode(data)), 2)]
        if len(values) != 1:
            raise InvalidInput("It must hold exactly one JSON value.", code="bad_json")
        return values[0]


class _Reader:
    def __init__(self, options: ReadOptions, budget: Budget) -> None:
        self._options = options
        self._budget = budget
        self._sandbox = Sandbox()
        self._warnings: list[FileNotice] = []
        self._names: Counter[str] = Counter()
        self._read: list[tuple[InputFile, Source, list[Document]]] = []

    def close(self) -> None:
        self._sandbox.close()

    def add_upload(self, name: str, data: bytes, declared: InputFormat | None) -> None:
        file = self._file(name)
        if not data.startswith((GZIP_MARK, ZIP_MARK)):  # Those count as what they unpack to.
            with located(file.name, file=file.name):
                self._budget.spend_bytes(len(data))
        self._add(file, data, format_of(name) or declared, depth=0)

    def reading(self, id_prefix: str) -> Reading:
        for file, _, documents in self._read:
            number_documents(documents, f"{file.name}:" if len(self._read) > 1 else id_prefix)
        self._separate_ids()
        everything = [document for _, _, documents in self._read for document in documents]
        if len(everything) < _FEW_DOCUMENTS:
            self._offer_to_split()
        sources = [source for _, source, _ in self._read]
        return Reading(documents=everything, sources=sources, warnings=self._warnings)

    def _file(self, name: str, general: FileOptions | None = None) -> InputFile:
        self._names[name] += 1
        unique = name if self._names[name] == 1 else f"{name} ({self._names[name]})"
        options = self._options.for_file(unique, general)
        return InputFile(unique, options, self._budget, self._sandbox, self._warnings)

    def _add(self, file: InputFile, data: bytes, named: InputFormat | None, depth: int) -> None:
        with located(file.name, file=file.name):
            if data.startswith(GZIP_MARK):
                data = gunzip(data, self._budget)
                self._budget.spend_bytes(len(data))
            binary = binary_format(data, file.options.input_format or named)
            if binary != "zip":
                self._read.append((file, *file_documents(data, file, binary, named)))
                return
            if depth == MAX_ARCHIVE_DEPTH:
                raise too_complex("archives within archives", MAX_ARCHIVE_DEPTH)
            archive = open_archive(data)
            self._budget.spend_files(len(archive.infolist()))
        members = {member: member_name(member) for member in archive.infolist() if not member.is_dir()}
        readable = readable_names(members.values(), file.name, self._warnings)
        general = file.options
        if general.input_format == "zip":
            general = general.model_copy(update={"input_format": None})
        for member, name in sorted(members.items(), key=lambda item: item[1]):
            if name in readable:
                inner = self._file(f"{file.name}/{name}" if file.name else name, general)
                with located(inner.name, file=inner.name):
                    content = unpack(archive, member, self._budget)
                self._add(inner, content, format_of(name), depth + 1)

    def _separate_ids(self) -> None:
        """Files that each number their rows from 1 get their names in front of the numbers."""
        files_with = Counter(id for _, _, documents in self._read for id in {d.id for d in documents})
        seen: set[tuple[str, str]] = set()
        for file, _, documents in self._read:
            if not any(files_with[document.id] > 1 for document in documents):
                continue
            if repeats := [d.id for d in documents if d.text and (d.id, d.text) in seen]:
                message = (
                    f"{len(repeats)} document(s) are in an earlier file too, such as {repeats[0][:60]!r}."
                )
                file.warn("repeated_documents", message, len(repeats), repeats[0][:60])
            seen.update((document.id, document.text) for document in documents)
            for document in documents:
                document.id = f"{file.name}:{document.id}"

    def _offer_to_split(self) -> None:
        for file, source, documents in self._read:
            unchosen = source.format == "txt" and not file.options.input_format
            if unchosen and (count := count_articles(documents[0].text)):
                message = (
                    f"It was read as one document. If it holds {count} between its blank lines, "
                    "split it with --input-format blocks (input_format)."
                )
                file.warn("several_articles", message, count)
