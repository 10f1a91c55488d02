"""Trains fastText on the corpora, and keeps what the bundled file needs of it."""

import random
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import fasttext
import numpy as np
from xxhash import xxh3_64_hexdigest

from hayami.embedding.training import train_vectors
from hayami.model.word_vectors import ngrams
from hayami.tokenizer.corpus import training_lines
from hayami.types.vectors import quantise, unit

_DIMENSIONS = 96
_WORDS, _NGRAMS = 50_000, 20_000
_WHITENED_WORDS = 20_000


def make_word_vectors(texts: Iterable[str], output: Path) -> None:
    # Repeated sentences, of which notices have many, would outweigh the rest.
    lines = list(dict.fromkeys(training_lines(texts)))
    random.Random(0).shuffle(lines)
    with tempfile.TemporaryDirectory() as folder:
        train_vectors(lines, Path(folder, "model.bin"), dimensions=_DIMENSIONS, epochs=6, progress=True)
        compact(Path(folder, "model.bin"), output)


def compact(model_file: Path, output: Path) -> None:
    model = fasttext.load_model(str(model_file))
    words = model.get_words()[:_WORDS]
    counts = Counter(gram for word in model.get_words() for gram in ngrams(word))
    grams = [gram for gram, _ in counts.most_common(_NGRAMS)]
    vectors = np.array([model.get_word_vector(word) for word in words])
    gram_vectors = np.array([model.get_input_vector(model.get_subword_id(gram)) for gram in grams])
    integers, scales = quantise(np.concatenate([vectors, gram_vectors]), 31, axis=1)
    common = unit(vectors[:_WHITENED_WORDS])
    _, deviations, axes = np.linalg.svd(common - common.mean(axis=0), full_matrices=False)
    np.savez_compressed(
        output,
        words=np.frombuffer("\n".join(words).encode(), np.uint8),
        ngrams=np.frombuffer("\n".join(grams).encode(), np.uint8),
        integers=integers,
        scales=scales,
        mean=common.mean(axis=0),
        # Half-way: whitening in full would raise the narrow axes, which are mostly noise, to the wide.
        whitening=axes.T / np.sqrt(deviations),
        fingerprint=xxh3_64_hexdigest(integers.tobytes()),
    )
