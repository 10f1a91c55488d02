"""Groups of documents, their number found from the data.

Ward's method cuts the documents into too many groups, and those that overlap are then merged.
"""

from collections.abc import Callable

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from hayami.clustering.topics.overlap import cohesion, mean_similarities, membership
from hayami.types.vectors import Floats

LEAST_GROUP = 3


def distinct_groups(similarity: Floats, seeds: int, closeness: Callable[[Floats], Floats]) -> Floats:
    """(documents, groups), 1 where the document is in the group. `similarity` has a zero diagonal.

    `closeness` takes such a matrix and gives (groups, groups). The closest pair is merged, until all are
    below zero.
    """
    distances = np.sqrt(similarity.max() - similarity[np.triu_indices(len(similarity), 1)])
    members = membership(fcluster(linkage(distances, "ward"), seeds, "maxclust").astype(np.intp))
    members = _reassign(similarity, members, rounds=2)
    while members.shape[1] > 1:
        pairs = closeness(members)
        np.fill_diagonal(pairs, -np.inf)
        kept, merged = np.unravel_index(pairs.argmax(), pairs.shape)
        if pairs[kept, merged] < 0:
            break
        members[:, kept] += members[:, merged]
        members = _reassign(similarity, np.delete(members, merged, axis=1), rounds=1)
    return _reassign(similarity, members, rounds=3)


def small_group_bias(members: Floats) -> Floats:
    """(groups, groups). Small groups look more distinct than they are, having been chosen for it."""
    shares = 1 / members.sum(axis=0)
    bias: Floats = shares[:, None] + shares
    return bias


def _reassign(similarity: Floats, members: Floats, *, rounds: int) -> Floats:
    """Move each document to the nearest centre, which it has no part in. Tiny groups dissolve."""
    for _ in range(rounds):
        spread = np.sqrt(cohesion(mean_similarities(similarity, members)))
        others = np.maximum(members.sum(axis=0) - members, 1)
        pull = similarity @ members / others / spread
        pull[:, members.sum(axis=0) < LEAST_GROUP] = -np.inf
        members = membership(pull.argmax(axis=1))
    return members
