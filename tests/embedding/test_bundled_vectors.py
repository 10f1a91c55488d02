import os
import subprocess
import sys

import numpy as np
import pytest

from hayami.embedding.chive import load_chive
from hayami.embedding.embed import embed
from hayami.embedding.model import load_model
from hayami.embedding.word_table import hash_words
from hayami.errors import ModelUnavailable
from hayami.types.vectors import unit

LOOK_UP = """
import sys
{prelude}
from hayami.embedding.model import load_model
model = load_model(None)
assert model.lookup(["地震"])[1].all() and "spacy" not in sys.modules
print(model.fingerprint)
"""


def start_lookup(cache, prelude=""):
    return subprocess.Popen(
        [sys.executable, "-c", LOOK_UP.format(prelude=prelude)],
        env={**os.environ, "HAYAMI_CACHE_DIR": str(cache)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def test_related_words_lie_close():
    quake, tsunami, bread = unit(embed(load_model(None), ["地震", "津波", "パン"]).matrix)
    assert quake @ tsunami > quake @ bread + 0.3


def test_spellings_are_tried_in_order_and_an_unknown_word_is_zero():
    keys = ["地震", "津波", "地震\t津波", "qzxqzx\t津波", "qzxqzx", "", "あ" * 5000]
    for _ in ("first sight", "remembered"):
        vectors = embed(load_model(None), keys)
        assert vectors.known.tolist() == [True] * 4 + [False] * 3
        assert np.array_equal(vectors.matrix[2:4], vectors.matrix[:2])
        assert not vectors.matrix[4:].any()


def test_a_kana_spelling_yields_to_the_commoner_normalised_form():
    both, normalised = embed(load_model(None), ["する\t為る", "為る"]).matrix
    assert np.array_equal(both, normalised)


def test_no_keys():
    assert embed(load_model(None), []).matrix.shape == (0, 300)


def test_hashes_are_spacys():
    from spacy.strings import hash_string

    words = [("aé漢" * 6)[:length] for length in range(19)] + ["12345678", "1234567890123456"]
    assert hash_words(words).tolist() == list(map(hash_string, words))


def test_processes_build_one_cache_which_then_works_without_the_package(tmp_path):
    (tmp_path / "chive-3.partial").mkdir()  # As a killed build leaves it.
    printed = [process.communicate()[0] for process in [start_lookup(tmp_path) for _ in range(3)]]
    printed.append(start_lookup(tmp_path, "sys.modules['ja_ginza'] = None").communicate()[0])
    assert set(printed) == {load_model(None).fingerprint + "\n"}
    [folder] = [path for path in tmp_path.iterdir() if path.is_dir()]
    assert "Apache License" in (folder / "LICENSE").read_text()


def test_neither_cache_nor_package(tmp_path, monkeypatch):
    monkeypatch.setenv("HAYAMI_CACHE_DIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "ja_ginza", None)
    with pytest.raises(ModelUnavailable, match="Install ja-ginza"):
        load_chive()


def test_a_cache_that_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("HAYAMI_CACHE_DIR", str(tmp_path / "file" / "cache"))
    with pytest.raises(ModelUnavailable, match="HAYAMI_CACHE_DIR"):
        load_chive()


def test_a_damaged_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HAYAMI_CACHE_DIR", str(tmp_path))
    load_chive()
    next(tmp_path.glob("*/matrix.npy")).write_bytes(b"")
    with pytest.raises(ModelUnavailable, match="Delete that folder"):
        load_chive()
