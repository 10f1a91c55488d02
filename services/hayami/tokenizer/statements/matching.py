"""Patterns matched against a clause, each match written as a sentence."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from hayami.tokenizer.statements.arguments import ADVERB, COMPLEMENT, MANNER, TIME, Argument
from hayami.tokenizer.statements.clauses import Clause
from hayami.tokenizer.statements.context import plain_text
from hayami.tokenizer.statements.inflection import Predicate
from hayami.tokenizer.statements.wordings import Wording, content_lemmas, word_argument
from hayami.tokenizer.tokens import Tokens
from hayami.types.patterns import Pattern, parse_pattern
from hayami.types.statements import Gist, Statement
from hayami.types.word_classes import WordClass

BUILT_IN_PATTERNS = (
    *("が+動詞", "を+動詞", "に+動詞", "へ+動詞", "と+動詞", "から+動詞"),
    *("が+を+動詞", "が+に+動詞", "が+へ+動詞", "が+と+動詞", "が+から+動詞", "が+により+動詞"),
    *("を+に+動詞", "を+と+動詞", "を+として+動詞", "から+に+動詞", "により+動詞", "として+動詞"),
    *("が+を+に+動詞", "が+形容詞", "が+に+形容詞", "が+と+形容詞", "が+名詞", "名詞"),
)

_MAX_LENGTH, _EASY_LENGTH = 40, 16
# Weights: how well a sentence stands alone.
_NO_SUBJECT, _WITH_CAUSE, _OWN_PATTERN = 0.8, 0.6, 2.0

_NOT_ALONE = re.compile(r"[\n。]|それぞれ|の両(?!側|端|方|親)")
_PERSON = re.compile(r"(?:者|員|人|名|氏|さん|手|男性|女性)ら?$")
_SPEECH = frozenset(
    "報ずる 伝える 発表 報道 述べる 話す 語る 言う 説明 コメント 思う 考える 見る 為る 呼ぶ 書く".split()
)
_NEEDS_COMPLEMENT = frozenset(["為る", "成る", "因る", "言う", "付く", "於く"])
_NEEDS_DE = frozenset("推移 構成 済む 出来上がる 知る 溢れる 賑わう".split())
_STANDARDS = ("比", "ベース", "換算", "平均", "合計", "累計", "まま")
_ADJUNCTS = frozenset([TIME, MANNER, "で", "により", "において", "から"])


@lru_cache(maxsize=32)
def _patterns(own: tuple[str, ...]) -> dict[Pattern, float]:
    """Each pattern with its weight. The user's own count for more."""
    built_in = dict.fromkeys(map(parse_pattern, BUILT_IN_PATTERNS), 1.0)
    return built_in | dict.fromkeys(map(parse_pattern, own), _OWN_PATTERN)


def match_patterns(
    tokens: Tokens, clause: Clause, arguments: list[Argument], own: tuple[str, ...]
) -> Iterator[Statement]:
    predicate = clause.predicate
    assert predicate
    nearest = {argument.case: index for index, argument in reversed(list(enumerate(arguments)))}
    names = predicate.part_of_speech, predicate.base, predicate.text
    lemmas = content_lemmas(tokens, clause.first, clause.first + predicate.meaningful)
    wordings: dict[Argument, list[Wording]] = {}
    written: list[list[Argument]] = []
    for pattern, weight in _patterns(own).items():
        if not pattern.particles <= nearest.keys() or pattern.predicate not in names:
            continue
        chosen = _complete(tokens, predicate, arguments, {nearest[case] for case in pattern.particles})
        if not chosen or (predicate.negated and chosen in written):
            continue
        written.append(chosen)
        if pattern.particles > {"により"}:
            weight *= _WITH_CAUSE
        if "が" not in pattern.particles:
            weight *= _NO_SUBJECT
        elif "を" in pattern.particles and tokens.classes[clause.stop - 1] == WordClass.CONJUNCTIVE_PARTICLE:
            weight *= _NO_SUBJECT  # The subject may be that of the next verb.
        for argument in chosen:
            if argument not in wordings:
                wordings[argument] = word_argument(tokens, argument, whole_only=predicate.negated)
        for parts in product(*(wordings[argument] for argument in chosen)):
            text = "".join([part.text for part in parts]) + predicate.text
            if len(text) > _MAX_LENGTH or _NOT_ALONE.search(text):
                continue
            yield Statement(
                text=text,
                gist=Gist(predicate.gist, tuple(sorted([part.gist for part in parts if part.text]))),
                start=tokens.span(parts[0].first, clause.first + 1)[0],
                weight=weight * math.prod([p.weight for p in parts]) * min(1.0, _EASY_LENGTH / len(text)),
                lemmas=" ".join([*[part.lemmas for part in parts], lemmas]),
            )


