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
from hayami.types.analysis import DocumentAnalysis, Needs
from hayami.types.documents import Document

FEED_FROM = 2600
"""Wikinews articles from this number on are the feed that benchmarks/routing.py measures on."""
_LEAD_CHARACTERS = 600
_SAMPLE_SIZES = {"wikinews": 4000, "livedoor": 300, "wikipedia_leads": 300}
_USUAL_SAMPLE_SIZE = 40
_MEASURED_KINDS = frozenset(
    "地震 震度 死去 亡くなる 逝去 火災 火事 出火 脱線 踏切 墜落 不時着 着陸 当選 投票 開票".split()
)
"""A document that opens with one of these words may be of a kind that routing is measured on."""
_OPENING_WORDS = 40


def _article_number(document_id: str) -> int:
    """0 for a document from elsewhere than Wikinews."""
    source, _, number = document_id.rpartition("-")
    return int(number) if source == "wikinews" else 0


def _may_be_measured(document_id: str, analysis: DocumentAnalysis, labelled: set[int]) -> bool:
    """The articles with an odd number are labelled, so those that are only near a measured kind can stay."""
    if (number := _article_number(document_id)) % 2:
        return number in labelled
    return not _MEASURED_KINDS.isdisjoint(
        key.partition("\t")[0] for key in content_keys(analysis)[0][:_OPENING_WORDS]
    )


def _candidates(benchmark: Path) -> Iterator[dict[str, str]]:
    for path in sorted(benchmark.glob("training/*.json")):
        yield from json.loads(path.read_bytes())["documents"]
    for path in sorted(benchmark.glob("corpus*/*.jsonl.gz")):
        lines = gzip.decompress(path.read_bytes()).splitlines()
        size = _SAMPLE_SIZES.get(path.name.partition(".")[0], _USUAL_SAMPLE_SIZE)
        yield from map(json.loads, random.Random(0).sample(lines, min(size, len(lines))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", type=Path)
    benchmark = parser.parse_args().benchmark
    tables = (json.loads(path.read_bytes()) for path in benchmark.glob("tables/*.json"))
    measured = {document["id"] for table in tables for document in table["documents"]}
    for path in Path(__file__).parent.glob("labels/held_out/*.json"):
        measured.update(json.loads(path.read_bytes())["documents"])
    documents = {
        record["id"]: Document(id=record["id"], text=record["text"][:_LEAD_CHARACTERS])
        for record in _candidates(benchmark)
        if record["id"] not in measured and _article_number(record["id"]) < FEED_FROM
    }
    labelled = set(
        json.loads(Path(__file__).with_name("background_exclusions.json").read_bytes())["articles"]
    )
    analyses = analyse(list(documents.values()), Needs(phrases=True)).documents
    kept = [
        one
        for name, one in zip(documents, analyses, strict=True)
        if not _may_be_measured(name, one, labelled)
    ]
    save_background(kept, PATH)
    print(f"{len(kept):,} documents, {PATH.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
