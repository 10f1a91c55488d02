"""Whether a document asserts a clause, or only fears, plans, supposes or denies it.

What follows a predicate decides. A continuation that is not listed here asserts nothing.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from enum import Enum, auto

from hayami.tokenizer.statements.arguments import ALTERNATIVES
from hayami.tokenizer.statements.clauses import Clause
from hayami.tokenizer.tokens import Tokens
from hayami.types.statements import word_set

_EXISTS = r"[がも](?:ある|あり(?!ません)|あっ)(?!と(?!いう|して|発表)|か|の?[でだ][はろ]|場合|たら|ても)"
_END = r"(?:もの|ものである|のである|のだ|のです)?(?:[。.!\n]|\s*\Z)"
_REPORTED = r"と、?(?:いう[。.]|のこと|(?:発表|公表|報道)[しさ](?!て?い?な)|報じ|伝え)"
_NEGATION = r"(?:て?[いお]?|ら)?(?:な[いかく]|ら?ず|ま?せ)"
_KNOWN = rf"(?:判明|確認され|発表し|公表し|明らかに[しな]|分か|わか)(?!し?{_NEGATION})"
_FACT = re.compile(
    rf"{_END}|が[、,]|けれど|ので(?![はすあしも])|もの{_EXISTS}|もので[、,]|ほか|他[、,]|{_REPORTED}"
)
_FACT_ONCE_DONE = re.compile(
    rf"(?:ため|為)(?![のだでか])|から[、,]|ところ(?![だで])|際|とき|時[、,に]|後|あと|結果|ものの|こと(?:で[、,]|から|によ|[がを]{_KNOWN})"
)
_POSSIBLE = re.compile(rf"(?:等の|などの)?(?:おそれ|恐れ|虞れ?|可能性|危険性?|こと|場合){_EXISTS}")
_CONDITION = re.compile(
    r"ば|ら|なら|場合|と[、,]|と(?=[一-鿿ァ-ヺ])(?![言思考見報伝発話述語判推主説])|とき|時|際"
)
_GENERIC_TIME = re.compile(r"(?:際|とき|時)に?は")
_UNREAL_NOUN = re.compile(
    r"おそれ|恐れ|虞|可能性|危険|心配|懸念|疑|容疑|罪|予定|計画|方針|見込|見通|意向|考え|つもり|はず|わけ|訳|よう|様[にな]"
    r"|必要|目的|こと|事[がをはに]|もの|の|ため|為|旨|説|噂|ふり|前|まで|など|等|予想|予測|案|方向|形跡|事実|証拠|情報"
)
_NOT_JOINED = re.compile(
    r"[はも](?![一-鿿])|[はも][、,]|ほし|欲し|くだ|下さ|いただ|頂|もら|み[るたてよ]|おく|おい|あ[るりっ]|から|の|ながら|つつ|に"
)
_ADVERBIAL_VERBS = word_set("""
    誤る 向ける 続く 続ける 合わせる 併せる 伴う 沿う 従う 応ずる 通す 通ずる 掛ける 含める 除く
    加える 比べる 巡る 先立つ 基づく 因る 渡る 持つ 以る 経る 受ける 当たる 際する 改める 極める
    含む 始める 限る 纏める 因む 就く つく
