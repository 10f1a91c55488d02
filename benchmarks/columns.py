"""The default method on the benchmark's `dev` kinds, which nothing was trained on.

python benchmarks/columns.py BENCHMARK [--per-set] [--ablations]
"""

import argparse
import json
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean

import numpy as np
from values import spaced, wrapped

import hayami
from hayami.clustering.columns.table import columns_table
from hayami.evaluation.tables import is_near, score_column, score_table, squeeze
from hayami.jobs.pipeline import Reading
from hayami.jobs.stages import analyse_shard, embed_shard, make_batches
from hayami.model.layers import Layers
from hayami.model.weights import load_model
from hayami.types.evaluation import GoldTable, PlainColumn

FIGURES = ("table", "exact", "named", "useful", "asked")
BANDS = (0, 0.5, 0.7, 0.9, 1.01)
ABLATIONS = {
    "the learned role": ("role", "learned_role", "meaning_role"),
    "the content": ("content", "learned_content", "meaning_content"),
    "the attended context": ("context_", "learned_context", "meaning_context"),
    "the left and right cues": ("left", "right"),
    "the inner cues": ("inner",),
    "the place cues": ("place",),
    "the ridge regression": ("regression",),
    "the name's words in the text": ("characters_", "character_pairs_", "like_words_"),
    "the traits": ("traits",),
    "document frequencies": ("text", "before", "after"),
    "rival columns": ("rival_",),
}
"""Features of the scorer, by the start of their names."""


class Kind:
    """Read once, so that ablations repeat only the clustering stage."""

    def __init__(self, path: Path, model: str) -> None:
        labelled = json.loads(path.read_bytes())
        self.name, self.gold = path.stem, GoldTable.model_validate(labelled)
        self.documents = [hayami.Document.model_validate(document) for document in labelled["documents"]]
        self.asking = hayami.ExtractOptions(columns=[c.name for c in self.gold.columns], model=model)
        readings = [Reading.for_table(self.asking)]
        analyses = analyse_shard(self.documents, readings)
        embeddings = embed_shard(analyses, readings, hayami.Settings())
        (self.batch,) = make_batches([self.documents], [analyses], [embeddings])

    def measure(self) -> dict[str, float]:
        self.found = columns_table(self.batch, hayami.ExtractOptions(model=self.asking.model))
        self.asked = columns_table(self.batch, self.asking)
        pairs = zip(self.gold.columns, plain(self.asked), strict=True)
        asked = fmean(score_column(wanted, column, exact=False).f1 for wanted, column in pairs)
        return score_table(self.gold, self.found).model_dump() | {"asked": asked}

    def cells(self, table: hayami.Table) -> list[tuple[float, bool]]:
        """Each cell's confidence, and whether its column's gold column has it."""
        judged = []
        for place, (column, own) in enumerate(zip(table.columns, plain(table), strict=True)):
            nearest = max(
                self.gold.columns, key=lambda gold, own=own: score_column(gold, own, exact=False).f1
            )
            wanted = self.gold.columns[place] if table is self.asked else nearest
            for row in table.rows:
                values = list(map(squeeze, wanted.cells.get(row.id, [])))
                for cell in row.cells.get(column.id, []):
                    judged.append((cell.confidence, any(is_near(squeeze(cell.text), v) for v in values)))
        return judged


def plain(table: hayami.Table) -> list[PlainColumn]:
    return [
        PlainColumn(
            name=c.name, cells={r.id: [x.text for x in r.cells[c.id]] for r in table.rows if c.id in r.cells}
        )
        for c in table.columns
    ]


def report(label: str, scores: list[dict[str, float]]) -> None:
    print(
        f"{label:40}", *(f"{name}={fmean(own[name] for own in scores):.3f}" for name in FIGURES), flush=True
    )


def report_calibration(label: str, cells: list[tuple[float, bool]]) -> None:
    confidences, is_right = np.array(cells).T
    bands = np.digitize(confidences, BANDS) - 1
    shares = [
        f"from {BANDS[b]}: {is_right[bands == b].mean():.0%} of {(bands == b).sum()}"
        for b in np.unique(bands)
    ]
    print(f"  right, {label}:", ", ".join(shares))


def report_agreement(label: str, kinds: list[Kind]) -> None:
    def cells(table: hayami.Table) -> set[tuple[str, str, str]]:
        return {(r.id, c, squeeze(x.text)) for r in table.rows for c in r.cells for x in r.cells[c]}

    tables = [columns_table(kind.batch, kind.asking) for kind in kinds]
    for typeset in (wrapped, spaced):
        same = total = 0
        for kind, clean in zip(kinds, map(cells, tables), strict=True):
            documents = [{"id": document.id, "text": typeset(document.text)} for document in kind.documents]
            same += len(clean & cells(hayami.extract(documents, **dict(kind.asking))))
            total += len(clean)
        print(f"  cells of {label} kept when {typeset.__name__}: {same / total:.1%} of {total}")


@contextmanager
def without(features: tuple[str, ...]):
    """Zeroes their weights; nothing is trained again."""
    model = load_model()
    whole, zeroed = model.layers, {}
    for name, weights in whole.weights.items():
        if name.startswith(("scorer.members", "scorer.name.", "scorer.document_frequency", "rivalry.hidden")):
            rows = [feature.startswith(features) for feature in name.rpartition(".")[2].split("+")]
            zeroed[name] = weights * ~np.array(rows).reshape(-1, *[1] * (weights.ndim - 1))
    object.__setattr__(model, "layers", Layers({**whole.weights, **zeroed}))
    yield
    object.__setattr__(model, "layers", whole)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("--per-set", action="store_true")
    parser.add_argument("--ablations", action="store_true")
    arguments = parser.parse_args()
    for model in ("fast", "accurate"):
        kinds = [Kind(path, model) for path in sorted(arguments.benchmark.glob("dev/*.json"))]
        scores = [kind.measure() for kind in kinds]
        report(model, scores)
        print(f"  columns found: {fmean(len(kind.found.columns) for kind in kinds):.1f} a kind")
        report_calibration("asked", [cell for kind in kinds for cell in kind.cells(kind.asked)])
        report_calibration("found", [cell for kind in kinds for cell in kind.cells(kind.found)])
    report_agreement("dev", kinds)
    report_agreement(
        "articles", [Kind(path, model) for path in sorted(arguments.benchmark.glob("tables/*.json"))[::4]]
    )
    for kind, own in zip(kinds, scores, strict=True) if arguments.per_set else ():
        report(f"  {kind.name}", [own])
    for label, features in ABLATIONS.items() if arguments.ablations else ():
        with without(features):
            report(f"  without {label}", [kind.measure() for kind in kinds])


if __name__ == "__main__":
    main()