def _complete(
    tokens: Tokens, predicate: Predicate, arguments: list[Argument], matched: set[int]
) -> list[Argument]:
    """The matched arguments and what qualifies them, in text order; none if the meaning needs more."""
    cases = {arguments[index].case for index in matched}
    furthest = max(matched, default=0)
    chosen = []
    for index, argument in enumerate(arguments):
        inside = index < furthest
        if (
            index in matched
            or (inside and argument.case == ADVERB)
            or _qualifies(tokens, predicate, argument)
        ):
            chosen.append(argument)
        elif predicate.negated:
            # 県内では被害がない does not mean 被害がない, so only a cause or a setting may go.
            if argument.case != "により" and (inside or argument.case != "において"):
                chosen.append(argument)
        elif not _may_omit(tokens, predicate, argument, inside, cases):
            return []
    return chosen[::-1] if _is_a_sentence(tokens, predicate, arguments, chosen, cases) else []


def _qualifies(tokens: Tokens, predicate: Predicate, argument: Argument) -> bool:
    """前年より少ない does not mean 少ない, nor 前年比で120%を超える that 120% is passed."""
    if argument.case == "で":
        head = plain_text(tokens, *argument.head)
        return head.endswith(_STANDARDS) or predicate.lemma in _NEEDS_DE
    return argument.case == COMPLEMENT or (argument.case == "より" and predicate.stative)


def _may_omit(
    tokens: Tokens, predicate: Predicate, argument: Argument, inside: bool, cases: set[str]
) -> bool:
    if argument.case != "が":
        return argument.case in _ADJUNCTS or (not inside and argument.case != "を")
    if "を" in cases or _PERSON.search(plain_text(tokens, *argument.head)):
        return True
    # What something is or becomes says nothing without the something.
    return argument.particle == "は" and bool(cases) and predicate.lemma != "成る"


def _is_a_sentence(
    tokens: Tokens, predicate: Predicate, arguments: list[Argument], chosen: list[Argument], cases: set[str]
) -> bool:
    nearest = arguments[0]
    if (
        len(chosen) == 1
        and chosen[0].particle in ("は", "も")
        and nearest.case == "で"
        and not predicate.passive
    ):
        return False  # The topic of 妻面は梁で飾る is an object.
    if predicate.lemma == "言う" and "と" not in cases:
        return False
    if predicate.lemma == "有る" and nearest.case == "で":
        return False  # A copula that the tagger took for a particle.
    if not cases and len(nearest.phrase.starts) == 1:
        return False
    if predicate.lemma in _SPEECH and "を" not in cases and not (predicate.passive and len(cases) > 1):
        return False
    has_only_subject = cases <= {"が", "により", "から"} and len(chosen) == len(cases)
    if predicate.lemma in _NEEDS_COMPLEMENT and has_only_subject:
        return False
    if predicate.lemma in ("成る", "居る", "有る") and len(chosen) == 1:
        return WordClass.NUMERAL not in tokens.classes[slice(*chosen[0].head)]  # 3万円となる
    return True
