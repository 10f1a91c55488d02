"""Hayami's services as real processes on loopback, for the benchmarks and the tests."""

import gzip
import json
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import Any, Self, TypeVar

import httpx
import psutil
from redis import Redis, RedisError

from hayami.types.jobs import STAGES

T = TypeVar("T")

HAYAMI = str(Path(sys.executable).with_name("hayami"))
REDIS_SETTINGS = ["--appendonly", "yes", "--appendfsync", "always", "--maxmemory", "4gb", "--save", ""]


def free_port() -> int:
    """A connection is left closing on it, so for a minute the system gives it only to one who names it."""
    with socket.create_server(("127.0.0.1", 0)) as probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()
        return int(probe.getsockname()[1])


def until(attempt: Callable[[], T | None], seconds: float = 300, pause: float = 0.05) -> T:
    """The first true result."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError, RedisError):
            if result := attempt():
                return result
        time.sleep(pause)
    raise TimeoutError(f"Still waiting after {seconds} s.")


class Service:
    """A command in a process group of its own, with its output in a file."""

    def __init__(self, command: Sequence[str], env: dict[str, str], log: Path, url: str = "") -> None:
        self.command, self.env, self.log, self.url = list(command), env, log, url
        self.start()

    def start(self) -> None:
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("HAYAMI_") or "CACHE" in k}
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, env=inherited | self.env, stdout=log, stderr=log, start_new_session=True
            )

    def signal(self, number: int) -> None:
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, number)

    def stop(self) -> None:
        """As `kill -9` does."""
        self.signal(signal.SIGKILL)
        self.process.wait()

    def check_running(self) -> None:
        if self.process.poll() is not None:
            raise RuntimeError(f"{self.command} has stopped:\n{self.log.read_text()[-3000:]}")

    def wait_for(self, path: str = "/healthz", others: Iterable["Service"] = ()) -> Self:
        services: list[Service] = [self, *others]

        def answers() -> bool:
            for service in services:
                service.check_running()
            return httpx.get(self.url + path, trust_env=False).is_success

        until(answers, pause=0.1)
        return self

    def events(self, message: str) -> list[dict[str, Any]]:
        lines = [line for line in self.log.read_text().split("\n")[:-1] if f'"message": "{message}"' in line]
        return list(map(json.loads, lines))

    def client(self) -> httpx.Client:
        headers = {"Content-Type": "application/json"}
        return httpx.Client(base_url=self.url, headers=headers, timeout=300, trust_env=False)

    def processes(self) -> list[psutil.Process]:
        leader = psutil.Process(self.process.pid)
        return [leader, *leader.children(recursive=True)]


class Stack:
    """Services that share a folder and settings, and that stop together."""

    program: Sequence[str] = (HAYAMI,)

    def __init__(self, folder: Path, **env: str) -> None:
        self.folder = folder
        self.env = {"HAYAMI_DATA_DIR": str(folder / "data"), **env}
        self.services: dict[str, Service] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for service in self.services.values():
            service.stop()

    def __getitem__(self, name: str) -> Service:
        return self.services[name]

    def add(self, name: str, command: Sequence[str], env: dict[str, str], url: str = "") -> Service:
        """A second service of a name is called `name+`, and a third `name++`."""
        while name in self.services:
            name += "+"
        self.services[name] = Service(command, self.env | env, self.folder / f"{name}.log", url)
        return self.services[name]

    def add_redis(self) -> Redis:
        port = free_port()
        url = self.env["HAYAMI_REDIS_URL"] = f"redis://127.0.0.1:{port}/0"
        place = ["--bind", "127.0.0.1", "--port", str(port), "--dir", str(self.folder)]
        self.add("redis", ["redis-server", *place, *REDIS_SETTINGS], {}, url)
        self.redis = Redis.from_url(url)
        until(self.redis.ping)
        return self.redis

    def add_gateway(self, **env: str) -> Service:
        port = free_port()
        command = [*self.program, "serve", "--port", str(port)]
        return self.add("gateway", command, env, f"http://127.0.0.1:{port}")

    def add_worker(self, stage: str, **env: str) -> Service:
        return self.add(stage, [*self.program, "worker", stage], env)

    def start(self, *, distributed: bool) -> Service:
        """Returns the gateway, ready."""
        if distributed:
            self.add_redis()
            for stage in STAGES:
                self.add_worker(stage)
        return self.add_gateway().wait_for("/readyz", self.services.values())


def submit(client: httpx.Client, documents: Sequence[object], **options: object) -> str:
    """The id of a new job that extracts a table."""
    request = {"documents": documents, "options": options}
    reply = client.post("/extract", json=request, headers={"Prefer": "respond-async"})
    return str(reply.raise_for_status().json()["id"])


def outcome(client: httpx.Client, job_id: str, seconds: float = 300) -> httpx.Response:
    def result() -> httpx.Response | None:
        reply = client.get(f"/jobs/{job_id}/result?wait=5")
        return None if reply.status_code == 202 or "Retry-After" in reply.headers else reply

    return until(result, seconds)


def read_corpus(benchmark: Path, name: str, count: int, containing: str = "") -> list[dict[str, str]]:
    """The texts repeat when there are too few."""
    with gzip.open(benchmark / "corpus" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        texts = (text for line in lines if containing in (text := json.loads(line)["text"]))
        return [{"id": str(n), "text": text} for n, text in enumerate(islice(cycle(texts), count))]


def body(documents: Sequence[object], **options: object) -> bytes:
    fields = {"documents": documents} | ({"options": options} if options else {})
    return json.dumps(fields, ensure_ascii=False).encode()
