"""Collecting the precedents for headers, and fitting the network that picks a header."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from fitting.cases import Case
from fitting.judges import Columns
from fitting.networks import Examples, Recipe, fit_network
from hayami.clustering.aligned.arrays import Hashes
from hayami.clustering.aligned.headers import propose
from hayami.clustering.aligned.membership import choose
from hayami.clustering.aligned.precedents import Precedents, Signatures
from hayami.clustering.aligned.signatures import sign
from hayami.clustering.aligned.weights import Network
from hayami.evaluation.tables import is_named
from hayami.types.tables import ColumnType
from hayami.types.vectors import Floats

_HEADER = Recipe(units=16, epochs=10, decay=3e-3, members=2, batch=128)


class Precedent(NamedTuple):
    cues: Hashes
    strengths: Floats
    type: ColumnType
    headers: list[str]
    kind: str


def fit_naming(wholes: Sequence[Case], all_columns: Sequence[Columns]) -> tuple[Precedents, Network]:
    """Only invented kinds set precedents, so that the weights hold no word of the benchmark."""
    known = [one for case in wholes if case.labelled.gold.is_invented for one in _precedents_in(case)]

    def kind_of(columns: Columns) -> str:
        return columns.case.labelled.gold.name

    examples: list[Examples] = []
    for kind, group in groupby(sorted(all_columns, key=kind_of), kind_of):
        # A user's kind has no precedent of its own either.
        others = _gather([one for one in known if one.kind != kind])
        examples += (example for columns in group for example in _examples(columns, others))
    return _gather(known), fit_network(examples, _HEADER)


def _precedents_in(case: Case) -> Iterator[Precedent]:
    membership, gold = case.gold_membership(), case.labelled.gold
    columns = [gold.columns[index] for index in case.f1(membership > 0).argmax(axis=1)]
    for column, cues, strengths, kind in zip(columns, *sign(case.pool, membership), strict=True):
        yield Precedent(cues, strengths, kind, [column.name, *column.also_named], gold.name)


def _gather(known: Sequence[Precedent]) -> Precedents:
    """A header that only one kind uses is too particular to suit another."""
    kinds = Counter(header for header, _ in {(header, one.kind) for one in known for header in one.headers})
    general = [one._replace(headers=[h for h in one.headers if kinds[h] > 1]) for one in known]
    cues, strengths, types, headers, _ = zip(*(one for one in general if one.headers), strict=True)
    return Precedents(Signatures(np.array(cues), np.array(strengths).round(2), list(types)), list(headers))


def _examples(columns: Columns, precedents: Precedents) -> Iterator[Examples]:
    case, _, membership = columns
    f1 = case.f1(choose(case.pool, membership))
    for proposals, scores in zip(propose(case.pool, membership, precedents), f1, strict=True):
        if scores.max() >= 0.5:
            gold = case.labelled.gold.columns[scores.argmax()]
            labels = np.array([is_named(gold, proposal.header) for proposal in proposals])
            features = np.stack([proposal.features for proposal in proposals])
            yield features, labels, np.full(len(labels), case.labelled.weight)
