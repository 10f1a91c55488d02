"""How schemas gain from taught rows, on the held-out kinds of training/labels/held_out.

    python benchmarks/learning_curve.py BENCHMARK [--model fast] [--seeds 3] [--only curve next independence]

Each kind's last 30 documents are never taught, and are scored by column name through `apply`.
  curve         F1 after 0, 3, 20 and 80 rows in random order
  next          F1 after 3 random rows and then rounds of random rows, or of those that Hayami suggests
  independence  the share of other columns' filled cells that stay as they were when one column is confirmed
"""

import argparse
import gzip
import json
import random
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import get_args

from msgspec import structs

from hayami.evaluation.comparison import paired_t_test
from hayami.evaluation.pipelines import score_pipeline
from hayami.jobs.stages import analyse_shard, embed_shard, make_batches
from hayami.jobs.verbs.schemas import Fit, LearnWithTable
from hayami.schemas.applying import Applier, apply
from hayami.schemas.edits import edit_schema
from hayami.schemas.filled import teach_rows
from hayami.schemas.learning import declare
from hayami.schemas.profiles import fit_schema, open_profile
from hayami.schemas.suggestions import rows_to_correct
from hayami.settings import load_settings
from hayami.types.batch import Batch
from hayami.types.documents import Document
from hayami.types.evaluation import GoldTable, PlainColumn
from hayami.types.options import ExtractOptions, Model
from hayami.types.schema_edits import Teach
from hayami.types.schemas import Schema
from hayami.types.tables import AppliedTable

LABELS = Path(__file__).parents[1] / "training" / "labels" / "held_out"
TESTED = 30
CURVE = (3, 20, 80)
ROUNDS = (3, 8, 14, 20)


class Kind:
    """A labelled set, read once."""

    def __init__(self, path: Path, benchmark: Path, model: Model) -> None:
        labels = json.loads(path.read_bytes())
        lines = gzip.decompress((benchmark / "corpus_modern" / f"{labels['source']}.jsonl.gz").read_bytes())
        texts = {record["id"]: record["text"] for record in map(json.loads, lines.splitlines())}
        self.name, self._columns = labels["kind"], labels["columns"]
        self._documents = {row: Document(id=row, text=texts[row]) for row in labels["documents"]}
        self.pool, self.tested = labels["documents"][:-TESTED], labels["documents"][-TESTED:]
        self._options = ExtractOptions(columns=[column["name"] for column in self._columns], model=model)
        documents, readings = list(self._documents.values()), Fit(self.taught([])).readings()
        analyses = analyse_shard(documents, readings)
        embeddings = embed_shard(analyses, readings, load_settings())
        (self._batch,) = make_batches([documents], [analyses], [embeddings])

    def batch(self, rows: Sequence[str]) -> Batch:
        analyses = dict(zip(self._documents, self._batch.analysis.documents, strict=True))
        analysis = structs.replace(self._batch.analysis, documents=[analyses[row] for row in rows])
        return replace(self._batch, documents=[self._documents[row] for row in rows], analysis=analysis)

    def gold(self, rows: Sequence[str]) -> GoldTable:
        def cells(spans: dict[str, list[list[int]]]) -> dict[str, list[str]]:
            return {row: [self._documents[row].text[a:b] for a, b in spans.get(row, [])] for row in rows}

        return GoldTable(
            columns=[PlainColumn(name=c["name"], cells=cells(c["spans"])) for c in self._columns]
        )

    def taught(self, rows: Sequence[str]) -> Schema:
        """As `hayami learn` makes it from those filled rows."""
        documents = [self._documents[row] for row in rows]
        return teach_rows(declare(self.name, self._options, documents), documents, self.gold(rows))

    def guessed(self, rows: Sequence[str]) -> Schema:
        return LearnWithTable(self.name, self._options).finish([self.batch(rows)]).learned

    def apply(self, schema: Schema, rows: Sequence[str]) -> AppliedTable:
        batch = self.batch(rows)
        return apply(Applier(schema, open_profile(schema, fit_schema(schema, self._batch).data), batch), None)

    def f1(self, schema: Schema, rows: Sequence[str] = ()) -> float:
        rows = rows or self.tested
        return score_pipeline({self.name: self.gold(rows)}, [self.apply(schema, rows)]).table

    def shuffled(self, seed: int) -> list[str]:
        return random.Random(seed).sample(self.pool, len(self.pool))


