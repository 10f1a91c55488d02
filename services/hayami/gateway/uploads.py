"""Uploaded files, as the fields of the JSON body that they stand for."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from hayami.arguments.evaluation import Sides
from hayami.errors import InvalidInput
from hayami.formats.learning_input import File, read_learning_input
from hayami.formats.limits import GZIP_MARK, Budget, gunzip
from hayami.formats.names import INPUT_MEDIA_TYPES
from hayami.formats.options import ReadOptions
from hayami.formats.read import read_uploads
from hayami.formats.scored_input import read_scored
from hayami.formats.table_input import TableReading, read_table_input
from hayami.gateway.json_input import parse_body
from hayami.types.reading import FilledRows, Reading
from hayami.types.requests import Limits
from hayami.validation import validated

Decoded = tuple[dict[str, object], Reading | None]

UPLOAD_FIELDS = ("filename", *ReadOptions.model_fields)
_BOOLEANS = {"": None, "true": True, "false": False}


@dataclass
class RawBody:
    media_type: str
    fields: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """From the query string and the form."""
    data: bytes = b""
    files: list[File] = field(default_factory=list)
    tables: dict[str, list[File]] = field(default_factory=lambda: defaultdict(list))
    """Files of filled rows or results, by the name of their part."""

    @property
    def size(self) -> int:
        return sum(len(data) for _, data in self._everything())

    def _everything(self) -> list[File]:
        return [
            ("", self.data),
            *self.files,
            *(file for _, own in sorted(self.tables.items()) for file in own),
        ]

    @property
    def is_upload(self) -> bool:
        is_file_type = INPUT_MEDIA_TYPES.get(self.media_type, "json") != "json"
        is_file_type |= self.media_type.endswith(("xml", "gzip", "/octet-stream"))
        return (
            bool(self.files or self.tables)
            or is_file_type
            or any(name in self.fields for name in UPLOAD_FIELDS)
        )

    @property
    def is_packed(self) -> bool:
        return self.data.startswith(GZIP_MARK)

    def content(self, limits: Limits) -> bytes:
        """The body, or its only file, unpacked."""
        data = self.files[0][1] if len(self.files) == 1 else self.data
        return gunzip(data, Budget(limits.max_request_bytes)) if data.startswith(GZIP_MARK) else data

    def digest(self) -> str:
        """The same for a repeat of the request, whatever boundary its form has."""
        parts = [(name, hashlib.sha256(data).digest()) for name, data in self._everything()]
        return hashlib.sha256(repr((sorted(self.fields.items()), parts)).encode()).hexdigest()


class Upload:
    def __init__(self, body: RawBody, limits: Limits) -> None:
        self._body, self._limits = body, limits
        is_form = body.media_type == "multipart/form-data"
        self._files = body.files if is_form else [(self._field("filename"), body.data)]
        chosen = {name: self._field(name) for name in ReadOptions.model_fields if name in body.fields}
        self._keywords: dict[str, Any] = {
            "options": validated(ReadOptions, chosen),
            "max_bytes": limits.max_request_bytes,
            "max_documents": limits.max_documents,
        }

    def decode(self, table_parts: Sequence[str], given: dict[str, Any]) -> Decoded:
        """`given` are the fields of the body that came by name."""
        if "gold" in table_parts:
            return self._evaluation(given)
        if "table" in table_parts:
            return self._with_results(given)
        reading = self._for_learning() if "filled" in table_parts else self._read()
        table = {"filled": dict(reading.table)} if isinstance(reading, FilledRows) else {}
        return {"documents": reading.documents, **table, **given}, reading

    def _field(self, name: str) -> str:
        return self._body.fields.get(name, [""])[-1]

    def _read(self) -> Reading:
        return read_uploads(self._files, media_type=self._body.media_type, **self._keywords)

    def _for_learning(self) -> Reading:
        """`filled` is files of rows or, as a field, says whether the other files are."""
        if rows := self._body.tables.get("filled"):
            return read_learning_input(rows, filled=True, documents=self._read().documents, **self._keywords)
        if (filled := self._field("filled")) not in _BOOLEANS:
            raise InvalidInput("filled: Send a file, true or false.", value=filled[:100], field="filled")
        return read_learning_input(
            self._files, filled=_BOOLEANS[filled], media_type=self._body.media_type, **self._keywords
        )

    def _with_results(self, given: dict[str, Any]) -> Decoded:
        reading = read_table_input(self._files, media_type=self._body.media_type, **self._keywords)
        table = {"table": reading.table} if isinstance(reading, TableReading) else {}
        results = {name: parse_body(files[-1][1], self._limits) for name, files in self._body.tables.items()}
        return {"documents": reading.documents, **table, **results, **given}, reading

    def _evaluation(self, given: dict[str, Any]) -> Decoded:
        """Without a part called `gold`, the files are the gold tables."""
        gold_files = self._body.tables.get("gold")
        documents = self._read().documents if gold_files else []

        def read(file: File) -> dict[str, object]:
            return read_scored(*file, documents=documents, **self._keywords)

        predicted = next(map(read, self._body.tables.get("predicted", [])), None)
        golds = list(map(read, gold_files or self._files))
        if len(golds) == 1 and golds[0].keys() & {"gold", "golds", "sets", "predicted"}:  # A whole request.
            return golds[0] | given, None
        sides = Sides(list(golds), predicted, documents or None)
        fields = sides.fields(self._body.fields.get("schema_name", []), given.get("methods", []))
        return {name: value for name, value in given.items() if name != "schema_name"} | fields, None
