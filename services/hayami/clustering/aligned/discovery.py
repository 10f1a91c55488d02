"""Finding the columns of a sample of documents."""

from typing import NamedTuple

import numpy as np

from hayami.clustering.aligned.evidence import Learner
from hayami.clustering.aligned.membership import Character, characterise, choose, judge
from hayami.clustering.aligned.pool import Pool
from hayami.clustering.aligned.ranking import column_features, distinct_best, rival_features, says_something
from hayami.clustering.aligned.seeds import seed_columns
from hayami.clustering.aligned.weights import Judge, Weights, sigmoid
from hayami.types.vectors import Floats

_LEAST_MEMBER = 0.2
_SPARE_COLUMNS = 9
_LEAST_IMPORTANCE = 0.03


class Found(NamedTuple):
    chances: Floats
    """(phrases, columns)"""
    importance: Floats
    """(columns,), falling."""


def reassign(learner: Learner, membership: Floats, weights: Judge) -> tuple[Floats, Character]:
    """Each phrase's chances, judged by the columns' members in the other documents."""
    evidence = learner.evidence(membership)
    character = characterise(learner.pool, membership, evidence)
    return judge(learner.pool, evidence, character, weights), character


def members_of(pool: Pool, chances: Floats) -> Floats:
    return chances * choose(pool, chances, _LEAST_MEMBER)


def draft_columns(learner: Learner, weights: Weights) -> tuple[Floats, Character]:
    return reassign(learner, seed_columns(learner, weights.affinity), weights.draft)


def shortlist(pool: Pool, chances: Floats, character: Character, weights: Weights, most: int) -> Floats:
    """The membership of a few more drafts than are wanted in the end."""
    cells = choose(pool, chances)
    worth = weights.rank(column_features(pool, chances, cells, character))
    best = distinct_best(pool, cells, worth, most + _SPARE_COLUMNS, penalty=2)
    return members_of(pool, chances[:, best])


def discover(learner: Learner, weights: Weights, most: int) -> Found:
    pool = learner.pool
    if len(pool.row_starts) == 1:
        return _lone_columns(pool, most)
    membership = shortlist(pool, *draft_columns(learner, weights), weights, most)
    return choose_columns(pool, *settle(learner, membership, weights), weights, most)


def choose_columns(pool: Pool, chances: Floats, features: Floats, weights: Weights, most: int) -> Found:
    cells, worth = choose(pool, chances), weights.rerank(features)
    cells &= says_something(pool, cells) & (sigmoid(worth) > _LEAST_IMPORTANCE)
    order = distinct_best(pool, cells, worth, most, penalty=4)
    importance = np.minimum.accumulate(sigmoid(worth[order]))
    chances = chances[:, order]
    # A phrase fills two columns only where neither has a clearly better claim.
    return Found(chances * (chances >= chances.max(axis=1, keepdims=True, initial=0) - 0.15), importance)


def settle(learner: Learner, membership: Floats, weights: Weights) -> tuple[Floats, Floats]:
    """The chances once the chosen columns compete, and the columns' features for `Weights.rerank`."""
    pool = learner.pool
    chances, character = reassign(learner, membership, weights.final)
    cells = choose(pool, chances)
    features = column_features(pool, chances, cells, character)
    return chances, rival_features(pool, chances, cells, character, features, weights.rank(features))


def _lone_columns(pool: Pool, most: int) -> Found:
    """With nothing to compare a document to, each of its most salient phrases is a column."""
    salience = sigmoid(pool.salience)
    phrases = np.flatnonzero(choose(pool, salience[:, None], 0.05))
    phrases = phrases[np.argsort(-salience[phrases], kind="stable")][:most]
    chances = np.zeros((pool.size, len(phrases)), np.float32)
    chances[phrases, np.arange(len(phrases))] = 0.5
    return Found(chances, salience[phrases])
