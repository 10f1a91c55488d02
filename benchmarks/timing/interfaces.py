"""Each way of calling Hayami, started afresh and timed from request to whole reply."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx
from stack import HAYAMI, Stack, body

import hayami
from hayami.types.model import Reply
from timing.corpora import Documents, tables_to_score
from timing.memory import peak_bytes

TASKS = ("extract", "apply", "summarize", "evaluate")


class Run(NamedTuple):
    seconds: float
    reply: bytes
    peak_bytes: int | None = None


Runner = Callable[[Documents], Run]


@contextmanager
def python(task: str, schema: Path) -> Iterator[Runner]:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        yield lambda documents: process.submit(_call, task, schema, documents).result()


_load_schema = cache(hayami.load_schema)


def _call(task: str, schema: Path, documents: Documents) -> Run:
    call: Callable[[], Reply]
    if task == "evaluate":
        call = partial(hayami.evaluate, *tables_to_score(documents).values())
    elif task == "apply":
        call = partial(hayami.apply, _load_schema(schema), documents)
    else:
        call = partial(getattr(hayami, task), documents)
    start = time.perf_counter()
    result = call()
    return Run(time.perf_counter() - start, result.to_json().encode(), peak_bytes())


def time_command(*arguments: str | Path) -> Run:
    start = time.perf_counter()
    ended = subprocess.run([HAYAMI, *arguments], capture_output=True)
    if ended.returncode:
        raise RuntimeError(ended.stderr.decode())
    return Run(time.perf_counter() - start, ended.stdout)


@contextmanager
def cli(task: str, schema: Path) -> Iterator[Runner]:
    def run(documents: Documents) -> Run:
        if task == "evaluate":
            files = {f"{name}.json": json.dumps(table) for name, table in tables_to_score(documents).items()}
        else:
            files = {"documents.jsonl": "\n".join(json.dumps(d, ensure_ascii=False) for d in documents)}
        paths = [Path(folder, name) for name in files]
        for path in paths:
            path.write_text(files[path.name], encoding="utf-8")
        return time_command(task, *([schema] if task == "apply" else []), *paths, "--format", "json")

    with TemporaryDirectory() as folder:
        yield run


@contextmanager
def http(task: str, schema: Path, *, distributed: bool) -> Iterator[Runner]:
    def run(documents: Documents) -> Run:
        content = json.dumps(tables_to_score(documents)).encode() if task == "evaluate" else body(documents)
        start = time.perf_counter()
        reply = finished(client, "/schemas/timed/apply" if task == "apply" else f"/{task}", content)
        return Run(time.perf_counter() - start, reply.raise_for_status().content)

    with TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        client = stack.start(distributed=distributed).client()
        if task == "apply":
            client.put("/schemas/timed", content=schema.read_bytes()).raise_for_status()
        yield run


def finished(client: httpx.Client, path: str, content: bytes) -> httpx.Response:
    """The last reply, after following a job that outlasts the server's wait."""
    reply = client.post(path, content=content)
    job = reply.headers.get("Location")
    while reply.status_code == 202:
        reply = client.get(f"{job}/result?wait=30")
    return reply


INTERFACES: dict[str, Callable[[str, Path], AbstractContextManager[Runner]]] = {
    "python": python,
    "cli": cli,
    "http": partial(http, distributed=False),
    "distributed": partial(http, distributed=True),
}
