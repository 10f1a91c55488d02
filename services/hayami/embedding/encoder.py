"""A vector for each word in its context, from the pretrained encoder on ONNX Runtime."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from hayami.errors import ModelUnavailable
from hayami.types.vectors import Floats, Ints

_WINDOW = 128
"""Subwords. The encoder was trained on no more, and attention costs less in short windows."""
_OPEN, _CLOSE, _UNKNOWN = 0, 2, 3


class Subwords(NamedTuple):
    states: Floats
    """(subwords, width)"""
    offsets: Ints
    """(subwords, 2), where each starts and ends in the text."""

    def of_words(self, starts: NDArray[np.integer], ends: NDArray[np.integer]) -> Floats:
        """(words, width), the mean of the subwords that each word overlaps."""
        first = np.searchsorted(self.offsets[:, 1], starts, side="right")
        stop = np.maximum(np.searchsorted(self.offsets[:, 0], ends), first)
        sums = np.zeros((len(self.states) + 1, self.states.shape[1]), np.float32)
        np.cumsum(self.states, axis=0, dtype=np.float32, out=sums[1:])
        means: Floats = (sums[stop] - sums[first]) / np.maximum(stop - first, 1).astype(np.float32)[:, None]
        return means


class Encoder:
    """Safe to call from several threads, each of which uses one core."""

    def __init__(self, folder: Path, providers: Sequence[str]) -> None:
        if missing := set(providers) - set(onnxruntime.get_available_providers()):
            raise ModelUnavailable(
                f"ONNX Runtime has no provider {min(missing)}.",
                value=min(missing),
                remedy="Install the build of onnxruntime that has it, or unset HAYAMI_ONNX_PROVIDERS.",
            )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(folder / "encoder.onnx", options, list(providers))
        self._vocabulary = SentencePieceProcessor(model_file=str(folder / "sentencepiece.model"))
        self._subwords, self._scales, self._positions = (
            np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))
            for name in ("subwords", "scales", "positions")
        )

    def encode(self, text: str) -> Subwords:
        encoded = self._vocabulary.encode(text, return_type="offset_mapping")
        # The checkpoint numbers subwords as fairseq does: one higher, and with its own unknown.
        ids = np.array(encoded["ids"], np.intp)
        ids = np.where(ids == self._vocabulary.unk_id(), _UNKNOWN, ids + 1)
        offsets = np.array(encoded["offsets"], np.intp).reshape(-1, 2)
        pauses = [text[start : end + 1].strip(" ")[-2:] for start, end in encoded["offsets"]]
        cuts = _window_cuts([pause[-1:] == "\n" or pause[:1] == "。" for pause in pauses])
        return Subwords(
            np.concatenate([self._run(ids[start:stop]) for start, stop in pairwise(cuts)]), offsets
        )

    def _run(self, ids: Ints) -> Floats:
        """One window a call: quantising takes its range from the whole input, so neighbours would matter."""
        ids = np.concatenate([[_OPEN], ids, [_CLOSE]])
        embeddings = self._subwords[ids] * self._scales[ids, None] + self._positions[: len(ids)]
        states: Floats = self._session.run(None, {"embeddings": embeddings[None]})[0]
        return states[0, 1:-1]


def _window_cuts(ends_sentence: list[bool]) -> list[int]:
    """Where windows start and stop: after a sentence, if one ends in a window's second half."""
    cuts = [0]
    while len(ends_sentence) - cuts[-1] > _WINDOW:
        limit = cuts[-1] + _WINDOW
        cuts.append(
            next((at for at in range(limit, limit - _WINDOW // 2, -1) if ends_sentence[at - 1]), limit)
        )
    return [*cuts, len(ends_sentence)]
