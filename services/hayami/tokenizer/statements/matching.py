"""Patterns matched against a clause, each match written as a sentence."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from hayami.tokenizer.statements.arguments import ADVERB, COMPLEMENT, TIME, Argument
from hayami.tokenizer.statements.asides import plain_text
from hayami.tokenizer.statements.clauses import Clause
from hayami.tokenizer.statements.inflection import Inflected
from hayami.tokenizer.tokens import Tokens
from hayami.types.patterns import BUILT_IN, Pattern, parse_pattern
from hayami.types.statements import CONTENT, Statement, lemma_of, word_set

_MAX_LENGTH, _EASY_LENGTH = 40, 16
# Weights: how well a sentence stands alone.
_CUT_MODIFIER, _CUT_CLAUSE, _SECOND_MODIFIER, _LIST = 0.6, 0.7, 0.8, 0.6
_NO_SUBJECT, _WITH_CAUSE, _OWN_PATTERN = 0.8, 0.6, 2.0

_POINTER = re.compile(r"当該|前記|上記")
_EMPTY_NOUN = re.compile(
    r"こと|事|もの|物|ため|為|ところ|とき|時|際|よう|はず|わけ|ほう|まま|うち|おそれ|恐れ|虞れ?|可能性|場合"
    r"|旨|最悪|ほか|他|以[上下外]|次|うえ|必要|とも|共|必要以上"
    r"|何.?|[こそあど](?:れら?|こ|ちら)"
    r"|同[社氏県市町校所店機車部国省署紙庁局作]|本[作件機品]|当[社部店]|両[者社国]"
)
_RELATIONAL_NOUN = re.compile(
    r"[上下中間内外前後横先端側部者方面点際所量数分率度形人]|一部|全部|[上下内外端]部|(?:[内外両]|反対)側|部[分位品]|箇所|個所|付近|周辺|近く|状態|状況|原因|結果|影響|多く|一つ|ひとつ|一種|1つ|[0-9]+[つ人名]"
)
_NOT_ALONE = re.compile(r"[\n。]|それぞれ|の両(?!側|端|方|親)")
_OPENING_LIST = re.compile(r"[^o]+[tyC](?!o)")
_PERSON = re.compile(r"(?:者|員|人|名|氏|さん|手|男性|女性)ら?$")
_SPEECH = word_set("""
    報ずる 伝える 発表 報道 述べる 話す 語る 言う 説明 コメント 思う 考える 見る 為る 呼ぶ
    書く
""")
_NEEDS_COMPLEMENT = frozenset(["為る", "成る", "因る", "言う", "付く", "於く"])
_ADJUNCTS = frozenset([TIME, "で", "により", "において", "から"])


class _Part(NamedTuple):
    first: int
    text: str
    gist: str
    lemmas: str
    weight: float


@lru_cache(maxsize=32)
def _patterns(own: tuple[str, ...]) -> dict[Pattern, float]:
    """Each pattern with its weight. The user's own count for more."""
    built_in = dict.fromkeys(map(parse_pattern, BUILT_IN), 1.0)
    return built_in | dict.fromkeys(map(parse_pattern, own), _OWN_PATTERN)


def match_patterns(
    tokens: Tokens, clause: Clause, arguments: list[Argument], possible: bool, own: tuple[str, ...]
) -> Iterator[Statement]:
    predicate = clause.predicate
    if not predicate or not arguments:
        return
    nearest = {argument.case: index for index, argument in reversed(list(enumerate(arguments)))}
    if predicate.text == "行く" and ("を" in nearest or not nearest.keys() & {"に", "へ", "まで"}):
        # 行った is the past of both verbs, and the tagger does not look back as far as the object.
        predicate = predicate._replace(text="行う", gist="行う", base="行う")
    predicate_stop = clause.first + predicate.meaningful
    verb = _Part(
        clause.first, predicate.text, "\t" + predicate.gist, _lemmas(tokens, clause.first, predicate_stop), 1
    )
    written: list[list[Argument]] = []
    for pattern, weight in _patterns(own).items():
        if not pattern.particles <= nearest.keys() or not _names(pattern, predicate):
            continue
        chosen = _complete(tokens, predicate, arguments, {nearest[case] for case in pattern.particles})
        if not chosen or (predicate.negated and chosen in written):
            continue
        written.append(chosen)
        if pattern.particles > {"により"}:
            weight *= _WITH_CAUSE
        if "が" not in pattern.particles:
            weight *= _NO_SUBJECT
        elif "を" in pattern.particles and tokens.codes[clause.stop - 1] == "T":
            weight *= _NO_SUBJECT  # The subject may be that of the next verb.
        for parts in product(*(_forms(tokens, argument, predicate) for argument in chosen)):
            statement = _write(tokens, [*parts, verb], predicate_stop, weight, possible)
            if statement:
                yield statement


def _names(pattern: Pattern, predicate: Inflected) -> bool:
    return pattern.predicate in (predicate.kind, predicate.base, predicate.text)


