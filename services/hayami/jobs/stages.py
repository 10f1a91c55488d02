"""Each stage's work on a shard or a whole job, as both runners call it."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path

from hayami.jobs.pipeline import Extract, Reading
from hayami.types.analysis import Analysis
from hayami.types.batch import Batch
from hayami.types.documents import Document
from hayami.types.jobs import Stage
from hayami.types.requests import VectorsInfo
from hayami.types.vectors import WordVectors

_DOCUMENT_OVERHEAD = 50  # In characters, so that a great many tiny documents are sharded too.


def shard(documents: Sequence[Document], characters: int) -> list[list[Document]]:
    """At least one shard, even of no documents."""
    shards: list[list[Document]] = [[]]
    size = 0
    for document in documents:
        if size >= characters:
            shards.append([])
            size = 0
        shards[-1].append(document)
        size += len(document.text) + _DOCUMENT_OVERHEAD
    return shards


def analyse_shard(documents: Sequence[Document], readings: Sequence[Reading]) -> list[Analysis]:
    from hayami.tokenizer.analyse import analyse

    return [analyse(documents, reading.needs) for reading in readings]


def embed_shards(
    keys: Sequence[Sequence[list[str]]], readings: Sequence[Reading], model_name: str | None
) -> list[WordVectors]:
    """`keys` is by shard, then by reading."""
    from hayami.embedding.embed import embed
    from hayami.embedding.model import load_model

    return [
        embed(load_model(model_name), _union(shard[index] for shard in keys), classes=reading.classes)
        for index, reading in enumerate(readings)
    ]


def make_batches(
    shards: Sequence[Sequence[Document]], analyses: Sequence[Sequence[Analysis]], vectors: list[WordVectors]
) -> list[Batch]:
    """`analyses` is by shard, then by reading."""
    documents = [document for shard in shards for document in shard]
    batches = []
    for parts, words in zip(zip(*analyses, strict=True), vectors, strict=True):
        analysis = Analysis([d for part in parts for d in part.documents], words.keys, parts[0].fingerprint)
        batches.append(Batch(documents, analysis, words))
    return batches


def describe_vectors(model_name: str | None) -> VectorsInfo:
    from hayami.embedding.model import load_model

    model = load_model(model_name)
    # The folders of a server are not its callers' business.
    name = Path(model.name).name if Path(model.name).expanduser().exists() else model.name
    return VectorsInfo(name=name, dimensions=model.dimensions, fingerprint=model.fingerprint)


def warm_up(stage: Stage, model_name: str | None) -> None:
    """Load what the stage needs, so that its first job is as quick as the others."""
    if stage == "tokenizer":
        analyse_shard([Document(id="1", text="3日、東京で雨が降った。")], Extract().readings())
    elif stage == "embedding":
        describe_vectors(model_name)
    else:
        for module in ("aligned.schemas", "aligned.applying", "published.table", "topics.summary"):
            import_module(f"hayami.clustering.{module}")


def _union(lists: Iterable[list[str]]) -> list[str]:
    first, *others = lists
    return sorted(set(first).union(*others)) if others else first
