"""Each rule against an oracle that cuts SciPy's tree and measures afresh for every k."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist
from sklearn.metrics import silhouette_samples

from hayami.clustering.published import rules
from hayami.clustering.published.rules import choose_cut
from hayami.clustering.published.tree import build_tree

DOCUMENTS = 7
RULES = ["okazaki", "silhouette", "uppertail"]


def scaled(values):
    low, high = min(values), max(values)
    return np.array([(value - low) / (high - low) if high > low else 1 for value in values])


@pytest.mark.parametrize("most", [1000, 9])
@pytest.mark.parametrize("seed", range(6))
def test_rules_match_the_oracle(seed, most, monkeypatch):
    monkeypatch.setattr(rules, "MAX_CLUSTERS", most)
    random = np.random.default_rng(seed)
    size = int(random.integers(12, 40))
    vectors = (
        random.normal(size=(4, 8))[random.integers(4, size=size)] + random.normal(size=(size, 8)) / 2
    ).astype("f4")
    holders = [set(random.integers(DOCUMENTS, size=2).tolist()) for _ in range(size)]
    tree = build_tree(vectors, list(map(set, holders)))

    units = vectors / np.linalg.norm(vectors.astype(float), axis=1, keepdims=True)
    steps = linkage(units, "ward")
    ks = range(1, min(size, most) + 1)
    covers, densities, silhouettes = [], [], []
    for k in ks:
        labels = fcluster(steps, k, "maxclust") if k < size else np.arange(size)
        clusters = [np.flatnonzero(labels == label).tolist() for label in set(labels)]
        assert sorted(sorted(tree.order[tree.stretches[node]]) for node in tree.cut(k)) == sorted(clusters)
        covers.append(sum(len(set().union(*(holders[i] for i in c))) for c in clusters) / (k * DOCUMENTS))
        densities.append(min(1 - cdist(units[c], units[c], "cosine").max() for c in clusters))
        silhouettes.append(silhouette_samples(units, labels).sum() if 1 < k < size else 0)
    heights = [*steps[::-1, 2], 0]
    threshold = steps[:, 2].mean() + steps[:, 2].std(ddof=1)

    okazaki, silhouette, uppertail = (choose_cut(tree, DOCUMENTS, rule) for rule in RULES)
    assert okazaki.cover == pytest.approx(covers)
    assert okazaki.density == pytest.approx(densities, abs=1e-6)
    assert okazaki.k == 1 + np.argmax(scaled(covers) * scaled(densities))
    assert silhouette.score * size == pytest.approx(silhouettes, abs=1e-4)
    assert silhouette.k == 1 + np.argmax(silhouettes)
    assert uppertail.threshold == pytest.approx(threshold)
    assert uppertail.k == next((k for k in ks[1:] if heights[k - 1] <= threshold), ks[-1])


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    "vectors", [[[1, 0]], [[1, 0], [0, 1]], [[1, 2]] * 5, [[1, 0], [-1, 0], [1, 0]]], ids=str
)
def test_degenerate_trees(vectors, rule):
    tree = build_tree(np.array(vectors, np.float32), [{0}] * len(vectors))
    choice = choose_cut(tree, 1, rule)
    assert len(tree.cut(choice.k)) == choice.k
    assert np.isfinite([choice.cover, choice.density, choice.score]).all()
