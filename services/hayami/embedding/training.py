"""Training a fastText model on the user's own text."""

import os
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import fasttext

from hayami.errors import InvalidInput

MAX_DIMENSIONS = 1000
_MAX_BUCKETS = 200_000
_BUCKETS_PER_WORD = 2


class Trained(NamedTuple):
    tokens: int
    words: int
    dimensions: int


def train_vectors(
    lines: Iterable[str],
    output: Path,
    *,
    dimensions: int = 300,
    epochs: int = 5,
    min_count: int = 5,
    threads: int | None = None,
    progress: bool = False,
) -> Trained:
    """Train skip-gram vectors on lines of space-separated words, and save them as a `.bin` file.

    Only one thread gives the same model each time. With more, `progress` shows on standard error.
    """
    threads = (os.cpu_count() or 1) if threads is None else threads
    if not 1 <= dimensions <= MAX_DIMENSIONS or min(epochs, min_count, threads) < 1:
        raise InvalidInput(
            f"Dimensions must be from 1 to {MAX_DIMENSIONS}; epochs, least count and threads at least 1."
        )
    if output.suffix.lower() == ".vec" or output.is_dir():
        raise InvalidInput(f"Cannot save a model as {output}.", remedy="Name a .bin file.")
    # Working beside the output finds an unwritable place before training, and lets the save be atomic.
    try:
        workspace = tempfile.TemporaryDirectory(prefix=".hayami-training-", dir=output.parent)
    except OSError as error:
        raise InvalidInput(f"Cannot write {output}: {error.strerror}.", value=str(output)) from error
    with workspace as folder:
        corpus, partial = Path(folder, "corpus.txt"), Path(folder, "model.bin")
        counts = _write_corpus(lines, corpus)
        words = sum(count >= min_count for count in counts.values())
        if words < 2:
            raise InvalidInput(
                f"The corpus is too small: {words} of its words occur {min_count} times or more.",
                code="corpus_too_small",
                remedy="Give more text, or lower the least count.",
            )
        model = fasttext.train_unsupervised(
            str(corpus),
            model="skipgram",
            dim=dimensions,
            epoch=epochs,
            minCount=min_count,
            # Japanese words are short: with its boundary mark, one kanji is already a useful n-gram.
            minn=2,
            maxn=3,
            bucket=min(_MAX_BUCKETS, _BUCKETS_PER_WORD * words),
            thread=threads,
            verbose=2 if progress else 0,
        )
        model.save_model(str(partial))
        partial.replace(output)
    return Trained(counts.total(), words, dimensions)


def _write_corpus(lines: Iterable[str], path: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    with path.open("w", encoding="utf-8") as file:
        for line in lines:
            counts.update(line.split())
            file.write(line + "\n")
    return counts
