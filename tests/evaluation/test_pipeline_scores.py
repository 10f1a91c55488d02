import json
from pathlib import Path

import pytest
from scipy.stats import ttest_rel

import hayami
from hayami.evaluation.pipelines import score_pipeline
from hayami.held_schemas import HeldSchemas
from hayami.jobs.local import run
from hayami.jobs.verbs.evaluation import CompareMethods, ScoreSchemas
from hayami.types.evaluation import GoldTable, MethodEvaluation, SchemaEvaluation
from hayami.types.tables import AppliedTable

EXAMPLES = Path(__file__).parents[2] / "examples"


def gold_set(kind):
    gold = json.loads((EXAMPLES / "gold" / f"{kind}.json").read_bytes())
    return gold | {"documents": hayami.read(EXAMPLES / f"{kind}.jsonl")}


def applied(rows):
    columns = [
        {"id": name, "name": name, "type": "noun", "importance": 1, "coverage": 1}
        for name in ("深さ", "震度")
    ]
    rows = [
        {
            "id": row,
            "fits": cells is not None,
            "cells": {
                c: [{"text": t, "start": 0, "end": 1, "confidence": 1}] for c, t in (cells or {}).items()
            },
        }
        for row, cells in rows.items()
    ]
    return AppliedTable(columns=columns, rows=rows, schema_name="quakes", revision=3)


def test_columns_go_by_name_and_strays_count_against_them():
    gold = GoldTable(
        columns=[
            {"name": "深度", "also_named": ["深さ"], "cells": {"a": "約30キロ", "b": "10キロ"}},
            {"name": "震度", "cells": {"a": "約30キロ"}},
            {"name": "津波", "cells": {"c": "1m"}},
            {"name": "未記入", "cells": {}},
        ]
    )
    table = applied({"a": {"深さ": "30キロ"}, "b": None, "c": {}, "x": {"深さ": "5キロ"}, "y": None})
    (scores,) = score_pipeline({"quakes": gold}, [table]).schemas
    assert [(c.name, c.matched, c.f1) for c in scores.columns] == [
        ("深度", "深さ", 0.5),
        ("震度", "震度", 0),
        ("津波", None, 0),
    ]
    assert (scores.table, scores.exact) == (pytest.approx(0.5 / 3), 0)
    assert (scores.routing.strays, scores.routing.missed) == (["x"], ["b"])
    assert (scores.routing.precision, scores.routing.recall) == pytest.approx((2 / 3, 2 / 3))


def test_schemas_are_scored_on_a_mixed_feed():
    sets = {kind: gold_set(kind) for kind in ("earthquakes", "acquisitions")}
    feed = [d for gold in (*sets.values(), gold_set("store_openings")) for d in gold["documents"]]
    schemas = [
        hayami.learn(
            gold["documents"][:10], name=kind, model="fast", columns=[c["name"] for c in gold["columns"]]
        )
        for kind, gold in sets.items()
    ]

    def score(schemas, **request):
        return HeldSchemas(schemas).run(
            ScoreSchemas(schemas, request=SchemaEvaluation(documents=feed, **request))
        )

    routed = score(schemas, golds=sets)
    assert min(routed.routing.precision, routed.routing.recall) > 0.8
    assert routed.table > 0.3
    everything = score(schemas[:1], schema_name="earthquakes", gold=sets["earthquakes"], min_fit=0)
    assert (everything.routing.precision, everything.routing.recall) == (pytest.approx(1 / 3), 1)
    with pytest.raises(hayami.InvalidInput, match="named as one of"):
        score(
            schemas[:1],
            schema_name="earthquakes",
            gold={"columns": [{"name": "x", "cells": {"quake-01": "a"}}]},
        )
    with pytest.raises(hayami.InvalidInput, match="one gold table for each"):
        score(schemas[:1], golds=sets)


def test_methods_are_compared_by_set_or_else_by_column():
    sets, methods = [gold_set(kind) for kind in ("earthquakes", "acquisitions")], ["aligned", "okazaki"]
    scores = run(CompareMethods(MethodEvaluation(sets=sets, methods=methods, options={"model": "fast"})))
    for method in scores.methods:
        assert method.sets == [hayami.evaluate(gold, method=method.method, model="fast") for gold in sets]
    oracle = ttest_rel(*([one.table for one in method.sets] for method in scores.methods))
    assert [test.p for test in scores.comparisons if test.measure == "table"] == [
        pytest.approx(oracle.pvalue)
    ]
    (test,) = run(
        CompareMethods(MethodEvaluation(sets=sets[:1], methods=["okazaki", "uppertail"]))
    ).comparisons
    assert (test.paired_by, test.sets) == ("column", len(sets[0]["columns"]))


@pytest.mark.parametrize(
    "source",
    [
        {"documents": ["雨が降った。"]},
        {"predicted": {"columns": [{"name": "深さ", "cells": {"1": "10キロ"}}]}},
        {"predicted": applied({"a": {"深さ": "10キロ"}})},
    ],
)
def test_ids_that_do_not_match_are_refused(source):
    gold = {"columns": [{"name": "深さ", "cells": {"a": "10キロ", "b": "20キロ"}}]}
    with pytest.raises(hayami.InvalidInput, match="'b'") as refusal:
        hayami.evaluate(gold, **source)
    assert refusal.value.code == "ids_do_not_match"
