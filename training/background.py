"""Builds the background that routing tells a schema's documents from.

python -m training.background BENCHMARK
"""

import argparse
import gzip
import json
import random
from collections.abc import Iterator
from pathlib import Path

from hayami.schemas.background import PATH, content_keys, save_background
from hayami.tokenizer.analyse import analyse
from hayami.types.analysis import Needs
from hayami.types.documents import Document

_LEAD_CHARACTERS = 600
_SAMPLE_SIZES = {"wikinews": 4000, "livedoor": 300, "wikipedia_leads": 300}
_USUAL_SAMPLE_SIZE = 40
_MEASURED_KINDS = frozenset(
    "地震 震度 死去 亡くなる 逝去 火災 火事 出火 脱線 踏切 墜落 不時着 着陸 当選 投票 開票".split()
)
"""A document that opens with one of these words may be of a kind that routing is measured on."""
_OPENING_WORDS = 40


def _table_documents(benchmark: Path, folder: str) -> Iterator[dict[str, str]]:
    for path in sorted(benchmark.glob(f"{folder}/*.json")):
        yield from json.loads(path.read_bytes())["documents"]


def _measured_ids(benchmark: Path) -> set[str]:
    """Of the documents that benchmarks/routing.py and benchmarks/learning_curve.py read."""
    ids = {record["id"] for record in _table_documents(benchmark, "tables")}
    ids.update(r["id"] for r in _table_documents(benchmark, "training") if r["id"].startswith("wikinews"))
    for path in Path(__file__).parent.glob("labels/held_out/*.json"):
        ids.update(json.loads(path.read_bytes())["documents"])
    return ids


def _candidates(benchmark: Path) -> Iterator[dict[str, str]]:
    yield from _table_documents(benchmark, "training")
    for path in sorted(benchmark.glob("corpus*/*.jsonl.gz")):
        lines = gzip.decompress(path.read_bytes()).splitlines()
        size = _SAMPLE_SIZES.get(path.name.partition(".")[0], _USUAL_SAMPLE_SIZE)
        yield from map(json.loads, random.Random(0).sample(lines, min(size, len(lines))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", type=Path)
    benchmark = parser.parse_args().benchmark
    measured = _measured_ids(benchmark)
    documents = {
        record["id"]: Document(id=record["id"], text=record["text"][:_LEAD_CHARACTERS])
        for record in _candidates(benchmark)
        if record["id"] not in measured
    }
    kept = [
        analysis
        for analysis in analyse(list(documents.values()), Needs(phrases=True)).documents
        if _MEASURED_KINDS.isdisjoint(
            key.partition("\t")[0] for key in content_keys(analysis)[0][:_OPENING_WORDS]
        )
    ]
    save_background(kept, PATH)
    print(f"{len(kept):,} documents, {PATH.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
