"""Measure the `aligned` method and saved schemas on kinds of document that the weights have not seen.

    python scripts/fit_weights.py BENCHMARK --held-out WEIGHTS
    python benchmarks/aligned.py BENCHMARK WEIGHTS [--only tables schemas ...]

HAYAMI_VECTORS chooses the vectors. Figures are those of the benchmark's score.py.
"""

import argparse
import json
import os
import random
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import hayami
from hayami.evaluation.tables import is_near, score_table, squeeze
from hayami.schemas.edits import edit_schema
from hayami.types.documents import Document
from hayami.types.evaluation import GoldTable, PlainColumn, PlainTable, TableScores
from hayami.types.schema_edits import Clear, Edit, Reorder, Teach
from hayami.types.schemas import Schema
from hayami.types.tables import Table


class Kind(NamedTuple):
    name: str
    documents: list[Document]
    gold: GoldTable

    def score(self, table: Table, documents: Sequence[Document] | None = None) -> TableScores:
        """On the rows of `documents` alone."""
        ids = {document.id for document in documents or self.documents}

        def only(columns: list[PlainColumn]) -> list[PlainColumn]:
            return [
                c.model_copy(update={"cells": {d: v for d, v in c.cells.items() if d in ids}})
                for c in columns
            ]

        gold = GoldTable(columns=[column for column in only(self.gold.columns) if column.cells])
        return score_table(gold, PlainTable(columns=only(PlainTable.of(table).columns)))

    def halves(self) -> Iterator[tuple[list[Document], list[Document]]]:
        yield self.documents[::2], self.documents[1::2]
        yield self.documents[1::2], self.documents[::2]


def read_kind(path: Path) -> Kind:
    data = json.loads(path.read_bytes())
    return Kind(path.stem, [Document(**document) for document in data["documents"]], GoldTable(**data))


Figures = dict[str, float]


def tables(kind: Kind, _: Sequence[Kind]) -> Figures:
    scores = kind.score(hayami.extract(kind.documents))
    return {"table": scores.table, "exact": scores.exact, "named": scores.named, "useful": scores.useful}


def five_documents(kind: Kind, _: Sequence[Kind]) -> Figures:
    groups = [kind.documents[start : start + 5] for start in (0, 5, 10)]
    return {"table": fmean(kind.score(hayami.extract(group), group).table for group in groups)}


def confidence(kind: Kind, _: Sequence[Kind]) -> Figures:
    """The share of cells that are right, by stated confidence, in the columns that match a gold column."""
    table = hayami.extract(kind.documents)
    outcomes: dict[str, list[bool]] = {}
    for column_id, gold in _pairs(kind, table, least=0.5).items():
        for row in table.rows:
            for cell in row.cells.get(column_id, []):
                band = (
                    "under .6"
                    if cell.confidence < 0.6
                    else "under .8"
                    if cell.confidence < 0.8
                    else "from .8"
                )
                wanted = map(squeeze, gold.cells.get(row.id, []))
                outcomes.setdefault(band, []).append(
                    any(is_near(squeeze(cell.text), value) for value in wanted)
                )
    return {band: fmean(outcomes[band]) for band in ("under .6", "under .8", "from .8") if band in outcomes}


def schemas(kind: Kind, kinds: Sequence[Kind]) -> Figures:
    """Learn on one half and apply to the other, both ways round."""
    whole = hayami.extract(kind.documents)
    others = [
        d.model_copy(update={"id": f"{k.name}/{d.id}"})
        for k in kinds
        if k is not kind
        for d in k.documents[::3]
    ]
    results = []
    for learned_from, rest in kind.halves():
        schema = hayami.learn(learned_from)
        applied = hayami.apply(schema, rest)
        results.append(
            {
                "extracted": kind.score(whole, rest).table,
                "applied": kind.score(applied, rest).table,
                "own refused": fmean(not row.fits for row in applied.rows),
                "others refused": fmean(not row.fits for row in hayami.apply(schema, others).rows),
            }
        )
    return _mean(results)


