import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import fasttext
import numpy as np
import pytest

from hayami.clustering.published.table import published_table
from hayami.embedding.classes import class_centres
from hayami.embedding.embed import embed
from hayami.embedding.fingerprint import fingerprint
from hayami.embedding.model import load_model
from hayami.embedding.training import train_vectors
from hayami.errors import InvalidInput, ModelUnavailable
from hayami.tokenizer.analyse import analyse
from hayami.tokenizer.corpus import training_lines
from hayami.types.analysis import Needs
from hayami.types.batch import Batch
from hayami.types.documents import Document
from hayami.types.options import ExtractOptions

EXAMPLE = Path(__file__).parents[2] / "examples" / "earthquakes.jsonl"
DOCUMENTS = [Document(**json.loads(line)) for line in EXAMPLE.read_text("utf-8").splitlines()]


def train(path):
    lines = training_lines(document.text for document in DOCUMENTS)
    return train_vectors(lines, path, dimensions=24, epochs=60, min_count=1, threads=1)


@pytest.fixture(scope="module")
def model_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "small.bin"
    train(path)
    return path


def test_training_lines_use_dictionary_forms():
    assert list(training_lines(["家が揺れた。 ＡＢＣ", ""])) == ["家 が 揺れる た", "ABC"]


def test_one_thread_trains_the_same_model_and_leaves_nothing_else(model_path, tmp_path):
    assert train(tmp_path / "again.bin").dimensions == 24
    assert [path.name for path in tmp_path.iterdir()] == ["again.bin"]
    assert load_model(str(tmp_path / "again.bin")).fingerprint == load_model(str(model_path)).fingerprint


def test_lookup_matches_fasttext(model_path):
    vectors = embed(load_model(str(model_path)), ["地震", "じしん\t地震", "地震計測器\tないことば"])
    oracle = fasttext.load_model(str(model_path))
    assert np.array_equal(vectors.matrix, [oracle["地震"], oracle["地震"], oracle["地震計測器"]])
    assert vectors.known.tolist() == [True, True, False]
    assert vectors.matrix[2].any()


@pytest.mark.parametrize("method", ["okazaki", "silhouette", "uppertail", "kmeans"])
def test_a_table_from_a_trained_model(model_path, method, tmp_path):
    options = ExtractOptions(method=method)
    analysis = analyse(DOCUMENTS, Needs.for_table(options))
    vectors = embed(load_model(str(model_path)), analysis.keys, class_cache=tmp_path)
    table = published_table(Batch(DOCUMENTS, analysis, vectors), options)
    assert len(table.columns) > 3
    assert all(row.cells for row in table.rows)


def test_classes_are_the_nearest_centres_and_do_not_depend_on_the_cache(model_path, tmp_path):
    model = load_model(str(model_path))
    vectors = embed(model, ["地震", "震度", "ないことば"], class_cache=tmp_path)
    centres = class_centres(model, tmp_path)
    nearest = [np.linalg.norm(centres - v / np.linalg.norm(v), axis=1).argmin() for v in vectors.matrix[:2]]
    assert vectors.classes.tolist() == [*nearest, -1]
    assert np.array_equal(class_centres(model, tmp_path / "other"), centres)


@pytest.mark.parametrize(
    "text", ["2 2\n地震 1 2 \n\u3000 3 4.5e0 \n", "\ufeff2 2\r\n地震 1 2\r\n\u3000 3 4.5"]
)
def test_vec_file(tmp_path, text):
    (path := tmp_path / "words.vec").write_bytes(text.encode())
    vectors = embed(load_model(str(path)), ["\u3000", "なし\t地震", "なし"])
    assert vectors.matrix.tolist() == [[3, 4.5], [1, 2], [0, 0]]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("empty.bin", b"", "not a fastText"),
        ("page.bin", b"<html>" * 100, "not a fastText"),
        ("headless.vec", b"word 1 2\n", "first line"),
        ("short.vec", b"2 2\nword 1 2\n", "line 3"),
        ("huge.vec", b"99999999999 300\n", "cut short"),
        ("letters.vec", b"1 2\nword one two\n", "one"),
        ("nan.vec", b"1 2\nword nan 1\n", "not finite"),
    ],
)
def test_malformed_files(tmp_path, name, content, reason):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ModelUnavailable, match=f"{name}: .*{reason}"):
        load_model(str(tmp_path / name))


@pytest.mark.parametrize("share", [0.001, 0.5, 0.9])
def test_an_unfinished_download(model_path, tmp_path, share):
    whole = model_path.read_bytes()
    (tmp_path / "cut.bin").write_bytes(whole[: int(len(whole) * share)])
    with pytest.raises(ModelUnavailable, match="cut short"):
        load_model(str(tmp_path / "cut.bin"))


def test_a_missing_file_is_not_taken_for_a_repository():
    with pytest.raises(ModelUnavailable, match="No such file"):
        load_model("models/missing.bin")


def test_hugging_face_repository(model_path, tmp_path):
    """The real client, offline, on a cache laid out as a download leaves it."""
    repository, commit = tmp_path / "models--example--small", "0" * 40
    (repository / "snapshots" / commit).mkdir(parents=True)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(commit)
    shutil.copy(model_path, repository / "snapshots" / commit / "model.bin")
    script = (
        "from hayami.embedding.model import load_model\n"
        "print(load_model('example/small').fingerprint)\n"
        "load_model('example/absent')"
    )
    environment = {**os.environ, "HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    result = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert result.stdout.strip() == fingerprint(model_path)
    assert "ModelUnavailable: Cannot load the vector model example/absent" in result.stderr


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("model.bin", {}, "too small"),
        ("model.bin", {"dimensions": 0}, "Dimensions"),
        ("model.vec", {}, "Name a .bin"),
        ("absent/model.bin", {}, "Cannot write"),
    ],
)
def test_training_refuses_and_keeps_the_old_model(tmp_path, name, options, reason):
    (tmp_path / "model.bin").write_text("old")
    with pytest.raises(InvalidInput, match=reason):
        train_vectors(["地震 が ある"], tmp_path / name, **options)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
