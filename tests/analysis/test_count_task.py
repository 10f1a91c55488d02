import pytest

from hayami.errors import InvalidInput
from hayami.held_schemas import HeldSchemas
from hayami.jobs.distributed.wire import decode_plan, encode_plan
from hayami.jobs.plans import Plan
from hayami.jobs.verbs.counts import counting_task
from hayami.types.counts import CountRequest
from hayami.types.schemas import Schema, SchemaColumn

FAST = {"model": "fast"}


def run(schemas=(), **fields):
    request = CountRequest(**fields)
    task = counting_task(request, schemas)
    plan = decode_plan(encode_plan(Plan("north", task), without_schemas=False), [])
    return HeldSchemas(schemas).run(plan.task, request.documents)


def test_naming_a_column_asks_for_it(articles):
    documents = [d | {"metadata": {"支局": "東西"[n % 2]}} for n, d in enumerate(articles())]
    counts = run(documents=documents, options={"of": ["深さ"], "by": "支局", "table_options": FAST})
    assert [column.name for column in counts.table.columns] == ["深さ"]
    assert (counts.counts[0].kind, counts.counts[0].unit) == ("amounts", "km")
    assert [bar.count for bar in counts.by.bars] == [10, 10]
    again = run(table=counts.table, options={"of": ["深さ"], "by": "支局"})
    assert again == counts.model_copy(update={"table": None})


def test_topics_are_found_when_none_are_given(articles):
    documents = articles() + articles("acquisitions")
    (axis,) = run(documents=documents, options={"of": ["topic"]}).counts
    assert len(axis.bars) >= 2
    assert all(len({row.split("-")[0] for row in bar.rows}) == 1 for bar in axis.bars)


def test_a_schema_remembers_spellings_and_the_request_overrides_them(tabulate):
    column = SchemaColumn(id="c7", name="型", spellings={"転落": "墜落"})
    schema, table = Schema(name="falls", columns=[column]), tabulate({"型": ["墜落", "転落した", "感電"]})

    def counted(**options):
        return [bar.count for bar in run([schema], table=table, options=options).counts[0].bars]

    assert counted() == [2, 1]
    assert counted(spellings={"c1": {"転落": "転落"}}) == [1, 1, 1]


def test_a_table_must_match_its_documents_and_needs_no_columns(tabulate):
    table = tabulate({"型": ["墜落"]})
    for code, fields in {
        "ids_do_not_match": {"table": table, "documents": [{"id": "x", "text": "墜落"}]},
        "duplicate_id": {"table": table.model_copy(update={"rows": table.rows * 2})},
        "conflicting_options": {"table": table, "options": {"table_options": {"columns": ["型"]}}},
        "no_documents": {},
    }.items():
        with pytest.raises(InvalidInput) as refusal:
            run(**fields)
        assert refusal.value.code == code
