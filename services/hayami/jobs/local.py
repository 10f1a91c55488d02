"""The in-process runner."""

from collections.abc import Callable, Sequence

from hayami.jobs.pipeline import R, Task
from hayami.jobs.stages import analyse_shard, embed_shards, make_batches, shard
from hayami.jobs.tuning import tuned
from hayami.settings import Settings, load_settings
from hayami.types.documents import Document
from hayami.types.jobs import Stage

Progress = Callable[[Stage, float], None]
"""Told, before each step, its stage and the share of the whole job that is done. It may raise to stop."""

# The shares of a step's time at which embedding and clustering start, roughly.
EMBEDDING_FROM, CLUSTERING_FROM = 0.6, 0.65


def run(
    task: Task[R],
    documents: Sequence[Document] = (),
    *,
    settings: Settings | None = None,
    progress: Progress | None = None,
) -> R:
    settings = settings or load_settings()
    shards = shard(task.documents(documents, settings), settings.shard_characters)
    readings = task.readings()
    groups = [[one] for one in shards] if task.is_per_document else [shards]
    parts: list[R] = []

    def report(stage: Stage, share: float) -> None:
        if progress:
            progress(stage, (len(parts) + share) / len(groups))

    with tuned():
        for group in groups:
            analyses = []
            for index, members in enumerate(group):
                report("tokenizer", EMBEDDING_FROM * index / len(group))
                analyses.append(analyse_shard(members, readings))
            report("embedding", EMBEDDING_FROM)
            vectors = embed_shards([[a.keys for a in one] for one in analyses], readings, settings.vectors)
            report("clustering", CLUSTERING_FROM)
            parts.append(task.finish(make_batches(group, analyses, vectors)))
        return task.join(parts)
