"""The embedding stage."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from hayami.embedding.classes import classify
from hayami.embedding.encoder_files import encoder_folder
from hayami.embedding.model import VectorModel
from hayami.errors import ModelUnavailable
from hayami.model.projection import pack, project
from hayami.model.weights import load_model
from hayami.types.vectors import WordVectors
from hayami.types.words import Words

if TYPE_CHECKING:
    from hayami.embedding.encoder import Encoder

_loading = threading.Lock()


def embed(model: VectorModel, keys: Sequence[str], *, class_cache: Path | None = None) -> WordVectors:
    """A key gets the vector of its first spelling in the vocabulary, else of its first one's subwords.

    With `class_cache`, it also gets its k-means class, whose centres are kept in that folder.
    """
    matrix, known = model.lookup(keys)
    word_classes = classify(model, class_cache, matrix, known) if class_cache else None
    return WordVectors(list(keys), matrix, known, model.fingerprint, word_classes)


def load_encoder(cache_dir: Path, source: Path | None, providers: Sequence[str]) -> "Encoder":
    """Loaded once a process."""
    with _loading:
        return _load_encoder(cache_dir, source, tuple(providers))


@cache
def _load_encoder(cache_dir: Path, source: Path | None, providers: tuple[str, ...]) -> "Encoder":
    from hayami.embedding.encoder import Encoder  # The fast model does without ONNX Runtime.

    folder = encoder_folder(cache_dir, source)
    try:
        return Encoder(folder, providers)
    except ModelUnavailable:
        raise
    except Exception as error:  # ONNX Runtime's errors share no base class.
        raise ModelUnavailable(
            f"Cannot read the cached encoder in {folder} ({type(error).__name__}).",
            value=str(folder),
            remedy="Delete that folder; Hayami will build it again.",
        ) from error


def encode(encoder: "Encoder", texts: Sequence[Words], threads: int | None) -> list[bytes]:
    """For each text, its words' vectors in their context, packed."""
    layers = load_model().layers

    def encode_one(words: Words) -> bytes:
        states = encoder.encode(words.text).of_words(words.table["start"], words.table["end"])
        return pack(project(layers, states))

    with ThreadPoolExecutor(threads or os.cpu_count()) as pool:
        return list(pool.map(encode_one, texts))
