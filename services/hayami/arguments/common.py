"""Documents, options and edits, in each of the shapes that a caller may give."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from os import PathLike
from typing import Any, cast

from pydantic import BaseModel

from hayami.errors import InvalidInput
from hayami.flat_options import overridden
from hayami.formats.frame import from_dataframe
from hayami.formats.json_input import record_of
from hayami.formats.limits import MAX_DOCUMENTS, Budget
from hayami.formats.names import StrPath
from hayami.formats.options import ReadOptions
from hayami.formats.paths import load, named_files
from hayami.formats.read import read_corpus, read_inputs, read_json, warned
from hayami.formats.records import to_documents
from hayami.settings import load_settings
from hayami.types.documents import Document
from hayami.types.jobs import Stage
from hayami.types.reading import FileNotice, Reading
from hayami.types.requests import Limits
from hayami.types.schema_edits import Edit, EditRequest
from hayami.validation import Model, validated

Fields = Mapping[str, object]
Documents = Iterable[Document | Fields | str] | Iterable[PathLike[str]] | Document | Fields | PathLike[str]
"""Documents, dicts or texts; one document or dict; a DataFrame; or Paths of files and folders."""
Edits = Iterable[Edit | Fields] | Edit | Fields
Data = BaseModel | Fields | StrPath
"""A model, a dict, or the path of a JSON file."""
Progress = Callable[[Stage, float], None]


def as_options(model: type[Model], options: Model | Fields | None, keywords: Fields) -> Model:
    return validated(model, overridden(model, options or {}, keywords))


def as_list(given: object) -> list[Any]:
    """A text, a model and a dict can be iterated, but each is one thing."""
    if isinstance(given, Iterable) and not isinstance(given, str | BaseModel | Mapping):
        return list(given)
    return [given]


def read_paths(
    paths: Iterable[StrPath], options: ReadOptions | None = None, limits: Limits | None = None
) -> Reading:
    limits = limits or load_settings()
    most = max(MAX_DOCUMENTS, limits.max_documents)  # A verb holds them to its own limit.
    return read_inputs(paths, options=options, max_bytes=limits.max_request_bytes, max_documents=most)


def read_files_with(reader: Callable[..., Reading], paths: Iterable[StrPath], **keywords: object) -> Reading:
    """`reader` takes names and contents, as `read_uploads` does."""
    most = load_settings().max_request_bytes
    budget = Budget(most)
    left_out: list[FileNotice] = []
    files = [(name, load(path, budget)) for name, path in named_files(paths, left_out)]
    reading = reader(files, max_bytes=most, **keywords)
    reading.warnings[:0] = left_out
    return reading


def is_frame(given: object) -> bool:
    return "pandas" in sys.modules and isinstance(given, sys.modules["pandas"].DataFrame)


def as_documents(given: Documents) -> list[Document]:
    if isinstance(given, str | bytes):
        raise InvalidInput(
            "A bare string could be a text or a file name.", remedy="Pass [text], or hayami.read(name)."
        )
    if is_frame(given):
        return from_dataframe(cast(Any, given))
    if isinstance(given, Mapping) and isinstance(listed := given.get("documents"), list):
        given = listed
    items = as_list(given)
    if paths := [item for item in items if isinstance(item, PathLike)]:
        if len(paths) < len(items):
            raise InvalidInput("Paths are mixed with documents.", remedy="Read them with hayami.read first.")
        return warned(read_paths(paths))
    documents = [item for item in items if isinstance(item, Document)]
    if len(documents) == len(items):
        return documents
    records = [
        record_of(f"document {number}", dict(item) if isinstance(item, Document) else item)
        for number, item in enumerate(items, 1)
    ]
    return to_documents(records, ReadOptions())


def corpus_texts(corpus: Documents) -> Iterator[str]:
    """Lazily, since a corpus may not fit in memory."""
    if isinstance(corpus, PathLike):
        yield from (document.text for document in read_corpus([corpus], ReadOptions()))
    elif isinstance(corpus, Iterator):
        for item in corpus:
            yield from [item] if isinstance(item, str) else corpus_texts(item)
    else:
        yield from (document.text for document in as_documents(corpus))


def as_edits(edits: Edits) -> EditRequest:
    return validated(EditRequest, {"edits": as_list(edits)})


def as_fields(data: Data | None) -> Fields | None:
    if isinstance(data, BaseModel):
        return data.model_dump()
    if isinstance(data, str | PathLike):
        value = read_json(data)
        if not isinstance(value, dict):
            raise InvalidInput(f"{data}: It is not a JSON object.", code="bad_json")
        return value
    return data
