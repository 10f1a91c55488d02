"""The in-process runner."""

from collections.abc import Callable, Sequence

import numpy as np

from hayami.jobs.pipeline import R, Reading, Task
from hayami.jobs.stages import analyse_shard, embed_shard, make_batches, shard
from hayami.settings import Settings, load_settings
from hayami.types.analysis import Analysis
from hayami.types.batch import Batch
from hayami.types.documents import Document
from hayami.types.jobs import Stage
from hayami.types.vectors import WordVectors

Progress = Callable[[Stage, float], None]
"""Told, before each step, its stage and the share of the whole job that is done. It may raise to stop."""

# The shares of a shard's time at which embedding and clustering start, roughly.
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

    for group in groups:
        batches = _read(group, readings, settings, report) if readings else [unread_batch(group)]
        report("clustering", CLUSTERING_FROM)
        parts.append(task.finish(batches))
    return task.join(parts)


def unread_batch(shards: Sequence[Sequence[Document]]) -> Batch:
    """What a task without readings gets: its documents, with no dictionary or model loaded."""
    no_vectors = WordVectors([], np.zeros((0, 0), np.float32), np.zeros(0, np.bool_), "")
    return Batch([document for one in shards for document in one], Analysis([], []), no_vectors)


def _read(
    shards: list[list[Document]], readings: list[Reading], settings: Settings, report: Progress
) -> list[Batch]:
    analyses, embeddings = [], []
    embedded: list[set[str]] = [set() for _ in readings]
    for index, documents in enumerate(shards):
        report("tokenizer", CLUSTERING_FROM * index / len(shards))
        analyses.append(analyse_shard(documents, readings))
        # Shards that end in one batch need each word's vector only once among them.
        for analysis, keys in zip(analyses[-1], embedded, strict=True):
            analysis.keys = [key for key in analysis.keys if key not in keys]
            keys.update(analysis.keys)
        report("embedding", (CLUSTERING_FROM * index + EMBEDDING_FROM) / len(shards))
        embeddings.append(embed_shard(analyses[-1], readings, settings))
    return make_batches(shards, analyses, embeddings)
