"""Documents to time, dealt so that no process meets one twice."""

import gzip
import json
import random
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

Documents = list[dict[str, str]]


class Source(NamedTuple):
    file: str
    opening: str = ""
    """A pattern that the start of a document must hold."""


SOURCES = {
    "articles": Source("kyoto_wikipedia"),
    "biographies": Source("kyoto_wikipedia", r"\d年.{0,30}[-－–~～].{0,30}\d年"),
    "news": Source("wikinews"),
    "recalls": Source("car_recalls"),
    "long": Source("livedoor"),
}


def read_file(path: Path) -> Documents:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def shuffled(benchmark: Path, source: Source) -> Documents:
    """Without repeats, and in an order in which every batch is a fair sample."""
    documents = read_file(benchmark / "corpus" / f"{source.file}.jsonl.gz")
    kept = list({d["text"]: d for d in documents if re.search(source.opening, d["text"][:120])}.values())
    random.Random(0).shuffle(kept)
    return kept


def deal(pile: Iterator[dict[str, str]], batches: int, size: int) -> list[Documents]:
    """Fewer batches when the pile runs out."""
    dealt = [list(islice(pile, size)) for _ in range(batches)]
    return [batch for batch in dealt if len(batch) == size]


def tables_to_score(documents: Documents) -> dict[str, dict[str, object]]:
    """A gold table of 6 columns and one of 15 to score, cut by pattern: only their size matters here."""
    words = {d["id"]: re.findall(r"[\d一-龥ァ-ー]{2,}", d["text"][:400]) for d in documents}

    def table(columns: int, step: int) -> dict[str, object]:
        cells = [{id: found[n * step :][:1] for id, found in words.items()} for n in range(columns)]
        return {"columns": [{"name": f"c{n}", "cells": column} for n, column in enumerate(cells)]}

    return {"gold": table(6, 3), "predicted": table(15, 1)}
