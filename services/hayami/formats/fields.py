"""Which field of a file is the text, which the id, and so on."""

import json
import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from pydantic import JsonValue

from hayami.errors import InvalidInput
from hayami.formats.options import FileOptions

Role = Literal["text", "id", "title", "published", "path", "metadata"]

# Headers that settle a role, the better one first.
_NAMES: dict[Role, list[str]] = {
    "text": ["text", "本文", "記事本文", "テキスト", "body"],
    "id": ["id", "文書id", "記事id", "documentid", "docid", "articleid", "guid"],
    "title": ["title", "タイトル", "見出し", "headline", "題名", "表題", "件名", "記事タイトル"],
    "published": [
        *("published", "publishedat", "publisheddate", "pubdate"),
        *(verb + day for verb in ("公開", "配信", "掲載", "投稿") for day in ("日", "日時")),
    ],
    "path": ["path", "階層"],
    "metadata": ["metadata"],
}
# Headers that take a role only when their values bear it out.
_LIKELY_TEXT = ["content", "contents", "article", "fulltext", "内容", "記事", "記事内容", "文章", "全文"]
_LIKELY_ID = ["no", "番号", "文書番号", "記事番号", "管理番号"]
_LIKELY_DATE = ["date", "日付"]

_JAPANESE = re.compile("[ぁ-ヿ一-鿿]")
_SAMPLE = 1000
_MOST_CHOICES = 100


class Record(NamedTuple):
    fields: dict[str, JsonValue]
    place: str = ""
    """Where it stands in its file, for errors: "line 3"."""
    line: int | None = None
    """The number of that line or row."""


class Roles(NamedTuple):
    keys: dict[Role, str]
    """The normalised name of the field that plays each role."""
    chosen: Collection[Role]
    """The roles that the user gave out, which hold whatever the values are."""
    likely_date: str | None
    """A field that may be the publication date. Used where it reads as one, and still passed through."""


@lru_cache(maxsize=4096)
def normalise_name(name: str) -> str:
    return re.sub(r"[\s_.\-\u200b\ufeff]", "", unicodedata.normalize("NFKC", name)).casefold()


def is_prose(value: object) -> bool:
    return isinstance(value, str) and (len(value) >= 25 or "。" in value) and bool(_JAPANESE.search(value))


def chosen_columns(options: FileOptions) -> dict[Role, str]:
    columns: dict[Role, str | None] = {
        "text": options.text_column or None,
        "id": options.id_column,
        "title": options.title_column,
        "published": options.published_column,
        "path": options.path_column,
    }
    return {role: name for role, name in columns.items() if name is not None}


def known_names(options: FileOptions) -> dict[str, Role]:
    """The normalised headers that settle a role."""
    known = {name: role for role, names in _NAMES.items() for name in names}
    return known | {normalise_name(name): role for role, name in chosen_columns(options).items() if name}


def field_names(records: Sequence[Record]) -> dict[str, str]:
    """As they are written, by their normalised form."""
    return {
        normalise_name(name): name for name in dict.fromkeys(n for record in records for n in record.fields)
    }


def find_roles(records: Sequence[Record], options: FileOptions, *, by_name_only: bool = False) -> Roles:
    """`by_name_only` is for a stream, where one record is too little to judge a field by its values."""
    names = field_names(records)
    chosen = chosen_columns(options)
    keys: dict[Role, str] = {}
    for role, name in chosen.items():
        if name and normalise_name(name) not in names and (role == "text" or not by_name_only):
            problem = f"There is no column {name!r}. The columns are"
            raise question("unknown_column", problem, f"{role}_column", list(names.values()), value=name)
        if name:
            keys[role] = normalise_name(name)
    free = {key: name for key, name in names.items() if key not in keys.values()}
    for role, known in _NAMES.items():
        if role not in chosen and (key := next((key for key in known if key in free), None)):
            keys[role] = key
            del free[key]
    if "text" not in keys:
        keys["text"] = _guess_text([] if by_name_only else records[:_SAMPLE], free, names)
        del free[keys["text"]]
    if "id" not in keys and "id" not in chosen and not by_name_only:
        for key in _LIKELY_ID:
            if key in free and len({str(record.fields.get(free[key])) for record in records}) == len(records):
                keys.setdefault("id", key)
    dates = [key for key in _LIKELY_DATE if key in free and "published" not in keys | chosen]
    return Roles(keys, chosen, dates[0] if dates else None)


def _guess_text(records: Sequence[Record], free: dict[str, str], names: dict[str, str]) -> str:
    def holds_prose(name: str) -> bool:
        values = [record.fields[name] for record in records if record.fields.get(name)]
        return sum(map(is_prose, values)) > max(len(values) / 3, len(records) / 10)

    if records and len(free) == len(names) == 1:
        return next(iter(free))
    prose = [key for key, name in free.items() if holds_prose(name)]
    likely = [key for key in prose or free if key in _LIKELY_TEXT] or prose
    if len(likely) == 1:
        return likely[0]
    problem = "No column is named text or 本文. The candidates are"
    raise question("unclear_text_column", problem, "text_column", [names[key] for key in prose or names])


def question(
    code: str, problem: str, option: str, choices: list[str], value: str | None = None
) -> InvalidInput:
    """An error that the caller settles by giving one of `choices` as `option`."""
    choices = choices[:_MOST_CHOICES]
    listed = ", ".join(repr(choice[:40]) for choice in choices) or "none"
    return InvalidInput(
        f"{problem} {listed}.",
        code=code,
        value=value or json.dumps(choices, ensure_ascii=False),
        remedy=f"Choose one with --{option.replace('_', '-')} ({option} over HTTP and in Python), "
        "or for this file alone with --per-file (per_file).",
        field=option,
        facts={"choices": choices},
    )