def _complete(
    tokens: Tokens, predicate: Inflected, arguments: list[Argument], matched: set[int]
) -> list[Argument]:
    """The matched arguments and the adverbs among them, in text order; none if the meaning needs more."""
    cases = {arguments[index].case for index in matched}
    furthest = max(matched, default=0)
    chosen = []
    for index, argument in enumerate(arguments):
        inside = index < furthest
        if index in matched or argument.case == COMPLEMENT or (inside and argument.case == ADVERB):
            chosen.append(argument)
        elif predicate.negated:
            # 県内では被害がない does not mean 被害がない, so only a cause or a setting may go.
            if argument.case != "により" and (inside or argument.case != "において"):
                chosen.append(argument)
        elif not _may_omit(tokens, argument, inside, cases):
            return []
    if predicate.lemma == "有る" and arguments[0].case == "で":
        return []  # A copula that the tagger took for a particle.
    if not cases and len(arguments[0].starts) == 1:
        return []
    if predicate.lemma in _SPEECH and "を" not in cases and not (predicate.passive and len(cases) > 1):
        return []
    if (
        predicate.lemma in _NEEDS_COMPLEMENT
        and cases <= {"が", "により", "から"}
        and len(chosen) == len(cases)
    ):
        return []
    if predicate.lemma in ("成る", "居る", "有る") and len(chosen) == 1:
        return [] if "D" in tokens.codes[chosen[0].starts[0] : chosen[0].stop] else chosen  # 3万円となる
    return chosen[::-1]


def _may_omit(tokens: Tokens, argument: Argument, inside: bool, cases: set[str]) -> bool:
    if argument.case == "が":
        is_person = _PERSON.search(plain_text(tokens, argument.starts[0], argument.head_stop))
        return bool("を" in cases or is_person or argument.particle == "は")
    return argument.case in _ADJUNCTS or (not inside and argument.case != "を")


def _forms(tokens: Tokens, argument: Argument, predicate: Inflected) -> list[_Part]:
    """The ways to write an argument: its head alone, and with modifiers."""
    head = plain_text(tokens, argument.starts[0], argument.head_stop)
    if _EMPTY_NOUN.fullmatch(head) or "r" in tokens.codes[argument.starts[0] : argument.head_stop]:
        return []
    forms = []
    for start in argument.starts:
        is_whole = argument.whole and start == argument.starts[-1]
        if (predicate.negated or argument.case == ADVERB) and not is_whole:
            continue
        first = start + bool(
            _POINTER.fullmatch(tokens.words[start].surface) or tokens.words[start].surface == "同"
        )
        opening = _opening_noun(tokens, first, argument.head_stop)
        is_bare = argument.case == ADVERB or (first == argument.head_stop and is_whole)
        if not is_bare and (not opening or _needs_modifier(opening, is_whole and first == start)):
            continue
        if (
            not argument.whole
            and len(argument.starts) == 1
            and _is_common_word(tokens, first, argument.head_stop)
        ):
            continue  # 機会が増える says nothing without the clause that modified 機会.
        if not is_whole and _OPENING_LIST.match(tokens.codes, start, argument.head_stop):
            continue  # 大人と2人の子供, cut from 5人の大人と2人の子供
        weight = _form_weight(tokens, argument, start)
        text = _POINTER.sub("", plain_text(tokens, first, argument.head_stop))
        lemmas = _lemmas(tokens, first, argument.head_stop)
        particle = argument.particle
        forms.append(
            _Part(start, text + particle, text + (argument.case if particle else ""), lemmas, weight)
        )
    return forms


def _form_weight(tokens: Tokens, argument: Argument, start: int) -> float:
    """A head with its nearest modifier usually names the thing. Where a list begins is only a guess."""
    modifiers = argument.starts.index(start)
    if modifiers == 0 and len(argument.starts) > 1:
        weight = _CUT_MODIFIER
    elif modifiers == 0 and not argument.whole:
        weight = _CUT_CLAUSE
    else:
        weight = _SECOND_MODIFIER if modifiers > 1 else 1.0
    return weight * _LIST if "y" in tokens.codes[start : argument.head_stop] else weight


def _is_common_word(tokens: Tokens, first: int, stop: int) -> bool:
    return tokens.codes[first:stop].removesuffix("s") in ("n", "v", "a", "c", "j")


def _opening_noun(tokens: Tokens, first: int, stop: int) -> str:
    """A phrase up to its first particle."""
    end = next((at for at in range(first, stop) if tokens.codes[at] in "otyekdzq"), stop)
    return plain_text(tokens, first, end) if tokens.codes[first:end][:1] not in "sur" else ""


def _needs_modifier(noun: str, is_whole: bool) -> bool:
    return bool(_EMPTY_NOUN.fullmatch(noun) or (not is_whole and _RELATIONAL_NOUN.fullmatch(noun)))


def _lemmas(tokens: Tokens, first: int, stop: int) -> str:
    words, codes = tokens.words, tokens.codes
    return " ".join([lemma_of(words[at].key) for at in range(first, stop) if codes[at] in CONTENT])


def _write(tokens: Tokens, parts: list[_Part], stop: int, weight: float, possible: bool) -> Statement | None:
    text = "".join([part.text for part in parts])
    if len(text) > _MAX_LENGTH or _NOT_ALONE.search(text):
        return None
    for part in parts:
        weight *= part.weight
    weight *= min(1.0, _EASY_LENGTH / len(text))
    gist = "".join([part.gist for part in parts])
    lemmas = " ".join([part.lemmas for part in parts])
    return Statement(
        text, gist, *tokens.span(parts[0].first, stop), parts[-1].first, weight, possible, lemmas
    )
