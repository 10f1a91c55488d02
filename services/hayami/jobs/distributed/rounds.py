"""How a task is cut into steps.

    whole batch    tokenizer 0..n  ->  embedding all  ->  clustering all
    per document   tokenizer i  ->  embedding i  ->  clustering i, for each shard;  then clustering join

A job takes one round of steps, and two more for each schema that it has to rebuild.
"""

from typing import NamedTuple, Self, cast

from msgspec import Struct, msgpack

from hayami.jobs.distributed.wire import encode_documents, encode_plan
from hayami.jobs.pipeline import Reading
from hayami.jobs.plans import Plan
from hayami.jobs.verbs.schemas import Fit
from hayami.types.jobs import Stage

ALL, JOIN = "all", "join"
# Each shard takes its turn this much after the last, so that a small job overtakes a large one.
_SECONDS_BETWEEN_SHARDS = 2.0

Writes = dict[tuple[str, str], bytes]
"""By the part of the job's keys, and the field."""


class Step(NamedTuple):
    job: str
    round: str
    stage: Stage
    part: str
    """The number of a shard, `ALL` or `JOIN`."""

    @classmethod
    def named(cls, name: bytes) -> Self:
        job, number, stage, part = name.decode().split(":")
        return cls(job, number, cast(Stage, stage), part)

    @property
    def name(self) -> str:
        return ":".join(self)

    @property
    def turn(self) -> float:
        return int(self.part) * _SECONDS_BETWEEN_SHARDS if self.part.isdigit() else 0.0


class Round(Struct):
    number: int
    request_shards: int
    is_rebuild: bool
    """Then the documents are the schema's, in one shard."""
    is_per_document: bool
    readings: list[Reading]

    @classmethod
    def of(cls, plan: Plan, number: int, request_shards: int) -> Self:
        is_per_document = plan.task.is_per_document and request_shards > 1
        return cls(number, request_shards, plan.waiting is not None, is_per_document, plan.task.readings())

    @property
    def shards(self) -> list[str]:
        return [str(index) for index in range(1 if self.is_rebuild else self.request_shards)]

    @property
    def is_large(self) -> bool:
        return self.request_shards > 1

    def opening(self, job_id: str, plan: Plan, applies: dict[str, str]) -> tuple[Writes, list[Step]]:
        writes = {("data", "round"): msgpack.encode(self), ("data", "plan"): encode_plan(plan, applies)}
        if self.is_rebuild and isinstance(plan.task, Fit):
            writes["data", "0"] = encode_documents(plan.task.schema.documents)
        return writes, [Step(job_id, str(self.number), "tokenizer", shard) for shard in self.shards]

    def after(self, step: Step) -> tuple[Step, bool]:
        """The next step, and whether it must wait for all the others."""
        if step.stage == "embedding" and not self.is_per_document:
            return step._replace(stage="clustering", part=ALL), True
        if step.stage == "clustering":
            return step._replace(part=JOIN), True
        return step._replace(stage="embedding" if step.stage == "tokenizer" else "clustering"), False


def queued(writes: Writes, steps: list[Step]) -> dict[str, object]:
    """The arguments of a ledger operation that is given `writes.values()`."""
    return {"places": list(writes), "next": {step.name: step.turn for step in steps}}
