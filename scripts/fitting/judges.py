"""Fitting the networks that decide whether a phrase belongs to a column."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from fitting.cases import Case
from fitting.labelled import Labelled
from fitting.networks import Recipe, fit_network
from hayami.clustering.aligned.evidence import Evidence, Learner, Reader
from hayami.clustering.aligned.membership import Character, characterise, document_features, pair_features
from hayami.clustering.aligned.pool import Pool
from hayami.clustering.aligned.weights import Judge, Weights
from hayami.types.vectors import Floats

_ALONE = Recipe(units=32, epochs=4, decay=2e-3, members=3)
_IN_DOCUMENT = Recipe(units=16, epochs=5, decay=1e-3, members=2, dropout=0)


class Sight(NamedTuple):
    """What a judge is shown, and what it should answer."""

    pool: Pool
    evidence: Evidence
    character: Character
    labels: Floats
    weights: Floats


class Columns(NamedTuple):
    case: Case
    learner: Learner
    membership: Floats

    def from_within(self) -> Sight:
        """As the documents that they were made of meet them."""
        case, learner, membership = self
        evidence = learner.evidence(membership)
        character = characterise(case.pool, membership, evidence)
        return Sight(case.pool, evidence, character, *case.targets(*case.aims(membership)))

    def from_without(self, others: Labelled, weights: Weights) -> Sight:
        """As other documents of the same kind meet them."""
        case, learner, membership = self
        rest = Case(others, weights.salience, learner.background)
        evidence = Reader(learner.profile(membership), learner.background, weights.affinity).evidence(
            rest.pool
        )
        return Sight(rest.pool, evidence, self.from_within().character, *rest.targets(*case.aims(membership)))


def fit_judge(sights: Iterable[Sight]) -> Judge:
    shown = [(sight, pair_features(*sight[:3])) for sight in sights]

    def answers(sight: Sight, *pairs: np.ndarray) -> tuple[Floats, Floats]:
        return sight.labels[pairs], sight.weights[pairs]

    alone = fit_network(
        ((features, *answers(s, s.evidence.phrase, s.evidence.column)) for s, features in shown), _ALONE
    )
    second_looks = []
    for sight, features in shown:
        phrase, column, more = document_features(*sight[:3], alone(features))
        second_looks.append((more, *answers(sight, phrase, column)))
    return Judge(alone, fit_network(second_looks, _IN_DOCUMENT))
