"""Each stage's work on a shard or a whole job, as both runners call it."""

import logging
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import numpy as np

from hayami.errors import ModelUnavailable
from hayami.jobs.pipeline import Extract, Reading
from hayami.settings import Settings
from hayami.types.analysis import Analysis
from hayami.types.batch import Batch
from hayami.types.documents import Document
from hayami.types.embedding import Embedding
from hayami.types.jobs import Stage
from hayami.types.requests import VectorsInfo
from hayami.types.vectors import WordVectors

_DOCUMENT_OVERHEAD = 50  # In characters, so that a great many tiny documents are sharded too.
_SAMPLE = Document(id="1", text="3日、東京で雨が降った。")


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


def embed_shard(
    analyses: Sequence[Analysis], readings: Sequence[Reading], settings: Settings
) -> list[Embedding]:
    """There is an analysis for each reading. Its `keys` leave out words that another shard has embedded."""
    from hayami.embedding.embed import embed, encode, load_encoder
    from hayami.embedding.model import load_model

    embeddings = []
    for analysis, reading in zip(analyses, readings, strict=True):
        class_cache = settings.cache_dir if reading.classes else None
        words = embed(load_model(settings.vectors), analysis.keys, class_cache=class_cache)
        encoded = None
        if reading.needs.encoder:
            encoder = load_encoder(settings.cache_dir, settings.encoder, settings.onnx_providers)
            encoded = encode(encoder, analysis.texts, settings.encoder_threads)
        embeddings.append(
            Embedding(
                keys=words.keys,
                dimensions=words.matrix.shape[1],
                word_vectors=words.matrix.tobytes(),
                known=words.known.tobytes(),
                fingerprint=words.fingerprint,
                classes=None if words.classes is None else words.classes.tolist(),
                encoded=encoded,
            )
        )
    return embeddings


def make_batches(
    shards: Sequence[Sequence[Document]],
    analyses: Sequence[Sequence[Analysis]],
    embeddings: Sequence[Sequence[Embedding]],
) -> list[Batch]:
    """One batch for each reading. `analyses` and `embeddings` are by shard, then by reading."""
    documents = [document for shard in shards for document in shard]
    batches = []
    for parts, embedded in zip(zip(*analyses, strict=True), zip(*embeddings, strict=True), strict=True):
        for part, embedding in zip(parts, embedded, strict=True):
            for text, encoded in zip(part.texts, embedding.encoded or (), strict=False):
                text.encoded = encoded
        words = _merge_word_vectors(embedded)
        analysis = Analysis([d for part in parts for d in part.documents], words.keys, parts[0].names)
        batches.append(Batch(documents, analysis, words))
    return batches


def _merge_word_vectors(shards: Sequence[Embedding]) -> WordVectors:
    """Each word once, sorted, so that it makes no difference which shard brought it."""
    row_by_key = {key: row for row, key in enumerate(key for shard in shards for key in shard.keys)}
    keys = sorted(row_by_key)
    rows = np.array([row_by_key[key] for key in keys], np.intp)
    matrix = np.frombuffer(b"".join(shard.word_vectors for shard in shards), np.float32)
    known = np.frombuffer(b"".join(shard.known for shard in shards), np.bool_)
    first, classes = shards[0], None
    if first.classes is not None:
        classes = np.array([number for shard in shards for number in shard.classes or ()], np.intp)[rows]
    return WordVectors(
        keys, matrix.reshape(-1, first.dimensions)[rows], known[rows], first.fingerprint, classes
    )


def describe_vectors(model_name: str | None) -> VectorsInfo:
    from hayami.embedding.model import load_model

    model = load_model(model_name)
    # The folders of a server are not its callers' business.
    name = Path(model.name).name if Path(model.name).expanduser().exists() else model.name
    return VectorsInfo(name=name, dimensions=model.dimensions, fingerprint=model.fingerprint)


def preload(stage: Stage, settings: Settings) -> None:
    """Load what forked processes can share. An ONNX Runtime session does not survive a fork."""
    if stage == "tokenizer":
        analyse_shard([_SAMPLE], Extract().readings())
    elif stage == "embedding":
        describe_vectors(settings.vectors)
    else:
        for module in ("extract", "columns.table", "topics.summary"):
            import_module(f"hayami.clustering.{module}")


def warm_up(stage: Stage, settings: Settings) -> None:
    """Load all that the stage needs, so that its first job is as quick as the others. Never before a fork."""
    preload(stage, settings)
    if stage == "embedding":
        readings = Extract().readings()
        # A service without the encoder still serves the fast model, and tells other jobs what is wrong.
        try:
            embed_shard([Analysis([], [])], readings, settings)
        except ModelUnavailable as error:
            logging.getLogger(__name__).warning("%s", error)
