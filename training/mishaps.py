"""Made-up reports of mishaps, which teach that what a verb states can be a column."""

import random

from training.datasets import GoldTable
from training.templates import Filled, as_table, fill, pick

_DOCUMENTS = 12
_NAMES = {
    "verb": ["事故の型", "事故の種類", "災害の種類", "被災の形態", "何が起きたか", "事故の形態"],
    "work": ["作業内容", "作業の種類", "作業", "していた作業"],
    "thing": ["起因物", "関係した機械", "原因となった物"],
    "harm": ["傷病名", "けがの内容", "診断名"],
}
_EVENTS = {
    "{thing}と{other}の間に{part}{verb}": "挟まれ|はさまれ",
    "{lead}動き出した{thing}に{part}{verb}": "挟まれ|はさまれ|巻き込まれ|押しつぶされ|引き込まれ",
    "回転していた{thing}に衣服ごと{verb}": "巻き込まれ|巻きこまれ",
    "{lead}後退してきた{thing}に{verb}": "轢かれ|ひかれ|はねられ|激突され|追突され",
    "{other}が落下し、倒れてきた{thing}の{verb}になっ": "下敷き",
    "{lead}{thing}から{other}の上に{verb}し": "墜落|転落",
    "{lead}{thing}に触れて{verb}し": "感電",
    "{thing}につまずいて{verb}し": "転倒",
    "{lead}{thing}から{verb}": "投げ出され|振り落とされ",
    "{thing}ごと水路に落ちて{verb}": "溺れ|おぼれ",
}
_SLOTS = {
    "work": """清掃|点検作業|部品の交換|荷下ろし|塗装作業|資材の運搬|解体作業|除雪作業|配線工事|伐採作業|給油
        |舗装の補修|草刈り|型枠の組立て|誘導|積込み作業|詰まりの除去|測量""",
    "thing": """プレス機|コンベヤー|フォークリフト|トラック|ミキサー|クレーン|ローラー|昇降機|脚立|台車
        |ショベル|トラクター|シャッター|制御盤|高所作業車|粉砕機""",
    "other": "壁|柱|鉄骨|床|フレーム|荷台|地面|積荷",
    "part": "||頭部を|胸部を|右腕を|身体を|両足を",
    "lead": "||突然|何らかの理由で|運転者が気づかないまま|バランスを崩し、|停車していたはずが、",
    "harm": "脳挫傷|多発外傷|骨盤骨折|出血性ショック|胸部圧迫|頸椎損傷",
}
_OPENINGS = """被災者は{work}をしていたところ、|{work}中の作業員が、|工場で{work}を行っていた際、
    |同僚2名と{work}に従事していた被災者が、移動しようとしたとき、|{work}のため現場に入った被災者は、運転を停止せずに近づき、"""
_CLOSINGS = """た。|たもの。|て死亡した。|、死亡したもの。|た。病院に搬送されたが、{harm}により死亡した。
    |ているのを同僚が発見した。|、救急搬送されて入院した。|、{harm}と診断された。|たと推定される。目撃者はいない。"""


def make_mishap_reports(count: int) -> list[GoldTable]:
    chooser = random.Random(0)
    return [
        as_table("mishap_reports", [_report(chooser) for _ in range(_DOCUMENTS)], _NAMES)
        for _ in range(count)
    ]


def _report(chooser: random.Random) -> Filled:
    event, verbs = chooser.choice(list(_EVENTS.items()))
    closing = pick(chooser, _CLOSINGS)
    template = (
        pick(chooser, _OPENINGS) + event + "て" * (event.endswith("っ") and closing[0] == "、") + closing
    )
    return fill(template, lambda slot: pick(chooser, verbs if slot == "verb" else _SLOTS[slot]))
