"""Pairwise precision and recall of event groups: events.py BENCHMARK_FOLDER

The real articles are the Wikinews ones of tables/ and training/; every other kind was used for tuning.
They have no dates, so each is compared with all, and few share an event. The invented feed has dates and
follow-ups, and was used for tuning too.
"""

import json
import sys
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path

from hayami.analysis.event_groups import group_events
from hayami.types.documents import Document
from hayami.types.events import EventOptions

HERE = Path(__file__).parent


def news(folder: Path, half: int) -> list[Document]:
    paths = sorted([*folder.glob("tables/*.json"), *folder.glob("training/*.json")])
    kinds = [json.loads(path.read_text(encoding="utf-8"))["documents"] for path in paths]
    kinds = [documents for documents in kinds if documents[0]["id"].startswith("wikinews")]
    return list({d["id"]: Document(**d) for kind in kinds[half::2] for d in kind}.values())


def labelled_feed(path: Path) -> tuple[list[Document], list[list[str]]]:
    """Each line is an event's name, a date and a text."""
    documents, groups = [], dict[str, list[str]]()
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines()):
        event, published, text = line.split("\t")
        documents.append(Document.model_validate({"id": number, "published": published, "text": text}))
        groups.setdefault(event, []).append(str(number))
    return documents, list(groups.values())


def pairs(groups: Iterable[list[str]]) -> set[frozenset[str]]:
    return {frozenset(pair) for group in groups for pair in combinations(group, 2)}


def score(name: str, documents: list[Document], groups: list[list[str]], doubtful: list[list[str]]) -> None:
    ids = [document.id for document in documents]
    gold = {pair for pair in pairs(groups) if pair <= set(ids)}
    grouped = group_events(documents, EventOptions().within_days)
    found = pairs([ids[place] for place in group] for group in grouped) - pairs(doubtful)
    right = len(found & gold)
    print(f"{name}: {len(ids)} articles, precision {right}/{len(found)}, recall {right}/{len(gold)}")


def main(folder: str) -> None:
    labels = json.loads((HERE / "event_groups.json").read_text(encoding="utf-8"))
    for half, name in enumerate(("Wikinews, tuned on", "Wikinews, held out")):
        score(name, news(Path(folder), half), labels["groups"], labels["doubtful"])
    score("invented feed", *labelled_feed(HERE / "event_feed.tsv"), [])


if __name__ == "__main__":
    main(*sys.argv[1:])
