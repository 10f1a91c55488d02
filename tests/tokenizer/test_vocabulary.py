import pytest

import hayami
from hayami.tokenizer.tokens import tokenize
from hayami.tokenizer.vocabulary import Vocabulary
from hayami.types.analysis import Needs

CITIES = ["仙台市", "横浜市", "神戸市", "札幌市", "福岡市", "京都市"]
METHODS = [{"model": "fast", "columns": ["日付", "場所", "団体名"]}, {"method": "okazaki"}]


def words(text, **needs):
    """By their surface."""
    return {word.surface: word for word in Vocabulary(Needs(**needs)).apply(tokenize(text)).words}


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
def test_a_forced_term_is_one_word_wherever_it_occurs(text):
    found = words(text, terms=("空飛ぶ鍋",))
    assert "空飛ぶ鍋" in found
    assert not {"空", "鍋"} & found.keys()


def test_a_forced_term_cuts_through_a_word():
    assert list(words("東京都に住む", terms=("京都",))) == ["東", "京都", "に", "住む"]


def test_a_synonym_reads_as_its_preferred_word_but_cuts_no_word():
    found = words("スマホと東京都を見た。", synonyms=(("スマホ", "携帯電話"), ("京都", "古都")))
    assert found["スマホ"].base == "携帯電話"
    assert "京都" not in found


@pytest.mark.parametrize("term", ["＜速報＞", "<", "【PR】", "A B"])
@pytest.mark.parametrize("method", ["aligned", "okazaki", "kmeans"])
def test_a_forced_term_may_be_made_of_marks(term, method):
    documents = [{"id": city, "text": f"{term}{city}で地震があった。"} for city in CITIES]
    root = hayami.summarize(documents, tables=True, terms=[term], method=method, model="fast")
    assert [row.error for row in root.table.rows] == [None] * len(CITIES)
    if method != "aligned":
        cells = [cell for cells in root.table.rows[0].cells.values() for cell in cells]
        assert any(cell.text.startswith(term) for cell in cells)


@pytest.mark.parametrize("method", METHODS)
def test_a_stop_word_is_never_a_cell(method):
    sentence = "青葉電機は4月{day}日、{city}で新製品を発表した。"
    assert "仙台市" in cell_texts(sentence, **method)
    assert "仙台市" not in cell_texts(sentence, **method, stop_words=["仙台市"])


@pytest.mark.parametrize("method", METHODS)
def test_a_forced_term_is_kept_whole_in_a_table(method):
    terms = [f"{city}を歩く会" for city in CITIES]
    assert set(terms) <= cell_texts("4月{day}日、{city}を歩く会が発足した。", **method, terms=terms)


@pytest.mark.parametrize("method", METHODS)
def test_a_cell_keeps_the_spelling_of_its_synonym(method):
    sentence = "青葉電機は4月{day}日、{city}で新製品を発表した。"
    assert "仙台市" in cell_texts(sentence, **method, synonyms={"宮城県": ["仙台市"]})


@pytest.mark.parametrize("method", METHODS)
def test_a_stop_word_stops_its_synonyms(method):
    sentence = "青葉電機は4月{day}日、{city}で新製品を発表した。"
    found = cell_texts(sentence, **method, stop_words=["宮城県"], synonyms={"宮城県": ["仙台市"]})
    assert "横浜市" in found
    assert "仙台市" not in found


def test_the_synonym_of_a_stop_word_is_no_term():
    documents = [{"id": city, "text": f"{city}で新型のスマホを売る。"} for city in CITIES]

    def terms(**options):
        return {
            term.text
            for term in hayami.extract(
                documents, model="fast", synonyms={"電話": ["スマホ"]}, **options
            ).terms
        }

    assert terms() - terms(stop_words=["電話"]) == {"スマホ"}
