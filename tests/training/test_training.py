"""A tiny model goes all the way from data to a file that the product reads."""

import sys
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT))

from hayami.clustering.columns import reader  # noqa: E402
from hayami.clustering.columns.candidates import read_candidates  # noqa: E402
from hayami.errors import ModelUnavailable  # noqa: E402
from hayami.model.weights import BUNDLED, load_model, save_model  # noqa: E402
from training.__main__ import train  # noqa: E402
from training.datasets import INVENTED, load_table  # noqa: E402
from training.encoding import CachedEncoder  # noqa: E402
from training.examples import prepare_kind  # noqa: E402
from training.forms import make_forms  # noqa: E402
from training.layers import TrainableLayers  # noqa: E402
from training.mishaps import make_mishap_reports  # noqa: E402
from training.roles import make_role_reports  # noqa: E402

TABLES = [load_table(INVENTED / f"{kind}.json") for kind in ("dam", "lake", "bridge")]


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    return tmp_path_factory.mktemp("training")


@pytest.fixture(scope="module")
def example(work):
    return prepare_kind(TABLES[0], CachedEncoder(work), {}).examples[0]


def test_a_tiny_model_learns_and_has_the_features_of_the_bundled_one(work, example):
    train(TABLES, 40, work, work / "tiny.safetensors")
    tiny = load_model(work / "tiny.safetensors").layers
    assert tiny.weights.keys() == load_model().layers.weights.keys()
    priors = reader.propose(tiny, reader.encode(tiny, [example.passage], None), example.passage.spans)
    assert priors[example.credit.max(axis=0) == 1].mean() > priors.mean() + 1


def test_pytorch_and_numpy_give_the_same_vectors(example):
    fixed = load_model().layers
    expected = read_candidates(fixed, [example.passage], None)
    layers = TrainableLayers(fixed.weights, has_dropout=False)
    vectors, _ = reader.describe(layers, reader.encode(layers, [example.passage], None), expected.spans)
    assert np.allclose(layers.values(vectors), expected.vectors, atol=1e-3)


def test_weights_of_other_features_are_refused_when_they_load(tmp_path):
    weights = dict(load_model(BUNDLED).layers.weights)
    weights["span.middle"] = weights.pop("span.mean")
    save_model(tmp_path / "other.safetensors", weights, [])
    with pytest.raises(ModelUnavailable, match="features"):
        load_model(tmp_path / "other.safetensors")


def test_made_up_tables_label_slices_of_their_texts():
    for table in [*make_forms(TABLES, 5), *make_role_reports(5), *make_mishap_reports(5)]:
        for column in table.columns:
            for text, values, offsets in zip(table.texts, column.values, column.offsets, strict=True):
                assert [text[start:end] for start, end in offsets] == values


def test_the_examples_are_not_trained_on():
    texts = {text for path in INVENTED.glob("*.json") for text in load_table(path).texts}
    assert not any(
        text in path.read_text("utf-8") for path in ROOT.glob("examples/*.jsonl") for text in texts
    )