def corrections(kind: Kind, _: Sequence[Kind]) -> Figures:
    """Correct three rows chosen at random, and score the other rows."""
    schema = hayami.learn(kind.documents)
    before = hayami.apply(schema, kind.documents)
    results = []
    for seed in range(5):
        shuffled = random.Random(seed).sample(kind.documents, len(kind.documents))
        corrected, rest = shuffled[:3], shuffled[3:]
        after = hayami.apply(_correct(schema, before, kind, corrected), rest)
        results.append({"before": kind.score(before, rest).table, "after": kind.score(after, rest).table})
    return _mean(results)


def _pairs(kind: Kind, table: Table, least: float) -> dict[str, PlainColumn]:
    """The gold column that each column of the table stands for, the closest pairs first."""
    scores = []
    plain_columns = PlainTable.of(table).columns
    for gold in kind.gold.columns:
        for column, plain in zip(table.columns, plain_columns, strict=True):
            scores.append(
                (score_table(GoldTable(columns=[gold]), PlainTable(columns=[plain])).table, column.id, gold)
            )
    pairs: dict[str, PlainColumn] = {}
    for score, column_id, gold in sorted(scores, key=lambda entry: -entry[0]):
        if score >= least and column_id not in pairs and gold not in pairs.values():
            pairs[column_id] = gold
    return pairs


def _correct(schema: Schema, table: Table, kind: Kind, documents: Sequence[Document]) -> Schema:
    """Fix the cells of the columns that match gold ones, and add the columns that are missing."""
    ids = {gold.name: column_id for column_id, gold in _pairs(kind, table, least=0.3).items()}
    rows = {row.id: row for row in table.rows}
    edits: list[Edit] = []
    for gold in kind.gold.columns:
        column_id = ids.get(gold.name)
        target = {"column": column_id} if column_id else {"name": f"{gold.name}*"}
        for document in documents:
            shown = {cell.text: cell.start for cell in rows[document.id].cells.get(column_id or "", [])}
            for value in gold.cells.get(document.id, []):
                start = shown.get(value, _find(document.text, value))
                edits.append(Teach(document=document, start=start, end=start + len(value), **target))
            if column_id and document.id not in gold.cells:
                edits.append(Clear(document=document, column=column_id))
    edited = edit_schema(schema, edits)
    # Only the first 15 columns are scored, so the wanted ones go first.
    wanted = [
        column.id for column in edited.columns if column.id in ids.values() or column.name.endswith("*")
    ]
    return hayami.edit(edited, [Reorder(columns=wanted)])


def _find(text: str, value: str) -> int:
    """Gold gives no offsets. A number is not looked for inside another number or a date."""
    match = re.search(rf"(?<![\d.]){re.escape(value)}(?![\d.年月日時分])", text)
    return match.start() if match else text.index(value)


def _mean(results: Sequence[Figures]) -> Figures:
    names = dict.fromkeys(name for result in results for name in result)
    return {name: fmean(result[name] for result in results if name in result) for name in names}


def _show(label: str, figures: Figures) -> None:
    print(f"{label:18}", "  ".join(f"{name} {value:.3f}" for name, value in figures.items()), flush=True)


MEASURES: dict[str, Callable[[Kind, Sequence[Kind]], Figures]] = {
    measure.__name__: measure for measure in (tables, five_documents, confidence, schemas, corrections)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("weights", type=Path)
    parser.add_argument("--only", nargs="+", choices=[*MEASURES, "jacred"], default=[*MEASURES, "jacred"])
    parser.add_argument("--per-set", action="store_true")
    arguments = parser.parse_args()
    kinds = [read_kind(path) for path in sorted(arguments.benchmark.glob("tables/*.json"))]
    if "jacred" in arguments.only:
        _show("jacred", tables(read_kind(arguments.benchmark / "human_labelled/jacred_person.json"), kinds))
    for name in [name for name in MEASURES if name in arguments.only]:
        results = []
        for kind in kinds:
            os.environ["HAYAMI_WEIGHTS"] = str(arguments.weights / f"{kind.name}.json")
            results.append(MEASURES[name](kind, kinds))
            if arguments.per_set:
                _show(f"  {kind.name}", results[-1])
        _show(name, _mean(results))


if __name__ == "__main__":
    main()
