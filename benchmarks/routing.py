"""Route a Wikinews feed among six schemas, each learned from its table in the benchmark folder.

python benchmarks/routing.py BENCHMARK
"""

import argparse
import gzip
import json
from pathlib import Path

import hayami
from hayami.held_schemas import HeldSchemas
from hayami.types.documents import Document

LABELS = Path(__file__).parent / "labels" / "wikinews_feed.json"


def report(title: str, found: set[tuple[str, str]], wanted: set[tuple[str, str]]) -> None:
    """Of pairs of a document's id and a kind."""
    right = len(found & wanted)
    precision, recall = right / max(len(found), 1), right / len(wanted)
    print(f"{title:38} precision {precision:.2f}  recall {recall:.2f}  of {len(wanted)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", type=Path)
    benchmark = parser.parse_args().benchmark
    labels = json.loads(LABELS.read_bytes())
    kinds = {kind: {f"wikinews-{number}" for number in numbers} for kind, numbers in labels["kinds"].items()}
    unclear = kinds.pop("unclear")
    own = {
        kind: json.loads((benchmark / "tables" / f"{kind}.json").read_bytes())["documents"] for kind in kinds
    }
    learned = {document["id"] for documents in own.values() for document in documents}
    lines = gzip.decompress((benchmark / labels["source"]).read_bytes()).splitlines()
    feed = [
        document
        for document in map(Document.model_validate_json, lines)
        if int(document.id.rpartition("-")[2]) >= labels["from"] and document.id not in learned
    ]
    # Routing reads only the words, so the model makes no difference to it.
    schemas = [hayami.learn(documents, name=kind, model="fast") for kind, documents in own.items()]
    routed = {(row.id, row.schema_name) for row in HeldSchemas(schemas).route(feed).rows if row.schema_name}
    clear = {(row, kind) for row, kind in routed if row not in unclear}
    wanted = {(row, kind) for kind, rows in kinds.items() for row in rows}

    print(f"{len(feed):,} articles, {len(wanted)} of the six kinds, {len(unclear)} unclear")
    report("unclear ones left out", clear, wanted)
    report("unclear ones counted as other kinds", routed, wanted)
    for kind in kinds:
        report(f"  {kind}", *({pair for pair in pairs if pair[1] == kind} for pairs in (clear, wanted)))


if __name__ == "__main__":
    main()
