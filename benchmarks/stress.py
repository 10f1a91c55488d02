"""Put a whole corpus and extreme inputs through Hayami, and print Markdown tables. Linux only.

    python benchmarks/stress.py BENCHMARK [--parts corpus] [--documents 500] [--cap 2048]

Each extreme input meets new processes, each of which may allocate no more than --cap MiB. The exit status
is 1 after a crash, a wrong offset, or an answer that is neither a result nor a refusal.
"""

import argparse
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
from typing import NamedTuple

import httpx
import psutil
from stack import HAYAMI, Stack, body
from timing.corpora import Documents, read_file
from timing.interfaces import finished
from timing.markdown import duration, mebibytes, print_head, print_row
from timing.memory import peak_bytes

import hayami
from hayami.types.tables import Table

FAILED = "FAILED"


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


def check_corpus(benchmark: Path, most: int | None) -> bool:
    print_head("Every document", "file", "task", "documents", "rows filled", "cells", "faults", "time")
    total = 0
    for path in sorted(benchmark.glob("corpus/*.jsonl.gz")):
        documents = read_file(path)[:most]
        schema = hayami.learn(documents[:: max(1, len(documents) // 100)])
        for task in ("extract", "apply"):
            start = time.perf_counter()
            table = hayami.extract(documents) if task == "extract" else hayami.apply(schema, documents)
            took = duration(time.perf_counter() - start)
            cells = [sum(map(len, row.cells.values())) for row in table.rows]
            counts = len(documents), sum(map(bool, cells)), sum(cells), faults(table, documents)
            print_row(path.name.split(".")[0], task, *(f"{count:,}" for count in counts), took)
            total += counts[-1]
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
        "5,000 identical documents": of(*articles[:1] * 5000),
        "JSON nested 100,000 deep": b'{"documents": [{"id": "a", "text": "", "metadata": {"a": %b}}]}' % deep,
    }


def cap_memory(process: psutil.Process, cap: int) -> None:
    # Not RLIMIT_AS, which would count the dictionary's mapped file and address space that is only reserved.
    process.rlimit(psutil.RLIMIT_DATA, (cap, cap))


def through_cli(task: str, content: bytes, cap: int) -> Outcome:
    with TemporaryDirectory() as folder, Path(folder, "errors").open("w+", encoding="utf-8") as errors:
        Path(folder, "in.json").write_bytes(content)
        start, peak = time.perf_counter(), 0
        command = subprocess.Popen([HAYAMI, task, "in.json", "-o", "out.json"], cwd=folder, stderr=errors)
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


def through_http(task: str, content: bytes, cap: int, *, distributed: bool) -> Outcome:
    with TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        client = stack.start(distributed=distributed).client()
        processes = [process for service in stack.services.values() for process in service.processes()]
        for process in processes:
            cap_memory(process, cap)
        start = time.perf_counter()
        try:
            reply = finished(client, f"/{task}", content)
            verdict = "refused" if reply.is_client_error else FAILED
            answer = (
                "result" if reply.is_success else f"{verdict}: {reply.status_code} {reply.json()['code']}"
            )
        except (httpx.TransportError, json.JSONDecodeError) as error:
            answer = f"{FAILED}: {error!r}"
        return Outcome(answer, time.perf_counter() - start, max(peak_bytes(p.pid) for p in processes))


INTERFACES: dict[str, Callable[[str, bytes, int], Outcome]] = {
    "cli": through_cli,
    "http": partial(through_http, distributed=False),
    "distributed": partial(through_http, distributed=True),
}


def check_extremes(benchmark: Path, interfaces: list[str], cap: int) -> bool:
    inputs = extreme_inputs([d["text"] for d in read_file(benchmark / "corpus" / "wikinews.jsonl.gz")])
    title = f"Extreme inputs, under a cap of {mebibytes(cap)}"
    print_head(title, "input", "task", "through", "answer", "time", "peak memory")
    sound = True
    for name, task, interface in product(inputs, ("extract", "summarize"), interfaces):
        answer, seconds, peak = INTERFACES[interface](task, inputs[name], cap)
        print_row(name, task, interface, answer, duration(seconds), mebibytes(peak))
        sound &= not answer.startswith(FAILED)
    return sound


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("--parts", nargs="+", choices=("extremes", "corpus"), default=("extremes", "corpus"))
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=["cli", "http"])
    parser.add_argument("--documents", type=int, help="of each corpus file; all, unless given")
    parser.add_argument("--cap", type=int, default=2048, help="in MiB")
    arguments = parser.parse_args()
    if not (arguments.benchmark / "corpus").is_dir():
        parser.error(f"{arguments.benchmark} should hold a folder corpus/")
    sound = True
    if "extremes" in arguments.parts:
        sound &= check_extremes(arguments.benchmark, arguments.interfaces, arguments.cap * 2**20)
    if "corpus" in arguments.parts:
        sound &= check_corpus(arguments.benchmark, arguments.documents)
    sys.exit(not sound)


if __name__ == "__main__":
    main()
