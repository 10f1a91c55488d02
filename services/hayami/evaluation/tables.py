"""A table against a gold table."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean

import numpy as np

from hayami.errors import InvalidInput, LimitExceeded
from hayami.types.evaluation import ColumnScore, GoldTable, PlainColumn, PlainTable, TableScores
from hayami.types.tables import Table

MAX_COMPARISONS = 10_000_000
"""Of a gold and a predicted value in the same row: 20,000 documents by 30 by 15 columns fit."""

_RANKED_COLUMNS = 15
_FIRST_COLUMNS = 5
_FOUND_F1 = 0.5
_NAME_SLACK = 3
# Digits go on over a separator or a multiplier, and a seismic intensity takes its 強 or 弱.
_WHOLE_NUMBER = re.compile(r"\d(?:[.,・]?\d|[千万億])*[弱強]?")

_Entry = tuple[str, str]
"""A document id, and one of its values without spaces or variant forms."""


def score_table(gold: GoldTable, predicted: PlainTable | Table) -> TableScores:
    if isinstance(predicted, Table):
        predicted = PlainTable.of(predicted)
    wanted, found = list(map(_entries, gold.columns)), list(map(_entries, predicted.columns))
    for column, entries in zip(gold.columns, wanted, strict=True):
        if not entries:
            raise InvalidInput(
                f"The gold column {column.name!r} has no values.", value=column.name, remedy="Remove it."
            )
    ranked = found[:_RANKED_COLUMNS]
    _check_size(wanted, ranked)
    exact = _pair_off([[_f1(len(w & f), w, f) for f in ranked] for w in wanted])
    near = _pair_off(_near_f1s(wanted, ranked))
    hits = [pair for pair, f1 in near.items() if f1 >= _FOUND_F1]
    columns = list(_best_matches(gold, wanted, predicted, found))
    return TableScores(
        f1=fmean(column.f1 for column in columns),
        exact=sum(exact.values()) / len(wanted),
        table=sum(near.values()) / len(wanted),
        named=sum(is_named(gold.columns[g], predicted.columns[p].name) for g, p in hits) / len(wanted),
        useful=sum(p < _FIRST_COLUMNS for _, p in hits) / min(_FIRST_COLUMNS, len(wanted)),
        columns=columns,
    )


def score_column(gold: PlainColumn, predicted: PlainColumn | None, *, exact: bool) -> ColumnScore:
    """`gold` has a value."""
    wanted, found = _entries(gold), _entries(predicted) if predicted else set()
    _check_size([wanted], [found])
    shared = len(wanted & found) if exact else _near_hits([wanted], [found])[0][0]
    return _column_score(gold, predicted, shared, wanted, found)


def filled_ids(columns: Iterable[PlainColumn]) -> set[str]:
    """Of the rows that have a value."""
    return {row for column in columns for row, _ in _entries(column)}


def _column_score(
    gold: PlainColumn, predicted: PlainColumn | None, shared: int, wanted: set[_Entry], found: set[_Entry]
) -> ColumnScore:
    return ColumnScore(
        name=gold.name,
        matched=predicted.name if predicted else None,
        precision=shared / max(len(found), 1),
        recall=shared / len(wanted),
        f1=_f1(shared, wanted, found),
    )


def squeeze(text: str) -> str:
    return re.sub(r"\s+", "", unicodedata.normalize("NFKC", text))


def _entries(column: PlainColumn) -> set[_Entry]:
    entries = ((document, squeeze(value)) for document, values in column.cells.items() for value in values)
    return {entry for entry in entries if entry[1]}


def _f1(shared: int, wanted: set[_Entry], found: set[_Entry]) -> float:
    return 2 * shared / (len(wanted) + len(found))


def _best_matches(
    gold: GoldTable, wanted: list[set[_Entry]], predicted: PlainTable, found: list[set[_Entry]]
) -> Iterator[ColumnScore]:
    """The thesis measure. Going by an index keeps thousands of predicted columns cheap."""
    holders: defaultdict[_Entry, list[int]] = defaultdict(list)
    for index, entries in enumerate(found):
        for entry in entries:
            holders[entry].append(index)
    for column, entries in zip(gold.columns, wanted, strict=True):
        shared = Counter(index for entry in entries for index in holders.get(entry, ()))
        if not shared:
            yield _column_score(column, None, 0, entries, set())
            continue
        f1s = {index: _f1(shared[index], entries, found[index]) for index in sorted(shared)}
        best = max(f1s, key=f1s.__getitem__)
        yield _column_score(column, predicted.columns[best], shared[best], entries, found[best])


def _pair_off(f1s: list[list[float]]) -> dict[tuple[int, int], float]:
    """The one-to-one pairs of gold and predicted columns with the greatest total."""
    from scipy.optimize import linear_sum_assignment  # Slow to import; the gateway seldom needs it.

    golds, predictions = linear_sum_assignment(np.array(f1s), maximize=True)
    return {(g, p): f1s[g][p] for g, p in zip(golds.tolist(), predictions.tolist(), strict=True)}


def _near_f1s(wanted: list[set[_Entry]], found: list[set[_Entry]]) -> list[list[float]]:
    hits = _near_hits(wanted, found)
    return [[_f1(hits[g][p], w, f) for p, f in enumerate(found)] for g, w in enumerate(wanted)]


def _near_hits(wanted: list[set[_Entry]], found: list[set[_Entry]]) -> list[list[int]]:
    """Row by row, so that the values being compared stay in the processor's cache."""
    hits = [[0] * len(found) for _ in wanted]
    found_rows = _rows(found)
    for document, gold_row in _rows(wanted).items():
        for p, values in found_rows.get(document, {}).items():
            for g, gold_values in gold_row.items():
                hits[g][p] += _hits(gold_values, values)
    return hits


