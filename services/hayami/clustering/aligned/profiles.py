"""Each column of a schema as a model of its own, fitted on the documents in which its cell is known."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from msgspec import msgpack
from numpy.typing import NDArray

from hayami.clustering.aligned import sample
from hayami.clustering.aligned.background import count_background
from hayami.clustering.aligned.candidates import Candidates
from hayami.clustering.aligned.cells import fill
from hayami.clustering.aligned.evidence import Learner
from hayami.clustering.aligned.model import LEAST_APPLIED_CHANCE, Applier, Model, in_chunks, make_model
from hayami.clustering.aligned.pool import Pool
from hayami.clustering.aligned.space import Space
from hayami.clustering.aligned.weights import load_weights
from hayami.clustering.rows import Draft
from hayami.types.batch import Batch
from hayami.types.options import ColumnDefinition
from hayami.types.tables import Cell

MODEL_VERSION = "0.1"
Profile = bytes


@dataclass
class LabelledColumn:
    definition: ColumnDefinition
    is_asked: bool
    spans: dict[int, list[tuple[int, int]]]
    taught: set[int]


def sample_of(batch: Batch) -> list[int]:
    return sample.first_that_fit(batch, sample.usable(batch))


def fit_profile(batch: Batch, column: LabelledColumn) -> Profile:
    weights = load_weights()
    known = [index for index in sample.usable(batch) if index in column.spans]
    sampled = sample.first_that_fit(batch, sorted(known, key=lambda index: index not in column.taught))
    if not any(column.spans[index] for index in sampled):
        return b""
    candidates = Candidates([batch.analysis.documents[index] for index in sampled], Space(batch.vectors))
    examples = np.array(
        [
            [((phrase.start, phrase.end) in column.spans[sampled[document]]) * 0.9]
            for document, phrase in zip(candidates.document.tolist(), candidates.phrases, strict=True)
        ],
        np.float32,
    )
    background, common = count_background(candidates)
    pool = Pool(candidates, common, weights.salience, wanted=examples[:, 0] > 0)
    learner = Learner(pool, background, weights.affinity)
    model = make_model(learner, examples[pool.source], np.ones(1, np.float32), weights)
    return msgpack.encode(model, enc_hook=lambda array: (array.dtype.str, array.shape, array.tobytes()))


def _unpack(_: type, packed: tuple[str, list[int], bytes]) -> NDArray[Any]:
    return np.frombuffer(packed[2], packed[0]).reshape(packed[1]).copy()


@lru_cache(maxsize=64)
def _applier(profile: Profile) -> Applier:
    return Applier(msgpack.decode(profile, type=Model, dec_hook=_unpack), load_weights())


def predict(
    profiles: list[Profile], batch: Batch, indexes: list[int]
) -> tuple[list[dict[int, list[Cell]]], list[dict[int, float]]]:
    """Each column's cells, and how unsure it is of them."""
    drafts = [Draft("", "noun", 1.0, {}) for _ in profiles]
    uncertainties: list[dict[int, float]] = [{} for _ in profiles]
    for chunk, candidates in in_chunks(batch, indexes, Space(batch.vectors)):
        for profile, draft, uncertainty in zip(profiles, drafts, uncertainties, strict=True):
            if profile:
                pool, chances, _ = _applier(profile).read(candidates)
                fill([draft], batch, [[index] for index in chunk], pool, chances, LEAST_APPLIED_CHANCE)
                doubts = pool.row_max(np.minimum(chances, 1 - chances))[:, 0].astype(float).round(2)
                uncertainty.update(zip(chunk, doubts.tolist(), strict=True))
    return [draft.cells for draft in drafts], uncertainties
