"""The trained layer on the pretrained encoder, which narrows its vectors before they leave the stage."""

import numpy as np

from hayami.model.layers import Array, Layers
from hayami.types.vectors import Floats, quantise

ENCODED_WIDTH = 96
_PACKED = np.dtype([("scale", "f4"), ("integers", "i1", ENCODED_WIDTH)])


def project(layers: Layers, states: Array) -> Array:
    """A row of zeros, as at a passage's edge, stays zero."""
    return states @ layers.matrix("projection", {"encoder": states.shape[1]}, ENCODED_WIDTH)


def pack(projected: Floats) -> bytes:
    """In 8 bits, since a whole job's vectors wait in memory or in Redis."""
    packed = np.empty(len(projected), _PACKED)
    packed["integers"], packed["scale"] = quantise(projected, 127, axis=1)
    return packed.tobytes()


def unpack(packed: bytes) -> Floats:
    rows = np.frombuffer(packed, _PACKED)
    return np.asarray(rows["integers"] * rows["scale"][:, None])