def _rows(columns: list[set[_Entry]]) -> dict[str, dict[int, set[str]]]:
    """The values by document, then by the column's index."""
    rows: defaultdict[str, dict[int, set[str]]] = defaultdict(dict)
    for index, entries in enumerate(columns):
        for document, value in entries:
            rows[document].setdefault(index, set()).add(value)
    return rows


def _hits(wanted: set[str], found: set[str]) -> int:
    """Equal values pair off first; then each missed value takes a spare one that nearly is it."""
    spare = sorted(found - wanted)
    for value in sorted(wanted - found) if spare else ():
        for candidate in spare:
            if is_near(value, candidate):
                spare.remove(candidate)
                break
    return len(found) - len(spare)


def is_near(one: str, other: str) -> bool:
    return _is_most_of(one, other) or _is_most_of(other, one)


def _is_most_of(part: str, whole: str) -> bool:
    if 2 * len(part) < len(whole) or part not in whole:
        return False
    start = whole.index(part)
    inside_numbers = {at for n in _WHOLE_NUMBER.finditer(whole) for at in range(n.start() + 1, n.end())}
    return inside_numbers.isdisjoint([start, start + len(part)])


def is_named(column: PlainColumn, header: str) -> bool:
    header = squeeze(header)
    accepted = map(squeeze, [column.name, *column.also_named])
    return any(name in header and len(header) - len(name) <= _NAME_SLACK for name in accepted)


def _check_size(wanted: list[set[_Entry]], found: list[set[_Entry]]) -> None:
    left, right = (Counter(row for column in side for row, _ in column) for side in (wanted, found))
    comparisons = sum(count * right[document] for document, count in left.items())
    if comparisons > MAX_COMPARISONS:
        raise LimitExceeded(
            f"The tables hold {comparisons:,} pairs of values that share a row.",
            value=comparisons,
            limit=MAX_COMPARISONS,
            remedy="Evaluate fewer documents or columns at a time.",
        )
