"""Groups of documents, their number found from the data.

A sample is cut into too many groups by Ward's method. Groups that overlap are then merged, and the other
documents join the group that pulls them most, so the cost is linear in documents.
"""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from hayami.clustering.topics.features import Features, Space
from hayami.clustering.topics.overlap import cohesion, mean_similarities, membership, overlap
from hayami.types.vectors import Floats, Ints

SAMPLE = 1000
_MOST_KINDS, _MOST_SUBTOPICS = 60, 12
_LEAST_GROUP, _SEED_SIZE, _SUBTOPIC_SIZE = 3, 6, 20
_SAME_WORDS, _SAME_NOUNS = 0.85, 0.65
# Small groups look more distinct than they are, because clustering chose them for it.
_WORDS_SLACK, _NOUNS_SLACK = 0.8, 0.6


def find_kinds(features: Features, rows: Ints) -> list[Ints]:
    """Kinds of document, largest first. `rows` are in random order; the first of them are the sample."""
    seeds = min(_MOST_KINDS, max(len(rows) // _SEED_SIZE, min(len(rows) // _LEAST_GROUP, _SEED_SIZE)))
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
    distances = np.sqrt(similarity.max() - similarity[np.triu_indices(len(sample), 1)])
    members = membership(fcluster(linkage(distances, "ward"), seeds, "maxclust").astype(np.intp))
    members = _reassign(similarity, members, rounds=2)
    while pair := _pair_to_merge(similarity, nouns, members):
        members[:, pair[0]] += members[:, pair[1]]
        members = _reassign(similarity, np.delete(members, pair[1], axis=1), rounds=1)
    members = _reassign(similarity, members, rounds=3)

    spread = np.sqrt(cohesion(mean_similarities(similarity, members)))
    labels = space.pull(sample, members / members.sum(axis=0) / spread).argmax(axis=1)
    labels[sample] = members.argmax(axis=1)
    return sorted((rows[labels == label] for label in np.unique(labels)), key=len, reverse=True)


def _reassign(similarity: Floats, members: Floats, *, rounds: int) -> Floats:
    """Move each document to the nearest centre, which it has no part in. Tiny groups dissolve."""
    for _ in range(rounds):
        spread = np.sqrt(cohesion(mean_similarities(similarity, members)))
        others = np.maximum(members.sum(axis=0) - members, 1)
        pull = similarity @ members / others / spread
        pull[:, members.sum(axis=0) < _LEAST_GROUP] = -np.inf
        members = membership(pull.argmax(axis=1))
    return members


def _pair_to_merge(similarity: Floats, nouns: Floats | None, members: Floats) -> tuple[int, int] | None:
    """The closest two groups that are not distinct.

    A space stretches whatever differences its batch has, so alone it would split a batch of one kind.
    Kinds must therefore also differ in their plain nouns.
    """
    shares = 1 / members.sum(axis=0)
    smallness = shares[:, None] + shares
    closeness = overlap(mean_similarities(similarity, members)) + _WORDS_SLACK * smallness
    alike = closeness >= _SAME_WORDS
    if nouns is not None:
        alike |= overlap(mean_similarities(nouns, members)) + _NOUNS_SLACK * smallness >= _SAME_NOUNS
    np.fill_diagonal(alike, False)
    if not alike.any():
        return None
    first, second = divmod(int(np.where(alike, closeness, -np.inf).argmax()), len(shares))
    return first, second
