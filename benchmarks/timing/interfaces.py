"""Each way of calling Hayami, started afresh and timed from request to whole reply."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx
from stack import HAYAMI, Stack

from timing.corpora import Documents
from timing.memory import peak_bytes
from timing.verbs import Case


class Run(NamedTuple):
    seconds: float
    reply: bytes
    peak_bytes: int | None = None


Runner = Callable[[Case, Documents], Run]


@contextmanager
def python() -> Iterator[Runner]:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        yield lambda case, documents: process.submit(_call, case, case.inputs(documents)).result()


def _call(case: Case, inputs: dict[str, object]) -> Run:
    call = case.function(inputs)
    start = time.perf_counter()
    result = call()
    return Run(time.perf_counter() - start, result.to_json().encode(), peak_bytes())


def time_command(*arguments: str | Path) -> float:
    start = time.perf_counter()
    ended = subprocess.run([HAYAMI, *arguments], capture_output=True)
    if ended.returncode:
        raise RuntimeError(ended.stderr.decode())
    return time.perf_counter() - start


@contextmanager
def cli() -> Iterator[Runner]:
    def run(case: Case, documents: Documents) -> Run:
        with TemporaryDirectory() as folder:
            files, output = [], Path(folder, "output.json")
            for name, value in case.inputs(documents).items():
                files.append(Path(folder, f"{name}.json"))
                files[-1].write_text(json.dumps(value, ensure_ascii=False), encoding="utf-8")
            return Run(time_command(*case.command(files, output)), output.read_bytes())

    yield run


@contextmanager
def http(*, distributed: bool) -> Iterator[Runner]:
    saved: set[Path] = set()

    def run(case: Case, documents: Documents) -> Run:
        for schema in set(case.schemas) - saved:
            finished(client, f"/schemas/{schema.stem}", schema.read_bytes(), "PUT").raise_for_status()
            saved.add(schema)
        method, path, content = case.request(case.inputs(documents))
        client.delete("/schemas/learned")
        start = time.perf_counter()
        reply = finished(client, path, content, method)
        return Run(time.perf_counter() - start, reply.raise_for_status().content)

    with TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        client = stack.start(distributed=distributed).client()
        yield run


def finished(client: httpx.Client, path: str, content: bytes, method: str = "POST") -> httpx.Response:
    """The last reply, after following a job that outlasts the server's wait."""
    reply = client.request(method, path, content=content)
    job = reply.headers.get("Location")
    while reply.status_code == 202:
        reply = client.get(f"{job}/result?wait=30")
    return reply


INTERFACES: dict[str, Callable[[], AbstractContextManager[Runner]]] = {
    "python": python,
    "cli": cli,
    "http": partial(http, distributed=False),
    "queues": partial(http, distributed=True),
}
