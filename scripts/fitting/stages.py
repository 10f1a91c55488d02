"""Fitting each step of the method on what the steps before it produce."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from fitting.cases import Case
from fitting.labelled import GoldSet, Labelled
from fitting.networks import Examples, fit_network
from fitting.pairs import fit_affinity
from hayami.clustering.aligned.affinity import seed_columns
from hayami.clustering.aligned.arrays import side_by_side
from hayami.clustering.aligned.discovery import best_columns, draft_columns, members_of, reassign, settle, without_copies
from hayami.clustering.aligned.evidence import Learner
from hayami.clustering.aligned.headers import propose
from hayami.clustering.aligned.membership import characterise, choose, document_features, pair_features
from hayami.clustering.aligned.model import Applier, make_model
from hayami.clustering.aligned.ranking import column_features
from hayami.clustering.aligned.salience import describe
from hayami.clustering.aligned.table import USUAL_COLUMNS
from hayami.clustering.aligned.weights import Judge, Weights
from hayami.domain.vectors import Floats
from hayami.evaluation.tables import is_named
from hayami.clustering.aligned.tuning import T


class Material(NamedTuple):
    """One kind of document."""

    whole: Labelled
    part: Labelled
    """Some of its documents, so that the weights suit small batches too."""
    rest: Labelled

    @classmethod
    def of(cls, gold: GoldSet) -> "Material":
        random = np.random.default_rng(list(gold.name.encode()))
        places, size = random.permutation(len(gold.documents)).tolist(), int(random.integers(5, 13))
        return cls(Labelled(gold), Labelled(gold.only(places[:size])), Labelled(gold.only(places[size:])))


class Columns(NamedTuple):
    case: Case
    learner: Learner
    membership: Floats


def fit_weights(kinds: Sequence[Material]) -> Weights:
    sets = [kind.whole for kind in kinds] + [kind.part for kind in kinds]
    salience = fit_network(map(_salience_examples, sets), units=32, epochs=6, decay=T["uwd"])
    cases = [Case(labelled, salience) for labelled in sets]
    affinity = fit_affinity(cases)
    gold = [Columns(c, Learner(c.pool, c.labelled.background, affinity), c.gold_membership()) for c in cases]
    seeds = [g._replace(membership=seed_columns(g.case.pool, g.learner.kernel, affinity)) for g in gold]
    draft = _fit_judge(seeds + gold * int(T["gw"]))
    # The later networks are replaced as they are fitted; none is read before then.
    weights = Weights(salience, affinity, draft, rank=salience, final=draft, rerank=salience, header=salience, kind=salience)

    if T["d2"]:
        again = [s._replace(membership=without_copies(s.case.pool, members_of(s.case.pool, reassign(s.learner, s.membership, draft)[0]))) for s in seeds]
        weights.draft = _fit_judge(seeds + again + gold * int(T["gw"]))
    drafts = [draft_columns(columns.learner, weights) for columns in gold]
    ranking = []
    for case, (chances, character) in zip(cases, drafts, strict=True):
        cells = choose(case.pool, chances, T["thr"])
        features = column_features(case.pool, chances, cells, character)
        ranking.append((features, case.f1(cells).max(axis=1), cells.sum(axis=0) > 1))
    weights.rank = fit_network(ranking, units=T["rh"], epochs=T["rep"], decay=T["rwd"], batch=64)

    best = [best_columns(case.pool, *drafted, weights, USUAL_COLUMNS + T["more"]) for case, drafted in zip(cases, drafts, strict=True)]
    chosen = [columns._replace(membership=membership) for columns, (membership, _) in zip(gold, best, strict=True)]
    weights.final = _fit_judge(chosen + gold)
    settled = [settle(columns.learner, columns.membership, weights) for columns in chosen]
    weights.rerank = fit_network(
        ((features, _credit(case, chances), np.ones(len(features))) for case, (chances, features) in zip(cases, settled, strict=True)),
        units=16, epochs=40, decay=T["rrwd"], batch=64,
    )
    if T.get("quick"):
        return weights

    found = [c._replace(membership=members_of(c.case.pool, reassign(c.learner, c.membership, weights.final)[0])) for c in chosen]
    weights.header = fit_network((e for c in found + gold for e in _header_examples(c)), units=16, epochs=30, decay=3e-3, batch=64)
    appliers = [
        Applier(make_model(columns.learner, columns.membership, importance, weights), weights)
        for columns, (_, importance) in list(zip(found, best, strict=True))[len(kinds) :]
    ]
    weights.kind = fit_network(_kind_examples(appliers, kinds), units=8, epochs=40, decay=5e-3, batch=64)
    return weights


def _salience_examples(labelled: Labelled) -> Examples:
    labels = labelled.labels.max(axis=1)
    return side_by_side(*describe(labelled.candidates, labelled.common)), labels, np.ones(len(labels))


def _fit_judge(all_columns: Sequence[Columns]) -> Judge:
    seen = []
    for case, learner, membership in all_columns:
        evidence = learner.evidence(membership)
        character = characterise(case.pool, membership, evidence)
        seen.append((case.pool, evidence, character, pair_features(case.pool, evidence, character), *case.targets(membership)))
    alone = fit_network(
        ((features, labels[e.phrase, e.column], weights[e.phrase, e.column]) for _, e, _, features, labels, weights in seen),
        units=T["mh"],
        epochs=T["ep"],
        decay=T["wd"],
        dropout=T["drop"],
    )
    second_looks = []
    for pool, evidence, character, features, labels, weights in seen:
        phrase, column, more = document_features(pool, evidence, character, alone(features))
        second_looks.append((more, labels[phrase, column], weights[phrase, column]))
    return Judge(alone, fit_network(second_looks, units=16, epochs=8, decay=1e-3, dropout=0))


def _credit(case: Case, chances: Floats) -> Floats:
    """Each column's F1 against the gold column that it is paired with; a second column for the same gold earns nothing."""
    f1 = case.f1(choose(case.pool, chances, T["thr"]))
    credit = np.zeros(len(f1), np.float32)
    columns, gold = linear_sum_assignment(f1, maximize=True)
    credit[columns] = f1[columns, gold]
    return credit


def _header_examples(columns: Columns) -> Iterator[Examples]:
    case, _, membership = columns
    f1 = case.f1(choose(case.pool, membership, T["thr"]))
    for proposals, scores in zip(propose(case.pool, membership), f1, strict=True):
        if scores.max() >= 0.5:
            gold = case.labelled.gold.columns[scores.argmax()]
            labels = np.array([is_named(gold, proposal.header) for proposal in proposals])
            yield np.stack([proposal.features for proposal in proposals]), labels, np.ones(len(labels))


def _kind_examples(appliers: Sequence[Applier], kinds: Sequence[Material]) -> Iterator[Examples]:
    random = np.random.default_rng(0)
    others = 8
    for own, applier in enumerate(appliers):
        for index in [own, *random.choice([i for i in range(len(kinds)) if i != own], others, replace=False)]:
            features = applier.read(kinds[index].rest.candidates).kind_features
            # Turning away a document of the right kind loses its row, so that error weighs a little more.
            yield features, np.full(len(features), index == own), np.full(len(features), 1.5 * others if index == own else 1)
