"""Counting and looking along a row of words."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hayami.types.vectors import Bools, Ints


def run_starts(is_marked: Bools) -> Ints:
    """For each place on the last axis, the nearest marked place at or before it, or else 0."""
    return np.maximum.accumulate(is_marked * np.arange(is_marked.shape[-1]), axis=-1)


def run_ends(is_marked: Bools) -> Ints:
    """For each place on the last axis, the nearest marked place at or after it, or else the last."""
    return np.asarray(is_marked.shape[-1] - 1 - run_starts(is_marked[..., ::-1])[..., ::-1])


def earlier_equal(values: NDArray[Any]) -> Ints:
    """For each value, how many before it are the same."""
    order = np.argsort(values, kind="stable")
    counts = np.empty(len(values), np.intp)
    counts[order] = np.arange(len(values)) - values[order].searchsorted(values[order])
    return counts


def count_equal(values: NDArray[Any]) -> Ints:
    ordered = np.sort(values)
    return ordered.searchsorted(values, "right") - ordered.searchsorted(values)
