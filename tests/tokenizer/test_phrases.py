import re

import pytest

from hayami.tokenizer.analyse import analyse
from hayami.types.analysis import Needs
from hayami.types.documents import Document
from hayami.types.phrases import Trait


@pytest.mark.parametrize(
    ("text", "phrase", "type"),
    [
        ("3日午後2時10分ごろ、地震があった。", "3日午後2時10分ごろ", "date"),
        ("きょう午前1時すぎに出火した。", "きょう午前1時すぎ", "date"),
        ("慶長5年（1600年）9月15日に戦った。", "慶長5年（1600年）9月15日", "date"),
        ("2031年4〜6月期の決算だ。", "2031年4〜6月期", "date"),
        ("祭りは5月の第3日曜日に開く。", "5月の第3日曜日", "date"),
        ("会期は4月1日から5月6日まで。", "4月1日から5月6日まで", "date"),
        ("会期は4月1日〜5月6日。", "4月1日〜5月6日", "date"),
        ("会期は4月1日〜5月6日。", "5月6日", "date"),
        ("受付は9:30〜17:00だ。", "9:30〜17:00", "date"),
        ("2031年（令和13年）4月1日-2035年に務めた。", "2031年（令和13年）4月1日", "date"),
        ("来年3月までに終える。", "来年3月まで", "date"),
        ("名簿500人分が消えた。", "500人分", "quantity"),
        ("元競輪選手が語った。", "競輪選手", "noun"),
        ("青木一郎裁判長が述べた。", "青木一郎", "person"),
        ("計器の点検中に落ちた。", "計器の点検", "noun"),
        ("若草大学法学部を出た。", "若草大学", "noun"),
        ("番地は14。1930年2月2日に開いた。", "1930年2月2日", "date"),
        ("価格は約１万２８００円だ。", "約１万２８００円", "quantity"),
        ("最大震度5強を観測した。", "5強", "quantity"),
        ("規模はM7.1だった。", "7.1", "quantity"),
        ("青木一郎前市長が語った。", "青木一郎", "person"),
        ("英女優メアリー・スミスが来日した。", "メアリー・スミス", "person"),
        ("新潟県十日町市にある。", "新潟県十日町市", "place"),
        ("首都ナイロビで開かれた。", "ナイロビ", "place"),
        ("新型のXR-09Dを売る。", "XR-09D", "name"),
        ("Kaze OS 5.1.1を配る。", "Kaze OS 5.1.1", "name"),
        ("映画『海を見ていた』が公開される。", "海を見ていた", "name"),
        ("アプリ「ためる」が出た。", "ためる", "name"),
        ("官位は従四位下侍従。", "従四位下", "noun"),
        ("母は看護師だ。", "看護師", "noun"),
    ],
)
def test_a_phrase_is_cut_whole_and_typed(phrases, text, phrase, type):
    assert phrases(text)[phrase].type == type


@pytest.mark.parametrize(
    ("text", "whole", "fragment"),
    [
        ("新興のかざはな電池が発表した。", "かざはな電池", "ざはな電池"),
        ("列車は霞ヶ沢駅に着いた。", "霞ヶ沢駅", "沢駅"),
        ("神戸ハーバーズと契約した。", "神戸ハーバーズ", "神戸ハーバー"),
        ("雪かぶり（ゆきかぶり）は、冬の行事。", "雪かぶり", "ゆきかぶり"),
        ("東京にある青葉寺（あおばじ）は古い。", "青葉寺", "あおばじ"),
        ("彼はプロ野球選手だ。", "プロ野球選手", "プロ野球"),
        ("山田太郎選手が勝った。", "山田太郎", "山田太郎選手"),
        ("正一位を贈られた。", "正一位", "一位"),
        ("社長は「必ず売れる」と述べた。", "社長", "必ず売れる"),
    ],
)
def test_fragments_are_not_offered(phrases, text, whole, fragment):
    found = phrases(text)
    assert whole in found
    assert fragment not in found


def test_both_readings_of_a_doubtful_run_are_offered(phrases):
    found = phrases("京都大学法学部卒業後、懲役3年となった。")
    assert {"京都大学", "京都大学法学部", "懲役3年", "3年"} <= found.keys()


