import pytest

import hayami
from hayami.types.phrases import Trait

CITIES = ["仙台市", "横浜市", "神戸市", "札幌市", "福岡市", "京都市"]
METHODS = ["aligned", "okazaki"]


def cell_texts(sentence, **options):
    documents = [
        {"id": city, "text": sentence.format(city=city, day=day)} for day, city in enumerate(CITIES, 1)
    ]
    table = hayami.extract(documents, **options)
    return {cell.text for row in table.rows for cells in row.cells.values() for cell in cells}


@pytest.mark.parametrize(
    "text",
    [
        "空飛ぶ鍋を売る。",
        "新型空飛ぶ鍋専用台を売る。",
        "「あの空飛ぶ鍋」を売る。",
        "売る。【空飛ぶ鍋】",
        "㈱の空飛ぶ鍋",
    ],
)
def test_a_forced_term_is_a_phrase_wherever_it_occurs(phrases, text):
    found = phrases(text, terms=("空飛ぶ鍋",))
    assert found["空飛ぶ鍋"].traits & Trait.FORCED
    assert not {"空", "鍋"} & found.keys()


def test_a_forced_term_cuts_through_a_word(phrases):
    assert "京都" in phrases("東京都に住む。", terms=("京都",))


def test_a_synonym_reads_as_its_preferred_word_but_cuts_no_word(phrases):
    found = phrases("スマホと東京都を見た。", synonyms=(("スマホ", "携帯電話"), ("京都", "古都")))
    assert found["スマホ"].text == "携帯電話"
    assert found["東京都"].text == "東京都"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("仙台市で開く。", "仙台市"),
        ("仙台市で開く。", "台"),
        ("開く。【山田太郎】", "山田太郎"),
        ("とても美しかった。", "美しかった"),
        ("㈱青葉のｶﾞｽ管が壊れたこと。", "ｶﾞｽ管が壊れた"),
        ("山\u200b", "\u200b"),
    ],
)
def test_a_required_span_always_becomes_a_phrase(phrases, text, wanted):
    start = text.index(wanted)
    assert wanted in phrases(text, spans=(("a", start, start + len(wanted)),), stop_words=frozenset([wanted]))


@pytest.mark.parametrize("method", METHODS)
def test_a_stop_word_is_never_a_cell(method):
    sentence = "青葉電機は4月{day}日、{city}で新製品を発表した。"
    assert "仙台市" in cell_texts(sentence, method=method)
    assert "仙台市" not in cell_texts(sentence, method=method, stop_words=["仙台市"])


@pytest.mark.parametrize("method", METHODS)
def test_a_forced_term_is_kept_whole_in_a_table(method):
    terms = [f"{city}を歩く会" for city in CITIES]
    assert set(terms) <= cell_texts("4月{day}日、{city}を歩く会が発足した。", method=method, terms=terms)


@pytest.mark.parametrize("method", METHODS)
def test_a_cell_keeps_the_spelling_of_its_synonym(method):
    sentence = "青葉電機は4月{day}日、{city}で新製品を発表した。"
    assert "仙台市" in cell_texts(sentence, method=method, synonyms={"宮城県": ["仙台市"]})


def test_a_stop_word_is_joined_to_nothing(phrases):
    text = "気象庁の観測で分かった。"
    assert phrases(text).keys() - phrases(text, stop_words=frozenset(["気象庁"])).keys() == {
        "気象庁",
        "気象庁の観測",
    }


@pytest.mark.parametrize("method", METHODS)
def test_a_stop_word_stops_its_synonyms(method):
    sentence = "青葉電機は4月{day}日、{city}で新製品を発表した。"
    found = cell_texts(sentence, method=method, stop_words=["宮城県"], synonyms={"宮城県": ["仙台市"]})
    assert "横浜市" in found
    assert "仙台市" not in found


def test_the_synonym_of_a_stop_word_is_no_term():
    documents = [{"id": city, "text": f"{city}で新型のスマホを売る。"} for city in CITIES]

    def terms(**options):
        return {
            term.text for term in hayami.extract(documents, synonyms={"電話": ["スマホ"]}, **options).terms
        }

    assert terms() - terms(stop_words=["電話"]) == {"スマホ"}
