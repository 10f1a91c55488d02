"""Short reports made up from clauses, which teach rival counts, denials and revised figures."""

import random

from training.datasets import GoldTable
from training.templates import Filled, as_table, fill, pick

_DOCUMENTS = 12
_NAMES = {
    "dead": ["死者数", "死亡者数", "死者", "犠牲者数", "亡くなった人数"],
    "injured": ["負傷者数", "けが人", "負傷者", "けが人の数", "けがをした人数"],
    "missing": ["行方不明者数", "行方不明者", "不明者数"],
    "evacuated": ["避難者数", "避難した人数", "避難者"],
    "aboard": ["乗客数", "乗っていた人数", "乗客の人数"],
    "when": ["発生日時", "日時", "発生時刻"],
    "where": ["場所", "発生場所", "現場"],
    "cause": ["原因", "推定原因", "要因"],
}
# {role} is a count in that role, and {n} one in no role.
_CLAUSES = {
    "dead": """{who}{dead}が死亡した|{dead}が亡くなった|{dead}の死亡が確認された
        |死者は{dead}に上った|{dead}が命を落とした|{dead}が遺体で見つかった
        |{who}{dead}が搬送先で死亡した|{dead}が犠牲になった|死者は{n}から{dead}に増えた
        |当初{n}とされた死者は{dead}になった|死者は前日より{n}増えて{dead}となった
        |{dead}の遺体が見つかった|死者は{n}と発表されていたが、{dead}に修正された""",
    "injured": """{who}{injured}がけがをした|{injured}が負傷した|{who}{injured}が重軽傷を負った
        |けが人は{injured}だった|{injured}が軽傷を負った
        |{who}{injured}が足の骨を折る大けがをした|{injured}がやけどを負った
        |{injured}が軽いけが|負傷者は{n}から{injured}に増えた
        |けが人は当初の{n}から{injured}に訂正された|{injured}がけがをして病院に運ばれた
        |けが人は初め{n}とされ、のちに{injured}と分かった
        |{who}{injured}が重傷|負傷者は{injured}に達した
        |{injured}が打撲などのけがをしたが命に別条はない""",
    "missing": """{missing}が行方不明になっている|{who}{missing}と連絡が取れていない
        |{missing}の安否が分かっていない|行方不明者は{n}から{missing}に減った
        |{missing}の行方を捜している""",
    "evacuated": """{who}{evacuated}が避難した|{evacuated}が公民館に身を寄せた
        |避難者は{n}から{evacuated}に増えた|{who}{evacuated}が一時避難したが、けがはなかった
        |避難した{evacuated}は全員無事だった""",
    "aboard": """乗客{aboard}にけがはなかった|乗客{aboard}は無事だった|{aboard}の乗客が乗っていた
        |乗客{aboard}にけがはない|乗っていた{aboard}にけが人はいなかった
        |乗客{aboard}に死者や負傷者は出ていない|乗客{aboard}はいずれも負傷しなかった""",
    "none": """けが人はいなかった|死者は出ていない|{who}{n}にけがはなかった
        |乗員乗客{n}にけがはなかった|{who}{n}にけがはありませんでした
        |{who}{n}に負傷者はなかった|{who}{n}は逃げて無事だった|約{n}に影響した
        |消防は{n}態勢で対応した|{who}{n}は負傷していない|警察は{who}{n}から話を聞いている
        |死傷者の情報は入っていない|{who}{n}にけがはないという|{who}{n}の無事が確認された
        |約{number}戸が停電した|{number}棟が壊れた|{number}本が運休した""",
    "both": """{dead}が死亡、{injured}がけがをした|死者{dead}、負傷者{injured}が出た
        |{injured}がけがをし、{dead}が死亡した""",
}
_OPENINGS = (
    "{when}、{where}で{event}",
    "{where}で{when}、{event}",
    "{when}に{where}で{event}",
    "警察によると、{when}、{where}で{event}",
)
_EVENTS = """火事があった|バスが横転した|列車が脱線した|土砂崩れが起きた|爆発があった
        |トラックと乗用車が衝突した|強い地震があった|遊覧船が座礁した|突風が吹いた
        |足場が崩れた|川が氾濫した|ガスが漏れた|雪崩が発生した"""
_CAUSES = (
    "漏電|居眠り運転|整備不良|大雨|ブレーキの故障|たばこの不始末|強風|部品の劣化|速度の出し過ぎ|確認不足"
)
_CAUSE_CLAUSES = """原因は{cause}とみられる|{cause}が原因とみて調べている|{cause}によるものだという
        |原因は分かっていない"""
_PLACES = """青森市|松本市の県道|福井県大野市|高知市の商店街|大分県日田市の山あい|旭川市の工場
        |津市の国道|鳥取県米子市|那覇港"""
_PEOPLE = "|||男性|住民|作業員|従業員|児童|運転手ら|乗員|観光客|男女"


def make_role_reports(count: int) -> list[GoldTable]:
    chooser = random.Random(0)
    return [_table(chooser) for _ in range(count)]


def _table(chooser: random.Random) -> GoldTable:
    # In some batches a role is rare or never stated, and its column must not take another's counts.
    shares = {role: chooser.choice([0, 0.1, 0.3, 0.7]) for role in _CLAUSES} | {"none": 0.7}
    return as_table("role_reports", [_report(chooser, shares) for _ in range(_DOCUMENTS)], _NAMES)


def _report(chooser: random.Random, shares: dict[str, float]) -> Filled:
    roles = [role for role, share in shares.items() if chooser.random() < share]
    roles = [role for role in roles if "both" not in roles or role not in ("dead", "injured")] or ["none"]
    clauses = [pick(chooser, _CLAUSES[role]) for role in roles]
    clauses += [pick(chooser, _CAUSE_CLAUSES)] * (chooser.random() < 0.5)
    chooser.shuffle(clauses)
    opening = [chooser.choice(_OPENINGS)] * (chooser.random() < 0.9)
    numbers = chooser.sample(range(1, chooser.choice([20, 60, 400])), 16)
    words = {"who": _PEOPLE, "event": _EVENTS, "where": _PLACES, "cause": _CAUSES}

    def value_of(slot: str) -> str:
        if slot in words:
            return pick(chooser, words[slot])
        if slot == "when":
            return f"{chooser.randint(1, 28)}日{pick(chooser, '午前|午後')}{chooser.randint(1, 11)}時ごろ"
        return str(numbers.pop()) + ("" if slot == "number" else pick(chooser, "人|人|人|名"))

    return fill("。".join([*opening, *clauses]) + "。", value_of)
