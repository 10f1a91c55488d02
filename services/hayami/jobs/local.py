"""The in-process runner."""

from collections.abc import Callable, Sequence

from hayami.jobs.pipeline import R, Task
from hayami.jobs.stages import analyse_shard, embed_shard, make_batches, shard
from hayami.jobs.tuning import tuned
from hayami.settings import Settings, load_settings
from hayami.types.documents import Document
from hayami.types.jobs import Stage

Progress = Callable[[Stage, float], None]
"""Told, before each step, its stage and the share of the whole job that is done. It may raise to stop."""

# The shares of a step's time at which embedding and clustering start, roughly.
EMBEDDING_FROM, CLUSTERING_FROM = 0.1, 0.8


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
            analyses, embeddings = [], []
            embedded: list[set[str]] = [set() for _ in readings]
            for index, members in enumerate(group):
                report("tokenizer", CLUSTERING_FROM * index / len(group))
                analyses.append(analyse_shard(members, readings))
                for analysis, keys in zip(analyses[-1], embedded, strict=True):
                    analysis.keys = [key for key in analysis.keys if key not in keys]
                    keys.update(analysis.keys)
                report("embedding", (CLUSTERING_FROM * index + EMBEDDING_FROM) / len(group))
                embeddings.append(embed_shard(analyses[-1], readings, settings))
            report("clustering", CLUSTERING_FROM)
            parts.append(task.finish(make_batches(group, analyses, embeddings)))
        return task.join(parts)
