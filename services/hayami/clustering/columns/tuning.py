"""A linear model for one column, fitted on its taught rows, that corrects the scorer's logits."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from hayami.clustering.columns.scorer import Spans
from hayami.types.vectors import Floats

_PENALTY = 0.4
_AGAINST_EMPTY = 0.3
_MOST_ITERATIONS = 40


def tuning_features(spans: Spans, logits: Floats) -> Floats:
    """(documents, spans, features), for one column's logits."""
    documents, count = logits.shape
    vectors = spans.vectors.swapaxes(1, 2).reshape(documents, count, -1)
    scalars = np.stack([np.maximum(logits, -20) / 4, np.ones_like(logits)], axis=-1)
    return np.concatenate([vectors, scalars], axis=-1)


def fit_tuning(spans: Spans, logits: Floats, mentions: Floats, weights: Floats) -> Floats:
    """Coefficients of `tuning_features`. Each document's `logits` must come from the other documents.

    `mentions` is (documents, values, spans), 1 where the span states that value of the cell.
    """
    features = tuning_features(spans, logits)
    flat = features.reshape(-1, features.shape[-1])
    is_value, is_wrong = mentions.max(axis=2) > 0, spans.mask * (1 - mentions.max(axis=1))
    empty_weight = np.where(is_value.sum(axis=1) > 0, _AGAINST_EMPTY, 1)

    def loss(coefficients: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        """As in training: a value should beat the empty cell, and both should beat the wrong spans."""
        corrected = logits + (flat @ coefficients.astype(np.float32)).reshape(logits.shape)
        raised = np.exp(np.clip(corrected, -80, 80), dtype=np.float64)
        right = np.einsum("dvs,ds->dv", mentions, raised) + ~is_value
        rest = 1 + (raised * is_wrong).sum(axis=1)
        against_all, against_empty = (1 - _AGAINST_EMPTY) * is_value, _AGAINST_EMPTY * is_value
        by_value = against_all * np.log1p(rest[:, None] / right) + against_empty * np.log1p(1 / right)
        value = weights @ (by_value.sum(axis=1) + empty_weight * np.log(rest))
        by_right = against_all / (right + rest[:, None]) + against_empty / (right + 1) - is_value / right
        by_rest = (against_all / (right + rest[:, None])).sum(axis=1) + empty_weight / rest
        errors = (
            weights[:, None]
            * raised
            * (np.einsum("dv,dvs->ds", by_right, mentions) + by_rest[:, None] * is_wrong)
        )
        gradient = errors.astype(np.float32).ravel() @ flat + _PENALTY * coefficients
        return float(value + _PENALTY / 2 * coefficients @ coefficients), gradient

    start = np.zeros(flat.shape[1])
    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _MOST_ITERATIONS})
    return np.asarray(fitted.x, np.float32)
