"""Fitting each step of the method on what the steps before it produce."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from fitting.cases import Case
from fitting.judges import Columns, fit_judge
from fitting.labelled import GoldSet, Labelled
from fitting.naming import fit_naming
from fitting.networks import Examples, Recipe, fit_network
from fitting.pairs import fit_affinity
from hayami.clustering.aligned.arrays import side_by_side
from hayami.clustering.aligned.discovery import choose_columns, draft_columns, members_of, settle, shortlist
from hayami.clustering.aligned.evidence import Learner
from hayami.clustering.aligned.membership import Character, choose
from hayami.clustering.aligned.model import Applier, make_model
from hayami.clustering.aligned.ranking import column_features
from hayami.clustering.aligned.salience import describe
from hayami.clustering.aligned.seeds import seed_columns
from hayami.clustering.aligned.table import USUAL_COLUMNS
from hayami.clustering.aligned.weights import Weights, sigmoid
from hayami.types.vectors import Floats

_SALIENCE = Recipe(units=24, epochs=5, decay=4e-3, members=2)
_RANK = Recipe(units=12, epochs=15, decay=4e-2, members=5, batch=128)
_RERANK = Recipe(units=12, epochs=30, decay=3e-2, members=5, batch=128)
_KIND = Recipe(units=8, epochs=30, decay=5e-3, members=2, batch=128)
_OTHER_KINDS = 8


class Material(NamedTuple):
    """One kind of document, whole and split in two, so that the weights suit small batches too."""

    whole: Labelled
    part: Labelled
    rest: Labelled

    @classmethod
    def of(cls, gold: GoldSet) -> "Material":
        random = np.random.default_rng(list(gold.name.encode()))
        places = random.permutation(len(gold.documents)).tolist()
        size = int(random.integers(5, len(places) - 4))
        return cls(Labelled(gold), Labelled(gold.only(places[:size])), Labelled(gold.only(places[size:])))


def fit_weights(kinds: Sequence[Material]) -> Weights:
    sets = [labelled for kind in kinds for labelled in kind]
    salience = fit_network(
        (_salience_examples(labelled) for kind in kinds for labelled in kind[:2]), _SALIENCE
    )
    cases = [Case(labelled, salience) for labelled in sets]
    affinity = fit_affinity(cases[::3] + cases[1::3])
    gold = [Columns(c, Learner(c.pool, c.labelled.background, affinity), c.gold_membership()) for c in cases]
    seeds = [g._replace(membership=seed_columns(g.learner, affinity)) for g in gold]
    draft = fit_judge(map(Columns.from_within, _without_rests(seeds + gold)))
    # The later networks are replaced as they are fitted; none is read before then.
    unfitted: Any = None
    weights = Weights(salience, affinity, draft, *[unfitted] * 7)

    drafts = [draft_columns(columns.learner, weights) for columns in gold]
    weights.rank = fit_network((_rank_examples(c, *d) for c, d in zip(cases, drafts, strict=True)), _RANK)
    listed = [
        columns._replace(membership=shortlist(columns.case.pool, *drafted, weights, USUAL_COLUMNS))
        for columns, drafted in zip(gold, drafts, strict=True)
    ]
    weights.final = fit_judge(map(Columns.from_within, _without_rests(listed + gold)))
    settled = [settle(columns.learner, columns.membership, weights) for columns in listed]
    weights.rerank = fit_network(
        (_rerank_examples(c, *s) for c, s in zip(cases, settled, strict=True)), _RERANK
    )

    chosen = [choose_columns(c.pool, *s, weights, USUAL_COLUMNS) for c, s in zip(cases, settled, strict=True)]
    found = [
        g._replace(membership=members_of(g.case.pool, c.chances)) for g, c in zip(gold, chosen, strict=True)
    ]
    weights.precedents, weights.header = fit_naming(cases[::3], found[::3] + gold[1::3])
    splits = [(3 * n + half, kind[3 - half]) for n, kind in enumerate(kinds) for half in (1, 2)]
    weights.applied = fit_judge(
        [
            *(
                columns[half].from_without(other, weights)
                for half, other in splits
                for columns in (found, gold)
            ),
            *map(Columns.from_within, gold[::3]),
        ]
    )
    appliers = [
        Applier(make_model(columns.learner, columns.membership, best.importance, weights), weights)
        for columns, best in zip(found[1::3], chosen[1::3], strict=True)
    ]
    weights.kind = fit_network(_kind_examples(appliers, kinds), _KIND)
    return weights


def _without_rests(all_columns: Sequence[Columns]) -> list[Columns]:
    return [columns for index, columns in enumerate(all_columns) if index % 3 < 2]


def _salience_examples(labelled: Labelled) -> Examples:
    labels = labelled.labels.max(axis=1)
    return (
        side_by_side(*describe(labelled.candidates, labelled.common)),
        labels,
        np.full(len(labels), labelled.weight),
    )


def _rank_examples(case: Case, chances: Floats, character: Character) -> Examples:
    cells = choose(case.pool, chances)
    features = column_features(case.pool, chances, cells, character)
    return features, case.f1(cells).max(axis=1), case.labelled.weight * (cells.sum(axis=0) > 1)


def _rerank_examples(case: Case, chances: Floats, features: Floats) -> Examples:
    """Columns pair off with gold ones, so a second column for the same gold earns nothing."""
    f1 = case.f1(choose(case.pool, chances))
    credit = np.zeros(len(f1), np.float32)
    columns, gold = linear_sum_assignment(f1, maximize=True)
    credit[columns] = f1[columns, gold]
    # A column that is under half right is of little use, however near the half.
    is_usable = sigmoid((credit - np.float32(0.5)) * 12) * (credit > 0)
    return features, (credit + is_usable) / 2, np.full(len(features), case.labelled.weight)


def _kind_examples(appliers: Sequence[Applier], kinds: Sequence[Material]) -> Iterator[Examples]:
    random = np.random.default_rng(0)
    for own, applier in enumerate(appliers):
        others = random.choice(
            [index for index in range(len(kinds)) if index != own], _OTHER_KINDS, replace=False
        )
        for index in [own, *others]:
            features = applier.read(kinds[index].rest.candidates).kind_features
            # Turning away a document of the right kind loses its row, so that error weighs a little more.
            weight = 1.5 * _OTHER_KINDS if index == own else 1
            yield features, np.full(len(features), index == own), np.full(len(features), weight)