def curve(kinds: list[Kind], seeds: int) -> None:
    for count in (0, *CURVE):
        started, orders = time.process_time(), range(seeds if 0 < count < CURVE[-1] else 1)
        f1s = [fmean(kind.f1(kind.taught(kind.shuffled(seed)[:count])) for seed in orders) for kind in kinds]
        seconds = (time.process_time() - started) / len(kinds) / len(orders)
        each = " ".join(f"{f1:.2f}" for f1 in f1s)
        print(
            f"{count:3} rows: F1 {fmean(f1s):.3f} ({each}); {seconds:.1f} CPU s to fit and apply", flush=True
        )


def correct_next(kinds: list[Kind], seeds: int) -> None:
    runs: dict[str, list[tuple[Kind, Schema]]] = {"suggested": [], "random": []}
    for kind in kinds:
        for order in map(kind.shuffled, range(seeds)):
            rows = order[: ROUNDS[0]]
            for count in ROUNDS[1:]:
                table = kind.apply(kind.taught(rows), [row for row in order if row not in rows])
                rows += [suggestion.id for suggestion in rows_to_correct(table, count - len(rows))]
            runs["suggested"].append((kind, kind.taught(rows)))
            runs["random"].append((kind, kind.taught(order[: ROUNDS[-1]])))
    for title, part in (("the 80 rows that they were taken from", "pool"), ("new documents", "tested")):
        suggested, chance = (
            [kind.f1(schema, getattr(kind, part)) for kind, schema in run] for run in runs.values()
        )
        figures = f"suggested {fmean(suggested):.3f}, random {fmean(chance):.3f}"
        print(f"{ROUNDS[-1]} rows, on {title}: {figures}, p = {paired_t_test(suggested, chance).p:.2g}")


def independence(kinds: list[Kind], seeds: int) -> None:
    kept = []
    for kind in kinds:
        schema, rows = kind.guessed(kind.pool[:20]), [*kind.pool, *kind.tested]
        before = kind.apply(schema, rows)
        for confirmed in random.Random(0).sample(schema.columns, seeds):
            gold = next(c for c in kind.gold(kind.pool).columns if c.name == confirmed.name).cells
            lessons = [
                Teach(document=document, column=confirmed.id, start=cell.start, end=cell.end)
                for document, row in zip(kind.batch(kind.pool).documents, before.rows, strict=False)
                for cell in row.cells.get(confirmed.id, [])
                if cell.text in gold[row.id]
            ]
            after = kind.apply(edit_schema(schema, lessons), rows)
            pairs = [
                [[cell.text for cell in row.cells.get(column, [])] for row in (old, new)]
                for old, new in zip(before.rows[20:], after.rows[20:], strict=True)
                for column in (old.cells.keys() | new.cells.keys()) - {confirmed.id}
            ]
            kept.append(fmean(old == new for old, new in pairs))
    print(f"other columns' cells kept, outside the sample: mean {fmean(kept):.3f}, least {min(kept):.3f}")


MEASURES = {"curve": curve, "next": correct_next, "independence": independence}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("--model", choices=get_args(Model), default="accurate")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    arguments = parser.parse_args()
    kinds = [Kind(path, arguments.benchmark, arguments.model) for path in sorted(LABELS.glob("*.json"))]
    print(", ".join(kind.name for kind in kinds))
    for name in arguments.only:
        MEASURES[name](kinds, arguments.seeds)


if __name__ == "__main__":
    main()
