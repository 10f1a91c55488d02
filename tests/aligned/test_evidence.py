"""The closed forms that leave a document out, against doing it the slow way."""

from dataclasses import replace
from itertools import cycle

import numpy as np

from hayami.clustering.aligned.background import count_background
from hayami.clustering.aligned.candidates import SLOTS, Candidates
from hayami.clustering.aligned.evidence import RIDGE, Learner, Reader, votes_of
from hayami.clustering.aligned.pool import Pool
from hayami.clustering.aligned.space import Space
from hayami.clustering.aligned.weights import load_weights
from hayami.embedding.embed import embed
from hayami.embedding.model import load_model
from hayami.tokenizer.analyse import analyse
from hayami.types.analysis import Needs


def learner_and_membership(documents):
    analysis = analyse(documents[:8], Needs(phrases=True))
    candidates = Candidates(analysis.documents, Space(embed(load_model(None), analysis.keys)))
    background, common = count_background(candidates)
    pool = Pool(candidates, common, load_weights().salience)
    # One column for each type of phrase.
    membership = pool.description.type * np.random.default_rng(0).random((pool.size, 1), np.float32)
    return Learner(pool, background, load_weights().affinity), membership


def test_a_document_is_no_evidence_for_itself(quakes):
    learner, membership = learner_and_membership(quakes)
    pool, evidence, kernel = learner.pool, learner.evidence(membership), learner.kernel.astype(float)
    votes = votes_of(pool, membership)
    for pair in range(0, len(evidence.phrase), 37):
        phrase, column = evidence.phrase[pair], evidence.column[pair]
        others = pool.document != pool.document[phrase]
        ridge = (RIDGE * kernel.diagonal().mean() + 1e-3) * np.eye(others.sum())
        fitted = np.linalg.solve(kernel[np.ix_(others, others)] + ridge, membership[others, column])
        assert abs(evidence.regression[pair, 0] - kernel[phrase, others] @ fitted) < 1e-3
        shares_type = pool.cue_ids[others, 1] == pool.cue_ids[phrase, 1]
        total = votes[others, column].sum() + 0.3
        assert abs(evidence.share[pair, 1] - votes[others, column] @ shares_type / total) < 1e-3
        cosines = pool.blocks[0][others] @ pool.blocks[0][phrase]
        assert abs(evidence.cosine[pair, 0] - votes[others, column] @ cosines / total) < 1e-3


def test_a_profile_holds_the_same_regression(quakes):
    learner, membership = learner_and_membership(quakes)
    kernel = learner.kernel.astype(float)
    ridge = (RIDGE * kernel.diagonal().mean() + 1e-3) * np.eye(len(kernel))
    expected = kernel @ np.linalg.solve(kernel + ridge, membership)
    evidence = Reader(learner.profile(membership), learner.background, load_weights().affinity).evidence(
        learner.pool
    )
    assert len(evidence.phrase) > 50
    np.testing.assert_allclose(
        evidence.regression[:, 0], expected[evidence.phrase, evidence.column], atol=1e-3
    )


def test_a_background_finds_every_cue_that_it_was_counted_from(quakes):
    learner, _ = learner_and_membership(quakes)
    candidates, background = learner.pool.candidates, learner.background
    common = background.look_up(candidates)
    assert (background.cues[common.ids] == candidates.cues).all()
    for phrase, slot in zip(range(0, len(candidates.phrases), 11), cycle(range(SLOTS))):
        owners = candidates.document[np.nonzero(candidates.cues == candidates.cues[phrase, slot])[0]]
        assert (common.phrases[phrase, slot], common.share[phrase, slot]) == (
            len(owners),
            len(set(owners)) / 8,
        )


def test_words_are_as_alike_in_a_turned_and_scaled_model(quakes):
    vectors = embed(load_model(None), analyse(quakes[:2], Needs(phrases=True)).keys)
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(300, 300)))[0]
    one, other = (
        Space(vectors),
        Space(replace(vectors, matrix=(3 * vectors.matrix @ turn).astype(np.float32))),
    )
    np.testing.assert_allclose(one.vectors @ one.vectors.T, other.vectors @ other.vectors.T, atol=0.01)
