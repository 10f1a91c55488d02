"""Route a feed among schemas of the benchmark's tables, by cross-validation.

    python benchmarks/routing.py BENCHMARK [--folds 2] [--kinds earthquake fire]

Each schema is learned from all folds of its kind but one. The feed is that fold, and nine times as many
documents of other kinds: first the Wikinews ones of tables/ and training/, then the rest of tables/. None is
in the background.
"""

import argparse
import json
import random
from pathlib import Path

import hayami
from hayami.types.documents import Document

KINDS = ["earthquake", "obituary", "fire", "rail_accident", "air_accident", "election"]
STRAYS_FOR_EACH = 9

Pairs = set[tuple[str, str, int]]
"""Of a kind, a document's id and a fold."""


def read(path: Path) -> list[Document]:
    return list(map(Document.model_validate, json.loads(path.read_bytes())["documents"]))


def strays_of(benchmark: Path, kinds: dict[str, list[Document]]) -> list[Document]:
    tables, training = (
        [document for path in sorted(benchmark.glob(f"{folder}/*.json")) for document in read(path)]
        for folder in ("tables", "training")
    )
    news = [document for document in tables + training if document.id.startswith("wikinews")]
    random.Random(0).shuffle(news)
    own = {document.id for documents in kinds.values() for document in documents}
    others = {document.id: document for document in news + tables if document.id not in own}
    return list(others.values())


def report(title: str, found: Pairs, wanted: Pairs) -> None:
    right = len(found & wanted)
    precision, recall = right / max(len(found), 1), right / len(wanted)
    print(f"{title:20} precision {precision:.2f}  recall {recall:.2f}  of {len(wanted)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("--folds", type=int, default=2)
    parser.add_argument("--kinds", nargs="+", default=KINDS)
    arguments = parser.parse_args()
    kinds = {kind: read(arguments.benchmark / "tables" / f"{kind}.json") for kind in arguments.kinds}
    strays, folds = strays_of(arguments.benchmark, kinds), arguments.folds
    found: Pairs = set()
    wanted: Pairs = set()
    for fold in range(folds):
        unseen = {kind: documents[fold::folds] for kind, documents in kinds.items()}
        # Routing reads only the words, so neither the model nor the columns make a difference to it.
        schemas = [
            hayami.learn(
                [d for d in documents if d not in unseen[kind]], name=kind, columns=["日付"], model="fast"
            )
            for kind, documents in kinds.items()
        ]
        feed = [document for documents in unseen.values() for document in documents]
        count = STRAYS_FOR_EACH * len(feed)
        feed += strays[:count]
        found |= {
            (row.schema_name, row.id, fold) for row in hayami.route(schemas, feed).rows if row.schema_name
        }
        wanted |= {(kind, document.id, fold) for kind, documents in unseen.items() for document in documents}
    report("all", found, wanted)
    for kind in kinds:
        report(f"  {kind}", *({pair for pair in pairs if pair[0] == kind} for pairs in (found, wanted)))


if __name__ == "__main__":
    main()
