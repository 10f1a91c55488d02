"""The pretrained encoder's files: fetched once, and kept in the compact form that Hayami runs."""

import shutil
import tempfile
from pathlib import Path

import numpy as np

from hayami.embedding.cache import cached_folder
from hayami.errors import ModelUnavailable
from hayami.types.vectors import Floats, quantise

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LAYERS = 6
"""Of twelve. The upper ones turn words into a sentence's meaning, and would double the cost."""
_WEIGHTS, _VOCABULARY = "model.safetensors", "sentencepiece.bpe.model"
_CHECKSUMS = {_WEIGHTS: "8a538ba518726b06", _VOCABULARY: "fcf4a48421a48509"}
"""The reader was trained on these very files, so any other would give wrong cells without an error."""
_REMEDY = (
    f"Connect to huggingface.co once; or put {_WEIGHTS} and {_VOCABULARY} of {REPOSITORY} in a folder, "
    "and name it in HAYAMI_ENCODER; or use the model `fast`, which needs no download."
)


def encoder_folder(cache: Path, source: Path | None) -> Path:
    """The cached encoder. The first call makes it from the folder `source`, or else from Hugging Face."""

    def build(folder: Path) -> None:
        # The download is four times the size of what is kept, so it does not stay.
        with tempfile.TemporaryDirectory(dir=folder) as download:
            _convert(source.expanduser() if source else _download(Path(download)), folder)

    return cached_folder(cache, f"encoder-1-{LAYERS}", build)


def _download(folder: Path) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        for name in (_VOCABULARY, _WEIGHTS):
            hf_hub_download(REPOSITORY, name, local_dir=folder)
    except Exception as error:  # The client's errors share no base class.
        raise _unavailable(f"the download from Hugging Face failed ({type(error).__name__})") from error
    return folder


def _convert(source: Path, folder: Path) -> None:
    from safetensors import safe_open

    from hayami.embedding.encoder_graph import build_graph
    from hayami.embedding.fingerprint import fingerprint

    for name, checksum in _CHECKSUMS.items():
        if not (source / name).is_file():
            raise _unavailable(f"{source} has no {name}")
        if fingerprint(source / name) != checksum:
            raise _unavailable(f"{source / name} is not the file of {REPOSITORY}")
    with safe_open(source / _WEIGHTS, "np") as checkpoint:

        def tensor(name: str) -> Floats:
            return np.asarray(checkpoint.get_tensor(name), np.float32)

        (folder / "encoder.onnx").write_bytes(build_graph(tensor, LAYERS))
        subwords, scales = quantise(tensor("embeddings.word_embeddings.weight"), 127, axis=1)
        first_segment = tensor("embeddings.token_type_embeddings.weight")[0]
        np.save(folder / "positions.npy", tensor("embeddings.position_embeddings.weight") + first_segment)
    np.save(folder / "subwords.npy", subwords)
    np.save(folder / "scales.npy", scales)
    shutil.copyfile(source / _VOCABULARY, folder / "sentencepiece.model")


def _unavailable(reason: str) -> ModelUnavailable:
    return ModelUnavailable(f"Cannot load the encoder: {reason}.", value=REPOSITORY, remedy=_REMEDY)
