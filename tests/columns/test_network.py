import numpy as np
import pytest

from hayami.clustering.columns.members import Regression
from hayami.clustering.columns.ordinals import count_equal, earlier_equal
from hayami.model.layers import Layers


def test_features_take_their_weights_by_name_not_by_place():
    layers = Layers({"sum.a": np.array([[1.0]]), "sum.b": np.array([[10.0]]), "sum.bias": np.zeros(1)})
    a, b = np.array([[2.0]]), np.array([[3.0]])
    assert layers.linear("sum", {"a": a, "b": b}, 1) == layers.linear("sum", {"b": b, "a": a}, 1) == 32


@pytest.mark.parametrize("seed", range(3))
def test_leaving_a_document_out_equals_fitting_without_it(seed):
    random = np.random.default_rng(seed)
    vectors = random.normal(size=(4, 2, 5, 3)).astype(np.float32)
    mask, membership = np.ones((4, 5), np.float32), random.random((4, 2, 5), np.float32)
    without = Regression(vectors[1:], mask[1:]).coefficients(membership[1:])
    expected = without @ vectors[0].swapaxes(0, 1).reshape(5, -1).T
    assert Regression(vectors, mask).leave_one_out(membership)[0] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_counting_equal_values(seed):
    values = np.random.default_rng(seed).integers(4, size=30).tolist()
    assert earlier_equal(np.array(values)).tolist() == [values[:at].count(v) for at, v in enumerate(values)]
    assert count_equal(np.array(values)).tolist() == [values.count(v) for v in values]
