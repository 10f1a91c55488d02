"""Finding and loading the vector model."""

import re
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

from hayami.errors import ModelUnavailable
from hayami.model.word_vectors import bundled_vectors
from hayami.types.vectors import Bools, Floats

_REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*(?<!\.bin)(?<!\.vec)", re.ASCII)
_REMEDY = (
    "Set HAYAMI_VECTORS to a fastText .bin or .vec file, or to a Hugging Face repository with a model.bin; "
    "or unset it to use the bundled vectors."
)
_loading = threading.Lock()  # Two threads must not each load gigabytes.


class VectorModel(Protocol):
    name: str
    fingerprint: str

    def __hash__(self) -> int: ...

    @property
    def dimensions(self) -> int: ...

    def lookup(self, keys: Sequence[str]) -> tuple[Floats, Bools]:
        """(keys, dimensions) vectors, and (keys,) whether each key is in the vocabulary."""

    def frequent_vectors(self, limit: int) -> Floats:
        """(at most limit, dimensions), of the commonest words."""


def load_model(name: str | None) -> VectorModel:
    """A fastText file or Hugging Face repository, or the bundled vectors. Loaded once a process."""
    with _loading:
        return _load(name or None)


@cache
def _load(name: str | None) -> VectorModel:
    if name is None:
        return bundled_vectors()
    from hayami.embedding.fasttext_files import SubwordModel, read_vec

    try:
        path = Path(name).expanduser()
        if not path.exists() and _REPOSITORY.fullmatch(name):
            path = _download(name)
        return read_vec(name, path) if path.suffix.lower() == ".vec" else SubwordModel(name, path)
    except (OSError, ValueError) as error:
        raise _unavailable(name, getattr(error, "strerror", None) or str(error)) from error


def _download(repository: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(repository, "model.bin"))
    except Exception as error:  # The client's errors share no base class.
        reason = f"there is no such file, and the download from Hugging Face failed ({type(error).__name__})"
        raise _unavailable(repository, reason) from error


def _unavailable(name: str, reason: str) -> ModelUnavailable:
    return ModelUnavailable(f"Cannot load the vector model {name}: {reason}.", value=name, remedy=_REMEDY)
