"""The fitted numbers, kept as plain JSON. `scripts/fit_weights.py` makes them."""

import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import msgspec
import numpy as np
from xxhash import xxh3_64_hexdigest

from hayami.clustering.aligned.arrays import Hashes
from hayami.clustering.aligned.precedents import Precedents
from hayami.errors import ModelUnavailable
from hayami.types.vectors import Floats

BUNDLED = Path(__file__).with_name("weights.json")


@dataclass
class Network:
    """One hidden layer of rectified units, and one output: a log-odds."""

    hidden: Floats
    """(features, units)"""
    hidden_bias: Floats
    output: Floats
    output_bias: float

    def __call__(self, features: Floats) -> Floats:
        units = features @ self.hidden
        units += self.hidden_bias
        odds: Floats = np.maximum(units, 0, out=units) @ self.output + np.float32(self.output_bias)
        return odds


@dataclass
class Affinity:
    """Log-odds that two phrases share a column.

    A network reads each phrase alone and says what matters about it: a date is told by its neighbours, a
    quantity by its unit. All but `distance` is a sum of products, and so a kernel.
    """

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    """(units, outputs): a weight for each cue slot and each block, a vector for the role, and a bias."""
    output_bias: Floats
    distance: Floats
    """For differences in position, length and salience."""


@dataclass
class Judge:
    """Decides whether a phrase belongs to a column."""

    alone: Network
    in_document: Network
    """Looks again, knowing how the document's other phrases fared."""


@dataclass(eq=False)
class Weights:
    salience: Network
    affinity: Affinity
    draft: Judge
    """For columns that are still forming, many of them near copies."""
    rank: Network
    final: Judge
    """For the chosen columns, which compete for each phrase."""
    rerank: Network
    applied: Judge
    """For new documents, which look less like a column than those that it was made of."""
    precedents: Precedents
    header: Network
    kind: Network
    fingerprint: str = ""


def sigmoid(odds: Floats) -> Floats:
    chance: Floats = 1 / (1 + np.exp(-np.maximum(odds, -30)))
    return chance


def load_weights() -> Weights:
    """The bundled weights, or those in the file that HAYAMI_WEIGHTS names."""
    return _read(Path(os.environ.get("HAYAMI_WEIGHTS") or BUNDLED))


@lru_cache(maxsize=4)
def _read(path: Path) -> Weights:
    try:
        data = path.read_bytes()
        weights = msgspec.json.decode(
            data,
            type=Weights,
            dec_hook=lambda kind, value: np.array(value, np.uint32 if kind == Hashes else np.float32),
        )
    except (OSError, msgspec.DecodeError) as error:
        raise ModelUnavailable(
            f"The weights in {path} cannot be read: {error}.", remedy="Unset HAYAMI_WEIGHTS."
        ) from error
    weights.fingerprint = xxh3_64_hexdigest(data)
    return weights
