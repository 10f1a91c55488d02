from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hayami.clustering.topics.needs import needs_for_topics
from hayami.tokenizer.analyse import analyse
from hayami.tokenizer.tokens import tokenize
from hayami.types.documents import Document
from hayami.types.topics import SummarizeOptions

EVERYTHING = replace(needs_for_topics(SummarizeOptions()), phrases=True, sentences=True, noun_runs=True)
FRAGMENTS = """青木 一郎 氏 選手 社長 東京 大学 ヶ ノ ナオミ べ かざはな 発表 した される により ない です
は が を の と まで から 3 12 万 円 月 日 年 令和 午後 時 約 従四位下 M XR ㈱ ｶﾞ ㎡ 製 関連記事 文 （あおき）
。 、 . , : / - ・ 「 」 『 』 （ ） 【 】 ! 😀"""
fragments = st.sampled_from([*FRAGMENTS.split(), " ", "\n", "\r\n", "\0", "\u200b", "\u3099"])
texts = st.lists(fragments, max_size=30).map("".join) | st.text(max_size=30)
seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)


def analyse_texts(batch, needs=EVERYTHING):
    return analyse([Document(id=str(n), text=text) for n, text in enumerate(batch)], needs).documents


@seeded
@given(texts)
def test_tokens_and_sentences_tile_the_text(text):
    tokens = tokenize(text)
    spaced = tokens.normalised.text.replace(" ", "\u3000").replace("\n", "\u3000")
    assert "".join(word.surface for word in tokens.words) == spaced
    assert [token for first, stop in tokens.sentences for token in range(first, stop)] == [
        *range(len(tokens.words))
    ]


@seeded
@given(texts, st.lists(fragments, max_size=2), st.lists(st.tuples(fragments, fragments), max_size=2))
def test_no_text_fails_and_every_span_lies_in_it(text, terms, synonyms):
    (analysis,) = analyse_texts([text], replace(EVERYTHING, terms=tuple(terms), synonyms=tuple(synonyms)))
    if analysis.error:
        assert "not Japanese" in analysis.error
        return
    compounds = [compound for sentence in analysis.sentences for compound in sentence.compounds]
    assert all(0 <= it.start < it.end <= len(text) for it in analysis.sentences + compounds)
    words = analysis.reader_words.table
    assert all(0 <= word["source_start"] < word["source_end"] <= len(text) for word in words)
    assert all(one["end"] <= other["start"] for one, other in pairwise(words))


@settings(seeded, max_examples=50)
@given(st.lists(texts, min_size=2, max_size=4))
def test_an_analysis_does_not_depend_on_the_batch(batch):
    assert analyse_texts(batch) == [analyse_texts([text])[0] for text in reversed(batch)][::-1]


@pytest.mark.parametrize("unit", ["(", "「(", "(山)", "1", "1月/", " ", "!", "お", "\u0301", "text ", "山・"])
def test_a_long_repetition_is_analysed_to_its_end(unit):
    text = unit * (6000 // len(unit)) + "\n" + "雨が降った。" * 50 + "仙台市"
    (analysis,) = analyse_texts([text])
    assert analysis.reader_words.table["source_end"][-1] == analysis.sentences[-1].end == len(text)
    assert analysis.statements.claims[-1].statements[0].text == "雨が降る"


def test_a_document_that_fails_costs_no_other(monkeypatch):
    batch = [f"第{n}工場で火事があった。" for n in range(40)]
    expected = analyse_texts(batch)
    monkeypatch.setattr(
        "hayami.tokenizer.analyse.tokenize", lambda text: tokenize(None if text == batch[20] else text)
    )
    analyses = analyse_texts(batch)
    assert "TypeError" in analyses.pop(20).error
    assert analyses == expected[:20] + expected[21:]
