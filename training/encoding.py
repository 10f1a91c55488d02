"""The pretrained encoder's vectors, kept on disk because they take a good part of a training run."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_hexdigest

from hayami.embedding.encoder import Encoder, Subwords
from hayami.embedding.encoder_files import encoder_folder
from hayami.settings import load_settings
from hayami.types.words import Words


class CachedEncoder:
    def __init__(self, cache: Path) -> None:
        settings = load_settings()
        folder = encoder_folder(settings.cache_dir, settings.encoder)
        self._encoder = Encoder(folder, settings.onnx_providers)
        self._cache = cache / folder.name
        self._cache.mkdir(parents=True, exist_ok=True)

    def __call__(self, words: Words) -> NDArray[np.float16]:
        return self.subwords(words.text).of_words(words.table["start"], words.table["end"]).astype(np.float16)

    def subwords(self, text: str) -> Subwords:
        path = self._cache / f"{xxh3_64_hexdigest(text.encode())}.npz"
        if not path.exists():
            states, offsets = self._encoder.encode(text)
            np.savez(path, states=states.astype(np.float16), offsets=offsets)
        with np.load(path) as arrays:
            return Subwords(arrays["states"], arrays["offsets"])
