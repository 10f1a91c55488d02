"""How far groups of documents overlap."""

import numpy as np
from numpy.typing import NDArray

from hayami.types.vectors import Floats, Ints

_LEAST_COHESION = 1e-3


def membership(labels: Ints) -> Floats:
    """(documents, groups), 1 where the document is in the group. Labels are renumbered from 0."""
    members: NDArray[np.bool_] = labels[:, None] == np.unique(labels)
    return members.astype(np.float32)


def mean_similarities(similarity: Floats, members: Floats) -> Floats:
    """(groups, groups), over pairs of different documents. `similarity` has a zero diagonal."""
    sizes = members.sum(axis=0)
    pairs = np.outer(sizes, sizes) - members.T @ members
    means: Floats = members.T @ similarity @ members / np.maximum(pairs, 1)
    return means


def cohesion(means: Floats) -> Floats:
    """(groups,), the mean similarity within each."""
    within: Floats = np.maximum(means.diagonal(), np.float32(_LEAST_COHESION))
    return within


def overlap(means: Floats) -> Floats:
    """(groups, groups), near 1 for two samples of one population and 0 for groups that share nothing.

    It is the cosine between the groups' centres, less the noise that single documents add to a centre.
    So it depends neither on the size of the groups nor on the scale of the similarity.
    """
    spread = np.sqrt(cohesion(means))
    overlaps: Floats = means / np.outer(spread, spread)
    return overlaps
