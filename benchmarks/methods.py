"""Score and time table methods on a benchmark folder's gold tables, in one process.

    python benchmarks/methods.py BENCHMARK [--methods okazaki kmeans] [--per-set]

HAYAMI_VECTORS chooses the published methods' vectors.
"""

import argparse
import json
import time
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, get_args

from hayami.evaluation.comparison import paired_t_test
from hayami.evaluation.tables import score_table
from hayami.jobs.local import run
from hayami.jobs.pipeline import Extract
from hayami.types.documents import Document
from hayami.types.evaluation import GoldTable
from hayami.types.options import ExtractOptions, Method


class Figures(NamedTuple):
    thesis: float
    exact: float
    table: float
    named: float
    useful: float
    seconds: float
    cpu_seconds: float


def measure(path: Path, method: Method) -> Figures:
    labelled = json.loads(path.read_bytes())
    documents = [Document.model_validate(document) for document in labelled["documents"]]
    task = Extract(ExtractOptions(method=method))
    wall, cpu = time.perf_counter(), time.process_time()
    table = run(task, documents)
    times = time.perf_counter() - wall, time.process_time() - cpu
    scores = score_table(GoldTable.model_validate(labelled), table)
    return Figures(scores.f1, scores.exact, scores.table, scores.named, scores.useful, *times)


def print_row(label: str, cells: tuple[str, ...] | Figures) -> None:
    print(f"{label:28}", *(f"{c:>11}" if isinstance(c, str) else f"{c:11.3f}" for c in cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("--methods", nargs="+", choices=get_args(Method), default=get_args(Method))
    parser.add_argument("--per-set", action="store_true")
    arguments = parser.parse_args()
    paths = sorted(arguments.benchmark.glob("dev/*.json"))
    if len(paths) < 2:
        parser.error(f"{arguments.benchmark} should hold two or more files dev/*.json")

    print(f"Mean scores and slowest times over {len(paths)} sets")
    print_row("", Figures._fields)
    results: dict[str, list[Figures]] = {}
    for method in arguments.methods:
        measure(paths[0], method)  # Loads the dictionary and the vectors.
        results[method] = [measure(path, method) for path in paths]
        if arguments.per_set:
            for path, figures in zip(paths, results[method], strict=True):
                print_row(f"  {path.stem}", figures)
        *scores, seconds, cpu_seconds = zip(*results[method], strict=True)
        print_row(method, Figures._make([*map(fmean, scores), max(seconds), max(cpu_seconds)]))

    for first, second in combinations(results, 2):
        for figure in ("thesis", "table"):
            test = paired_t_test(*([getattr(f, figure) for f in results[m]] for m in (first, second)))
            print(f"{first} - {second}, {figure}: {test.difference:+.3f}, p = {test.p:.2g}")


if __name__ == "__main__":
    main()
