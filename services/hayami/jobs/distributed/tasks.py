"""The Celery tasks. Each takes ids, and returns early when its work is done or no longer wanted."""

import zlib
from collections.abc import Callable
from typing import Any

from celery import Task as CeleryTask
from celery import shared_task
from msgspec import msgpack

from hayami.errors import StaleSchema
from hayami.jobs.distributed.canvas import FINISH, SPLIT, TASKS, send_chord
from hayami.jobs.distributed.step import Step, this_process
from hayami.jobs.local import unread_batch
from hayami.jobs.plans import Plan
from hayami.jobs.stages import analyse_shard, embed_shard, make_batches
from hayami.types.analysis import Analysis
from hayami.types.embedding import Embedding
from hayami.types.jobs import Stage
from hayami.types.model import Reply


def step_task(name: str, stage: Stage) -> Callable[[Callable[[Step], None]], Any]:
    def register(work: Callable[[Step], None]) -> Any:
        def run(task: CeleryTask, job: str, sending: int, shard: int | None = None) -> None:
            Step(task, job, stage, shard).run(work, sending)

        return shared_task(name=name, bind=True, max_retries=None)(run)

    return register


@shared_task(name=SPLIT, bind=True)  # type: ignore[untyped-decorator]
def split(task: CeleryTask, job: str, sending: int) -> None:
    record = this_process().jobs.find(job)
    if record and record.is_wanted(sending):
        send_chord(task.app, record)


@step_task(TASKS["tokenizer"], "tokenizer")
def tokenize(step: Step) -> None:
    (documents,) = step.documents()
    # An analysis is many times its text, and may wait long for the slower stages.
    step.end({"analyses": zlib.compress(msgpack.encode(analyse_shard(documents, step.readings())), 1)})


@step_task(TASKS["embedding"], "embedding")
def embed(step: Step) -> None:
    (analyses,) = _analyses(step)
    claimed = {}
    if len(step.record.stages_done) > 1 and not step.record.is_per_document:
        # Shards that end in one batch need each word's vector only once among them.
        for index, analysis in enumerate(analyses):
            analysis.keys = step.unmarked(f"word:{index}", analysis.keys)
            claimed[f"word:{index}"] = analysis.keys
    embeddings = embed_shard(analyses, step.readings(), step.process.settings)
    step.end({"embeddings": msgpack.encode(embeddings)}, marks=claimed)


@step_task(TASKS["clustering"], "clustering")
def cluster(step: Step) -> None:
    reply = _cluster(step, step.plan())
    step.end({"reply": reply.to_json().encode(), "analyses": None, "embeddings": None})


@step_task(FINISH, "clustering")
def finish(step: Step) -> None:
    plan = step.plan()
    if step.record.is_per_document:
        parts = list(map(plan.task.reply_type.model_validate_json, step.read("reply")))
    else:
        parts = [_cluster(step, plan)]
    step.check_wanted()  # A job that has been cancelled must not save a schema.
    outcome = plan.after_reply(plan.task.join(parts), step.process.schemas, step.counts)
    if isinstance(outcome, Plan):
        step.start_again(outcome)
    step.succeed(outcome)


def _cluster(step: Step, plan: Plan) -> Reply:
    try:
        task = plan.ready_task(step.process.schemas.profiles)
        if not task.readings():
            return task.finish([unread_batch(step.documents())])
        embeddings = [msgpack.decode(data, type=list[Embedding]) for data in step.read("embeddings")]
        batches = make_batches(step.documents(), _analyses(step), embeddings)
        del embeddings  # The batches have their own copy, and the work ahead is what needs most memory.
        return task.finish(batches)
    except StaleSchema as error:
        step.start_again(plan.after_stale(error))


def _analyses(step: Step) -> list[list[Analysis]]:
    return [msgpack.decode(zlib.decompress(data), type=list[Analysis]) for data in step.read("analyses")]