""")
_AFTER_STEM = re.compile(r"作業|工事|装置|方法|位置|不良|[部機口用時中後前式面材車]")
_DATE = re.compile(r"[0-9]年[0-9]+月|[0-9]月[0-9]+日|[0-9]{4}年|[0-9]日[、,午]")
_NARRATIVE_SHARE = 1 / 3


class _Link(Enum):
    FACT = auto()
    POSSIBLE = auto()
    UNSURE = auto()
    JOINED = auto()
    """Continuative: it is as certain as the clause that it leads to."""
    CONDITION = auto()
    MODIFIER = auto()
    """Of a noun or a verb. It gives no sentence, and the clauses around it reach across it."""


def asserted_clauses(tokens: Tokens, clauses: list[Clause]) -> Iterator[tuple[Clause, bool]]:
    """The clauses that may become sentences, each with whether it is only possible.

    In a notice that explains how things go wrong, the dictionary form states a hazard fairly.
    In a narrative it would read as an event, so there a mere possibility is left out.
    """
    firsts = [clause.first for clause in clauses]
    sentences = [
        clauses[bisect_left(firsts, first) : bisect_left(firsts, stop)] for first, stop in tokens.sentences
    ]
    sentences = [sentence for sentence in sentences if sentence]
    past = sum(bool(last.predicate and last.predicate.past) for *_, last in sentences)
    narrative = past >= _NARRATIVE_SHARE * len(sentences) or bool(_DATE.search(tokens.folded.text))
    for sentence in sentences:
        supposed = False
        links = [_link(tokens, clause, narrative) for clause in sentence]
        ends_in_past = bool(sentence[-1].predicate and sentence[-1].predicate.past)
        for clause, link in zip(sentence, _resolve(tokens, sentence, links, narrative), strict=True):
            possible = link is _Link.POSSIBLE or (supposed and not ends_in_past)
            if link in (_Link.FACT, _Link.POSSIBLE) and not (possible and narrative):
                yield clause, possible
            supposed |= link is _Link.CONDITION


def _resolve(tokens: Tokens, sentence: list[Clause], links: list[_Link], narrative: bool) -> list[_Link]:
    """Give each continuative clause the certainty of the clause that it leads to."""
    resolved = []
    ahead = _Link.FACT if links[-1] is not _Link.MODIFIER else _Link.UNSURE
    negation_ahead = modifier_ahead = False
    for clause, link in zip(reversed(sentence), reversed(links), strict=True):
        if link is _Link.JOINED:
            # With no pause, the negation in 鍵を掛けて出なかった may cover both verbs.
            paused = tokens.codes[clause.stop : clause.stop + 1] == ","
            negation_ahead &= not paused
            modifier_ahead &= not paused and tokens.codes[clause.stop - 1] == "T"
            resolved.append(_Link.UNSURE if negation_ahead or modifier_ahead else ahead)
            continue
        resolved.append(link)
        if link is _Link.CONDITION:
            ahead = _Link.UNSURE if narrative or ahead is _Link.UNSURE else _Link.POSSIBLE
        elif link is not _Link.MODIFIER:
            ahead = link
        modifier_ahead = link in (_Link.MODIFIER, _Link.CONDITION)
        predicate = clause.predicate
        negation_ahead = bool(predicate and predicate.negated and not predicate.text.endswith("なる"))
    return resolved[::-1]


def _link(tokens: Tokens, clause: Clause, narrative: bool) -> _Link:
    predicate, last = clause.predicate, tokens.words[clause.stop - 1]
    text, after = tokens.folded.text, tokens.offsets[clause.stop]
    following = tokens.codes[clause.stop : clause.stop + 1]
    if last.form.startswith("仮定形"):
        return _Link.CONDITION
    if not predicate or following == "x" or last.form.startswith(("命令形", "意志推量形")):
        return _Link.UNSURE
    if narrative and text.startswith(ALTERNATIVES, after + (following == ",")):
        return _Link.UNSURE
    if last.code == "T" or last.form.startswith("連用形") or last.surface == "ず":
        if last.code == "A" and following != "," and not predicate.negated:
            return _Link.MODIFIER
        works_as_particle = tokens.codes[clause.first - 1] == "i" or (last.code == "T" and following != ",")
        works_as_particle |= predicate.lemma in ("含める", "除く", "巡る")
        if predicate.lemma in _ADVERBIAL_VERBS and works_as_particle and not predicate.passive:
            return _Link.MODIFIER
        if last.code == "V" and last.lemma != "為る" and (following == "P" or _AFTER_STEM.match(text, after)):
            return _Link.MODIFIER  # A verb's stem within a noun: 巻き取り作業.
        is_bound = following in "hmoiqTkwg" and not text.startswith(("たり", "だり"), after)
        is_auxiliary = last.code == "T" and following in "VA" and _NOT_JOINED.match(text, after)
        return _Link.UNSURE if (following and is_bound) or is_auxiliary else _Link.JOINED
    if _FACT.match(text, after) or (following == "T" and text[after] == "が"):
        return _Link.FACT
    if _POSSIBLE.match(text, after):
        return _Link.POSSIBLE
    done = predicate.past or (predicate.stative and not (narrative and predicate.negated))
    if _FACT_ONCE_DONE.match(text, after):
        if done or (not narrative and text.startswith(("ため", "為", "ことで", "ことか", "ことに"), after)):
            is_supposed = (_GENERIC_TIME if narrative else _CONDITION).match(text, after)
            return _Link.CONDITION if is_supposed else _Link.FACT
        return _Link.MODIFIER
    if _CONDITION.match(text, after):
        return _Link.CONDITION
    if following not in "pnvacjPLOEDrQRAF" or _UNREAL_NOUN.match(text, after):
        return _Link.UNSURE
    # 税を上げ、給付を増やす法案: what leads to a present-tense modifier in a narrative may be only a plan.
    return _Link.MODIFIER if done or not narrative else _Link.UNSURE
