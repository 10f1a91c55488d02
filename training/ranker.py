"""Fits the ranker on the columns that discovery grows in the training kinds."""

from collections.abc import Sequence

import numpy as np

from hayami.clustering.columns.candidates import Candidates, padded, span_keys
from hayami.clustering.columns.discovery import discover
from hayami.clustering.columns.ranking import ColumnFeatures, rank_logits
from hayami.clustering.columns.rounds import Pool
from hayami.model.layers import Layers
from hayami.types.vectors import Floats
from training.classifier import fit_classifier
from training.examples import Example, Kind
from training.fitting import Weights

_FEWEST_DOCUMENTS, _MOST_DOCUMENTS = 8, 12
_NEAR_HIT = 0.8


def fit_ranker(kinds: Sequence[Kind], reader: Weights) -> Weights:
    layers = Layers(reader)
    rows, targets = [], []
    for number, kind in enumerate(kind for kind in kinds if len(kind.examples) >= _FEWEST_DOCUMENTS):
        for features, f1 in _grow(layers, kind, is_accurate=number % 3 > 0):
            rows.append(features)
            targets.append(f1)
    return fit_classifier(rank_logits, rows, np.concatenate(targets))


def _grow(layers: Layers, kind: Kind, *, is_accurate: bool) -> list[tuple[dict[str, Floats], Floats]]:
    """The features and F1 of the columns of each round."""
    examples = kind.examples[:_MOST_DOCUMENTS]
    documents = [example.read(layers, is_accurate=is_accurate) for example in examples]
    pool = Pool(layers, documents)
    gold = padded(
        [_credit(e, document, len(kind.names)) for e, document in zip(examples, documents, strict=True)]
    )
    stated = np.bincount(np.concatenate([np.unique(e.columns) for e in examples]), minlength=len(kind.names))
    described, seen = ColumnFeatures(pool), []

    def rate(membership: Floats, round: int) -> Floats:
        """Stands in for the ranker, and notes what it would be asked."""
        features = described.of(membership, round)
        is_filled = (membership @ pool.sameness).max(axis=-1) > 0.25
        hits = (
            np.take_along_axis(gold, membership.argmax(axis=-1)[:, None], axis=-1) * is_filled[:, None]
        ).sum(0)
        f1 = (2 * hits / np.maximum(stated[:, None] + is_filled.sum(axis=0), 1)).max(axis=0)
        kept = slice(None, None, 3 if round == 1 else 1)
        seen.append(({name: values[kept] for name, values in features.items()}, f1[kept]))
        return np.asarray(0.3 + features["coverage"][:, 0] * features["prior_probability"][:, 0] / 6)

    discover(pool, rate=rate)
    return seen


def _credit(example: Example, document: Candidates, columns: int) -> Floats:
    """(columns, the document's candidates)"""
    places = span_keys(example.passage.spans).searchsorted(span_keys(document.spans[0]))
    credit = np.zeros((columns, len(document)), np.float32)
    np.maximum.at(credit, example.columns, example.credit[:, places])
    return np.where(credit == 1, 1, _NEAR_HIT * (credit > 0)).astype(np.float32)
