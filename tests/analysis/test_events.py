import random
from pathlib import Path

import pytest
from events import labelled_feed

from hayami.analysis.event_groups import group_events
from hayami.analysis.events import merge_events
from hayami.errors import InvalidInput
from hayami.held_schemas import HeldSchemas
from hayami.jobs.verbs.events import event_task
from hayami.types.documents import Document
from hayami.types.events import EventOptions, EventRequest

FEED, GROUPS = labelled_feed(Path(__file__).with_name("feed.tsv"))


def grouped(documents, within_days=30, **options):
    groups = group_events(documents, within_days, **options)
    return {frozenset(documents[place].id for place in group) for group in groups}


@pytest.mark.parametrize("seed", range(3))
def test_copies_rewrites_and_follow_ups_are_grouped_and_look_alikes_are_not(seed):
    documents = random.Random(seed).sample(FEED, len(FEED))
    assert grouped(documents) == set(map(frozenset, GROUPS))


@pytest.mark.parametrize("group", [group for group in GROUPS if len(group) > 1])
def test_a_batch_on_one_event_is_one_event(group):
    assert grouped([FEED[int(id)] for id in group]) == {frozenset(group)}


def test_earthquakes_of_one_day_stay_apart_alone_undated_and_at_any_threshold():
    quakes = [FEED[place].model_copy(update={"published": None}) for place in (2, 3, 4, 6)]
    assert len(grouped(quakes, min_similarity=0.01)) == 4


def test_an_article_on_two_earthquakes_does_not_join_them():
    text = "3日は宮城県沖と千葉県東方沖を震源とする地震が相次ぎ、石巻市と銚子市で震度4を観測した。"
    groups = grouped([FEED[2], FEED[3], Document(id="both", text=text, published="2026-03-03")])
    assert not any({"2", "3"} <= group for group in groups)


def test_the_window_and_the_threshold_limit_a_group():
    assert len(grouped([FEED[0], FEED[8]], within_days=0)) == 2
    assert len(grouped([FEED[0], FEED[8]], min_similarity=0.95)) == 2


def test_many_copies_are_one_event_and_empty_texts_are_none():
    copies = [FEED[0].model_copy(update={"id": f"copy{n}"}) for n in range(100)]
    empty = [Document(id=f"empty{n}", text=text) for n, text in enumerate(["", "", "。", " "])]
    assert sorted(map(len, grouped(copies + empty))) == [1, 1, 1, 1, 100]


@pytest.mark.parametrize("step", [1, -1], ids=["oldest first", "newest first"])
def test_each_cell_comes_from_the_latest_article_that_states_it(tabulate, step):
    documents = [FEED[place] for place in (0, 1, 8, 10)][::step]
    columns = {
        "負傷者:quantity": ["12人", "15人", "18人", None],
        "時刻:date": ["午前8時15分", "午前8時10分", None, None],
        "編成": ["2両編成", None, None, None],
        "原因": [None] * 4,
    }
    table = tabulate({name: cells[::step] for name, cells in columns.items()}, documents)
    for row in table.rows:
        row.omissions = [column.id for column in table.columns if column.id not in row.cells]
    merged = merge_events(table, documents, EventOptions())
    event = merged.events[::step][0]
    assert (event.id, event.documents, str(event.last_published)) == ("0", ["0", "1", "8"], "2026-03-04")
    cited = [(cell.text, cell.document) for cells in event.cells.values() for cell in cells]
    assert cited == [("18人", "8"), ("午前8時10分", "1"), ("2両編成", "0")]
    assert all(FEED[int(c.document)].text[c.start : c.end] == c.text for (c,) in event.cells.values())
    assert event.omissions == ["c4"]
    assert [column.coverage for column in merged.columns] == [0.5, 0.5, 0.5, 0]


def test_the_task_leaves_out_rows_that_do_not_fit_and_needs_the_documents(tabulate):
    documents = FEED[:2]
    table = tabulate({"負傷者": ["12人", None]}, documents)
    table.rows[1].fits = False
    task = event_task(EventRequest(documents=documents, table=table))
    merged = HeldSchemas([]).run(task, documents)
    assert ([event.documents for event in merged.events], merged.left_out) == ([["0"]], ["1"])
    with pytest.raises(InvalidInput, match="no documents"):
        HeldSchemas([]).run(task, [])
