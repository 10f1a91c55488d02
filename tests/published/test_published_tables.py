import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hayami.clustering.published import limits
from hayami.clustering.published.table import published_table
from hayami.clustering.rows import unique_names
from hayami.clustering.terms import flr_scores, top_terms
from hayami.embedding.embed import embed
from hayami.embedding.model import load_model
from hayami.errors import LimitExceeded
from hayami.settings import load_settings
from hayami.tokenizer.analyse import analyse
from hayami.types.analysis import Analysis, DocumentAnalysis, Needs
from hayami.types.batch import Batch
from hayami.types.documents import Document
from hayami.types.options import ExtractOptions

EXAMPLE = Path(__file__).parents[2] / "examples" / "earthquakes.jsonl"
QUAKES = [Document(**json.loads(line)) for line in EXAMPLE.read_text("utf-8").splitlines()]
METHODS = ["okazaki", "silhouette", "uppertail", "kmeans"]


def documents_of(*texts):
    return [Document(id=str(index), text=text) for index, text in enumerate(texts)]


def batch_of(documents, options):
    analysis = analyse(documents, Needs.for_table(options))
    class_cache = load_settings().cache_dir if options.method == "kmeans" else None
    vectors = embed(load_model(None), analysis.keys, class_cache=class_cache)
    return Batch(documents, analysis, vectors)


def table_of(documents, method="okazaki", **more):
    options = ExtractOptions(method=method, **more)
    return published_table(batch_of(documents, options), options)


def texts_in(row):
    return [cell.text for cells in row.cells.values() for cell in cells]


@pytest.mark.parametrize(
    ("text", "compounds"),
    [
        (
            "自然言語処理は、人間が日常的に使っている自然言語をコンピュータに処理させる一連の技術である",
            "自然言語処理 人間 日常的 自然言語 コンピュータ 処理 一連 技術",
        ),
        ("それは約５０キロを走ることで、12,800円と1.5倍になる。", "約５０キロ 12,800円 1.5倍"),
    ],
)
def test_compounds(text, compounds):
    [sentence] = analyse(documents_of(text), Needs(sentences=True)).documents[0].sentences
    assert [text[compound.start : compound.end] for compound in sentence.compounds] == compounds.split()


def test_a_sentence_vector_leaves_out_pronouns_numerals_and_adverbial_nouns():
    [sentence] = (
        analyse(documents_of("彼が今日、3冊の本を読むこと。"), Needs(sentences=True)).documents[0].sentences
    )
    assert [noun for compound in sentence.compounds for noun in compound.nouns] == ["冊", "本"]


def test_flr():
    text = "、".join(
        ["自動運転"] * 3 + ["運転支援"] * 2 + ["価格"] * 4 + ["技術"] * 2 + ["自動運転技術", "3日", "こと"]
    )
    analysis = analyse(documents_of(text), Needs(noun_runs=True))
    assert [(term.text, term.score) for term in top_terms(analysis)] == [
        ("自動運転", 9.486833),
        ("運転支援", 5.566315),
        ("価格", 4),
        ("技術", 2.828427),
        ("自動運転技術", 2.418271),
    ]
    assert top_terms(analysis, 1, stop_words={"自動運転"})[0].text == "運転支援"


def test_flr_skips_numerals_and_survives_a_long_run():
    scores = flr_scores(
        Analysis([DocumentAnalysis(noun_runs=["国道\t1\t号線", "\t".join("山" * 2000)])], [], "")
    )
    assert list(scores.values()) == pytest.approx([2**0.5, 2000])


@pytest.mark.parametrize("method", METHODS)
def test_like_words_share_a_column_whatever_the_order_of_documents(method):
    table = table_of(QUAKES, method)
    assert [row.id for row in table.rows] == [document.id for document in QUAKES]
    assert len({column.name for column in table.columns}) == len(table.columns)
    intensities = [
        sum(any("震度" in cell.text for cell in row.cells.get(column.id, [])) for row in table.rows)
        for column in table.columns
    ]
    assert max(intensities) >= 8
    backwards = table_of(QUAKES[::-1], method)
    assert (backwards.columns, backwards.rows[::-1]) == (table.columns, table.rows)


def test_word_tables_follow_their_sentence_columns_and_show_their_curves():
    table = table_of(QUAKES, "uppertail")
    sources = [column.id for column in table.sentence_columns]
    assert sources == ["s1", "s2", "s3", "s4", "s5", "s6"]
    ranks = [(column.sentence_column, -column.importance) for column in table.columns]
    assert ranks == sorted(ranks)
    assert [(cut.rule, cut.sentence_column) for cut in table.cuts] == [
        ("okazaki", None),
        *(("uppertail", source) for source in sources),
    ]
    for cut in table.cuts:
        assert cut.chosen in cut.k
        assert len(cut.k) == len(cut.cover) == len(cut.density) == len(cut.score) <= 101


