import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

from hayami.clustering.aligned.seeds import cut_at


@pytest.mark.parametrize("method", ["average", "single"])
@pytest.mark.parametrize("leaves", [2, 3, 64, 200])
def test_a_cut_groups_leaves_as_scipy_does(method, leaves):
    tree = linkage(np.random.default_rng(leaves).random((leaves, 4)), method)
    for height in (0, 0.2, 0.5, tree[-1, 2]):
        ours, theirs = cut_at(tree, height), fcluster(tree, height, "distance")
        assert ((ours[:, None] == ours) == (theirs[:, None] == theirs)).all()
