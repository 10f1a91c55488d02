"""What a column's members have in common, as each document sees it from the other documents."""

from functools import cached_property

import numpy as np

from hayami.clustering.columns.scorer import Members, Spans
from hayami.model.layers import Layers
from hayami.types.vectors import Floats

_RIDGE = 6.0
_MOST_EVIDENCE = 10
"""In documents. Training sees no larger batches, so more count as this many."""


class Regression:
    """Ridge regression from spans' vectors to membership, which finds the cues that set a column apart."""

    def __init__(self, vectors: Floats, mask: Floats) -> None:
        documents, _, spans, _ = vectors.shape
        flat = (vectors.swapaxes(1, 2).reshape(documents, spans, -1) * mask[..., None]).reshape(
            documents * spans, -1
        )
        gram = flat.T @ flat + _RIDGE * np.eye(flat.shape[1], dtype=np.float32)
        # NumPy's own routines: SciPy's have a second pool of threads, which would spin against the first.
        self._whitening = np.linalg.inv(np.linalg.cholesky(gram)).T
        whitened = flat @ self._whitening
        self._whitened = whitened.reshape(documents, spans, -1)

    @cached_property
    def _leave_out(self) -> Floats:
        """By Woodbury's identity, this turns the one fit into a fit without each document."""
        leverage = self._whitened @ self._whitened.swapaxes(1, 2)
        return np.asarray(np.linalg.inv(np.eye(leverage.shape[1], dtype=np.float32) - leverage), np.float32)

    def leave_one_out(self, membership: Floats) -> Floats:
        own = membership @ self._whitened
        return np.asarray((own.sum(axis=0) - own) @ self._whitened.swapaxes(1, 2) @ self._leave_out)

    def coefficients(self, membership: Floats) -> Floats:
        """(columns, blocks x BLOCK), fitted on all the documents."""
        sums = (membership @ self._whitened).sum(axis=0)
        return np.asarray(sums @ self._whitening.T)


def members_elsewhere(
    layers: Layers, spans: Spans, regression: Regression, membership: Floats, *, are_given: bool
) -> Members:
    """`membership` is (documents, columns, spans), and sums to at most 1 in each cell."""
    own = layers.constant(membership[:, None]) @ spans.vectors
    filled, squares = membership.sum(axis=-1), np.square(membership).sum(axis=-1)
    count = np.maximum(filled.sum(axis=0) - filled, 0)
    others = len(membership) - 1
    return Members(
        (own.sum(0) - own) / layers.constant(softened(count)[:, None, :, None]),
        regression.leave_one_out(membership) * (np.float32(others) / softened(count))[..., None],
        member_statistics(count, squares.sum(axis=0) - squares, others, are_given=are_given),
    )


def member_statistics(
    count: Floats, squares: Floats, documents: float, *, are_given: bool
) -> dict[str, Floats]:
    """`count` is the sum of the members' shares in that many documents, and `squares` of their squares."""
    return {
        "count": np.log1p(np.minimum(count, _MOST_EVIDENCE)),
        "coverage": count / max(documents, 1),
        "sharpness": squares / softened(count),
        "documents": np.full_like(count, np.log1p(min(documents, _MOST_EVIDENCE)) / 2),
        "are_given": np.full_like(count, are_given),
    }


def softened(count: Floats) -> Floats:
    """As a divisor, so that a column with next to no members has next to no evidence."""
    return count + np.float32(0.2)
