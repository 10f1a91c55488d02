"""What jobs add to a tenant's counters, which `/metrics` shows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hayami.types.jobs import Stage
from hayami.types.model import Reply
from hayami.types.tables import AppliedTable, Column, RoutedTable, Row

Counts = dict[tuple[str, ...], float]
"""By a counter's name and the values of its labels."""

COUNTERS: dict[str, tuple[str, list[str]]] = {
    "stage_seconds": ("Time that each stage has worked.", ["stage"]),
    "stage_cpu_seconds": ("Processor time that each stage has used.", ["stage"]),
    "stage_steps": ("Steps that each stage has done.", ["stage"]),
    "schema_documents": ("Documents applied or routed to a schema.", ["schema"]),
    "schema_fitting_documents": ("Those of them that fit.", ["schema"]),
    "schema_fit": ("The sum of their fit scores.", ["schema"]),
    "schema_filled_cells": ("Documents that filled a column.", ["schema", "column"]),
    "schema_rebuilds": ("Profiles fitted: at first use, and after an edit or a change of model.", ["schema"]),
    "unrouted_documents": ("Documents of a mixed stream that fitted no schema.", []),
}


def count_step(stage: Stage, seconds: float, cpu_seconds: float) -> Counts:
    return {
        ("stage_seconds", stage): seconds,
        ("stage_cpu_seconds", stage): cpu_seconds,
        ("stage_steps", stage): 1,
    }


def count_fit(reply: Reply) -> Counts:
    counts: Counts = {}
    if isinstance(reply, AppliedTable):
        counts.update(_count_rows(reply.schema_name, reply.columns, reply.rows))
    elif isinstance(reply, RoutedTable):
        rows: dict[str | None, list[Row]] = defaultdict(list)
        for row in reply.rows:
            rows[row.schema_name].append(row)
        counts["unrouted_documents",] = len(rows[None])
        for name, schema in reply.schemas.items():
            if rows[name]:
                counts.update(_count_rows(name, schema.columns, rows[name]))
    return counts


def _count_rows(
    name: str, columns: list[Column], rows: Sequence[Row]
) -> Iterator[tuple[tuple[str, ...], float]]:
    yield ("schema_documents", name), len(rows)
    yield ("schema_fitting_documents", name), sum(bool(row.fits) for row in rows)
    yield ("schema_fit", name), sum(row.fit or 0.0 for row in rows)
    for column in columns:
        yield ("schema_filled_cells", name, column.id), sum(column.id in row.cells for row in rows)
