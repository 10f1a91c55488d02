from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from hayami.text import normalise
from hayami.tokenizer.sentences import MAX_SENTENCE, sentence_ends
from hayami.tokenizer.tokens import tokenize
from hayami.types.word_classes import WordClass


def sentences(text):
    return [text[start:end] for start, end in pairwise([0, *sentence_ends(normalise(text).text)])]


@pytest.mark.parametrize(
    "expected",
    [
        ["雨が降った。", "風も吹いた。"],
        ["社長は「売る。必ず売る。」と述べた。", "株は上がった。"],
        ["新型（来年発売。価格は未定。）を示した。", "次へ。"],
        ["測定した．", "誤差は3．5％だった．"],
        ["規模はM7.1だった。", "example.comで読める。"],
        ["本当か？", "信じられない！"],
        ["すごい！と叫んだ。"],
        ["見出し\n\n", "本文だ。 ", "続く"],
        ["「閉じない引用だ。", "次の文だ。"],
    ],
)
def test_sentences(expected):
    assert sentences("".join(expected)) == expected


def test_a_line_without_a_full_stop_is_cut_at_commas():
    parts = sentences("山へ行き、川へ行き、" * 1000)
    assert all(len(part) <= MAX_SENTENCE and part.endswith("、") for part in parts)


@pytest.mark.parametrize(
    ("text", "normalised", "part", "source"),
    [
        ("㈱青葉の店", "(株)青葉の店", "青葉", "青葉"),
        ("㈱青葉", "(株)青葉", "株", "㈱"),
        ("新ｶﾞｽ管", "新ガス管", "ガス", "ｶﾞｽ"),
        ("広さ５０㎡です", "広さ50m2です", "50m2", "５０㎡"),
        ("山\0川", "山 川", "川", "川"),
        ("カ\u3099ス管", "ガス管", "ガス", "カ\u3099ス"),
        ("\ufeff東\u200b京都", "東京都", "東京", "東\u200b京"),
        ("葛\U000e0100城市", "葛城市", "葛城", "葛\U000e0100城"),
        ("①２人…", "①2人…", "2人", "２人"),
    ],
)
def test_normalising_remembers_where_characters_came_from(text, normalised, part, source):
    result = normalise(text)
    assert result.text == normalised
    start, end = result.source_span(normalised.index(part), normalised.index(part) + len(part))
    assert text[start:end] == source


def test_brackets_are_found_among_other_marks():
    assert tokenize("青葉★「新型」★").classes.count(WordClass.OPEN_QUOTE) == 1


def test_threads_get_the_tokens_of_their_own_text():
    texts = [f"第{n}工場で{n}人が働く。" * (n % 7 + 1) + "Hello ｶﾞｽ" * (n % 3) for n in range(300)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(tokenize, texts)) == [tokenize(text) for text in texts]
