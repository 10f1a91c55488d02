"""A predicate's arguments: the phrases before it, back to the previous predicate."""

import re
from typing import NamedTuple

from hayami.tokenizer.statements.asides import plain_text
from hayami.tokenizer.statements.clauses import Clause
from hayami.tokenizer.tokens import Tokens
from hayami.types.patterns import NOUN, PARTICLES

ADVERB, TIME, COMPLEMENT = "adverb", "time", "complement"
ALTERNATIVES = ("もしくは", "若しくは", "または", "又は", "あるいは", "或いは")
_MAX_ARGUMENTS, _MAX_MODIFIERS = 6, 2

# These run on the codes read backwards.
_COMPOUND = r"~*+[nvacjPLOEDrsuJQ](?:[pnvacjPLOEDrsuJQ~]|[*\-/](?=[nvcjPLOEDs])|_(?=[nvcjPLOEDs])){0,40}+"
_NOUN = re.compile(rf"q?{_COMPOUND}(?:[tyC]{_COMPOUND}){{0,3}}")
_MODIFIER = re.compile(rf"o[tekdz]?{_NOUN.pattern}|x[jJ][pnvj]{{0,3}}|A(?![gox])")
_ADVERB = re.compile(r"[ht]?B|h?A|h?x[jJ][pnv]{0,3}")
_CONTINUES = "VAxRotyC*-/#?"

_SAME_CASE = {
    **{particle: particle for particle in PARTICLES},
    **{particle + focus: particle for particle in PARTICLES[2:] for focus in "はも" if particle != "と"},
    "は": "が",
    "も": "が",
    "にて": "で",
    "によって": "により",
    "に対し": "に対して",
}
_TIME = re.compile(
    r"(?:[0-9〇一二三四五六七八九十元同翌前当本昨今][年月日]|[0-9][時分]|年度|世紀|午前|午後|未明|早朝|深夜|朝|夜|夕方|早期|同時"
    r"|現在|当時|当初|今回|今後|以降|以来|直後|直前|その後|[^\W\d]{2}[時後]|^[年月週日]|最初|最後|時代|既に|すでに|また|さらに|更に)(?:頃|ごろ|過ぎ|すぎ|前|半|末|付|付け|[上中下]旬)?$"
)


class Argument(NamedTuple):
    case: str
    """A particle, ADVERB, TIME or COMPLEMENT."""
    particle: str
    """As the text has it: は for が."""
    starts: tuple[int, ...]
    """Its first token: that of the head noun alone, then with each further modifier."""
    head_stop: int
    stop: int
    whole: bool
    """False when even the longest form leaves out a modifier."""


