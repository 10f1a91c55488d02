"""The live workers: `hayami:workers` names them, and `hayami:workers:NAME` lasts for one lease."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

from msgspec import Struct, msgpack

import hayami
from hayami.jobs.distributed.connection import reaching_redis, read_index
from hayami.jobs.stages import describe_vectors
from hayami.settings import Settings
from hayami.types.jobs import STAGES, Stage

WORKERS = "hayami:workers"


class Worker(Struct):
    stage: Stage
    processes: int
    version: str
    """Its release, followed in the embedding stage by the fingerprint of its vectors."""
    vectors: str | None
    """As `/info` gives them."""


@dataclass
class Fleet:
    workers: list[Worker]
    gone_silent: list[str]

    @classmethod
    @reaching_redis()
    def read(cls, redis: Any) -> Self:
        values, expired = read_index(redis, WORKERS)
        return cls([msgpack.decode(data, type=Worker) for data in values], expired)

    def processes(self) -> dict[Stage, int]:
        return {stage: sum(w.processes for w in self.workers if w.stage == stage) for stage in STAGES}

    def serves(self, version: str = "") -> bool:
        """Whether a job of that version would find a worker in every stage."""
        return any(
            {other.stage for other in self.workers if worker.version.startswith(other.version)} == set(STAGES)
            for worker in self.workers
            if worker.version.startswith(version)
        )


def describe_worker(stage: Stage, settings: Settings) -> Worker:
    if stage != "embedding":
        return Worker(stage, settings.worker_processes, release(), None)
    vectors = describe_vectors(settings.vectors)
    return Worker(stage, settings.worker_processes, f"{release()}/{vectors.fingerprint}", vectors.to_json())


@cache
def release() -> str:
    """A digest of the source: images built between two releases differ too, though their numbers do not."""
    sources = sorted(Path(hayami.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]