def test_sentence_level_names_its_columns_and_finds_the_omission():
    documents = documents_of(
        "地震の震源は沖合だ。  電車が運転を見合わせた。",
        "地震の震源は内陸だ。電車の運転が遅れた。",
        "地震の震源は浅い。はい。",
    )
    table = table_of(documents, level="sentence")
    assert [(column.name, column.type) for column in table.columns] == [
        ("地震", "sentence"),
        ("運転", "sentence"),
        ("その他", "sentence"),
    ]
    assert texts_in(table.rows[0]) == ["地震の震源は沖合だ。", "電車が運転を見合わせた。"]
    assert [row.omissions for row in table.rows] == [[], [], ["c2"]]
    assert table_of(documents, "aligned", level="sentence") == table


def test_a_ready_made_sentence_column_keeps_every_word():
    table = table_of(
        documents_of("犬が走る。東京は晴れ。", "猫と猫が大阪で眠る。"), sentence_clustering=False
    )
    assert [cut.stage for cut in table.cuts] == ["words"]
    assert sorted(texts_in(table.rows[1])) == ["大阪", "猫"]
    columns = {cell.text: id for row in table.rows for id, cells in row.cells.items() for cell in cells}
    assert columns["犬"] == columns["猫"] != columns["東京"] == columns["大阪"]


def test_kmeans_ranks_by_word_count():
    table = table_of(documents_of("電車と地震と地震。", "地震。"), "kmeans")
    assert [(column.name, column.importance) for column in table.columns] == [("地震", 1), ("電車", 0)]


def test_options():
    table = table_of(QUAKES, stop_words=["地震"], max_columns=4, min_coverage=0.5)
    assert [column.id for column in table.columns] == ["c1", "c2", "c3", "c4"]
    assert min(column.coverage for column in table.columns) >= 0.5
    assert not any("地震" in texts_in(row) for row in table.rows)


def test_a_row_carries_its_metadata_and_its_error():
    options = ExtractOptions(method="okazaki")
    batch = batch_of([*QUAKES, Document(id="bad", text="", metadata={"page": 3})], options)
    batch.analysis.documents[-1].error = "Unreadable."
    row = published_table(batch, options).rows[-1]
    assert (row.metadata, row.error.message, row.omissions) == ({"page": 3}, "Unreadable.", [])


def test_unique_names():
    assert unique_names(["日", "日", "日 (2)", "日"]) == ["日", "日 (3)", "日 (2)", "日 (4)"]


def test_size_limits():
    long = documents_of("あ" * (limits.MAX_CHARACTERS + 1))
    limits.check_documents(long, ExtractOptions(method="kmeans"))
    with pytest.raises(LimitExceeded, match="500,000 characters"):
        limits.check_documents(long, ExtractOptions(level="sentence"))
    with pytest.raises(LimitExceeded, match="8,000 sentences"):
        table_of(documents_of("".join(f"いぬ{n}。" for n in range(8001))))
    with pytest.raises(LimitExceeded, match="8,000 different words"):
        table_of(documents_of("と".join(map(str, range(8100)))), sentence_clustering=False)


def test_a_sentence_that_its_document_repeats_is_clustered_once_and_keeps_every_cell():
    table = table_of(documents_of("犬が走る。雨が降る。" * 4500), level="sentence")
    assert table.cuts[0].items == 2
    assert sum(map(len, table.rows[0].cells.values())) == 9000


PIECES = st.sampled_from(
    ["地震", "震度５強", "㈱ｶﾞｽ", "。", "\n", "\0", " ", "「", "が", "abc", "qzxq", "3日", "😀"]
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(st.lists(PIECES | st.text(max_size=2), max_size=10).map("".join), min_size=1, max_size=4),
    st.sampled_from(METHODS),
    st.sampled_from(["phrase", "sentence"]),
    st.booleans(),
)
def test_every_cell_is_a_slice_of_its_document(texts, method, level, sentence_clustering):
    documents = documents_of(*texts)
    table = table_of(documents, method, level=level, sentence_clustering=sentence_clustering)
    for document, row in zip(documents, table.rows, strict=True):
        for cells in row.cells.values():
            assert all(document.text[cell.start : cell.end] == cell.text != "" for cell in cells)
            assert all(0 <= cell.confidence <= 1 for cell in cells)
