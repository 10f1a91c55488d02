"""Whether a document is of a schema's kind: logistic regression on the words of its lead."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from scipy.sparse import vstack

from hayami.schemas.background import lead_features, load_background
from hayami.types.analysis import DocumentAnalysis

ROUTING_VERSION = 1
"""Raise it with any change to the features, the classifier or the background."""
_INVERSE_PENALTY = 10.0


class KindClassifier(Struct):
    words: list[int]
    """Hashed and sorted."""
    weights: list[float]
    intercept: float


def fit_classifier(
    accepted: Sequence[DocumentAnalysis], rejected: Sequence[DocumentAnalysis]
) -> KindClassifier | None:
    from sklearn.linear_model import LogisticRegression  # Slow to import, and applying does not need it.

    positives, background = lead_features(accepted), load_background().features
    if not positives.nnz:
        return None
    strays = lead_features(rejected)
    words = np.union1d(
        np.flatnonzero(np.bincount(positives.indices) >= min(2, len(accepted))), strays.indices
    )
    features = vstack([part[:, words] for part in (positives, strays, background)])
    labels = np.arange(features.shape[0]) < len(accepted)
    weights = (
        np.where(
            np.arange(len(labels)) < len(accepted) + len(rejected), background.shape[0] / len(accepted), 1
        )
        / 2
    )
    model = LogisticRegression(C=_INVERSE_PENALTY).fit(features, labels, weights)
    return KindClassifier(words.tolist(), model.coef_[0].tolist(), float(model.intercept_[0]))


def classify(classifier: KindClassifier, documents: Sequence[DocumentAnalysis]) -> list[float]:
    """Each document's logit."""
    features = lead_features(documents)[:, classifier.words]
    logits: list[float] = (features @ np.array(classifier.weights) + classifier.intercept).tolist()
    return logits
