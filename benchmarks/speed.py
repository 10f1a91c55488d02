"""Time every verb against bare MeCab, and print Markdown tables.

    python benchmarks/speed.py BENCHMARK            a few minutes: the small sizes of one corpus
    python benchmarks/speed.py BENCHMARK --full     hours: every size, short and long texts, and baselines
    python benchmarks/speed.py BENCHMARK --verbs apply --models fast --interfaces python --sizes 10000

`ask` is `extract` with five columns by name. `apply` and `route` use schemas of 20 warm-up documents.
`evaluate`, `count` and `events` are given a ready table.

Hayami remembers words that it has seen, so a process is warmed on other documents, and is never timed on one
that it has met. Every CLI run is a cold process. Bare MeCab is timed warm, on the same batch, right after.
A figure is the median over disjoint batches.
"""

import argparse
import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from timing import baselines
from timing.baselines import Baseline, seconds, warm_mecab_seconds
from timing.corpora import SOURCES, Documents, deal, shuffled
from timing.interfaces import INTERFACES, Runner, time_command
from timing.markdown import duration, mebibytes, print_head, print_row
from timing.verbs import SCHEMAS, VERBS, VERBS_WITH_MODEL, Case

import hayami

SMALL = 20
WARM_UP = len(SCHEMAS) * SMALL
MODELS = ("accurate", "fast")
SIZES = (1, SMALL, 200, 10_000)
QUICK_SIZES = {"python": (1, SMALL, 200), "cli": (SMALL,), "http": (1, SMALL), "queues": (1, SMALL)}
PARTS = ("start-up", "ratios", "baselines")
EXAMPLE = Path(__file__).parents[1] / "examples" / "earthquakes.jsonl"

BASELINES: dict[str, Callable[[], Baseline]] = {
    "GiNZA's entity pipeline": baselines.load_ginza,
    "one pass of `xlm-roberta-base` in PyTorch": baselines.load_xlm_roberta,
    "`okazaki`, plainly on SciPy and scikit-learn": lambda: baselines.plain_published,
    "`okazaki`, in Hayami": lambda: partial(hayami.extract, method="okazaki"),
}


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
    warm_up: list[Documents]
    documents: Documents
    folder: Path

    def cases(self, verbs: Sequence[str], models: Sequence[str]) -> list[Case]:
        return [
            Case(verb, model, self.folder)
            for verb in verbs
            for model in (models if verb in VERBS_WITH_MODEL else [None])
        ]

    def learn_schemas(self, cases: Sequence[Case]) -> None:
        for case in cases:
            for path, batch in zip(case.schemas, self.warm_up, strict=False):
                if not path.exists():
                    hayami.save_schema(hayami.learn(batch, case.schema_options, name=path.stem), path)


def measure(run: Runner, case: Case, batches: Sequence[Documents]) -> Figure:
    runs, ratios = [], []
    for batch in batches:
        runs.append(run(case, batch))
        ratios.append(runs[-1].seconds / warm_mecab_seconds(batch))
    filled = [bool(row.get("cells")) for one in runs for row in json.loads(one.reply).get("rows", [])]
    typical = median(one.seconds for one in runs)
    return Figure(typical, median(ratios), fmean(filled) if any(filled) else None, runs[-1].peak_bytes)


