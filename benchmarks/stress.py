"""Put a whole corpus and extreme inputs through Hayami, and print Markdown tables. Linux only.

    python benchmarks/stress.py BENCHMARK [--parts corpus] [--documents 500] [--cap 2048]

Each extreme input meets new processes, each of which may allocate no more than --cap MiB. The exit status
is 1 after a crash, a wrong offset, or an answer that is neither a result nor a refusal.
"""

import argparse
import gzip
import json
import re
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

import httpx
import psutil
from stack import HAYAMI, Stack, body
from timing.corpora import Documents, read_file
from timing.interfaces import finished
from timing.markdown import duration, mebibytes, print_head, print_row
from timing.memory import peak_bytes
from uploads import as_docx, as_pdf, files_of, zipped

import hayami
from hayami.types.tables import Table

FAILED = "FAILED"
JSON_BODY = "in.json"
VERBS = ("extract", "summarize", "values", "count")


class Outcome(NamedTuple):
    answer: str
    seconds: float
    peak_bytes: int
    """Of the largest process."""


def faults(table: Table, documents: Documents) -> int:
    """Cells that are not the text at their offsets, and rows that are out of place or have an error."""
    count = 0
    for row, document in zip(table.rows, documents, strict=True):
        count += row.id != document["id"] or row.error is not None
        for cell in (cell for cells in row.cells.values() for cell in cells):
            count += not 0 <= cell.start < cell.end or document["text"][cell.start : cell.end] != cell.text
    return count


