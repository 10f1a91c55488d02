"""Short sentences cut from longer ones."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from hayami.clustering.topics.needs import needs_for_topics
from hayami.tokenizer.analyse import analyse
from hayami.types.documents import Document
from hayami.types.topics import SummarizeOptions


def claims(text, **options):
    needs = needs_for_topics(SummarizeOptions(**options))
    return analyse([Document(id="1", text=text)], needs).documents[0].statements.claims


def statements(text, **options):
    return [statement for claim in claims(text, **options) for statement in claim.statements]


def said(text, **options):
    return {statement.text for statement in statements(text, **options)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("配管から水が漏れました。", {"配管から水が漏れる", "水が漏れる"}),
        ("警報器が作動せず、発見が遅れた。", {"警報器が作動しない", "発見が遅れる"}),
        ("扉が開きませんでした。", {"扉が開かない"}),
        ("担当者が来ませんでした。", {"担当者が来ない"}),
        ("柵が設置されておらず、犬が逃げた。", {"柵が設置されていない", "犬が逃げる"}),
        ("画面が映らなくなった。", {"画面が映らなくなる"}),
        ("余裕がありません。", {"余裕がない"}),
        ("説明が十分でなかった。", {"説明が十分ではない"}),
        ("看板が強風により壊された。", {"看板が壊される", "看板が強風により壊される"}),
        ("同僚に助けられた。", {"同僚に助けられる"}),
        ("部品を変形させた。", {"部品を変形させる"}),
        ("当該ねじが緩んでしまった。", {"ねじが緩む"}),
        ("支柱（高さ２ｍ）が折れた。", {"支柱が折れる"}),
        ("首都はミナト。", {"首都はミナトである"}),
        ("点検を一人で行った。", {"点検を行う"}),
        ("漁場は活気づいた。", {"漁場は活気づく"}),
        ("駐車場がございます。", {"駐車場がある"}),
        ("窓口は引き続きご利用可能です。", {"窓口は引き続きご利用可能である"}),
        ("新製品を発表。", {"新製品を発表する"}),
        ("窓口を開設、相談を受け付けた。", {"窓口を開設する", "相談を受け付ける"}),
        ("看板が地震により壊された。", {"看板が壊される", "看板が地震により壊される"}),
        ("第三条　協会を置く。", {"協会を置く"}),
    ],
)
def test_a_clause_becomes_a_sentence_in_dictionary_form(text, expected):
    assert said(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "津波が発生するおそれはない。",
        "水が漏れ、床が腐る心配はない。",
        "旧店舗を閉じ、新店舗を開く予定だ。",
        "税を上げ、給付を増やす法案だった。",
        "扉を開けようとした。",
        "扉を閉めなければならない。",
        "扉を閉めてください。",
        "扉を開けてはいけない。",
        "支柱が折れたとみられる。",
        "支柱が折れたかもしれない。",
        "支柱が折れたらしい。",
        "支柱が折れたわけではない。",
        "支柱が折れたことは確認されていない。",
        "支柱が折れたことが確認されなかった。",
        "支柱が折れた可能性はない。",
        "支柱が折れたのでしょうか。",
        "支柱が折れた？",
        "現金を盗んだ疑いだ。",
        "「支柱が折れた。」と叫んだ。",
        "壁を壊すことを市が検討した。",
        "屋根から落ちた、もしくは階段から落ちた。",
        "偽の請求書が届いた際には連絡するよう呼びかけた。",
        "現場を見た人はいなかった。",
        "新版がリリース。",
        "画面を改修して対応予定。",
        "汁が濁ることから名が付いたという説もある。",
        "商人が町にやってきた。",
    ],
)
def test_what_is_not_asserted_gives_no_sentence(text):
    assert said(text) == set()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("バスが軽自動車と出会い頭に衝突した。", {"バスが軽自動車と衝突する"}),
        ("青葉商店が空き店舗を改装", {"空き店舗を改装する", "青葉商店が空き店舗を改装する"}),
        ("市が貸し会議室を開設した。", {"貸し会議室を開設する", "市が貸し会議室を開設する"}),
        ("選手が勝ち越しホームランを打った。", {"ホームランを打つ"}),
        ("バランスを崩し頭を打った。", {"バランスを崩す", "頭を打つ"}),
        ("土砂が流れ込み大津波が発生した。", {"土砂が流れ込む", "大津波が発生する"}),
    ],
)
def test_a_verb_stem_inside_a_noun_is_no_predicate(text, expected):
    assert said(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("総事業費は38億円で、年商45億円を見込む。", {"総事業費は38億円である", "年商45億円を見込む"}),
        ("総事業費は38億円で年商45億円を見込む。", {"年商45億円を見込む"}),
        ("開業は4月で、100人を雇用する。", {"100人を雇用する"}),
        ("原因は漏電で、倉庫を焼いた。", {"倉庫を焼く"}),
        ("施工に必要な経費により、改善を図る。", {"改善を図る"}),
    ],
)
def test_a_phrase_with_a_predicate_of_its_own_joins_no_other(text, expected):
    assert said(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("町内の80%が浸水した。", {"町内の80%が浸水する"}),
        ("前年より客が少ない。", {"前年より客が少ない"}),
        ("偽の警察官が現れた。", {"偽の警察官が現れる"}),
        ("売上は90%で推移した。", {"売上は90%で推移する"}),
        ("来客数は同95%と苦戦した。", set()),
    ],
)
def test_no_cut_changes_the_meaning(text, expected):
    assert said(text) == expected


@pytest.mark.parametrize(
    "phrase", ["会合を通じて", "雨にもかかわらず", "事情にかんがみ", "開業に当たり", "当社におきまして"]
)
def test_a_verb_that_works_as_a_particle_gives_no_sentence(phrase):
    assert said(f"{phrase}、参加を促した。") == {"参加を促す"}


def test_a_purpose_is_not_an_event():
    assert said("産業の振興に寄与するため、基金を設ける。") == {"基金を設ける"}
    assert said("管が擦れるため、油が漏れる。") == {"管が擦れる", "油が漏れる"}
    assert said("電球を替えるため、脚立を立てた。") == {"脚立を立てる"}


def test_a_negation_keeps_what_limits_it():
    assert said("県内では被害がなかった。") == {"県内では被害がない"}
    assert said("扉が完全には閉まらない。") == {"扉が完全には閉まらない"}
    assert "安全帯を着ける" not in said("安全帯を着けて作業していなかった。")


def test_a_hazard_is_marked_in_a_notice_and_left_out_of_a_narrative():
    notice = claims("留め具が短いため、蓋が外れ、湯がこぼれるおそれがある。")
    assert {(s.text, claim.possible) for claim in notice for s in claim.statements} == {
        ("留め具が短い", False),
        ("蓋が外れる", True),
        ("湯がこぼれる", True),
    }
    assert said("大雨が降った。堤防が崩れるおそれがある。") == {"大雨が降る"}


def test_a_viewpoint_is_no_condition():
    assert [claim.possible for claim in claims("産業別にみると、求人が減っている。")] == [False]


def test_spelling_and_aspect_share_a_gist_but_negation_and_voice_do_not():
    def gist(text):
        [statement] = statements(text)
        return statement.gist

    assert gist("水が漏れた。") == gist("水がもれている。") == gist("水は漏れます。")
    assert len({gist(f"車を{verb}。") for verb in ("動かす", "動かさない", "動かされる", "動かせる")}) == 4


def test_a_span_points_into_the_text_as_sent():
    text = "㈱ｶﾞｽ設備では、ﾊﾞﾙﾌﾞが作動しなかった。"
    assert any(
        text[s.start : c.end].endswith("ﾊﾞﾙﾌﾞが作動しなかっ") for c in claims(text) for s in c.statements
    )


def test_users_add_patterns():
    text = "新製品を全国で発売した。旧製品を工場で回収した。"
    assert said(text, patterns=["を+で+動詞"]) - said(text) == {
        "新製品を全国で発売する",
        "旧製品を工場で回収する",
    }
    assert said(text, patterns=["で ＋ を ＋ 発売する"]) - said(text) == {"新製品を全国で発売する"}


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("が", "must end with"),
        ("", "must end with"),
        ("動詞", "no particle"),
        ("の+動詞", "not one of"),
        ("が+は+動詞", "twice"),
    ],
)
def test_a_bad_pattern_is_refused_with_its_cause(pattern, cause):
    with pytest.raises(ValidationError, match=cause):
        SummarizeOptions(patterns=[pattern])


PIECES = """水 配管 が を に は の と で 漏れ 作動 し せ ず ない た て いる れる なる だ ため
不 適切 高い さ 中 空き 発表 額 ・ や 、 。 「 」 （ ） ㈱ ｶﾞ 3 . 当該"""


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n", "\0"]), max_size=25).map("".join))
def test_any_text_gives_spans_within_it(text):
    for claim in claims(text):
        starts = [start for _, start in claim.arguments] + [s.start for s in claim.statements]
        assert all(0 <= start < claim.end <= len(text) for start in starts)
        assert not any("当該" in statement.text for statement in claim.statements)
