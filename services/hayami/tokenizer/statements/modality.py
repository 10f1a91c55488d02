"""Whether a document asserts a clause, or only fears, plans, supposes or denies it.

What follows a predicate decides. A continuation that is not listed here asserts nothing.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from enum import Enum, auto

from hayami.tokenizer.statements.arguments import ALTERNATIVES
from hayami.tokenizer.statements.clauses import Clause
from hayami.tokenizer.statements.ellipsis import DURING
from hayami.tokenizer.statements.inflection import Predicate
from hayami.tokenizer.tag_patterns import word_pattern
from hayami.tokenizer.tokens import Tokens
from hayami.types.word_classes import NOUNS, WordClass

_EXISTS = r"[がも](?:ある|あり(?!ません)|あっ)(?!と(?!いう|して|発表)|か|の?[でだ][はろ]|場合|たら|ても)"
_END = r"(?:もの|ものである|のである|のだ|のです)?(?:[。.!\n]|\s*\Z)"
_REPORTED = r"と、?(?:いう(?:もの)?[。.]|のこと|(?:発表|公表|報道)[しさ](?!て?い?な)|報じ|伝え)"
_NEGATION = r"(?:て?[いお]?|ら)?(?:な[いかく]|ら?ず|ま?せ)"
_KNOWN = rf"(?:判明|確認され|発表し|公表し|明らかに[しな]|分か|わか)(?!し?{_NEGATION})"
_FACT = re.compile(
    rf"{_END}|が[、,]|けれど|ので(?![はすあしも])|もの{_EXISTS}|もので[、,]|ほか|他[、,]|{_REPORTED}"
    r"|も(?![のはし])|の[をが][^。、]{0,12}?(?:発見|目撃|見つ[けか])(?!し?て?い?な)"
)
_FACT_ONCE_DONE = re.compile(
    rf"(?:ため|為)(?![のだでか])|から[、,]|ところ(?![だで])|際|とき|時[、,に]|後|あと|のち|結果|ものの|こと(?:で[、,]|から|によ|[がを]{_KNOWN})"
)
_POSSIBLE = re.compile(rf"(?:等の|などの)?(?:おそれ|恐れ|虞れ?|可能性|危険性?|こと|場合){_EXISTS}")
_CONDITION = re.compile(
    r"ば|ら|なら|場合|と[、,]|と(?=[一-鿿ァ-ヺ])(?![言思考見報伝発話述語判推主説])|とき|時(?![期間代点刻])|際"
)
_VIEWPOINTS = frozenset("見る 比べる 比較 振り返る 要約".split())  # 産業別にみると supposes nothing.
_GENERIC_TIME = re.compile(r"(?:際|とき|時)に?は")
_UNREAL_NOUN = re.compile(
    r"おそれ|恐れ|虞|可能性|危険|心配|懸念|疑|容疑|罪|予定|計画|方針|見込|見通|意向|考え|つもり|はず|わけ|訳|よう|様[にな]"
    r"|必要|目的|こと|事[がをはに]|もの|の|ため|為|旨|説|噂|ふり|前|まで|など|等|予想|予測|案|方向|形跡|事実|証拠|情報"
)
_NOT_JOINED = re.compile(
    r"[はも](?![一-鿿])|[はも][、,]|ほし|欲し|くだ|下さ|いただ|頂|もら|み[るたてよ]|おく|おい|あ[るりっ]|から|の|ながら|つつ|に"
)
_ADVERBIAL_VERBS = frozenset(
    """誤る 向ける 向かう 続く 続ける 合わせる 併せる 伴う 沿う 従う 応ずる 通す 掛ける 加える 比べる
    先立つ 基づく 因る 渡る 持つ 以る 経る 受ける 際する 改める 極める 含む 始める 限る 纏める 因む
    就く つく 連れる 備える""".split()
)
_SET_PHRASE = re.compile(
    r"を(?:通じ|介し|踏まえ|はじめ|始めと|問わず|も[っつ]て|含め|除[きい]|めぐ[りっ]|巡[りっ]|中心と|対象と)"
    r"|にかんがみ|に鑑み|にのっと|に則|[にも](?:かかわ|関わ|拘わ?|係わ?|限|とどま|留ま)らず|みならず"
)
_ON_OCCASION = word_pattern("<VERB|VERBAL_NOUN> <NI>")
_BINDS_STEM = frozenset(
    {WordClass.WA, WordClass.MO, WordClass.NO, WordClass.NI, WordClass.KARA, WordClass.WO, WordClass.GA}
    | {WordClass.OTHER_PARTICLE, WordClass.CONJUNCTIVE_PARTICLE}
)
_OPENS_NOUN_PHRASE = NOUNS | {
    *(WordClass.PREFIX, WordClass.NUMERAL, WordClass.PRONOUN, WordClass.QUOTED),
    *(WordClass.ADNOMINAL, WordClass.ADJECTIVE, WordClass.CONJUNCTIVE_NOUN),
}
_UNREAL_ENDING = re.compile(
    r"(?:予定|計画|方針|見込み|見通し|意向|模様|疑い|可能性|おそれ|恐れ|[かへ])[。?\s]*\Z"
)
_DATE = re.compile(r"[0-9]年[0-9]+月|[0-9]月[0-9]+日|[0-9]{4}年|[0-9]日[、,午]")
_NARRATIVE_SHARE = 1 / 3
_MAX_CLAUSE = 40


class Certainty(Enum):
    FACT = auto()
    POSSIBLE = auto()
    PRESUPPOSED = auto()
    """屋根を踏み抜いた作業員 says that it happened, but its subject follows it, so it gives no sentence."""
    UNSURE = auto()


class _Link(Enum):
    """How a clause is tied to what follows it."""

    FACT = auto()
    POSSIBLE = auto()
    UNSURE = auto()
    REASON = auto()
    """A fact, unless it runs on into something unsure: 濁ることからこの名が付いたという説."""
    JOINED = auto()
    """Continuative: it is as certain as the clause that it leads to."""
    CONDITION = auto()
    RELATIVE = auto()
    """It tells of a noun what has happened."""
    MODIFIER = auto()
    """Of a noun or a verb. It gives no sentence, and the clauses around it reach across it."""


_CERTAINTY = {_Link.FACT: Certainty.FACT, _Link.REASON: Certainty.FACT, _Link.POSSIBLE: Certainty.POSSIBLE}


def asserted_clauses(tokens: Tokens, clauses: list[Clause]) -> Iterator[tuple[Clause, Certainty]]:
    """The clauses that the document stands by.

    In a notice that explains how things go wrong, the dictionary form states a hazard fairly.
    In a narrative it would read as an event, so there a mere possibility is left out.
    """
    firsts = [clause.first for clause in clauses]
    sentences = [
        (sentence, tokens.text(sentence[-1].stop, max(stop, sentence[-1].stop)))
        for first, stop in tokens.sentences
        if (sentence := clauses[bisect_left(firsts, first) : bisect_left(firsts, stop)])
    ]
    past = sum(_is_past(sentence[-1]) for sentence, _ in sentences)
    narrative = past >= _NARRATIVE_SHARE * len(sentences) or bool(_DATE.search(tokens.normalised.text))
    for sentence, ending in sentences:
        supposed = False
        links = [_link(tokens, clause, narrative) for clause in sentence]
        ends_unsure = links[-1] in (_Link.MODIFIER, _Link.RELATIVE) or bool(_UNREAL_ENDING.search(ending))
        certainties = _resolve(tokens, sentence, links, narrative, ends_unsure)
        for clause, link, certainty in zip(sentence, links, certainties, strict=True):
            if supposed and not _is_past(sentence[-1]) and certainty is not Certainty.UNSURE:
                certainty = Certainty.UNSURE if certainty is Certainty.PRESUPPOSED else Certainty.POSSIBLE
            if certainty is not Certainty.UNSURE and not (certainty is Certainty.POSSIBLE and narrative):
                yield clause, certainty
            supposed |= link is _Link.CONDITION


def _is_past(clause: Clause) -> bool:
    return bool(clause.predicate and clause.predicate.past)


def _resolve(
    tokens: Tokens, sentence: list[Clause], links: list[_Link], narrative: bool, ends_unsure: bool
) -> list[Certainty]:
    """From the last clause back, since a continuative clause is as certain as the one that it leads to."""
    certainties: list[Certainty] = []
    ahead = Certainty.UNSURE if ends_unsure else Certainty.FACT
    negation_ahead = modifier_ahead = False
    for clause, link in zip(reversed(sentence), reversed(links), strict=True):
        if link is _Link.JOINED:
            # With no pause, the negation in 鍵を掛けて出なかった may cover both verbs.
            paused = tokens.class_at(clause.stop) == WordClass.COMMA
            negation_ahead &= not paused
            modifier_ahead &= not paused and _ends_with_te(tokens, clause)
            if negation_ahead or modifier_ahead:
                # It may be part of the modifier, and so share its subject.
                is_part = not negation_ahead and certainties[-1] is Certainty.PRESUPPOSED
                certainties.append(Certainty.PRESUPPOSED if is_part else Certainty.UNSURE)
            else:
                certainties.append(ahead)
            continue
        certainty = _CERTAINTY.get(link, Certainty.UNSURE)
        if link is _Link.REASON and ahead is Certainty.UNSURE and not _has_pause_soon(tokens, clause):
            certainty = Certainty.UNSURE
        if link is _Link.RELATIVE and ahead is Certainty.FACT and not negation_ahead:
            certainty = Certainty.PRESUPPOSED
        certainties.append(certainty)
        modifier_ahead = link in (_Link.MODIFIER, _Link.RELATIVE, _Link.CONDITION)
        if link is _Link.CONDITION:
            ahead = Certainty.UNSURE if narrative or ahead is Certainty.UNSURE else Certainty.POSSIBLE
        elif not modifier_ahead:
            ahead = certainty
        predicate = clause.predicate
        negation_ahead = bool(predicate and predicate.negated and not predicate.text.endswith("なる"))
    return certainties[::-1]


def _ends_with_te(tokens: Tokens, clause: Clause) -> bool:
    return tokens.classes[clause.stop - 1] == WordClass.CONJUNCTIVE_PARTICLE


def _has_pause_soon(tokens: Tokens, clause: Clause) -> bool:
    """Within ことにより、 or ため、"""
    return WordClass.COMMA in tokens.classes[clause.stop : clause.stop + 4]


def _link(tokens: Tokens, clause: Clause, narrative: bool) -> _Link:
    predicate, last = clause.predicate, tokens.words[clause.stop - 1]
    following = tokens.class_at(clause.stop)
    after = tokens.offsets[clause.stop] + (following == WordClass.COMMA)
    if not last.surface and tokens.normalised.text.startswith(("で、", "で,"), after):
        return _Link.JOINED  # A restored copula.
    if last.form.startswith("仮定形"):
        return _Link.CONDITION
    if not predicate or following == WordClass.AUXILIARY or last.form.startswith(("命令形", "意志推量形")):
        return _Link.UNSURE
    if narrative and tokens.normalised.text.startswith(ALTERNATIVES, after):
        return _Link.UNSURE
    if _ends_with_te(tokens, clause) or last.form.startswith("連用形") or last.surface == "ず":
        return _continuative_link(tokens, clause, predicate)
    return _finite_link(tokens, clause, predicate, narrative)


def _continuative_link(tokens: Tokens, clause: Clause, predicate: Predicate) -> _Link:
    last, following = tokens.words[clause.stop - 1], tokens.class_at(clause.stop)
    text, after = tokens.normalised.text, tokens.offsets[clause.stop]
    if last.word_class is WordClass.ADJECTIVE and following != WordClass.COMMA and not predicate.negated:
        return _Link.MODIFIER
    if _works_as_particle(tokens, clause, predicate):
        return _Link.MODIFIER
    if following in _BINDS_STEM and not text.startswith(("たり", "だり"), after):
        return _Link.UNSURE
    before_auxiliary = _ends_with_te(tokens, clause) and following in (WordClass.VERB, WordClass.ADJECTIVE)
    return _Link.UNSURE if before_auxiliary and _NOT_JOINED.match(text, after) else _Link.JOINED


def _works_as_particle(tokens: Tokens, clause: Clause, predicate: Predicate) -> bool:
    """As in 会合を通じて, 雨にもかかわらず and 開業に当たり."""
    if not clause.first or predicate.passive:
        return False
    if _SET_PHRASE.match(tokens.normalised.text, tokens.offsets[clause.first] - 1):
        return True
    if predicate.lemma == "当たる":
        return bool(_ON_OCCASION.match(tokens.classes, max(clause.first - 2, 0)))
    runs_on = _ends_with_te(tokens, clause) and tokens.class_at(clause.stop) != WordClass.COMMA
    return predicate.lemma in _ADVERBIAL_VERBS and (
        tokens.classes[clause.first - 1] == WordClass.NI or runs_on
    )


def _finite_link(tokens: Tokens, clause: Clause, predicate: Predicate, narrative: bool) -> _Link:
    token = clause.stop
    while tokens.class_at(token) == WordClass.BRACKETED:
        token += 1
    following, text, after = tokens.class_at(token), tokens.normalised.text, tokens.offsets[token]
    if not tokens.words[clause.stop - 1].surface and text.startswith(DURING, after):
        return _Link.RELATIVE
    if _FACT.match(text, after) or (following == WordClass.CONJUNCTIVE_PARTICLE and text[after] == "が"):
        return _Link.FACT
    if _POSSIBLE.match(text, after):
        return _Link.POSSIBLE
    done = predicate.past or (predicate.stative and not (narrative and predicate.negated))
    if not predicate.past and text.startswith(("ため", "為"), after) and _is_purpose(tokens, clause, done):
        return _Link.MODIFIER if narrative else _Link.UNSURE
    if _FACT_ONCE_DONE.match(text, after):
        if done or (not narrative and text.startswith(("ため", "為", "ことで", "ことか", "ことに"), after)):
            is_supposed = (_GENERIC_TIME if narrative else _CONDITION).match(text, after)
            return _Link.CONDITION if is_supposed else _Link.REASON
        return _Link.MODIFIER
    if _CONDITION.match(text, after):
        return _Link.MODIFIER if predicate.lemma in _VIEWPOINTS else _Link.CONDITION
    if following not in _OPENS_NOUN_PHRASE or _UNREAL_NOUN.match(text, after):
        return _Link.UNSURE
    if done:
        return _Link.RELATIVE
    # 税を上げ、給付を増やす法案: what leads to a present-tense modifier in a narrative may be only a plan.
    return _Link.UNSURE if narrative else _Link.MODIFIER


def _is_purpose(tokens: Tokens, clause: Clause, is_state: bool) -> bool:
    """ため gives a cause after what happens by itself (管が擦れるため), and a purpose after what is done."""
    own = tokens.classes[max(clause.first - _MAX_CLAUSE, 0) : clause.first].rpartition(WordClass.COMMA)[2]
    if clause.predicate and clause.predicate.negated and WordClass.WO in own:
        return not clause.predicate.text.endswith("いない")
    return not is_state and (WordClass.WO in own or WordClass.GA not in own)