def check_corpus(benchmark: Path, most: int | None, model: Literal["accurate", "fast"]) -> bool:
    print_head("Every document", "file", "task", "documents", "rows filled", "cells", "faults", "time")
    total = 0
    for path in sorted(benchmark.glob("corpus/*.jsonl.gz")):
        documents = read_file(path)[:most]
        schema = hayami.learn(documents[:: max(1, len(documents) // 100)], model=model)
        calls: dict[str, Callable[[], Table]] = {
            "extract": partial(hayami.extract, documents, model=model),
            "apply": partial(hayami.apply, schema, documents),
        }
        for task, call in calls.items():
            start = time.perf_counter()
            table = call()
            took = duration(time.perf_counter() - start)
            cells = [sum(map(len, row.cells.values())) for row in table.rows]
            counts = len(documents), sum(map(bool, cells)), sum(cells), faults(table, documents)
            print_row(path.name.split(".")[0], task, *(f"{count:,}" for count in counts), took)
            total += counts[-1]
        start, listed = time.perf_counter(), hayami.values(documents)
        took = duration(time.perf_counter() - start)
        found = [
            (d["text"], value) for d, row in zip(documents, listed.rows, strict=True) for value in row.values
        ]
        wrong = sum(text[value.start : value.end] != value.text for text, value in found)
        counts = len(documents), sum(bool(row.values) for row in listed.rows), len(found), wrong
        print_row(path.name.split(".")[0], "values", *(f"{count:,}" for count in counts), took)
        total += wrong
    return total == 0


def extreme_inputs(articles: list[str]) -> dict[str, bytes]:
    """Request bodies, which the command line reads too. A long text comes with 19 ordinary ones."""
    prose = "\n".join(articles)

    def of(*texts: str) -> bytes:
        return body([{"id": str(number), "text": text} for number, text in enumerate(texts)])

    def among_others(text: str) -> bytes:
        return of(text, *articles[:19])

    deep = b"[" * 100_000 + b"]" * 100_000
    return {
        "one 1 MB document": of(prose.encode()[: 2**20].decode(errors="ignore")),
        "one of 200,000 characters, the limit": of(prose[:200_000]),
        "ten of 200,000 characters": of(*(prose[at : at + 200_000] for at in range(0, 2_000_000, 200_000))),
        "100,000 characters, no full stop": among_others(re.sub(r"[。．.!?！？\s]", "", prose)[:100_000]),
        "100,000 characters, all one noun": among_others("東京都庁" * 25_000),
        "100,000 digits": among_others("1234567890" * 10_000),
        "six of 200,000 characters, one sentence repeated": of(
            *[("3日、東京で雨が降った。" * 17_000)[:200_000]] * 6
        ),
        "5,000 identical documents": of(*articles[:1] * 5000),
        "JSON nested 100,000 deep": b'{"documents": [{"id": "a", "text": "", "metadata": {"a": %b}}]}' % deep,
    }


def extreme_files(articles: list[str]) -> dict[str, tuple[str, bytes]]:
    """Each file's name and content."""
    item, prose = b"<item><description>a</description></item>", "\n".join(articles)
    return {
        **{
            f"1,000 articles in {name}": (name, content)
            for name, content in files_of(articles[:1000]).items()
        },
        "a PDF of 200,000 characters": ("in.pdf", as_pdf(prose[:200_000])),
        "a Word file of a million paragraphs": ("in.docx", as_docx("あ\n" * 1_000_000)),
        "a gzipped page of six million paragraphs": ("in.html.gz", gzip.compress(b"<p>a</p>" * 6_000_000)),
        "a feed of two million items": ("in.rss", b"<rss><channel>%b</channel></rss>" % (item * 2_000_000)),
        "a zip that unpacks to 300 MB": ("in.zip", zipped({"in.txt": b"a" * 300_000_000})),
    }


def cap_memory(process: psutil.Process, cap: int) -> None:
    # Not RLIMIT_AS, which would count the dictionary's mapped file and address space that is only reserved.
    process.rlimit(psutil.RLIMIT_DATA, (cap, cap))


def through_cli(task: str, name: str, content: bytes, cap: int) -> Outcome:
    with TemporaryDirectory() as folder, Path(folder, "errors").open("w+", encoding="utf-8") as errors:
        Path(folder, name).write_bytes(content)
        start, peak = time.perf_counter(), 0
        command = subprocess.Popen([HAYAMI, task, name, "-o", "out.json"], cwd=folder, stderr=errors)
        cap_memory(psutil.Process(command.pid), cap)
        while command.poll() is None:
            peak = max(peak, peak_bytes(command.pid))
            time.sleep(0.01)
        took = time.perf_counter() - start
        errors.seek(0)
        said = errors.read().strip().rpartition("\n")[2]
    if command.returncode == 0:
        return Outcome("result", took, peak)
    refused = command.returncode == 1 and said.startswith("hayami: error:") and "Out of memory" not in said
    reason = said.removeprefix("hayami: error: ").split(". ")[0]
    return Outcome(f"refused: {reason}" if refused else f"{FAILED}: {command.returncode} {said}", took, peak)


def through_http(task: str, name: str, content: bytes, cap: int, *, distributed: bool) -> Outcome:
    with TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        client = stack.start(distributed=distributed).client()
        processes = [process for service in stack.services.values() for process in service.processes()]
        for process in processes:
            cap_memory(process, cap)
        start = time.perf_counter()
        try:
            if name != JSON_BODY:
                client.headers["Content-Type"] = "application/octet-stream"
            reply = finished(client, f"/{task}" + ("" if name == JSON_BODY else f"?filename={name}"), content)
            verdict = "refused" if reply.is_client_error else FAILED
            answer = (
                "result" if reply.is_success else f"{verdict}: {reply.status_code} {reply.json()['code']}"
            )
        except (httpx.TransportError, json.JSONDecodeError) as error:
            answer = f"{FAILED}: {error!r}"
        return Outcome(answer, time.perf_counter() - start, max(peak_bytes(p.pid) for p in processes))


INTERFACES: dict[str, Callable[[str, str, bytes, int], Outcome]] = {
    "cli": through_cli,
    "http": partial(through_http, distributed=False),
    "distributed": partial(through_http, distributed=True),
}


def check_extremes(benchmark: Path, interfaces: list[str], verbs: list[str], cap: int) -> bool:
    articles = [d["text"] for d in read_file(benchmark / "corpus" / "wikinews.jsonl.gz")]
    cases = [
        (label, verb, JSON_BODY, content)
        for label, content in extreme_inputs(articles).items()
        for verb in verbs
    ]
    # A file is read in the same way for every verb, so the quickest one will do.
    cases += [(label, "values", *file) for label, file in extreme_files(articles).items()]
    title = f"Extreme inputs, under a cap of {mebibytes(cap)}"
    print_head(title, "input", "task", "through", "answer", "time", "peak memory")
    sound = True
    for (label, task, name, content), interface in product(cases, interfaces):
        answer, seconds, peak = INTERFACES[interface](task, name, content, cap)
        print_row(label, task, interface, answer, duration(seconds), mebibytes(peak))
        sound &= not answer.startswith(FAILED)
    return sound


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("--parts", nargs="+", choices=("extremes", "corpus"), default=("extremes", "corpus"))
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=["cli", "http"])
    parser.add_argument("--verbs", nargs="+", choices=VERBS, default=VERBS, help="for the extreme inputs")
    parser.add_argument("--model", choices=("accurate", "fast"), default="accurate", help="for the corpus")
    parser.add_argument("--documents", type=int, help="of each corpus file; all, unless given")
    parser.add_argument("--cap", type=int, default=2048, help="in MiB")
    arguments = parser.parse_args()
    if not (arguments.benchmark / "corpus").is_dir():
        parser.error(f"{arguments.benchmark} should hold a folder corpus/")
    sound = True
    if "extremes" in arguments.parts:
        sound &= check_extremes(
            arguments.benchmark, arguments.interfaces, arguments.verbs, arguments.cap * 2**20
        )
    if "corpus" in arguments.parts:
        sound &= check_corpus(arguments.benchmark, arguments.documents, arguments.model)
    sys.exit(not sound)


if __name__ == "__main__":
    main()
