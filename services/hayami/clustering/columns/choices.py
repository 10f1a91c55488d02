"""From the scores of a document's spans to the values of its cell."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from hayami.clustering.columns.candidates import Candidates
from hayami.types.vectors import Floats

LEAST_PROBABILITY = 0.2
_LEAST_BEST_PROBABILITY = 0.35
_ENOUGH_TO_JUDGE = 5
_LEAST_LIST_PROBABILITY = 0.45
_LEAST_LIST_RATIO = 0.2
_LEAST_LIST_SHARE = 0.35
_MOST_VALUES = 30
_CONFIDENCE_SLOPE, _CONFIDENCE_BIAS = 0.7, -0.45
"""Platt scaling, chosen on the benchmark's dev kinds."""
_COLUMN_DOUBT = 0.5


class Choice(NamedTuple):
    span: int
    """Which of the document's candidates."""
    probability: float


def choose_column(
    documents: Sequence[Candidates], logits: Floats, multiple: bool | None
) -> list[list[Choice]]:
    """By document. Unless `multiple` says, the column is a list if enough documents have several values."""
    choices = [
        choose(d, own, is_list=multiple is not False) for d, own in zip(documents, logits, strict=True)
    ]
    best = max((own[0].probability for own in choices if own), default=0)
    if best < _LEAST_BEST_PROBABILITY and len(documents) >= _ENOUGH_TO_JUDGE:
        return [[] for _ in documents]  # Weak guesses throughout mean that no document states the column.
    return choices if multiple or is_list(choices) else [own[:1] for own in choices]


def choose(document: Candidates, logits: Floats, *, is_list: bool) -> list[Choice]:
    """The likeliest value first."""
    raised = np.exp(logits[: len(document)])
    choices: list[Choice] = []
    first_support = 0.0
    while len(choices) < (_MOST_VALUES if is_list else 1):
        # A value's mentions and near readings count for it, as any of them would be right.
        best = int((document.likeness @ raised + raised * 0.01).argmax())
        is_alike = document.likeness[best] > 0
        support = float(raised[is_alike].sum())
        # Against the empty cell alone, since the other values of a list are no rivals.
        probability = support / (1 + (support if choices else float(raised.sum())))
        if probability < (_LEAST_LIST_PROBABILITY if choices else LEAST_PROBABILITY):
            break
        first_support = first_support or support
        if support < _LEAST_LIST_RATIO * first_support and not _is_listed_with(document, best, choices):
            break
        choices.append(Choice(best, probability))
        mentions = document.likeness[best] == 1
        raised = raised * ~(is_alike | document.overlaps[mentions].any(axis=0))
    return choices


def _is_listed_with(document: Candidates, span: int, choices: list[Choice]) -> bool:
    """Whether just one word, such as 、 or と, parts it from a value already chosen."""
    first, last = document.words[span]
    firsts, lasts = document.words[[choice.span for choice in choices]].T
    return bool(((first - lasts == 2) | (firsts - last == 2)).any())


def confidence(probability: float, importance: float) -> float:
    """That a cell is right, in a column of that importance. On new kinds the scorer is too sure."""
    logit = np.log(probability / max(1 - probability, 1e-6))
    return float(expit(_CONFIDENCE_SLOPE * logit + _CONFIDENCE_BIAS) * (1 - _COLUMN_DOUBT * (1 - importance)))


def is_list(by_document: Sequence[Sequence[object]]) -> bool:
    counts = [len(choices) for choices in by_document if choices]
    return sum(count > 1 for count in counts) >= _LEAST_LIST_SHARE * len(counts)
