"""The trained weights, in a safetensors file that names each of them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file

from hayami.errors import ModelUnavailable
from hayami.model.layers import Layers
from hayami.model.word_vectors import bundled_vectors
from hayami.types.vectors import Floats

BUNDLED = Path(__file__).with_name("reader.safetensors")
FEATURES = Path(__file__).with_name("features.txt")
"""The name of each weight that the code reads: a layer and its feature. A test holds it to the code."""


@dataclass(frozen=True)
class Model:
    layers: Layers
    known_headers: list[list[str]]
    """The names of the training columns, whose vectors are the weights `known_columns`."""


def save_model(path: Path, weights: Mapping[str, Floats], known_headers: list[list[str]]) -> None:
    metadata = {
        "word_vectors": bundled_vectors().fingerprint,
        "known_headers": json.dumps(known_headers, ensure_ascii=False, separators=(",", ":")),
    }
    save_file({name: array.astype(np.float16) for name, array in weights.items()}, path, metadata)


@cache
def load_model(path: Path = BUNDLED) -> Model:
    with safe_open(path, "np") as file:
        metadata, names = file.metadata(), file.keys()
        weights = {name: file.get_tensor(name).astype(np.float32) for name in names}
    if odd := weights.keys() ^ FEATURES.read_text("utf-8").split():
        raise ModelUnavailable(
            f"The weights were fitted on other features than this code has: {min(odd)}.",
            value=min(odd),
            remedy="Install Hayami again, or train weights for this code.",
        )
    if metadata["word_vectors"] != bundled_vectors().fingerprint:
        raise ModelUnavailable(
            "The weights were fitted on other word vectors than the bundled ones.",
            remedy="Install Hayami again, or train the weights on these vectors.",
        )
    return Model(Layers(weights), json.loads(metadata["known_headers"]))
