"""Time Hayami against bare MeCab and other baselines, and print Markdown tables.

    python benchmarks/speed.py BENCHMARK [--quick] [--tasks extract] [--interfaces python] [--sizes 20 200]

Hayami remembers words that it has seen, so each row starts new processes, warms them on 100 documents, and
times only documents that they have not seen. Bare MeCab is timed warm, on the same batch, right after.
A figure is the median over disjoint batches. Every CLI run is a cold process. The schema for `apply` is
learned from the warm-up documents; `evaluate` scores a ready table, so it parses no text.

To keep a full run short, the corpora after the first run in Python and up to 200 documents, and 10,000
documents run in Python and by `extract` over HTTP. What --interfaces and --sizes name is always run.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from timing.baselines import Baseline, load_ginza, plain_published, seconds, warm_mecab_seconds
from timing.corpora import SOURCES, WARM_UP_BATCHES, WARM_UP_SIZE, Documents, deal, shuffled
from timing.interfaces import INTERFACES, TASKS, Run, Runner, time_command
from timing.markdown import duration, mebibytes, print_head, print_row

import hayami

SMALL, LARGE = 20, 10_000
SIZES = (SMALL, 200, 2000, LARGE)
WARM_UP = WARM_UP_BATCHES * WARM_UP_SIZE


class Figure(NamedTuple):
    seconds: float
    ratio: float
    """To bare MeCab."""
    filled: float | None
    """The share of rows that have a cell."""
    peak_bytes: int | None

    def __str__(self) -> str:
        return f"{self.ratio:.1f}x ({duration(self.seconds)})"


class Corpus(NamedTuple):
    name: str
    documents: Documents
    schema: Path

    def batches(self, counts: dict[int, int]) -> dict[int, list[Documents]]:
        """By size. None holds a document of the warm-up or of another batch."""
        pile = iter(self.documents[WARM_UP:])
        return {size: deal(pile, count, size) for size, count in counts.items()}

    @contextmanager
    def started(self, interface: str, task: str) -> Iterator[Runner]:
        with INTERFACES[interface](task, self.schema) as run:
            for batch in deal(iter(self.documents), 1 if interface == "cli" else WARM_UP_BATCHES, SMALL):
                run(batch)
            yield run


def measure(run: Runner, batches: Sequence[Documents]) -> Figure:
    runs, ratios = [], []
    for batch in batches:
        runs.append(run(batch))
        ratios.append(runs[-1].seconds / warm_mecab_seconds(batch))
    filled = [bool(row.get("cells")) for one in runs for row in json.loads(one.reply).get("rows", [])]
    typical = median(one.seconds for one in runs)
    return Figure(typical, median(ratios), fmean(filled) if filled else None, runs[-1].peak_bytes)


def batch_count(size: int, interface: str, *, quick: bool) -> int:
    count = 9 if size <= SMALL else 3 if size <= 200 else 1
    return max(1, count // 3) if quick or interface == "cli" else count


def print_ratios(corpus: Corpus, arguments: argparse.Namespace, *, is_first: bool) -> None:
    interfaces = arguments.interfaces or (INTERFACES if is_first else ["python"])
    wanted = arguments.sizes or (SIZES if is_first and not arguments.quick else SIZES[:2])
    sizes = [size for size in sorted(wanted) if size <= len(corpus.documents) - WARM_UP]
    length = fmean(len(document["text"]) for document in corpus.documents)
    title = f"Times bare MeCab: {corpus.name}, {length:.0f} characters a document"
    print_head(
        title, "task", "through", *(f"{size:,} documents" for size in sizes), "rows filled, at the largest"
    )
    large: dict[str, Figure] = {}
    for task, interface in product(arguments.tasks, interfaces):
        is_named = arguments.interfaces or arguments.sizes
        runs_large = is_named or interface == "python" or (task, interface) == ("extract", "http")
        counts = {
            n: batch_count(n, interface, quick=arguments.quick) for n in sizes if n < LARGE or runs_large
        }
        with corpus.started(interface, task) as run:
            figures = {n: measure(run, batches) for n, batches in corpus.batches(counts).items() if batches}
        shares = [figure.filled for figure in figures.values() if figure.filled is not None]
        cells = [str(figures.get(size, "")) for size in sizes]
        print_row(task, interface, *cells, f"{shares[-1]:.1%}" if shares else "")
        if interface == "python" and LARGE in figures:
            large[task] = figures[LARGE]
    if large:
        print_growth(corpus, large)


def print_growth(corpus: Corpus, large: dict[str, Figure]) -> None:
    title = f"From {LARGE // 10:,} to {LARGE:,} documents in Python: {corpus.name}"
    print_head(title, "task", f"{LARGE // 10:,}", f"{LARGE:,}", "time grows", "peak memory", "rows filled")
    for task, figure in large.items():
        with corpus.started("python", task) as run:
            # The first batch is not timed: the process of the large run had met more than the warm-up too.
            first, *others = corpus.batches({LARGE // 10: 3})[LARGE // 10]
            run(first)
            tenth = measure(run, others)
        growth, memory = f"{figure.seconds / tenth.seconds:.1f}x", mebibytes(figure.peak_bytes or 0)
        filled = "" if figure.filled is None else f"{figure.filled:.1%}"
        print_row(task, str(tenth), str(figure), growth, memory, filled)


def print_baselines(corpus: Corpus, count: int) -> None:
    """Each is timed next to `extract`, on the same batches."""
    baselines: dict[str, Baseline] = {
        "GiNZA's entity pipeline": load_ginza(),
        "`okazaki`, plainly on SciPy and scikit-learn": plain_published,
        "`okazaki`, in Hayami": partial(hayami.extract, method="okazaki"),
    }
    for baseline in baselines.values():
        baseline(corpus.documents[:5])
    # `extract` must not meet a document twice, so each baseline has its own batches.
    batches = iter(corpus.batches({SMALL: count * len(baselines)})[SMALL])
    title = f"Baselines: {SMALL} documents of {corpus.name}"
    print_head(title, "what", "time", "times bare MeCab", "times Hayami's default `extract`")
    with corpus.started("python", "extract") as extract:
        for name, baseline in baselines.items():
            own = [next(batches) for _ in range(count)]
            times = [(seconds(baseline, b), warm_mecab_seconds(b), extract(b).seconds) for b in own]
            ratios = [median(row[0] / row[other] for row in times) for other in (1, 2)]
            print_row(name, duration(median(row[0] for row in times)), *(f"{r:.1f}x" for r in ratios))


def print_start_up(corpus: Corpus, count: int) -> None:
    def row(command: str, runs: Sequence[Run]) -> None:
        print_row(f"`{command}`", f"{median(run.seconds for run in runs):.2f} s")

    print_head("From a cold process", "command", "time")
    row("hayami --help", [time_command("--help") for _ in range(count)])
    with corpus.started("cli", "extract") as run:
        row(f"hayami extract ({SMALL} documents)", list(map(run, corpus.batches({SMALL: count})[SMALL])))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("--quick", action="store_true", help="one corpus, small sizes, fewer batches")
    parser.add_argument("--tasks", nargs="+", choices=TASKS, default=TASKS)
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES)
    parser.add_argument("--sizes", nargs="+", type=int)
    parser.add_argument("--corpora", nargs="+", choices=SOURCES)
    parts = ("ratios", "baselines", "start-up")
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    if not (arguments.benchmark / "corpus").is_dir():
        parser.error(f"{arguments.benchmark} should hold a folder corpus/")
    arguments.corpora = arguments.corpora or list(SOURCES)[: 1 if arguments.quick else None]
    return arguments


def main() -> None:
    arguments = parse_arguments()
    with TemporaryDirectory() as folder:
        corpora = []
        for name in arguments.corpora:
            corpus = Corpus(name, shuffled(arguments.benchmark, SOURCES[name]), Path(folder, f"{name}.json"))
            hayami.save_schema(hayami.learn(corpus.documents[:WARM_UP], name="timed"), corpus.schema)
            corpora.append(corpus)
        if "start-up" in arguments.parts:
            print_start_up(corpora[0], 3 if arguments.quick else 7)
        if "ratios" in arguments.parts:
            for corpus in corpora:
                print_ratios(corpus, arguments, is_first=corpus is corpora[0])
        if "baselines" in arguments.parts:
            print_baselines(corpora[0], 1 if arguments.quick else 3)


if __name__ == "__main__":
    main()
