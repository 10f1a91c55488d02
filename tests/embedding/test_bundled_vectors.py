import numpy as np

from hayami.embedding.embed import embed
from hayami.embedding.model import load_model
from hayami.types.vectors import unit


def test_related_words_lie_close():
    quake, tsunami, bread = unit(embed(load_model(None), ["地震", "津波", "パン"]).matrix)
    assert quake @ tsunami > quake @ bread + 0.3


def test_spellings_are_tried_in_order():
    vectors = embed(load_model(None), ["地震", "津波", "地震\t津波", "qzxqzx\t津波", "", "あ" * 5000])
    assert vectors.known.tolist() == [True] * 4 + [False] * 2
    assert np.array_equal(vectors.matrix[2:4], vectors.matrix[:2])


def test_an_unknown_word_gets_the_vector_of_its_parts():
    vectors = embed(load_model(None), ["ミニスマートフォン", "スマホ", "城跡"])
    unknown, phone, castle = unit(vectors.matrix)
    assert not vectors.known[0]
    assert unknown @ phone > unknown @ castle + 0.2


def test_no_keys():
    assert embed(load_model(None), []).matrix.shape == (0, 96)
