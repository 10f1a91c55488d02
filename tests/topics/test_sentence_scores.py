"""Sentences against references and against their documents."""

import pytest

from hayami.errors import InvalidInput
from hayami.evaluation.sentences import NEEDS, score_sentences, texts_to_analyse
from hayami.tokenizer.analyse import analyse
from hayami.types.sentence_scores import SentenceEvaluation


def topic(name, sentences, documents=(), children=()):
    sentences = [{"text": text} for text in sentences]
    return {"name": name, "documents": list(documents), "sentences": sentences, "children": list(children)}


def score(**body):
    request = SentenceEvaluation.model_validate(body)
    return score_sentences(request, analyse(texts_to_analyse(request), NEEDS))


@pytest.mark.parametrize(
    ("reference", "sentence", "matches"),
    [
        ("水がもれていました。", "水が漏れる", True),
        ("装置は作動せず", "装置が作動しない", True),
        ("形状が不適切だ", "形状が不適切である", True),
        ("装置が作動しない", "装置が作動する", False),
        ("犬が追われる", "犬が追う", False),
        ("犬を追う", "犬が追う", False),
        ("振動により壊れる", "振動が壊れる", False),
    ],
)
def test_only_meaning_decides_a_match(reference, sentence, matches):
    assert score(predicted=topic("", [sentence]), gold={"topics": [{"sentences": [reference]}]}).f1 == matches


def test_figures_are_means_over_the_gold_topics():
    predicted = topic("", [], children=[topic("窓", ["窓が割れる", "窓が割れた", "枠が歪む", "鍵が壊れる"])])
    gold = [
        {"path": ["窓"], "sentences": ["窓が割れる", "網戸が破れる"]},
        {"path": ["扉"], "sentences": ["扉が開く"]},
    ]
    scores = score(predicted=predicted, gold={"topics": gold})
    window, door = scores.topics
    assert (window.precision, window.recall, window.missed) == (1 / 4, 1 / 2, ["網戸が破れる"])
    assert door.f1 == 0
    assert scores.f1 == pytest.approx(1 / 6)


def test_the_matrix_sets_each_topics_sentences_against_each_topics_documents():
    documents = [{"id": "a", "text": "窓が割れた。"}, {"id": "b", "text": "屋根が飛んだ。"}]
    children = [topic("窓", ["窓が割れる"], "a"), topic("屋根", ["窓が飛ぶ"], "b")]
    similarity = score(predicted=topic("", [], "ab", children), documents=documents).similarity
    assert similarity.matrix == [pytest.approx([1, 0]), pytest.approx([0.5, 0.5])]
    assert similarity.margin == pytest.approx(0.5)


def test_a_request_that_cannot_be_scored_says_why():
    with pytest.raises(InvalidInput, match="nothing to score"):
        score(predicted=topic("", []))
    with pytest.raises(InvalidInput, match="'b'"):
        score(predicted=topic("", [], children=[topic("窓", [], "b")]), documents=[{"id": "a", "text": ""}])
