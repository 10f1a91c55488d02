"""JSON Lines of any length, in constant memory."""

import codecs
import gzip
import io
import warnings
from collections.abc import Callable, Iterator
from functools import partial

from hayami.errors import InvalidInput, LimitExceeded
from hayami.formats.decoding import decode
from hayami.formats.fields import find_roles
from hayami.formats.input_file import InputFile
from hayami.formats.json_input import json_values, record_of
from hayami.formats.limits import GZIP_MARK, unpacking
from hayami.formats.options import FileOptions
from hayami.formats.places import located
from hayami.formats.records import documents_of
from hayami.types.documents import Document

MAX_LINE_BYTES = 16 * 2**20
_READ_BYTES = 2**18


def stream_batches(
    stream: io.BufferedReader,
    options: FileOptions,
    *,
    check: Callable[[Document], None],
    on_bad_line: Callable[[InvalidInput], None],
    id_prefix: str = "",
) -> Iterator[list[Document]]:
    """Each batch is what has arrived: one line when they trickle in, many when they pour.

    A document without an id is named by its line. One that `check` refuses is a bad line. Only the first
    date that cannot be read is warned of.
    """
    number, has_warned = 0, False
    file = InputFile("", options)
    for lines in _arrivals(stream):
        batch = []
        for line in lines:
            number += 1
            try:
                batch += _documents(line, number, file, check, id_prefix)
            except InvalidInput as error:
                on_bad_line(error)
            if file.warnings and not has_warned:
                message = f"line {number}: {file.warnings[0].message} Later ones are not listed."
                warnings.warn(message, stacklevel=2)
                has_warned = True
            file.warnings.clear()
        if batch:
            yield batch


def _chunks(stream: io.BufferedReader) -> Iterator[bytes]:
    """Unpacked, and in an encoding in which only a line's end is a newline byte."""
    with unpacking():
        source = gzip.GzipFile(fileobj=stream) if stream.peek().startswith(GZIP_MARK) else stream
        chunks: Iterator[bytes] = iter(partial(source.read1, _READ_BYTES), b"")
        if source.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            chunks = map(str.encode, codecs.iterdecode(chunks, "utf-16", "replace"))
        yield from chunks


def _arrivals(stream: io.BufferedReader) -> Iterator[list[bytes]]:
    unfinished = b""
    for chunk in _chunks(stream):
        lines = chunk.split(b"\n")
        # Of a line past the limit, no more is kept than shows that it is.
        lines[0] = unfinished if len(unfinished) > MAX_LINE_BYTES else unfinished + lines[0]
        unfinished = lines.pop()
        yield lines
    yield [unfinished]


def _documents(
    line: bytes, number: int, file: InputFile, check: Callable[[Document], None], id_prefix: str
) -> list[Document]:
    place = f"line {number}"
    with located(place):
        if len(line) > MAX_LINE_BYTES:
            raise LimitExceeded(f"It is longer than {MAX_LINE_BYTES:,} bytes.", limit=MAX_LINE_BYTES)
        text = decode(line)
    documents = []
    for _, value in json_values(text, number):
        with located(place):
            if not isinstance(value, dict):
                raise InvalidInput("It is not a JSON object.", code="bad_json")
            record = record_of("", value)
            roles = find_roles([record], file.options, by_name_only=True)
            documents += documents_of([record], roles, file)
            documents[-1].id = documents[-1].id or f"{id_prefix}{number}"
            check(documents[-1])
    return documents
