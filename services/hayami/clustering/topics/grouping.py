"""Kinds of document, and subjects within one.

A sample is cut into distinct groups, and the other documents join the group that pulls them most, so the
cost is linear in documents.
"""

from functools import partial

import numpy as np

from hayami.clustering.topics.features import Features, Space
from hayami.clustering.topics.overlap import cohesion, mean_similarities, overlap
from hayami.clustering.topics.partition import LEAST_GROUP, distinct_groups, small_group_bias
from hayami.types.vectors import Floats, Ints

SAMPLE = 1000
_MOST_KINDS, _MOST_SUBTOPICS = 60, 12
_SEED_SIZE, _SUBTOPIC_SIZE = 6, 20
_SAME_WORDS, _SAME_NOUNS = 0.85, 0.65
_WORDS_SLACK, _NOUNS_SLACK = 0.8, 0.6


def find_kinds(features: Features, rows: Ints) -> list[Ints]:
    """Kinds of document, largest first. `rows` are in random order; the first of them are the sample."""
    seeds = min(_MOST_KINDS, max(len(rows) // _SEED_SIZE, min(len(rows) // LEAST_GROUP, _SEED_SIZE)))
    return _group(features.space(rows, style=True), rows, seeds, features.noun_similarity(rows[:SAMPLE]))


def find_subtopics(features: Features, rows: Ints) -> list[Ints]:
    """Subjects within one kind, largest first."""
    seeds = min(_MOST_SUBTOPICS, len(rows) // _SUBTOPIC_SIZE)
    return _group(features.space(rows, style=False), rows, seeds, None)


def _group(space: Space, rows: Ints, seeds: int, nouns: Floats | None) -> list[Ints]:
    if seeds < 2:
        return [rows]
    sample = np.arange(min(len(rows), SAMPLE))
    similarity = space.similarity(sample)
    members = distinct_groups(similarity, seeds, partial(_closeness, similarity, nouns))

    spread = np.sqrt(cohesion(mean_similarities(similarity, members)))
    labels = space.pull(sample, members / members.sum(axis=0) / spread).argmax(axis=1)
    labels[sample] = members.argmax(axis=1)
    return sorted((rows[labels == label] for label in np.unique(labels)), key=len, reverse=True)


def _closeness(similarity: Floats, nouns: Floats | None, members: Floats) -> Floats:
    """(groups, groups), negative for the pairs that are distinct.

    A space stretches whatever differences its batch has, so alone it would split a batch of one kind.
    Kinds must therefore also differ in their plain nouns.
    """
    bias = small_group_bias(members)
    closeness = overlap(mean_similarities(similarity, members)) + _WORDS_SLACK * bias
    alike = closeness >= _SAME_WORDS
    if nouns is not None:
        alike |= overlap(mean_similarities(nouns, members)) + _NOUNS_SLACK * bias >= _SAME_NOUNS
    return np.where(alike, np.maximum(closeness, 0), np.float32(-1))
