import random

import pytest

from hayami.analysis.counting import count_table
from hayami.errors import InvalidInput
from hayami.types.counts import CountOptions
from hayami.types.documents import Document
from hayami.types.tables import Notice, Value
from hayami.types.topics import Topic


def count(table, documents=(), topics=None, **options):
    return count_table(table, CountOptions(**options), documents, topics)


def bars(axis):
    return [(bar.label, "".join(bar.rows)) for bar in axis.bars]


def test_values_are_counted_by_row_under_their_commonest_form(tabulate):
    table = tabulate(
        {"型": ["挟まれた", "墜落", ["墜落し", "墜落", "感電"], None, "挟まれ", "挟まれ", "溺れ"]}
    )
    before = table.model_copy(deep=True)
    (axis,) = count(table, top=2).counts
    assert bars(axis) == [("挟まれ", "045"), ("墜落", "12"), ("その他", "26"), ("記載なし", "3")]
    assert [bar.rest for bar in axis.bars] == [None, None, "other", "empty"]
    assert [(s.text, s.count) for s in axis.groups[0].spellings] == [("挟まれ", 2), ("挟まれた", 1)]
    assert len(axis.groups) == 4
    assert table == before
    assert len(count(table, exact=True).counts[0].groups) == 6


def test_people_are_not_joined_by_sound(tabulate):
    (axis,) = count(tabulate({"氏名:person": ["髙橋 さくら", "高橋さくら", "高橋桜"]})).counts
    assert [bar.rows for bar in axis.bars] == [["0", "1"], ["2"]]


def test_a_city_is_the_same_with_its_prefecture(tabulate):
    places = ["横浜市", "神奈川県横浜市", "東京都府中市", "広島県府中市"]
    (axis,) = count(tabulate({"場所:place": places})).counts
    assert [bar.count for bar in axis.bars] == [2, 1, 1]


def test_a_histogram_is_in_one_unit(tabulate):
    table = tabulate({"高さ:quantity": ["約1.5m", "200cm", "２メートル", "5.9m", "3階", "数m", None]})
    (axis,) = count(table, bins=2).counts
    assert (axis.kind, axis.unit) == ("amounts", "m")
    assert bars(axis) == [
        ("0〜2m", "0"),
        ("2〜4m", "12"),
        ("4〜6m", "3"),
        ("その他", "45"),
        ("記載なし", "6"),
    ]
    assert (axis.bars[1].low, axis.bars[1].high) == (2, 4)
    assert bars(count(table, bins=2, unit="cm").counts[0])[1] == ("200〜400cm", "12")


@pytest.mark.parametrize(
    ("cells", "options", "labels"),
    [
        ("5000万円 1億2000万円", {"bins": 1}, "5,000万〜1億円 1億〜1.5億円"),
        ("5000万円 1億2000万円", {"bins": 1, "unit": "億円"}, "0.5〜1億円 1〜1.5億円"),
        ("1人 3名", {}, "1人 2人 3人"),
        ("5人 25人", {"bins": 2}, "0〜9人 10〜19人 20〜29人"),
        ("M6.1 6.9", {"bins": 2}, "6〜6.5M 6.5〜7M"),
        ("4%減 3%増", {"bins": 2}, "-5〜0% 0〜5%"),
        ("0m", {}, "0〜0.1m"),
        ("10km 15km 20キロ", {"bins": 1}, "10〜20km 20〜30km"),
        ("1m 2m 2m 3m 3m 3m 900m", {"bins": 2}, "1〜2m 2〜3m 3〜4m 4m以上"),
        ("5弱 4 4 3", {}, "4 3 5弱"),
    ],
)
def test_bars_of_amounts(tabulate, cells, options, labels):
    (axis,) = count(tabulate({"量:quantity": cells.split()}), **options).counts
    assert [bar.label for bar in axis.bars] == labels.split()


def test_every_amount_is_within_the_edges_of_its_one_bar(tabulate):
    generator = random.Random(0)
    for _ in range(40):
        scale = 10 ** generator.randint(-2, 6)
        numbers = [round(generator.lognormvariate(0, 2) * scale, 2) for _ in range(generator.randint(1, 30))]
        table = tabulate({"量:quantity": [f"{number:.2f}kg" for number in numbers]})
        (axis,) = count(table, bins=generator.randint(1, 20)).counts
        assert sorted(int(row) for bar in axis.bars for row in bar.rows) == list(range(len(numbers)))
        for bar in axis.bars:
            assert all((bar.low or 0) <= numbers[int(row)] < (bar.high or 1e99) for row in bar.rows)


