import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hayami

# A kind that the weights were not fitted on.
GARDENS = [
    "朝霧植物園は、長野県伊那市にある植物園である。1972年に開園した。園長は水野早苗。入園料は600円。2019年に改修された。",
    "白鷺ばら園（しらさぎばらえん）は兵庫県姫路市にある。入園料は800円で、1985年に開園した。園長は黒田健一。",
    "南風熱帯園は沖縄県名護市にある植物園。2001年に開園し、2020年に改修された。園長は比嘉美里。入園料は1200円。",
    "月見野草園は、岩手県遠野市に位置する植物園。園長は菊池正夫。1964年に開園。2008年に温室が改修された。",
    "青嵐高山園は岐阜県高山市にある植物園である。入園料は500円。1990年に開園した。2015年に改修された。",
    "潮騒花苑は、千葉県館山市にある。1978年に開園した植物園で、入園料は700円。園長は石井由美。",
    "若葉樹木園は熊本県菊池市にある植物園。1996年に開園した。園長は松本隆。2022年に改修された。入園料は300円。",
]


def texts(table):
    return {
        row.id: {c: [cell.text for cell in cells] for c, cells in row.cells.items()} for row in table.rows
    }


def test_an_unseen_kind_is_parted_by_role_and_named(column_with):
    table = hayami.extract(GARDENS)
    assert column_with(table, 0, "1972年").id != column_with(table, 0, "2019年").id
    assert column_with(table, 0, "1972年").id == column_with(table, 2, "2001年").id
    assert column_with(table, 0, "600円").name == "入園料"
    assert column_with(table, 0, "水野早苗").name == "園長"
    assert column_with(table, 0, "600円").id in table.rows[3].omissions


def test_depth_and_magnitude_come_apart_and_constant_words_are_no_column(quakes, column_with):
    table = hayami.extract(quakes)
    assert column_with(table, 0, "4.8").name == "マグニチュード"
    assert column_with(table, 0, "約30キロ").name == "深さ"
    assert len({column.name for column in table.columns}) == len(table.columns)
    assert [c.importance for c in table.columns] == sorted(
        (c.importance for c in table.columns), reverse=True
    )
    for column in table.columns:
        values = [cell.text for row in table.rows for cell in row.cells.get(column.id, [])]
        assert sum(value in ("地震", "震源", "観測") for value in values) < 8


@pytest.mark.parametrize("size", [20, 80])
def test_shuffling_changes_no_cell(example, size):
    kinds = ("earthquakes", "acquisitions", "store_openings", "product_launches")
    documents = [document for kind in kinds for document in example(kind)[0]][:size]
    shuffled = random.Random(0).sample(documents, size)
    assert texts(hayami.extract(shuffled)) == texts(hayami.extract(documents))


def test_documents_past_the_sample_are_filled_too(quakes, column_with):
    many = [f"{document.text}第{number}報。" for number in range(6) for document in quakes]
    table = hayami.extract(many)
    assert column_with(table, 0, "3日午前5時12分ごろ").coverage > 0.9


def test_one_text_many_times_gets_equal_rows_and_a_warning(quakes):
    table = hayami.extract([quakes[0].text] * 50, columns=["深さ"], discover=True)
    assert table.rows[0].cells
    assert all(row.cells == table.rows[0].cells for row in table.rows)
    assert [warning.code for warning in table.warnings] == ["few_documents"]


def test_options_limit_the_columns(quakes):
    assert hayami.extract(quakes, max_columns=3).columns == hayami.extract(quakes).columns[:3]
    assert all(column.coverage >= 0.8 for column in hayami.extract(quakes, min_coverage=0.8).columns)
    assert "気象庁" not in str(texts(hayami.extract(quakes, stop_words=["気象庁"])))


FRAGMENTS = [
    "東京",
    "で",
    "3日",
    "５．２キロ",
    "㈱ｶﾞｽ",
    "「",
    "」",
    "(",
    ")",
    "。",
    "\0",
    "\ud800",
    "\n",
    " ",
    "𠮷田氏",
    "は",
    "ABC",
    "発生した",
]


@settings(max_examples=120, derandomize=True, deadline=None)
@given(
    st.lists(
        st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=12).map("".join),
        min_size=1,
        max_size=5,
    )
)
def test_every_document_keeps_its_row_and_every_cell_is_a_slice(documents):
    table = hayami.extract(documents, columns=["場所"], discover=True, model="fast")
    for text, row in zip(documents, table.rows, strict=True):
        assert row.error is None or "not Japanese" in row.error.message
        for cell in (cell for cells in row.cells.values() for cell in cells):
            assert cell.text == text[cell.start : cell.end] != ""
            assert 0 < cell.confidence <= 1


@pytest.mark.parametrize("dash", [" - ", "-", "〜"])
def test_birth_and_death_come_apart_however_the_dash_is_typed(dash, column_with):
    people = ["青木一郎", "石田花子", "上野次郎", "江口道子", "大西健", "加藤静江", "木下守", "工藤春子"]
    deaths = ["" if n % 4 == 3 else f"199{n}年{9 - n}月2{n}日" for n in range(len(people))]
    lives = [
        f"{name}（19{10 + n}年{n + 1}月{n + 3}日{dash}{deaths[n]}）は、日本の画家。"
        for n, name in enumerate(people)
    ]
    table = hayami.extract(lives)
    born, died = column_with(table, 0, "1910年1月3日"), column_with(table, 0, "1990年9月20日")
    assert (born.coverage, died.coverage) == (1, 0.75)


def test_a_period_gets_no_header_of_another_domain():
    periods = [f"春の催し{n}（2026年{n}月{n + 1}日〜2026年{n + 1}月{n + 9}日）を開く。" for n in range(1, 9)]
    names = [column.name for column in hayami.extract(periods).columns]
    assert names
    assert not any(name.startswith(("生年", "没年", "出演")) for name in names)
