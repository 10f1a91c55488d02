"""Finding the columns of a sample of documents."""

from typing import NamedTuple

import numpy as np

from hayami.clustering.aligned.affinity import seed_columns
from hayami.clustering.aligned.evidence import Learner
from hayami.clustering.aligned.membership import Character, characterise, choose, judge
from hayami.clustering.aligned.pool import Pool
from hayami.clustering.aligned.ranking import column_features, distinct_best, rival_features
from hayami.clustering.aligned.weights import Judge, Weights, sigmoid
from hayami.domain.vectors import Floats, unit
from hayami.clustering.aligned.tuning import T

_LEAST_MEMBER = 0.2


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


def without_copies(pool: Pool, membership: Floats) -> Floats:
    """Drop the columns that have shrunk to one document or grown into a larger one."""
    membership = membership[:, np.count_nonzero(pool.row_max(membership), axis=0) > 1]
    membership = membership[:, np.argsort(-membership.sum(axis=0), kind="stable")]
    directions = unit(membership.T)
    return membership[:, np.tril(directions @ directions.T, -1).max(axis=1, initial=0) < T["dup"]]


def draft_columns(learner: Learner, weights: Weights) -> tuple[Floats, Character]:
    pool = learner.pool
    chances, character = reassign(learner, seed_columns(pool, learner.kernel, weights.affinity), weights.draft)
    for _ in range(T["rounds"] - 1):
        chances, character = reassign(learner, without_copies(pool, members_of(pool, chances)), weights.draft)
    return chances, character


def best_columns(pool: Pool, chances: Floats, character: Character, weights: Weights, most: int) -> tuple[Floats, Floats]:
    """Their membership and their importance."""
    cells = choose(pool, chances, T["thr"])
    worth = weights.rank(column_features(pool, chances, cells, character))
    best = distinct_best(pool, cells, worth, most)
    return members_of(pool, chances[:, best]), sigmoid(worth[best])


def discover(learner: Learner, weights: Weights, most: int) -> Found:
    pool = learner.pool
    if len(pool.row_starts) == 1:
        return _lone_columns(pool, most)
    membership, importance = best_columns(pool, *draft_columns(learner, weights), weights, most + T["more"])
    chances, features = settle(learner, membership, weights)
    importance = sigmoid(weights.rerank(features)) if T["rer"] else importance
    order = np.argsort(-importance, kind="stable")[:most]
    order = order[importance[order] > T["floor"]]
    return Found(chances[:, order], importance[order])


def settle(learner: Learner, membership: Floats, weights: Weights) -> tuple[Floats, Floats]:
    """The chances once the chosen columns compete, and the columns' features for `Weights.rerank`."""
    pool = learner.pool
    chances, character = reassign(learner, membership, weights.final)
    for _ in range(T["frounds"] - 1):
        chances, character = reassign(learner, members_of(pool, chances), weights.final)
    cells = choose(pool, chances, T["thr"])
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
