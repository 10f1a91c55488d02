"""Learned columns, ready for documents that they were not learned from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hayami.clustering.aligned.background import Background
from hayami.clustering.aligned.candidates import Candidates
from hayami.clustering.aligned.evidence import Learner, Profile, Reader
from hayami.clustering.aligned.kind import Kind, kind_features, learn_kind
from hayami.clustering.aligned.membership import Character, characterise, judge
from hayami.clustering.aligned.pool import Pool
from hayami.clustering.aligned.space import Space
from hayami.clustering.aligned.weights import Weights
from hayami.types.batch import Batch
from hayami.types.vectors import Floats

LEAST_APPLIED_CHANCE = 0.3
"""Lower than for the documents learned from, as the F1 that can be reached is lower."""
_CHUNK_PHRASES = 3000
"""Small enough for the arrays to stay in the processor's cache."""


@dataclass
class Model:
    background: Background
    profile: Profile
    character: Character
    kind: Kind


class Verdict(NamedTuple):
    pool: Pool
    chances: Floats
    """(phrases, columns)"""
    kind_features: Floats


def make_model(learner: Learner, membership: Floats, importance: Floats, weights: Weights) -> Model:
    pool, evidence = learner.pool, learner.evidence(membership)
    character = characterise(pool, membership, evidence)
    chances = judge(pool, evidence, character, weights.final)
    return Model(
        learner.background, learner.profile(membership), character, learn_kind(pool, chances, importance)
    )


class Applier:
    def __init__(self, model: Model, weights: Weights) -> None:
        self.model, self._weights = model, weights
        self._reader = Reader(model.profile, model.background, weights.affinity)

    def read(self, candidates: Candidates) -> Verdict:
        pool = Pool(candidates, self.model.background.look_up(candidates), self._weights.salience)
        chances = judge(pool, self._reader.evidence(pool), self.model.character, self._weights.applied)
        return Verdict(pool, chances, kind_features(pool, chances, self.model.kind))

    def kind_odds(self, verdict: Verdict) -> Floats:
        """For each document, the log-odds that it is of the model's kind."""
        return self._weights.kind(verdict.kind_features)


def in_chunks(batch: Batch, indexes: Sequence[int], space: Space) -> Iterator[tuple[list[int], Candidates]]:
    """The documents at `indexes` that have phrases, a few at a time."""
    analyses = batch.analysis.documents
    chunk: list[int] = []
    phrases = 0
    indexes = [index for index in indexes if analyses[index].phrases]
    for index in indexes:
        chunk.append(index)
        phrases += len(analyses[index].phrases)
        if phrases >= _CHUNK_PHRASES or index == indexes[-1]:
            yield chunk, Candidates([analyses[member] for member in chunk], space)
            chunk, phrases = [], 0
