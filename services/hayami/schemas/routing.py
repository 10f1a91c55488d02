"""Whether a document is of a schema's kind: logistic regression on the words of its lead."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from hayami.schemas.background import lead_features, load_background
from hayami.types.analysis import DocumentAnalysis

ROUTING_VERSION = 5
"""Raise it with any change to the features, the classifier or the background."""
_INVERSE_PENALTY = 10.0
_ROUGH_INVERSE_PENALTY = 0.05
_ALIKE = 0.8
"""A background document counts as of the kind once its score is this far from the median towards theirs."""
_UNSEEN_BIAS = 1.0
"""New documents of the kind score about this much lower than those that it was fitted on."""


class KindClassifier(Struct):
    words: list[int]
    """Hashed and sorted."""
    weights: list[float]
    intercept: float


def fit_classifier(
    accepted: Sequence[DocumentAnalysis], rejected: Sequence[DocumentAnalysis]
) -> KindClassifier | None:
    """None if no accepted document has a word."""
    positives, strays = lead_features(accepted), lead_features(rejected)
    # A word of a single document is mostly a name, which says nothing of the kind.
    document_frequency = np.bincount(positives.indices)
    if not document_frequency.any():
        return None
    shared = np.flatnonzero(document_frequency >= min(2, document_frequency.max()))
    words = np.union1d(shared, strays.indices)
    positives, strays, background = (
        part[:, words] for part in (positives, strays, load_background().features)
    )
    # The background is unlabelled, and would otherwise teach that its own documents of the kind are strays.
    rough, _ = _regress(positives, strays, background, _ROUGH_INVERSE_PENALTY)
    scores = background @ rough
    limit = _ALIKE * np.quantile(positives @ rough, 0.25) + (1 - _ALIKE) * np.median(scores)
    others = background[np.flatnonzero(scores <= max(limit, np.median(scores)))]
    weights, intercept = _regress(positives, strays, others, _INVERSE_PENALTY)
    return KindClassifier(words.tolist(), weights.tolist(), intercept + _UNSEEN_BIAS)


def _regress(
    positives: csr_array, strays: csr_array, background: csr_array, inverse_penalty: float
) -> tuple[NDArray[np.float64], float]:
    """The positives together weigh as much as the background, and a stray as much as one of them."""
    from sklearn.linear_model import LogisticRegression  # Slow to import, and applying does not need it.

    sizes = [part.shape[0] for part in (positives, strays, background)]
    emphasis = sizes[2] / sizes[0]
    model = LogisticRegression(C=inverse_penalty / 2, max_iter=300).fit(
        vstack([positives, strays, background]),
        np.repeat([1, 0, 0], sizes),
        np.repeat([emphasis, emphasis, 1.0], sizes),
    )
    return model.coef_[0], float(model.intercept_[0])


def classify(classifier: KindClassifier, documents: Sequence[DocumentAnalysis]) -> list[float]:
    """Each document's logit."""
    features = lead_features(documents)[:, classifier.words]
    logits: list[float] = (features @ np.array(classifier.weights) + classifier.intercept).tolist()
    return logits
