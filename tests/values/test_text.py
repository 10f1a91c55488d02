import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hayami.text import boilerplate_spans, normalise

ARTICLE = (
    "青葉電機は2026年2月20日、仙台市に新しい工場を建てると発表した。投資額は1250万円で、"
    "敷地は約3.5ヘクタールある。同社によると、来年4月に120人を雇い、ジョン・スミス氏が工場長を務める。"
)


def wrap(text, width, newline="\n"):
    lines = text.split("\n")
    return newline.join(line[at : at + width] for line in lines for at in range(0, len(line) or 1, width))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_hard_wraps_are_undone_at_any_width(newline):
    for width in range(16, 80):
        # One break, after a full stop, looks just like the end of a paragraph.
        if ARTICLE[width - 1] != "。" or len(ARTICLE) > 2 * width:
            assert normalise(wrap(ARTICLE, width, newline)).text == ARTICLE, width


def test_a_wrapped_article_keeps_its_own_breaks():
    text = f"青葉電機が新工場\n\n{ARTICLE}\n{ARTICLE}\n・場所:仙台市\n・定員:30人"
    assert normalise(wrap(text, 38)).text == text


def test_a_number_is_joined_in_a_short_text():
    assert (
        normalise("概要を公表した。費用は12\n50万円だった。").text == "概要を公表した。費用は1250万円だった。"
    )


@pytest.mark.parametrize(
    "text",
    [
        "定員:12\n50万円まで補助する。",
        "日時:2026年3月3日午後1時から午後5時まで\n場所:仙台市青葉区の青葉ホール第一会議室\n申し込みは不要です。",
        "青葉電機、仙台市に新しい工場を建設へ 来春稼働\n青葉電機が発表した。",
        "東京都千代田区の本店ビル 1200円\n大阪府大阪市北区の支店ビル 1300円\n以上です。",
        "・一つ目の項目はここに書いてあるとおりで\n・二つ目の項目はここに書いてあるとおりだ\n以上。",
        "12\n50",
        "1 日時\n2 場所\n山田 30 佐藤 40",
    ],
)
def test_real_breaks_and_spaces_stay(text):
    assert normalise(text).text == text


@pytest.mark.parametrize("digits", [r"[0-9]+", r"[0-9][0-9.,]*"])
def test_typeset_spaces_are_dropped(digits):
    assert normalise(re.sub(digits, r" \g<0> ", ARTICLE)).text == ARTICLE


def test_spaces_that_part_two_things_stay():
    text = "1 日時\n2026 年 3 月 3 日\u300010 時\n定員\t30 人 12 34"
    assert normalise(text).text == "1 日時\n2026年3月3日 10時\n定員 30人12 34"


@pytest.mark.parametrize(
    ("text", "normalised", "part", "source"),
    [
        ("2⽉1⽇、⻑崎と神⼾", "2月1日、長崎と神戸", "長崎", "⻑崎"),
        ("㈱青葉の 12 万円", "(株)青葉の12万円", "12万円", "12 万円"),
        ("10²と1½と㎡", "10²と1½とm2", "m2", "㎡"),
        ("山\r\n川", "山\n川", "川", "川"),
    ],
)
def test_offsets_count_in_the_text_as_sent(text, normalised, part, source):
    result = normalise(text)
    assert result.text == normalised
    span = normalised.index(part), normalised.index(part) + len(part)
    assert text[slice(*result.source_span(*span))] == source
    assert result.normalised_span(*result.source_span(*span)) == span


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(
    st.lists(st.sampled_from([*"1２ 　\n\r年円㈱ｶﾞ\u200b。、あ・", ARTICLE[:20]]), max_size=20).map("".join)
)
def test_each_character_comes_from_the_text_in_order(text):
    result = normalise(text)
    spans = [result.source_span(at, at + 1) for at in range(len(result.text))]
    assert spans == sorted(spans)
    assert all(0 <= start < end <= len(text) for start, end in spans)


@pytest.mark.parametrize(
    "extra",
    [
        "\n\n■関連記事\n・パリ郊外で脱線、6人死亡。\n・犬の祭り",
        "\r\n\r\n関連ニュース\r\nパリ郊外で列車が脱線し6人死亡\r\n犬の祭り",
        "\nあわせて読みたい\n\nパリ郊外で列車が脱線し6人死亡",
        "\n【関連記事】パリ郊外で列車が脱線し6人死亡",
        "鉄道関連ニュース新駅が開業パリ郊外で列車が脱線し6人死亡",
        "2013年7月13日(土):パリ郊外で脱線2013年7月25日(木):スペインで脱線",
        "\n・パリ郊外で列車が脱線し6人死亡（7月13日）\n・山あいの新駅が開業、住民が祝う（7月10日）",
        "（共同）",
        "（仙台支局・山田太郎）",
        "\n記事執筆：山田太郎",
        "\n(C) 2031 若葉通信",
    ],
)
def test_boilerplate_is_found(extra):
    text = normalise(ARTICLE + extra).text
    for start, end in reversed(boilerplate_spans(text)):
        text = text[:start] + text[end:]
    assert text.strip() == ARTICLE


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("山田太郎氏（元新聞記者）が当選した。", "元新聞記者"),
        ("■関連記事\n・猫の駅長\n\n工場は仙台市にある。", "仙台市"),
        ("■関連情報\n公式サイト\n配給：若葉映画", "若葉映画"),
        ("番組を放送する。\n提供：若葉食品", "若葉食品"),
        ("同社は人気記事を集めた本を仙台市で売る。", "仙台市"),
        ("最新ニュース配信アプリを仙台市の企業が公開したと、市の発表によると分かった。", "仙台市"),
        ("作業員が倉庫で倒れた。（熱中症）", "熱中症"),
        (
            "日程は次の通り。\n・仙台市の青葉ホールで公演する（7月13日）\n・盛岡市の若葉ホールで公演する（7月14日）",
            "仙台市",
        ),
    ],
)
def test_the_article_itself_is_never_boilerplate(text, wanted):
    text = normalise(text).text
    assert not any(start <= text.index(wanted) < end for start, end in boilerplate_spans(text))
