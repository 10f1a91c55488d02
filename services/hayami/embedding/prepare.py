"""`python -m hayami.embedding.prepare [MODEL]` fills the cache ahead of time, as an image build must."""

import sys

from hayami.embedding.classes import class_centres
from hayami.embedding.model import load_model


def prepare_cache(name: str | None = None) -> None:
    """Afterwards the model works with a read-only cache and without ja-ginza."""
    class_centres(load_model(name))


if __name__ == "__main__":
    prepare_cache(*sys.argv[1:2])
