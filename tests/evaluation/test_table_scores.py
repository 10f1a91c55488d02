import pytest
from pydantic import ValidationError
from scipy.stats import ttest_rel

from hayami.errors import InvalidInput, LimitExceeded
from hayami.evaluation.comparison import best_three_mean, paired_t_test
from hayami.evaluation.tables import score_table
from hayami.types.evaluation import GoldTable, PlainTable, TableEvaluation


def plain(columns):
    return {"columns": [{"name": name, "cells": cells} for name, cells in columns.items()]}


def score(gold, predicted):
    return score_table(GoldTable(**plain(gold)), PlainTable(**plain(predicted)))


def test_the_thesis_measure():
    gold = {"深さ": {str(row): ["a"] for row in range(30)}, "震度": {"0": ["z"]}}
    scores = score(
        gold, {"c1": {"0": ["a"]}, "c2": {str(row): ["a" if row < 14 else "b"] for row in range(20)}}
    )
    depth, intensity = scores.columns
    assert (depth.matched, intensity.matched) == ("c2", None)
    assert (depth.precision, depth.recall, depth.f1) == pytest.approx((0.7, 14 / 30, 0.56))
    assert scores.f1 == pytest.approx(0.28)


def test_values_count_only_in_their_own_row_and_whatever_their_width():
    assert score({"g": {"1": ["a"]}}, {"p": {"2": ["a"]}}).table == 0
    assert score({"g": {"1": ["約３０ ｋｍ"]}}, {"p": {"1": ["約30km", "約30km"]}}).exact == 1


@pytest.mark.parametrize(
    ("wanted", "found", "counts"),
    [
        ("約30キロ", "30キロ", True),
        ("港北区", "横浜市港北区", True),
        ("港北区", "神奈川県横浜市港北区", False),
        ("4.8", "14.8", False),
        ("5", "5弱", False),
        ("2800円", "1万2800円", False),
    ],
)
def test_near_misses(wanted, found, counts):
    for left, right in [(wanted, found), (found, wanted)]:
        scores = score({"g": {"1": [left]}}, {"p": {"1": [right]}})
        assert (scores.exact, scores.table) == (0, counts)


def test_ranked_measures_are_one_to_one_and_stop_at_fifteen_columns():
    shared = score({"g": {"1": ["a"]}, "h": {"1": ["a"]}}, {"p": {"1": ["a"]}})
    assert (shared.f1, shared.exact, shared.useful) == (1, 0.5, 0.5)
    for rank, expected in [(5, (1, 1, 1)), (6, (1, 1, 0)), (15, (1, 1, 0)), (16, (1, 0, 0))]:
        scores = score({"g": {"1": ["a"]}}, {**{str(n): {} for n in range(rank - 1)}, "p": {"1": ["a"]}})
        assert (scores.f1, scores.table, scores.useful) == expected


@pytest.mark.parametrize(
    ("header", "named"), [("震源の深さ", 1), ("地震の震源の深さ", 0), ("深度", 1), ("震度", 0)]
)
def test_named(header, named):
    gold = GoldTable(columns=[{"name": "深さ", "also_named": ["深度"], "cells": {"1": ["a"]}}])
    assert score_table(gold, PlainTable(**plain({header: {"1": ["a"]}}))).named == named


def test_a_reply_of_extract_and_loosely_written_gold():
    reply = {
        "columns": [{"id": "c1", "name": "震度", "type": "quantity", "importance": 1, "coverage": 1}],
        "rows": [{"id": "1", "cells": {"c1": [{"text": "4", "start": 0, "end": 1, "confidence": 1}]}}],
    }
    request = TableEvaluation(gold={"note": "x", **plain({"震度": {1: 4, 2: None}})}, predicted=reply)
    assert score_table(request.gold, request.predicted).f1 == 1
    with pytest.raises(ValidationError, match="not among the columns"):
        TableEvaluation(gold=request.gold, predicted={**reply, "columns": []})
    with pytest.raises(ValidationError, match="either"):
        TableEvaluation(gold=request.gold)


def test_empty_and_oversized_tables():
    assert score({"g": {"1": ["a"]}}, {}).f1 == 0
    with pytest.raises(InvalidInput, match="'g' has no values"):
        score({"g": {"1": [" "]}}, {})
    crowded = {"c": {"1": list(map(str, range(4000)))}}
    with pytest.raises(LimitExceeded):
        score(crowded, crowded)


def test_best_three_mean():
    assert best_three_mean([0.1, 0.9, 0.5, 0.7]) == pytest.approx(0.7)
    assert best_three_mean([0.4]) == 0.4


def test_paired_t_test():
    first, second = [0.6, 0.7, 0.5, 0.9], [0.5, 0.72, 0.3, 0.6]
    comparison, oracle = paired_t_test(first, second), ttest_rel(first, second)
    assert (comparison.t, comparison.p) == pytest.approx((oracle.statistic, oracle.pvalue))
    assert paired_t_test(first, first).p == 1
    with pytest.raises(InvalidInput):
        paired_t_test(first, second[:3])