@pytest.mark.parametrize(
    ("cells", "period", "labels"),
    [
        ("2026年2月28日 2026年3月2日", None, "2026-02-28 2026-03-01 2026-03-02"),
        ("2025年11月3日 令和8年1月20日", None, "2025-11 2025-12 2026-01"),
        ("2025年11月3日 2026年1月20日", "year", "2025 2026"),
        ("2024年 2026年1月20日", None, "2024 2025 2026"),
        ("1601年 1899年", None, " ".join(f"{y}〜{y + 9}" for y in range(1600, 1900, 10))),
        ("3月1日 5月9日 9日", None, "3月 4月 5月 その他"),
        ("午前9時30分 2026年3月1日午前11時", "hour", "9時 10時 11時"),
        ("3日午後1時 5日午後2時", None, "3日 4日 5日"),
    ],
)
def test_bars_of_dates(tabulate, cells, period, labels):
    (axis,) = count(tabulate({"日時:date": cells.split()}), period=period).counts
    assert [bar.label for bar in axis.bars] == labels.split()


def test_a_corrected_cell_without_a_value_is_read(tabulate):
    documents = [Document(id="0", text="3日に起きた。", published="2026-03-04")]
    table = tabulate({"日時:date": ["3日"]}, documents)
    table.rows[0].cells["c1"][0].value = None
    assert bars(count(table, documents).counts[0]) == [("2026-03-03", "0")]


def crossings(counts):
    labels = [bar.label for bar in counts.by.bars]
    return {(b.label, labels[c.by]): "".join(c.rows) for b in counts.counts[0].bars for c in b.crossings}


def test_two_columns_are_crossed(tabulate):
    table = tabulate(
        {"型": ["墜落", "墜落し", "感電", None], "作業": ["塗装", ["点検", "塗装作業"], "点検", "点検"]}
    )
    counts = count(table, by="作業")
    assert [axis.name for axis in counts.counts] == ["型"]
    assert crossings(counts) == {
        ("墜落", "塗装"): "01",
        ("墜落", "点検"): "1",
        ("感電", "点検"): "2",
        ("記載なし", "点検"): "3",
    }


def test_a_column_is_crossed_with_metadata_topics_and_dates(tabulate):
    documents = [
        Document(id="0", text="墜落", metadata={"型": 2024}, path=["建設", "足場"], published="2026-03-01"),
        Document(id="1", text="墜落", metadata={"型": [2025, None]}, path=["林業"]),
    ]
    table = tabulate({"型": ["墜落", "墜落"]}, documents)

    def by(name, topics=None, **options):
        return [label for _, label in crossings(count(table, documents, topics, by=name, **options))]

    assert by("metadata.型") == ["2024", "2025"]
    assert by("topic") == ["建設", "林業"]
    assert by("topic", topic_depth=2) == ["建設 / 足場", "林業"]
    assert by("published") == ["2026-03-01", "記載なし"]
    child = Topic(name="屋根", documents=["1"], sentences=[])
    tree = Topic(name="全体", documents=["0", "1"], sentences=[], children=[child])
    assert by("topic", tree) == ["屋根", "記載なし"]


def test_rows_that_failed_or_do_not_fit_are_not_counted(tabulate):
    table = tabulate({"型": ["墜落", None, None]})
    table.rows[1].fits = False
    table.rows[2].error = Notice(code="failed", message="")
    counts = count(table)
    assert (counts.total, bars(counts.counts[0])) == (1, [("墜落", "0")])
    assert [warning.code for warning in counts.warnings] == ["rows_not_counted"]


def test_a_kind_without_a_column_counts_the_columns_that_hold_it(tabulate):
    table = tabulate({"型": ["墜落"], "高さ:quantity": ["3m"], "重さ:quantity": ["3kg"]})
    assert [axis.name for axis in count(table, kind="amounts").counts] == ["高さ", "重さ"]
    assert [axis.name for axis in count(table, unit="cm").counts] == ["高さ"]


def test_values_that_no_text_gives_are_other(tabulate):
    table = tabulate({"量:quantity": ["1m", "2m", "3m"], "日:date": ["2026年3月1日"] * 3})
    table.rows[0].cells["c1"][0].value = Value(number=float("inf"))
    table.rows[0].cells["c2"][0].value = Value(date="2026-13-45")
    table.rows[1].cells["c1"][0].value = Value(number=2, unit="m", amount=2, canonical_unit="m")
    assert [bars(axis)[-1] for axis in count(table, period="day").counts] == [("その他", "0")] * 2


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"of": ["原因"]}, "unknown_axis"),
        ({"spellings": {"原因": {"a": "b"}}}, "unknown_axis"),
        ({"by": "published"}, "unknown_axis"),
        ({"by": "topic"}, "no_topics"),
        ({"of": ["型"], "kind": "amounts"}, "no_amounts"),
        ({"of": ["型"], "kind": "dates"}, "no_dates"),
        ({"of": ["高さ"], "unit": "kg"}, "no_amounts"),
        ({"of": ["高さ"], "unit": "?"}, "unknown_unit"),
        ({"of": ["日"], "period": "day"}, "too_many_bars"),
    ],
)
def test_refusals(tabulate, options, code):
    table = tabulate(
        {"型": ["墜落", "感電"], "高さ:quantity": ["3m", "4m"], "日:date": ["2001年1月1日", "2026年1月1日"]}
    )
    with pytest.raises(InvalidInput) as refusal:
        count(table, **options)
    assert refusal.value.code == code