def batch_count(size: int, interface: str, *, full: bool) -> int:
    most = 9 if size <= SMALL else 3 if size <= 200 else 1
    return max(1, most // (1 if full else 3) // (3 if interface == "cli" else 1))


def time_cases(
    corpus: Corpus, interface: str, cases: Sequence[Case], counts: dict[int, int]
) -> Iterator[tuple[Case, dict[int, Figure]]]:
    """Cases share a process until it has met all the documents. `counts` has the batches of each size."""
    together = max(1, len(corpus.documents) // sum(size * count for size, count in counts.items()))
    for first in range(0, len(cases), together):
        pile = iter(corpus.documents)
        with INTERFACES[interface]() as run:
            for case in cases[first : first + together]:
                if interface != "cli":
                    run(case, corpus.warm_up[0])
                batches = {size: deal(pile, count, size) for size, count in counts.items()}
                yield case, {size: measure(run, case, own) for size, own in batches.items() if own}


def print_ratios(corpus: Corpus, arguments: argparse.Namespace) -> None:
    cases = corpus.cases(arguments.verbs, arguments.models)
    corpus.learn_schemas(cases)
    length = fmean(len(document["text"]) for document in corpus.documents)
    for interface in arguments.interfaces:
        wanted = arguments.sizes or (SIZES if arguments.full else QUICK_SIZES[interface])
        sizes = [size for size in sorted(wanted) if size <= len(corpus.documents)]
        if not sizes:
            continue
        title = f"Times bare MeCab, through {interface}: {corpus.name}, {length:.0f} characters a document"
        headers = [f"{size:,} document{'s' * (size > 1)}" for size in sizes]
        print_head(title, "verb", "model", *headers, "rows filled", "peak memory so far")
        counts = {size: batch_count(size, interface, full=arguments.full) for size in sizes}
        for case, figures in time_cases(corpus, interface, cases, counts):
            largest = figures[max(figures)]
            filled = "" if largest.filled is None else f"{largest.filled:.0%}"
            memory = mebibytes(largest.peak_bytes) if largest.peak_bytes else ""
            print_row(case.verb, case.model or "", *(str(figures.get(n, "")) for n in sizes), filled, memory)


def print_baselines(corpus: Corpus, count: int) -> None:
    """Each is timed next to `extract`, on the same batches."""
    title = f"Baselines: {SMALL} documents of {corpus.name}"
    print_head(title, "what", "time", "times bare MeCab", "times Hayami's default `extract`")
    pile, case = iter(corpus.documents), Case("extract", MODELS[0], corpus.folder)
    with INTERFACES["python"]() as run:
        run(case, corpus.warm_up[0])
        for name, load in BASELINES.items():
            try:
                baseline = load()
            except (ImportError, OSError) as error:
                print_row(name, f"not installed ({type(error).__name__})", "", "")
                continue
            baseline(corpus.warm_up[0][:5])
            batches = deal(pile, count, SMALL)
            times = [(seconds(baseline, b), warm_mecab_seconds(b), run(case, b).seconds) for b in batches]
            ratios = [median(row[0] / row[other] for row in times) for other in (1, 2)]
            print_row(name, duration(median(row[0] for row in times)), *(f"{r:.1f}x" for r in ratios))


def print_start_up(models: Sequence[str], count: int) -> None:
    print_head("From a cold process", "command", "time")
    asking = ["extract", str(EXAMPLE), "--columns", "発生日時,震源,深さ,マグニチュード,最大震度", "--model"]
    for command in (["--help"], *([*asking, model] for model in models)):
        time_command(*command)  # A first run may download the encoder.
        shown = " ".join(command).replace(str(EXAMPLE), f"examples/{EXAMPLE.name}")
        print_row(f"`hayami {shown}`", f"{median(time_command(*command) for _ in range(count)):.2f} s")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("--full", action="store_true", help="all of whatever is not chosen, and more batches")
    parser.add_argument("--verbs", nargs="+", choices=VERBS, default=VERBS)
    parser.add_argument("--models", nargs="+", choices=MODELS, default=MODELS)
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=list(INTERFACES))
    parser.add_argument("--sizes", nargs="+", type=int)
    parser.add_argument("--corpora", nargs="+", choices=SOURCES)
    parser.add_argument("--parts", nargs="+", choices=PARTS)
    arguments = parser.parse_args()
    if not (arguments.benchmark / "corpus").is_dir():
        parser.error(f"{arguments.benchmark} should hold a folder corpus/")
    arguments.corpora = arguments.corpora or list(SOURCES)[: None if arguments.full else 1]
    arguments.parts = arguments.parts or PARTS[: None if arguments.full else 2]
    return arguments


def main() -> None:
    arguments = parse_arguments()
    if "start-up" in arguments.parts:
        print_start_up(arguments.models, 7 if arguments.full else 3)
    for name in arguments.corpora:
        documents = shuffled(arguments.benchmark, SOURCES[name])
        with TemporaryDirectory() as folder:
            corpus = Corpus(
                name, deal(iter(documents), len(SCHEMAS), SMALL), documents[WARM_UP:], Path(folder)
            )
            if "ratios" in arguments.parts:
                print_ratios(corpus, arguments)
            if "baselines" in arguments.parts and name == arguments.corpora[0]:
                print_baselines(corpus, 3)


if __name__ == "__main__":
    main()
