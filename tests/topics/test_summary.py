"""Topic trees, their sentences and their tables."""

import math
import random
from itertools import chain, product

import pytest

from hayami.errors import LimitExceeded
from hayami.jobs.local import run
from hayami.jobs.pipeline import Summarize
from hayami.types.documents import Document
from hayami.types.topics import SummarizeOptions


def summarize(documents, *, table_options=None, **options):
    table_options = {"model": "fast", **(table_options or {})}
    return run(Summarize(SummarizeOptions(table_options=table_options, **options)), documents)


def numbered(texts_and_paths):
    return [Document(id=str(n), text=text, path=path) for n, (text, path) in enumerate(texts_and_paths)]


def texts(topic):
    return [sentence.text for sentence in topic.sentences]


LEAKS = numbered(
    [("蛇口が割れ、台所で水が漏れた。", ["蛇口"])] * 3
    + [("蛇口が閉まらず、床下に水が漏れた。", ["蛇口", "混合栓"])] * 2
    + [("配管が凍り、水が漏れた。", ["配管"])] * 4
    + [("配管が錆びた。", ["配管"]), ("天井が濡れた。", [])]
)


def test_paths_give_the_tree():
    root = summarize(LEAKS)
    assert {path: len(topic.documents) for path, topic in root.walk()} == {
        (): 11,
        ("蛇口",): 5,
        ("蛇口", "混合栓"): 2,
        ("配管",): 5,
    }


def test_what_all_children_say_belongs_to_the_parent():
    root = summarize(LEAKS)
    tap, pipe = root.children
    assert texts(root)[0] == "水が漏れる"
    assert set(texts(tap)) == {"蛇口が割れる", "蛇口が閉まらない"}
    assert texts(pipe) == ["配管が凍る", "配管が錆びる"]
    assert pipe.sentences[0].score == pytest.approx(4 / 5 * math.log((4 / 5) / (4 / 11)), abs=1e-6)


def test_a_sentence_cites_its_documents_and_spans():
    [frozen] = summarize(LEAKS, sentences=1).children[1].sentences
    assert frozen.documents == ["5", "6", "7", "8"]
    assert {LEAKS[int(span.document)].text[span.start : span.end] for span in frozen.spans} == {"配管が凍り"}


def test_a_sentence_cites_every_document_that_says_it():
    saying = [
        "スレート屋根を踏み抜いた。",
        "スレート屋根を踏み抜いた。",
        "スレート屋根を踏抜き、高さ5メートルから落ちた。",
        "スレート屋根を踏みぬいて、地上へ落ちた（約7m）。",
        "古い倉庫スレート屋根を右足で踏み抜いた。",
        "スレート屋根と天井板を踏み抜いた。",
        "スレート屋根を踏み抜いた作業員が入院した。",
    ]
    others = [
        "スレート屋根を踏み抜かなかった。",
        "スレート屋根を踏み抜いたとみられる。",
        "模擬スレート屋根を踏み抜いた。",
    ]
    documents = numbered((text, []) for text in saying + others)
    [sentence] = [s for s in summarize(documents).sentences if s.text == "スレート屋根を踏み抜く"]
    assert sentence.documents == [str(n) for n in range(len(saying))]
    assert sentence.score == pytest.approx(len(saying) / len(documents))
    assert all(saying[int(span.document)][span.start :].startswith("スレート屋根") for span in sentence.spans)


def test_stop_words_hold_for_names_without_tables(kinds):
    def names(**options):
        return [topic.name for _, topic in summarize(list(chain(*kinds)), table_options=options).walk()]

    stop_words = [word for name in names()[1:] for word in name.split("・")]
    renamed = names(stop_words=stop_words)
    assert len(renamed) == len(kinds) + 1
    assert not {word for name in renamed for word in name.split("・")}.intersection(stop_words)


def test_sentences_are_chosen_for_coverage():
    documents = numbered([("窓が割れ、壁が崩れた。", [])] * 5 + [("屋根が飛んだ。", [])] * 4)
    assert "屋根が飛ぶ" in texts(summarize(documents, sentences=2))


def test_near_duplicates_are_left_out():
    wordings = ["水が漏れた。"] * 4 + ["浴槽から水が漏れた。", "水漏れが発生した。", "水漏れを起こした。"]
    assert texts(summarize(numbered((text, []) for text in wordings))) == ["水が漏れる"]


