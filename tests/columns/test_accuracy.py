"""On invented kinds that are kept out of training."""

from statistics import mean

import numpy as np

import hayami
from hayami.model.word_vectors import CompactVectors

KINDS = ("earthquakes", "product_launches", "acquisitions", "store_openings")
FLOORS = {"accurate": (0.86, 0.74), "fast": (0.85, 0.74)}
"""Asked for by name, and discovered."""


def only(table, column):
    rows = [hayami.Row(id=row.id, cells={column.id: row.cells.get(column.id, [])}) for row in table.rows]
    return hayami.Table(columns=[column], rows=rows)


def table_f1(example, model, *, is_asked):
    def one(documents, gold):
        columns = [column["name"] for column in gold["columns"]] if is_asked else []
        table = hayami.extract(documents, columns=columns, model=model)
        if not is_asked:
            return hayami.evaluate(gold, table).table
        # Each column against the gold column of its own name.
        return mean(
            hayami.evaluate(gold | {"columns": [wanted]}, only(table, column)).table
            for wanted, column in zip(gold["columns"], table.columns, strict=True)
        )

    return mean(one(*example(kind)) for kind in KINDS)


def test_accuracy_stays_above_its_floor(example, model):
    assert table_f1(example, model, is_asked=True) > FLOORS[model][0]
    assert table_f1(example, model, is_asked=False) > FLOORS[model][1]


def test_the_floor_is_missed_with_noise_for_word_vectors(example, monkeypatch):
    noise = np.random.default_rng(0)
    monkeypatch.setattr(
        CompactVectors, "whitened", lambda _, keys: noise.normal(0, 0.1, (len(keys), 96)).astype(np.float32)
    )
    assert table_f1(example, "fast", is_asked=True) < FLOORS["fast"][0]
