"""A model from a schema's examples, with a person's corrections spread to the other documents."""

from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from hayami.clustering.aligned import sample
from hayami.clustering.aligned.background import count_background
from hayami.clustering.aligned.candidates import Candidates
from hayami.clustering.aligned.discovery import members_of, reassign
from hayami.clustering.aligned.evidence import Learner
from hayami.clustering.aligned.pool import Pool
from hayami.clustering.aligned.space import Space
from hayami.clustering.aligned.weights import Weights
from hayami.errors import InvalidInput
from hayami.types.batch import Batch
from hayami.types.schemas import Schema
from hayami.types.vectors import Bools, Floats

_FOUND = 0.8
"""The membership of an example that Hayami found itself; a taught one has 1."""
_EMPHASIS = 2.5
"""How many found examples a taught one is worth."""


class Lesson(NamedTuple):
    learner: Learner
    membership: Floats
    sampled: list[int]
    """The place in the batch of each of the learner's documents."""


def study(schema: Schema, batch: Batch, weights: Weights) -> Lesson:
    sampled = sample.first_that_fit(batch, _corrected_first(schema, batch))
    # So that reordering the columns changes no cell.
    sampled.sort(key=lambda index: sample.text_key(batch.documents[index].text))
    if not sampled:
        raise InvalidInput("None of the schema's documents holds a phrase.", code="invalid_schema")
    candidates = Candidates([batch.analysis.documents[index] for index in sampled], Space(batch.vectors))
    ids = [batch.documents[index].id for index in sampled]
    places = {
        (ids[document], phrase.start, phrase.end): place
        for place, (document, phrase) in enumerate(
            zip(candidates.document.tolist(), candidates.phrases, strict=True)
        )
    }
    examples = np.zeros((len(candidates.phrases), len(schema.columns)), np.float32)
    settled = np.zeros((len(ids), len(schema.columns)), bool)
    for number, column in enumerate(schema.columns):
        corrected = {example.document for example in column.examples if example.taught} | set(column.empty_in)
        settled[:, number] = [document in corrected for document in ids]
        for example in column.examples:
            if (place := places.get((example.document, example.start, example.end))) is not None:
                examples[place, number] = 1 if example.taught else _FOUND

    background, common = count_background(candidates)
    pool = Pool(candidates, common, weights.salience, wanted=examples.sum(axis=1) > 0)
    learner = Learner(pool, background, weights.affinity)
    membership = examples[pool.source]
    if settled.any():
        membership = _spread(learner, membership, settled[pool.document], weights)
    return Lesson(learner, membership, sampled)


def _corrected_first(schema: Schema, batch: Batch) -> list[int]:
    """The columns take turns to put their documents first, corrections before the rest, so each has some."""
    places = {document.id: index for index, document in enumerate(batch.documents)}
    queues = [[example.document for example in column.examples] for column in schema.columns]
    taught = [
        [e.document for e in reversed(column.examples) if e.taught] + column.empty_in
        for column in schema.columns
    ]
    in_turn = [
        places[id]
        for lists in (taught, queues)
        for turn in zip_longest(*lists)
        for id in turn
        if id is not None
    ]
    ordered = dict.fromkeys([*in_turn, *sample.usable(batch)])
    return [index for index in ordered if batch.analysis.documents[index].phrases]


def _spread(learner: Learner, membership: Floats, settled: Bools, weights: Weights) -> Floats:
    """`settled` (phrases, columns) marks where a person has said what the cell is."""
    taught = membership * np.float32(_EMPHASIS)
    is_corrected = settled.any(axis=0)

    def members(chances: Floats) -> Floats:
        return np.where(
            settled, taught, np.where(is_corrected, members_of(learner.pool, chances), membership)
        )

    # The judge for discovery has learned to overrule a column's members; this one trusts them.
    judge = weights.applied
    chances, _ = reassign(learner, np.where(settled, taught, membership), judge)
    for _round in range(2):
        # Half steps, or a column drifts towards the commonest phrases of its type.
        chances = (chances + reassign(learner, members(chances), judge)[0]) / np.float32(2)
    return members(chances)
