import random

import pytest

from hayami.analysis.spelling_keys import spelling_keys
from hayami.analysis.spellings import group_spellings

SAME = """
ドラグ・ショベル ドラグショベル ﾄﾞﾗｸﾞｼｮﾍﾞﾙ
走行時の振動 走行中の振動 走行振動
ベルトコンベヤー ベルトコンベア ベルトコンベヤ ベルトコンベアー
センサー センサ
ウィルス ウイルス
ヴァイオリン バイオリン
バックホウ バックホー
メインスイッチ メーンスイッチ
締め付け 締付け 締付
取付ボルト 取り付けボルト 取付けボルト
つり荷 吊り荷 吊荷
亀裂 き裂
はしご 梯子 ハシゴ
トラックの荷台 トラック荷台
挟まれ 挟まれた 挟まれて はさまれ 挟まれる 挟まれている 挟まれたもの
巻き込まれ 巻込まれた まきこまれ
墜落 墜落し 墜落した 墜落する 墜落しました 墜落したもの 墜落してしまった
溺れ おぼれた 溺れて
落ち 落ちた 落ちる
下敷き 下敷 下敷きになった 下敷きとなり
始動しない 始動せず 始動しなかった
清掃 清掃作業 清掃中 清掃作業中 清掃を行っていた 清掃していた
草刈り 草刈 草刈り作業
燃料漏れ 燃料もれ 燃料の漏れ
ＡＢＳ ABS abs
Wi-Fi WiFi
株式会社つばめ精機 つばめ精機 ㈱つばめ精機 つばめ精機(株)
3人 三人 ３名
150cm 1.5m 約1.5メートル
"""
DIFFERENT = """
右前輪 左前輪 右後輪 前輪
激突 激突され 激突させ
始動する 始動しない 始動できない
墜落 転落 落下 転倒
落ちる 落とす
値上げ 値上がり 値下げ
上り線 下り線
ビル ビール
グラス ガラス
カバー カバ
足 脚
伊藤 伊東
東京大学 東京の大学
走行前 走行後 走行中
高所 高所作業 高所作業車
熱中症 熱中
1.5m 15m 1.5km
1・2号機 12号機 1-2号機 1号機 2号機
5度 -5度
3人 3人以上 3人未満 30人
C C++ C#
震度5弱 震度5強 震度5
第1工場 第2工場
"""


def groups(counts, taught=None):
    counts = counts if isinstance(counts, dict) else dict.fromkeys(counts, 1)
    return group_spellings(counts, spelling_keys, taught or {})


@pytest.mark.parametrize("line", SAME.strip().split("\n"))
def test_spellings_of_one_thing_are_joined(line):
    named = groups(line.split())
    assert len(set(named.values())) == 1, named


@pytest.mark.parametrize("line", DIFFERENT.strip().split("\n"))
def test_different_things_stay_apart(line):
    assert groups(line.split()) == {text: text for text in line.split()}


COUNTS = {"走行時の振動": 5, "走行中の振動": 2, "走行振動": 1, "揺れ": 3, "ゆれ": 1}


@pytest.mark.parametrize(
    ("taught", "names"),
    [
        ({}, "走行時の振動 走行時の振動 走行時の振動 揺れ 揺れ"),
        ({"走行振動": "走行振動"}, "走行時の振動 走行時の振動 走行振動 揺れ 揺れ"),
        ({"走行時の振動": "走行時の振動"}, "走行時の振動 走行中の振動 走行中の振動 揺れ 揺れ"),
        ({"揺れ": "走行時の振動"}, "走行時の振動 " * 5),
        ({"走行振動": "揺れ"}, "走行時の振動 走行時の振動 揺れ 揺れ 揺れ"),
        ({"走行時の振動": "振動", "揺れ": "振動"}, "振動 " * 5),
        ({"揺れ": "走行時の振動", "走行時の振動": "振動"}, "振動 " * 5),
        ({"走行時の振動": "走行振動"}, "走行振動 走行振動 走行振動 揺れ 揺れ"),
        ({"走行振動": "走行振動", "走行時の振動": "走行振動"}, "走行振動 走行中の振動 走行振動 揺れ 揺れ"),
    ],
)
def test_a_person_splits_joins_and_renames(taught, names):
    assert list(groups(COUNTS, taught).values()) == names.split()


def test_a_join_holds_in_a_batch_that_lacks_the_spellings_that_were_named():
    named = groups(["ドラグ・ショベル", "ﾕﾝﾎﾞ"], {"ユンボ": "ドラグショベル"})
    assert set(named.values()) == {"ドラグショベル"}


def test_what_a_person_says_always_holds_in_any_order():
    generator = random.Random(0)
    texts = SAME.split()[:14]
    for _ in range(100):
        counts = {text: generator.randint(1, 4) for text in texts}
        taught = {generator.choice(texts): generator.choice(texts) for _ in range(4)}
        named = groups(counts, taught)
        assert all(named[spelling] == named[name] for spelling, name in taught.items())
        assert groups(dict(reversed(counts.items())), dict(reversed(taught.items()))) == named
