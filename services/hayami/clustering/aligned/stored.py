"""A model as the text that a schema carries, and the fingerprint that says whether it still holds."""

import base64
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_hexdigest

from hayami.clustering.aligned.model import Model
from hayami.clustering.aligned.weights import load_weights
from hayami.types.batch import Batch
from hayami.types.fingerprints import source_fingerprint
from hayami.types.schemas import Schema
from hayami.types.tables import ColumnType

_HALF_MAX = float(np.finfo(np.float16).max)
_STORED_TYPES = {"<f2": np.float32, "<u4": np.uint32, "<i4": np.intp}

Pin = tuple[int, int, float, ColumnType]
"""The start, end, confidence and type of a cell."""


@dataclass
class Stored:
    model: Model
    pins: dict[int, dict[int, list[Pin]]]
    """By a text's key and then by column: the cells of the schema's own documents."""
    coverage: list[float]


def _pack(array: NDArray[Any]) -> tuple[str, tuple[int, ...], bytes]:
    if array.dtype.kind == "f":
        return "<f2", array.shape, array.clip(-_HALF_MAX, _HALF_MAX).astype("<f2").tobytes()
    code = "<u4" if array.dtype.kind == "u" else "<i4"
    return code, array.shape, array.astype(code).tobytes()


def _unpack(_: type, packed: tuple[str, list[int], bytes]) -> NDArray[Any]:
    code, shape, data = packed
    return np.frombuffer(data, code).astype(_STORED_TYPES[code]).reshape(shape)


def encode(stored: Stored) -> str:
    return base64.b64encode(msgspec.msgpack.encode(stored, enc_hook=_pack)).decode()


def decode(profile: str) -> Stored:
    """Raises ValueError for anything that `encode` did not write."""
    try:
        stored = msgspec.msgpack.decode(base64.b64decode(profile), type=Stored, dec_hook=_unpack)
    except (msgspec.DecodeError, KeyError) as error:
        raise ValueError("not a profile") from error
    # Sparse products do not check their indexes.
    ids = stored.model.profile.cue_ids
    if ids.min() < 0 or ids.max() >= len(stored.model.background.cues):
        raise ValueError("a profile's cue lies outside its background")
    return stored


@cache
def _method_fingerprint() -> str:
    return source_fingerprint("clustering/aligned", "types/concepts.py")


def fingerprint(schema: Schema, batch: Batch) -> str:
    """Of the vectors, the tokenizer's rules, the method with its weights, and the schema's own content."""
    content = schema.model_dump_json(
        include={"options": True, "documents": True, "columns": {"__all__": {"id", "examples", "empty_in"}}}
    )
    parts = (
        batch.vectors.fingerprint,
        batch.analysis.fingerprint,
        _method_fingerprint() + load_weights().fingerprint,
        content,
        schema.profile,
    )
    return "-".join(xxh3_64_hexdigest(part.encode()) for part in parts)
