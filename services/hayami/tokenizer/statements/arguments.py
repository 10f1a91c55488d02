"""A predicate's arguments: the phrases before it, back to the previous predicate.

Attaching a phrase to the next predicate is about as often right as a dependency parser, at a fortieth
of the cost.
"""

import re
from typing import NamedTuple

from hayami.tokenizer.statements.clauses import Clause
from hayami.tokenizer.statements.context import plain_text
from hayami.tokenizer.statements.noun_phrases import NounPhrase, NounPhrases
from hayami.tokenizer.tokens import Tokens
from hayami.types.patterns import NOUN, PARTICLES
from hayami.types.word_classes import CASE_PARTICLES, TOPIC_PARTICLES, WordClass

ADVERB, TIME, MANNER, COMPLEMENT = "adverb", "time", "manner", "complement"
ALTERNATIVES = ("もしくは", "若しくは", "または", "又は", "あるいは", "或いは")
_MAX_ARGUMENTS, _MAX_PARTICLE_TOKENS = 6, 5

_OPENS_PARTICLE = CASE_PARTICLES | TOPIC_PARTICLES | {WordClass.AUXILIARY, WordClass.OTHER_PARTICLE}
_ENDS_SENTENCE = frozenset({WordClass.FULL_STOP, WordClass.LINE_BREAK, WordClass.EDGE})
_CASE_BY_PARTICLE = {
    **{particle: particle for particle in PARTICLES},
    **{p + focus: p for p in PARTICLES for focus in "はも" if p not in ("が", "を", "と")},
    "は": "が",
    "も": "が",
    "にて": "で",
    "によって": "により",
    "に対し": "に対して",
}
_TIME = re.compile(
    r"(?:[0-9〇一二三四五六七八九十元同翌前当本昨今][年月日]|[0-9][時分]|年度|世紀|午前|午後|未明|早朝|深夜|朝|夜|夕方|早期|同時"
    r"|現在|以前|近年|当時|当初|今回|今後|以降|以来|直後|直前|その後|[^\W\d]{2}[時後]|^[年月週日]|最初|最後|時代|既に|すでに|また|さらに|更に)(?:頃|ごろ|過ぎ|すぎ|前|半|末|付|付け|[上中下]旬)?$"
)
_MANNER = re.compile("出[会合]い頭|一緒|一斉|一気|一度|新た|相互|交互|個別|事前|実際")
_DURING = ("中", "後", "時", "前")


class Argument(NamedTuple):
    case: str
    """A particle, ADVERB, TIME, MANNER or COMPLEMENT."""
    particle: str
    """As the text has it: は for が."""
    phrase: NounPhrase

    @property
    def head(self) -> tuple[int, int]:
        return self.phrase.starts[0], self.phrase.stop


class ArgumentReader:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._phrases = NounPhrases(tokens)

    def read(self, clause: Clause) -> list[Argument]:
        """Nearest to the predicate first."""
        tokens = self._tokens
        arguments: list[Argument] = []
        stop = clause.first
        if clause.predicate and clause.predicate.part_of_speech == NOUN:
            # A noun's own modifiers are part of the predicate: 港町の神社である.
            phrase = self._phrases.around(stop, stop)
            arguments.append(Argument(COMPLEMENT, "", phrase))
            stop = phrase.starts[-1] if phrase.whole else 0
        is_final = tokens.class_at(clause.stop) in _ENDS_SENTENCE
        may_be_predicate = False
        while stop > 0 and len(arguments) < _MAX_ARGUMENTS:
            paused = tokens.classes[stop - 1] == WordClass.COMMA
            argument = self._argument(stop - paused) if stop > paused else None
            if not argument or (paused and not self._crosses_pause(argument, is_final)):
                break
            if argument.case == "が" and may_be_predicate:
                return arguments[:-1]
            if argument.case in ("が", "を") and any(argument.case == seen.case for seen in arguments):
                # 駅を中心に店を開く: the second を takes 中心に with it.
                return arguments[:-1] if argument.case == "を" != arguments[-1].case else arguments
            if self._is_verbal(argument):
                return [*arguments, argument]
            may_be_predicate = self._may_be_predicate(argument, paused, is_nearest=not arguments)
            arguments.append(argument)
            stop = argument.phrase.starts[-1]
            if not argument.phrase.whole:
                return arguments
        return [] if self._lacks_something(arguments, stop) else arguments

    def _may_be_predicate(self, argument: Argument, paused: bool, *, is_nearest: bool) -> bool:
        """In 総額は38億円で、年商45億円を見込む, the subject has a predicate of its own."""
        if argument.particle not in ("で", "と"):
            return False
        return paused or (not is_nearest and self._has_numeral(argument))

    def _has_numeral(self, argument: Argument) -> bool:
        return WordClass.NUMERAL in self._tokens.classes[slice(*argument.head)]

    def _lacks_something(self, arguments: list[Argument], stop: int) -> bool:
        """Whether what could not be read is the object (〜ことを), or makes the clause one of two guesses."""
        before = self._tokens.text(max(stop - 3, 0), stop).rstrip("、,")
        has_object = any(argument.case == "を" for argument in arguments)
        return before.endswith(ALTERNATIVES) or (before.endswith("を") and not has_object)

    def _argument(self, stop: int) -> Argument | None:
        tokens = self._tokens
        if (start := self._adverb_start(stop)) is not None:
            case = TIME if _TIME.search(tokens.text(start, stop)) else ADVERB
            return Argument(case, "", NounPhrase((start,), stop, whole=True))
        particle_start = next(
            (
                first
                for first in range(max(stop - _MAX_PARTICLE_TOKENS, 1), stop)
                if tokens.classes[first] in _OPENS_PARTICLE and tokens.text(first, stop) in _CASE_BY_PARTICLE
            ),
            stop,
        )
        if not (phrase := self._phrases.ending_at(particle_start)):
            return None
        particle = tokens.text(particle_start, stop)
        case = _CASE_BY_PARTICLE.get(particle, ADVERB)
        head = plain_text(tokens, phrase.starts[0], phrase.stop)
        if case not in ("を", "と", "より") and particle != "が" and _TIME.search(head):
            case = TIME
        elif case == "に" and _MANNER.fullmatch(head):
            case = MANNER
        return Argument(case, particle, phrase)

    def _adverb_start(self, stop: int) -> int | None:
        """Of ゆっくりと, 強く or 完全には."""
        tokens = self._tokens
        ending = tokens.classes[stop - 1]
        last = stop - 1 - (ending in (WordClass.WA, WordClass.TO))
        word_class = tokens.class_at(last)
        if word_class == WordClass.ADVERB:
            return last
        if ending == WordClass.TO:
            return None
        if word_class == WordClass.ADJECTIVE and self._phrases.is_continuative(last):
            return last
        if word_class == WordClass.AUXILIARY and tokens.words[last].surface == "に":
            return self._phrases.adjectival_start(last)
        return None

    @staticmethod
    def _crosses_pause(argument: Argument, is_final: bool) -> bool:
        """A phrase before a comma tends to belong to a later predicate than the next."""
        return is_final and bool(argument.particle or argument.case == TIME)

    def _is_verbal(self, argument: Argument) -> bool:
        """In 荷を運搬中に, the phrases further back belong to 運搬."""
        first, stop = argument.head
        ends_with_action = WordClass.VERBAL_NOUN in self._tokens.classes[max(first, stop - 2) : stop]
        return ends_with_action and (self._tokens.words[stop - 1].surface in _DURING or not argument.particle)
