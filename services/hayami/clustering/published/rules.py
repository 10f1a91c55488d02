"""Three rules for where to cut a merge tree. Each curve has the figure for k clusters at index k - 1."""

from dataclasses import dataclass

import numpy as np

from hayami.clustering.published.tree import Doubles, MergeTree, distances
from hayami.types.tables import CutRule

MAX_CLUSTERS = 1000
_UPPER_TAIL_DEVIATIONS = 1.0


@dataclass
class CutCurves:
    k: int
    cover: Doubles
    density: Doubles
    score: Doubles
    threshold: float | None = None


def norm(values: Doubles) -> Doubles:
    spread = values.max() - values.min()
    return (values - values.min()) / spread if spread else np.ones_like(values)


def choose_cut(tree: MergeTree, documents: int, rule: CutRule) -> CutCurves:
    """Of equally good cuts, the one with the fewest clusters wins."""
    most = min(tree.size, MAX_CLUSTERS)
    cover = _filled_cells(tree)[:most] / (documents * np.arange(1, most + 1))
    density = np.minimum.accumulate(tree.densities[tree.size - 1 :])[::-1][:most]
    if rule == "uppertail":
        heights = np.append(tree.heights[::-1], 0.0)[:most]
        if tree.size < 3:
            return CutCurves(tree.size, cover, density, heights)
        threshold = float(tree.heights.mean() + _UPPER_TAIL_DEVIATIONS * tree.heights.std(ddof=1))
        k = next((k for k in range(2, most) if heights[k - 1] <= threshold), most)
        return CutCurves(k, cover, density, heights, threshold)
    score = norm(density) * norm(cover) if rule == "okazaki" else _silhouettes(tree, most)
    return CutCurves(int(score.round(12).argmax()) + 1, cover, density, score)


def _filled_cells(tree: MergeTree) -> Doubles:
    filled = tree.filled
    children = np.array(tree.merges, np.intp).reshape(-1, 2)
    changes = filled[tree.size :] - filled[children].sum(axis=1)
    return np.cumsum([filled[: tree.size].sum(), *changes], dtype=np.float64)[::-1]


def _silhouettes(tree: MergeTree, most: int) -> Doubles:
    """The mean coefficient at each k. It is 0 for an item alone in its cluster, and for k = 1.

    A merge changes the nearest other cluster only of the items that had one of the two as their nearest.
    """
    scores = np.zeros(most)
    if most < 2:
        return scores
    nodes = tree.cut(most)
    columns = {node: column for column, node in enumerate(nodes)}
    # (items, clusters): the mean distance to each other cluster; infinite to its own and to those now gone.
    means = np.empty((tree.size, most))
    inside, peers = np.zeros(tree.size), np.zeros(tree.size)
    for column, node in enumerate(nodes):
        members = tree.stretches[node]
        sums = distances(tree.cosines[members]).sum(axis=0)
        means[:, column] = sums / _length(members)
        means[members, column] = np.inf
        inside[members], peers[members] = sums[members], _length(members) - 1
    nearest, outside = means.argmin(axis=1), means.min(axis=1)
    scores[most - 1] = _mean_coefficient(inside, peers, outside)
    for k in range(most - 1, 1, -1):
        merge = tree.size - 1 - k
        kept, gone = (columns[node] for node in tree.merges[merge])
        left, right = (tree.stretches[node] for node in tree.merges[merge])
        columns[tree.size + merge] = kept
        to_left, to_right = means[:, kept] * _length(left), means[:, gone] * _length(right)
        inside[left] += to_right[left]
        inside[right] += to_left[right]
        size = _length(left) + _length(right)
        peers[left.start : right.stop] = size - 1
        means[:, kept], means[:, gone] = (to_left + to_right) / size, np.inf
        stale = np.flatnonzero((nearest == kept) | (nearest == gone))
        nearest[stale] = means[stale].argmin(axis=1)
        outside[stale] = means[stale, nearest[stale]]
        scores[k - 1] = _mean_coefficient(inside, peers, outside)
    return scores


def _length(stretch: slice) -> int:
    return int(stretch.stop - stretch.start)


def _mean_coefficient(inside: Doubles, peers: Doubles, outside: Doubles) -> float:
    within = inside / np.maximum(peers, 1)
    coefficients = (outside - within) / np.maximum(np.maximum(within, outside), 1e-12)
    return float(coefficients[peers > 0].sum() / len(peers))
