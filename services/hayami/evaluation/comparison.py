"""Figures over several tables or sets."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from statistics import fmean, stdev

from scipy.special import stdtr

from hayami.errors import InvalidInput
from hayami.types.evaluation import Comparison, MethodComparison, MethodScore, MethodScores, TableScores
from hayami.types.options import Method


def best_three_mean(figures: Sequence[float]) -> float:
    """The thesis's figure for a data set, from one figure for each of its sentence columns."""
    if not figures:
        raise InvalidInput("The best-three mean needs at least one figure.")
    return fmean(sorted(figures)[-3:])


def paired_t_test(first: Sequence[float], second: Sequence[float]) -> Comparison:
    """Compare two methods by their figures on the same sets, in the same order."""
    if len(first) != len(second) or len(first) < 2:
        raise InvalidInput(
            f"A paired test needs both figures for two or more sets, not {len(first)} and {len(second)}."
        )
    differences = [a - b for a, b in zip(first, second, strict=True)]
    sets, mean = len(differences), fmean(differences)
    if not (spread := stdev(differences)):
        return Comparison(sets=sets, difference=mean, p=0.0 if mean else 1.0)
    t = mean * math.sqrt(sets) / spread
    return Comparison(sets=sets, difference=mean, t=t, p=float(2 * stdtr(sets - 1, -abs(t))))


def compare_methods(scores: Mapping[Method, list[TableScores]]) -> MethodScores:
    """From each method's scores on the same sets."""
    return MethodScores(
        methods=[
            MethodScore(
                method=method, f1=fmean(s.f1 for s in sets), table=fmean(s.table for s in sets), sets=sets
            )
            for method, sets in scores.items()
        ],
        comparisons=[test for pair in combinations(scores, 2) for test in _t_tests(*pair, scores)],
    )


def _t_tests(
    first: Method, second: Method, scores: Mapping[Method, list[TableScores]]
) -> Iterator[MethodComparison]:
    both = scores[first], scores[second]
    if len(both[0]) > 1:
        for measure in ("f1", "table"):
            test = paired_t_test(*([getattr(one, measure) for one in sets] for sets in both))
            yield MethodComparison(**dict(test), first=first, second=second, measure=measure, paired_by="set")
    elif len(both[0][0].columns) > 1:
        test = paired_t_test(*([column.f1 for column in only.columns] for (only,) in both))
        yield MethodComparison(**dict(test), first=first, second=second, measure="f1", paired_by="column")