@pytest.mark.parametrize(
    ("text", "value", "label"),
    [
        ("震源の深さは約10キロ。", "約10キロ", "深さ"),
        ("最大震度5強を観測した。", "5強", "最大震度"),
        ("【発売日】4月1日\n【価格】980円", "980円", "価格"),
        ("日時：4月1日\n会場：森と湖のホール\n", "森と湖のホール", "会場"),
    ],
)
def test_a_value_knows_its_label(phrases, text, value, label):
    assert phrases(text)[value].label == label


def test_items_of_a_list_share_their_context(phrases):
    found = phrases("製品は東京、大阪、福岡で発売された。")
    items = [found[name] for name in ("東京", "大阪", "福岡")]
    assert {(item.group, item.particle, item.predicate, item.topic) for item in items} == {
        (items[0].group, "で", "発売", "製品")
    }


def test_traits_of_place(phrases):
    found = phrases("気象庁によると、津波（高さ1m）は来ない。", title="津波の続報")
    assert found["気象庁"].traits & Trait.SOURCE
    assert found["1m"].traits & Trait.IN_BRACKETS
    assert found["津波"].traits & Trait.NEGATED
    assert found["津波"].traits & Trait.IN_TITLE


def test_a_surname_points_at_the_full_name(phrases):
    assert phrases("青木一郎氏が当選した。青木氏は語った。")["青木"].cell_span == (0, 4)


def test_a_shared_surname_points_at_nobody(phrases):
    assert phrases("青木一郎氏と青木花子氏が争った。青木氏は語った。")["青木"].full_span is None


@pytest.mark.parametrize(
    ("text", "left_out", "value"),
    [
        ("地震があった。深さは約10キロ。", "深さ", "約10キロ"),
        ("新型を出す。希望小売価格：980円", "希望小売価格", "980円"),
        ("配管が割れるおそれがある。", "おそれ", "配管"),
        ("便利な鍋を売る。", "便利", "鍋"),
        ("写真家の青木一郎が来た。", "写真家の青木一郎", "青木一郎"),
        ("乗客の3人が降りた。", "乗客の3人", "3人"),
    ],
)
def test_what_states_no_value_is_not_offered(phrases, text, left_out, value):
    found = phrases(text)
    assert value in found
    assert left_out not in found


@pytest.mark.parametrize(
    ("text", "value"),
    [("鍋は台所用品だ。", "鍋"), ("講座を開く。対象は一般。", "一般"), ("検査した。状態は良好だ。", "良好")],
)
def test_the_same_words_are_offered_as_a_subject_or_a_value(phrases, text, value):
    assert value in phrases(text)


def test_a_common_word_is_offered_again_only_as_a_stated_value():
    text = "肺炎で入院し、肺炎を治療した。死因は肺炎。"
    (analysis,) = analyse([Document(id="a", text=text)], Needs(phrases=True)).documents
    assert [phrase.start for phrase in analysis.phrases if phrase.text == "肺炎"] == [0, text.rindex("肺炎")]


@pytest.mark.parametrize(
    "text",
    [
        "歌手の⟦青葉ゆづき⟧が出演する。",
        "⟦青木みう⟧（あおき・みう）は歌手。",
        "⟦青木のぞむ⟧（20）が勝った。",
        "⟦青木あゆむ⟧が来た。",
        "⟦青木かなた⟧と申します。",
        "⟦青木ことは⟧さんが受賞した。",
        "⟦青木⟧はまだ来ない。",
        "⟦青木⟧らが来た。",
        "⟦青木⟧および佐藤が来た。",
        "⟦青木⟧とみなさんが来た。",
        "⟦青木⟧その人が来た。",
    ],
)
def test_a_given_name_in_hiragana_stays_with_its_surname(phrases, text):
    before, name, after = re.split("[⟦⟧]", text)
    found = phrases(before + name + after)
    assert [text for text, phrase in found.items() if phrase.start == len(before)] == [name]
    assert found[name].type == "person"