def test_the_top_level_separates_kinds(kinds):
    documents = list(chain(*kinds))
    root = summarize(documents)
    assert len(root.children) == len({topic.name for topic in root.children}) == len(kinds)
    for kind in kinds:
        ids = {document.id for document in kind}
        assert max(len(ids.intersection(topic.documents)) for topic in root.children) >= 0.9 * len(kind)
    assert any("地震" in topic.name or "震度" in topic.name for topic in root.children)


def test_the_order_of_documents_changes_no_topic(kinds):
    def outline(documents):
        return [(path, sorted(topic.documents), texts(topic)) for path, topic in summarize(documents).walk()]

    documents = list(chain(*kinds))
    assert outline(documents) == outline(random.Random(0).sample(documents, len(documents)))


def test_documents_past_the_sample_join_their_kind():
    places = ["北町", "南町", "港区", "山手", "川辺", "本町"]
    forms = {
        "雨": "{}で{}ミリの雨が降り、川が増水した。",
        "店": "{}に{}坪の書店が開業し、客が並んだ。",
    }
    documents = [
        Document(id=f"{kind}{place}{number}", text=form.format(place, number))
        for (kind, form), place, number in product(forms.items(), places, range(100))
    ]
    topics = summarize(documents, sentences=0).children
    assert sorted("".join({id_[0] for id_ in topic.documents}) for topic in topics) == sorted(forms)
    assert [len(topic.documents) for topic in topics] == [600, 600]


def test_each_kind_gets_a_table(kinds):
    root = summarize(kinds[0] + kinds[1], tables=True)
    assert root.table is None
    assert len(root.children) == 2
    for topic in root.children:
        assert topic.table.columns
        assert [row.id for row in topic.table.rows] == topic.documents


def test_one_kind_stays_whole_with_one_table(kinds):
    for kind in kinds:
        root = summarize(kind, tables=True)
        assert not root.children
        assert [row.id for row in root.table.rows] == root.documents


@pytest.mark.parametrize(
    ("depth", "rows"),
    [
        (0, {(): 11}),
        (1, {(): 1, ("蛇口",): 5, ("配管",): 5}),
        (2, {(): 1, ("蛇口",): 3, ("蛇口", "混合栓"): 2, ("配管",): 5}),
    ],
)
def test_tables_go_to_the_topics_at_the_depth_asked_for(depth, rows):
    root = summarize(LEAKS, tables=True, table_depth=depth)
    assert {path: len(topic.table.rows) for path, topic in root.walk() if topic.table} == rows


def test_subjects_of_one_kind_each_get_a_table():
    subjects = ["屋根の梁から墜落し、足場", "道路で車に追突され、信号"]
    texts = [
        f"被災者は{n}日、作業中に{subject}付近で倒れ、病院に搬送され、死亡が確認された。事業場の労働者が発見した。"
        for subject in subjects
        for n in range(40)
    ]
    root = summarize(numbered((text, None) for text in texts), tables=True, sentences=0)
    assert [len(topic.table.rows) for topic in root.children] == [40, 40]
    assert root.table is None


def test_asking_for_columns_asks_for_tables():
    assert SummarizeOptions(table_options={"columns": ["場所"]}).tables


@pytest.mark.parametrize(
    "given", [["水が漏れた。"], ["", " ", "\0"], ["水が漏れた。"] * 300, [f"Report {n}." for n in range(70)]]
)
def test_degenerate_batches_stay_at_the_root(given):
    root = summarize(numbered((text, None) for text in given))
    assert root.name
    assert len(root.documents) == len(given)
    assert not root.children


def test_a_document_without_words_joins_no_kind(kinds):
    root = summarize([*kinds[0], *kinds[1], Document(id="blank", text="")])
    assert [path for path, topic in root.walk() if "blank" in topic.documents] == [()]


def test_too_deep_a_path_is_refused():
    assert len(list(summarize(numbered([("水", ["階"] * 32)])).walk())) == 33
    with pytest.raises(LimitExceeded, match="'0' has 33 levels"):
        summarize(numbered([("水", ["階"] * 33)]))


def test_too_many_topics_are_refused():
    with pytest.raises(LimitExceeded, match="more than 50000 topics"):
        summarize(numbered(("", [str(n)] * 32) for n in range(1600)))
