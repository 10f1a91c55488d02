"""Documents with gold tables, and which of their candidate phrases are right."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from hayami.clustering.aligned.background import count_background
from hayami.clustering.aligned.candidates import Candidates
from hayami.clustering.aligned.space import Space
from hayami.embedding.embed import embed
from hayami.embedding.model import load_model
from hayami.evaluation.tables import is_near, squeeze
from hayami.tokenizer.analyse import analyse
from hayami.types.analysis import Needs
from hayami.types.documents import Document
from hayami.types.evaluation import GoldTable, PlainColumn

ROOT = Path(__file__).parents[2]
NEARLY = 0.5
"""The label of a phrase that holds most of a gold value, or that is most of one."""


@dataclass
class GoldSet:
    name: str
    documents: list[Document]
    columns: list[PlainColumn]
    is_invented: bool = False

    def only(self, places: Sequence[int]) -> "GoldSet":
        documents = [self.documents[place] for place in places]
        ids = {document.id for document in documents}
        columns = [
            c.model_copy(update={"cells": {d: v for d, v in c.cells.items() if d in ids}})
            for c in self.columns
        ]
        return GoldSet(self.name, documents, columns, self.is_invented)


def read_gold_set(path: Path) -> GoldSet:
    data = json.loads(path.read_bytes())
    return GoldSet(path.stem, [Document(**d) for d in data["documents"]], GoldTable(**data).columns)


def invented_sets() -> list[GoldSet]:
    """The model-labelled kinds that were written for this project."""
    sets = [read_gold_set(path) for path in sorted(ROOT.glob("training/kinds/*.json"))]
    for path in sorted(ROOT.glob("examples/gold/*.json")):
        lines = (ROOT / "examples" / f"{path.stem}.jsonl").read_bytes().splitlines()
        gold = GoldTable.model_validate_json(path.read_bytes())
        sets.append(GoldSet(path.stem, list(map(Document.model_validate_json, lines)), gold.columns))
    return [replace(gold, is_invented=True) for gold in sets]


class Labelled:
    def __init__(self, gold: GoldSet) -> None:
        analysis = analyse(gold.documents, Needs(phrases=True))
        self.gold = gold
        self.weight = 1 / 3 if gold.is_invented else 1.0
        """Invented text is tidier than real text, so it counts less."""
        self.candidates = Candidates(analysis.documents, Space(embed(load_model(None), analysis.keys)))
        self.background, self.common = count_background(self.candidates)
        values = [[set(map(squeeze, c.cells.get(d.id, []))) for c in gold.columns] for d in gold.documents]
        self.counts = np.array([list(map(len, row)) for row in values])
        """(documents, gold columns)"""
        self.labels = np.zeros((len(self.candidates.phrases), len(gold.columns)), np.float32)
        """(phrases, gold columns): 1, NEARLY or 0."""
        for row, (document, phrase) in enumerate(
            zip(self.candidates.document, self.candidates.phrases, strict=True)
        ):
            text = squeeze(gold.documents[document].text[slice(*phrase.cell_span)])
            for column, wanted in enumerate(values[document]):
                if any(text in value or value in text for value in wanted):
                    self.labels[row, column] = (
                        1 if text in wanted else NEARLY * any(is_near(text, w) for w in wanted)
                    )
