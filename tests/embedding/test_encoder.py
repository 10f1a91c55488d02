import os
import subprocess
import sys

import numpy as np
import pytest

import hayami
from hayami.embedding.embed import load_encoder
from hayami.errors import ModelUnavailable
from hayami.types.vectors import unit

TEXT = "3日、仙台市で火事があった。"


@pytest.fixture(scope="module")
def encoder():
    settings = hayami.Settings()
    return load_encoder(settings.cache_dir, settings.encoder, settings.onnx_providers)


def test_a_word_is_nearer_its_translation_than_another_word(encoder):
    dog, translation, other = (
        unit(encoder.encode(text).states.mean(axis=0)) for text in ("犬", "dog", "tax")
    )
    assert dog @ translation > dog @ other + 0.1


def test_a_long_text_is_read_to_its_end_in_windows(encoder):
    text = TEXT * 60
    states, offsets = encoder.encode(text)
    assert len(states) == len(offsets) > 512
    assert offsets[-1, 1] == len(text)
    assert np.isfinite(states).all()


def test_offline_the_error_says_what_to_do_and_the_fast_model_works(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT, "utf-8")
    env = os.environ | {
        "HF_HUB_OFFLINE": "1",
        "HF_HOME": str(tmp_path),
        "HAYAMI_CACHE_DIR": str(tmp_path / "cache"),
    }
    command = [sys.executable, "-m", "hayami", "extract", str(tmp_path / "a.txt"), "--columns", "場所"]
    refused = subprocess.run(command, env=env, capture_output=True, text=True)
    assert refused.returncode
    assert all(hint in refused.stderr for hint in ("HAYAMI_ENCODER", "fast"))
    assert "仙台市" in subprocess.check_output([*command, "--model", "fast"], env=env, text=True)


@pytest.mark.parametrize(("files", "reason"), [([], "has no"), (["model.safetensors"], "is not the file of")])
def test_a_folder_with_another_model_is_refused(tmp_path, monkeypatch, files, reason):
    for name in files:
        (tmp_path / name).write_bytes(b"another model")
    monkeypatch.setenv("HAYAMI_ENCODER", str(tmp_path))
    monkeypatch.setenv("HAYAMI_CACHE_DIR", str(tmp_path / "cache"))
    with pytest.raises(ModelUnavailable, match=reason):
        hayami.extract([TEXT], columns=["場所"])


def test_a_cache_that_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("HAYAMI_CACHE_DIR", str(tmp_path / "file" / "cache"))
    with pytest.raises(ModelUnavailable, match="HAYAMI_CACHE_DIR"):
        hayami.extract([TEXT], columns=["場所"])


def test_a_damaged_cache(tmp_path, monkeypatch):
    (tmp_path / "encoder-1-6").mkdir()
    monkeypatch.setenv("HAYAMI_CACHE_DIR", str(tmp_path))
    with pytest.raises(ModelUnavailable, match="Delete that folder"):
        hayami.extract([TEXT], columns=["場所"])


def test_a_provider_that_is_not_installed(monkeypatch):
    monkeypatch.setenv("HAYAMI_ONNX_PROVIDERS", "NoSuchProvider")
    with pytest.raises(ModelUnavailable, match="NoSuchProvider"):
        hayami.extract([TEXT], columns=["場所"])