class ArgumentReader:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._backwards = tokens.codes[::-1]

    def read(self, clause: Clause) -> list[Argument]:
        """Nearest to the predicate first."""
        codes = self._tokens.codes
        arguments: list[Argument] = []
        stop = clause.first
        if clause.predicate and clause.predicate.kind == NOUN:
            # A noun's own modifiers are part of the predicate: 港町の神社である.
            starts, whole = self._noun_phrase(stop)
            arguments.append(Argument(COMPLEMENT, "", starts, stop, stop, whole))
            stop = starts[-1] if whole else 0
        is_final = codes[clause.stop : clause.stop + 1] in "."
        while stop > 0 and len(arguments) < _MAX_ARGUMENTS:
            paused = codes[stop - 1] == ","
            argument = self._argument(stop - paused) if stop > paused else None
            if not argument or (paused and not self._crosses_pause(argument, is_final)):
                break
            if argument.case in "がを" and any(argument.case == seen.case for seen in arguments):
                # 駅を中心に店を開く: the second を takes 中心に with it.
                return arguments[:-1] if argument.case == "を" != arguments[-1].case else arguments
            arguments.append(argument)
            stop = argument.starts[-1]
            if not argument.whole or self._is_verbal(argument):
                return arguments
        return [] if self._lacks_something(arguments, stop) else arguments

    def _lacks_something(self, arguments: list[Argument], stop: int) -> bool:
        """Whether what could not be read is the object (〜ことを), or makes the clause one of two guesses."""
        before = self._tokens.text(max(stop - 3, 0), stop).rstrip("、,")
        has_object = any(argument.case == "を" for argument in arguments)
        return before.endswith(ALTERNATIVES) or (before.endswith("を") and not has_object)

    def _noun_phrase(self, head_start: int) -> tuple[tuple[int, ...], bool]:
        """The starts of a noun with none, one or more of its modifiers, and whether the last has them all."""
        starts = [head_start]
        while len(starts) <= _MAX_MODIFIERS and (start := self._before(_MODIFIER, starts[-1])) is not None:
            starts.append(start)
        return tuple(starts), self._starts_phrase(starts[-1])

    def _starts_phrase(self, first: int) -> bool:
        codes = self._tokens.codes
        if first >= 2 and codes[first - 1] == ",":
            return codes[first - 2] != "o"
        return first == 0 or codes[first - 1] not in _CONTINUES or self._ends_clause(first - 1)

    def _is_half_a_word(self, first: int) -> bool:
        """The tagger may cut 着こなし, or a katakana word that it does not know, in two."""
        before = self._tokens.words[first - 1]
        opening = self._tokens.words[first].surface[0] if first else ""
        if "ァ" <= opening <= "ー":
            return "ァ" <= before.surface[-1] <= "ヺ"
        return "ぁ" <= opening <= "ん" and before.code == "V" and before.form.startswith("連用形")

    def _ends_clause(self, token: int) -> bool:
        word = self._tokens.words[token]
        return word.form.startswith("連用形") or word.surface in ("ず", "また", "さらに")

    def _before(self, pattern: re.Pattern[str], stop: int) -> int | None:
        size = len(self._backwards)
        match = pattern.match(self._backwards, size - stop)
        if not match or (match[0] == "A" and self._ends_clause(stop - 1) != (pattern is _ADVERB)):
            return None
        if match[0] == "A" and pattern is _MODIFIER and self._tokens.words[stop - 1].lemma == "無い":
            return None
        if match[0][0] == "x" and (self._tokens.words[stop - 1].surface == "な") == (pattern is _ADVERB):
            return None
        return size - match.end()

    def _argument(self, stop: int) -> Argument | None:
        tokens = self._tokens
        if (start := self._before(_ADVERB, stop)) is not None:
            case = TIME if _TIME.search(tokens.text(start, stop)) else ADVERB
            return Argument(case, "", (start,), stop, stop, True)
        head_stop = next(
            (
                first
                for first in range(max(stop - 5, 1), stop)
                if tokens.codes[first] in "ghwidkezftmxq" and tokens.text(first, stop) in _SAME_CASE
            ),
            stop,
        )
        start = self._before(_NOUN, head_stop)
        if start is None or self._is_half_a_word(start):
            return None
        starts, whole = self._noun_phrase(start)
        particle = tokens.text(head_stop, stop)
        case = _SAME_CASE.get(particle, ADVERB)
        if case not in "をと" and particle != "が" and _TIME.search(plain_text(tokens, start, head_stop)):
            case = TIME
        return Argument(case, particle, starts, head_stop, stop, whole)

    @staticmethod
    def _crosses_pause(argument: Argument, is_final: bool) -> bool:
        """A phrase before a comma tends to belong to a later predicate than the next."""
        return is_final and bool(argument.particle or argument.case == TIME)

    def _is_verbal(self, argument: Argument) -> bool:
        """In 荷を運搬中に, the phrases further back belong to 運搬."""
        head = self._tokens.codes[argument.starts[0] : argument.head_stop]
        last = self._tokens.words[argument.head_stop - 1].surface
        return "v" in head[-2:] and (last in ("中", "後", "時", "前") or not argument.particle)
