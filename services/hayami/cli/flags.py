"""Flags that several commands take, each group declared once as a dataclass."""

import inspect
from collections.abc import Callable
from dataclasses import asdict, dataclass, is_dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, BadParameter, Option

from hayami.formats.names import InputFormat

if TYPE_CHECKING:
    from hayami.arguments import Fields
    from hayami.formats.options import ReadOptions
    from hayami.types.documents import Document
    from hayami.types.options import ExtractOptions

Inputs = Annotated[
    list[str], Argument(metavar="INPUT", help="Files or folders of documents; - is standard input.")
]
OptionsFile = Annotated[
    Path | None, Option("--options", metavar="FILE", help="Options as JSON, as over HTTP. Flags win.")
]


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer the fields of each dataclass parameter as flags, and gathers them again for the command."""
    parameters = inspect.signature(command).parameters
    groups = {name: p.annotation for name, p in parameters.items() if is_dataclass(p.annotation)}
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}  # type: ignore[arg-type]

    @wraps(command)
    def gathering(**flags: object) -> None:
        gathered = {
            name: parameters[name].annotation(**{field: flags.pop(field) for field in fields})
            for name, fields in members.items()
        }
        command(**flags, **gathered)

    flat = [p for name in parameters for p in members.get(name, {name: parameters[name]}).values()]
    gathering.__signature__ = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in flat])  # type: ignore[attr-defined]
    gathering.__annotations__ = {p.name: p.annotation for p in flat}
    return gathering


def given(**flags: object) -> dict[str, object]:
    return {name: value for name, value in flags.items() if value is not None}


def options_in(path: Path | None) -> dict[str, object]:
    from hayami.arguments import as_fields

    return dict(as_fields(path) or {})


@dataclass
class InputFlags:
    input_format: Annotated[InputFormat | None, Option(help="When the file's name does not tell it.")] = None
    text_column: Annotated[str | None, Option(metavar="NAME", help="The column or field of the text.")] = None
    id_column: Annotated[str | None, Option(metavar="NAME", help="The column of the id.")] = None
    title_column: Annotated[str | None, Option(metavar="NAME", help="The column of the title.")] = None
    published_column: Annotated[
        str | None, Option(metavar="NAME", help="The column of the publication date.")
    ] = None
    path_column: Annotated[
        str | None, Option(metavar="NAME", help="The column of the topic, such as A/B.")
    ] = None
    sheet: Annotated[str | None, Option(metavar="NAME", help="The worksheet of an xlsx file.")] = None

    def options(self) -> "ReadOptions":
        from hayami.formats.options import ReadOptions

        return ReadOptions(**asdict(self))

    def read(self, inputs: list[str]) -> "list[Document]":
        from hayami.api import read

        return read(*inputs, **asdict(self))


@dataclass
class TableFlags:
    # Spelt out, because importing domain.options would more than double the time that --help takes.
    method: Annotated[
        Literal["aligned", "okazaki", "silhouette", "uppertail", "kmeans"] | None,
        Option(help="How columns are found.  [default: aligned]"),
    ] = None
    level: Annotated[
        Literal["phrase", "sentence"] | None, Option(help="What a cell holds.  [default: phrase]")
    ] = None
    sentence_clustering: Annotated[
        bool | None, Option(help="For the published methods: cluster sentences first.  [default: on]")
    ] = None
    terms: Annotated[
        list[str] | None, Option("--terms", "--term", metavar="A,B", help="Keep each whole as one phrase.")
    ] = None
    stop_words: Annotated[
        list[str] | None, Option("--stop-words", "--stop-word", metavar="A,B", help="Never make these cells.")
    ] = None
    synonyms: Annotated[
        list[str] | None, Option("--synonyms", "--synonym", metavar="A=B,C", help="Read B and C as A.")
    ] = None
    max_columns: Annotated[int | None, Option(metavar="N", help="The most columns to return.")] = None
    min_coverage: Annotated[
        float | None, Option(metavar="SHARE", help="The least share of documents that a column fills.")
    ] = None

    def options(self, base: "Fields | ExtractOptions") -> "ExtractOptions":
        from hayami.arguments import validated
        from hayami.types.options import ExtractOptions

        synonyms: dict[str, list[str]] = {}
        for entry in self.synonyms or []:
            preferred, equals, others = entry.partition("=")
            if not (preferred and equals):
                raise BadParameter("write it as 震源=震央,震源地", param_hint="--synonyms")
            synonyms.setdefault(preferred.strip(), []).extend(_split([others]) or [])
        lists = {
            "terms": _split(self.terms),
            "stop_words": _split(self.stop_words),
            "synonyms": synonyms or None,
        }
        return validated(ExtractOptions, base, given(**asdict(self) | lists))


def _split(entries: list[str] | None) -> list[str] | None:
    return [word.strip() for entry in entries or [] for word in entry.split(",") if word.strip()] or None
