"""The labelled tables and the unlabelled text, as they lie on disk."""

import gzip
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

INVENTED = Path(__file__).with_name("kinds")
OWN_LABELS = Path(__file__).with_name("labels")


@dataclass
class GoldColumn:
    names: list[str]
    values: list[list[str]]
    """By document."""
    offsets: list[list[tuple[int, int]]] | None
    """By document, the best mentions, where the labels give them."""


@dataclass
class GoldTable:
    kind: str
    texts: list[str]
    columns: list[GoldColumn]
    is_invented: bool


def training_tables(benchmark: Path) -> list[GoldTable]:
    """`dev`, `labels/held_out` and the examples are left out, so that they can measure the model."""
    folders = [benchmark / "tables", benchmark / "training", OWN_LABELS, INVENTED]
    return [load_table(path, benchmark) for folder in folders for path in sorted(folder.glob("*.json"))]


def load_table(path: Path, benchmark: Path | None = None) -> GoldTable:
    """Our labels of public text hold only ids and offsets, and take the text from `benchmark`."""
    table = json.loads(path.read_text("utf-8"))
    if benchmark and isinstance(table["documents"][0], str):
        corpus = _texts_by_id(benchmark / "corpus_modern" / f"{table['source']}.jsonl.gz")
        texts = {id: corpus[id] for id in table["documents"]}
    else:
        texts = {document["id"]: document["text"] for document in table["documents"]}
    columns = [_column(column, texts) for column in table["columns"]]
    return GoldTable(path.stem, list(texts.values()), columns, path.parent == INVENTED)


def _column(column: dict[str, Any], texts: dict[str, str]) -> GoldColumn:
    names = [column["name"], *column.get("also_named", [])]
    if "spans" not in column:
        return GoldColumn(names, [column["cells"].get(id, []) for id in texts], None)
    offsets = [[(start, end) for start, end in column["spans"].get(id, [])] for id in texts]
    values = [
        [text[start:end] for start, end in own] for text, own in zip(texts.values(), offsets, strict=True)
    ]
    return GoldColumn(names, [list(dict.fromkeys(own)) for own in values], offsets)


def mentions(text: str, value: str) -> list[tuple[int, int]]:
    """Where the value stands, other than as the end of a longer number."""
    guard = r"(?<![\d.,])" if value[:1].isdigit() else ""
    found = [match.span() for match in re.finditer(guard + re.escape(value), text)]
    return found or [match.span() for match in re.finditer(re.escape(value), text)]


def unlabelled_texts(benchmark: Path) -> Iterator[str]:
    labelled = [benchmark / "human_labelled" / f"{name}.jsonl.gz" for name in ("jaquad", "wikipedia_ner")]
    for path in [*sorted(benchmark.glob("corpus*/*.jsonl.gz")), *labelled]:
        yield from (record["text"] for record in _records(path))
    for path in sorted(INVENTED.glob("*.json")):
        yield from load_table(path).texts


@cache
def _texts_by_id(path: Path) -> dict[str, str]:
    return {record["id"]: record["text"] for record in _records(path)}


def _records(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)
