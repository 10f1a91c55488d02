"""Figures over several tables or sets."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev

from scipy.special import stdtr

from hayami.errors import InvalidInput
from hayami.types.evaluation import Comparison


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
