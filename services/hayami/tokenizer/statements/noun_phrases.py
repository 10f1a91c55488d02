"""Noun phrases, found from their end, as an argument is read back from its predicate."""

import re
from typing import NamedTuple

from hayami.text.spans import overwrite
from hayami.tokenizer.compounds import find_compounds
from hayami.tokenizer.tag_patterns import word_pattern
from hayami.tokenizer.tokens import Tokens
from hayami.types.word_classes import WordClass

_MAX_HEAD, _MAX_CONJUNCTS, _MAX_MODIFIERS = 40, 4, 2
# To the grammar of compounds, these are nouns like any other.
_LIKE_A_NOUN = word_pattern(
    """<PRONOUN|QUOTED>+
    | (?<=<COMPOUND_PART|QUOTED|PRONOUN>) <BRACKETED>+
    | (?<=<NOUN|NUMERAL|NOUN_SUFFIX>) <MIDDLE_DOT|DASH|SLASH> (?=<COMPOUND_PART|QUOTED>)
    # Between Japanese words, a space mostly ends a heading or a field.
    | (?<=<LATIN|PERSON>) <SPACE> (?=<LATIN|NUMERAL|PERSON>)
    | (?<=<LATIN>) <SPACE> (?=<PLAIN_NOUN|SUFFIX|COUNTABLE_NOUN>)
    | (?<=<PLAIN_NOUN|PROPER_NOUN|NUMERAL>) <SPACE> (?=<LATIN>)"""
)
_COORDINATORS = frozenset({WordClass.TO, WordClass.YA, WordClass.CONJUNCTION})
_BEFORE_NO = frozenset({WordClass.TO, WordClass.E, WordClass.KARA, WordClass.DE, WordClass.MADE})
_ADJECTIVAL = frozenset({WordClass.ADJECTIVAL_NOUN, WordClass.ADJECTIVAL_SUFFIX})
_LEADS_TO_NOUN = _COORDINATORS | {
    *(WordClass.VERB, WordClass.ADJECTIVE, WordClass.AUXILIARY, WordClass.ADNOMINAL, WordClass.NO),
    *(WordClass.MIDDLE_DOT, WordClass.DASH, WordClass.SLASH, WordClass.SYMBOL, WordClass.OTHER),
}
_BEFORE_ADJECTIVE = frozenset({WordClass.GA, WordClass.NO, WordClass.AUXILIARY})
_INSIDE_WORD = re.compile(r"(?<=[ァ-ヺ])[ァ-ー]|(?<=[A-Za-z0-9][._@#&+'])[A-Za-z]")
# In 施工に必要な経費, 施工に belongs to the adjective.
_ADJECTIVE_WITH_ARGUMENT = re.compile(
    "に(?:必要|不可欠|有効|有用|有利|便利|適切|最適|特有|困難|十分|熱心|近い|強い|弱い|詳しい|ふさわしい|優しい)"
    "|が(?:可能|不可能|必要|不要|困難|容易|豊富|得意|好き|盛ん|多い|少ない|高い|低い|良い|難しい)"
    "|と(?:同様|同等|密接|異な)"
)
# After と these say how two things meet, and are no second item of a list.
_NEVER_LISTED = frozenset("出会い 出合い 正面 一緒 共同 同時 同様 直接".split())


class NounPhrase(NamedTuple):
    starts: tuple[int, ...]
    """Its first token: that of the head noun alone, then with each further modifier."""
    stop: int
    whole: bool
    """False when even the longest form leaves out a modifier."""


class NounPhrases:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        nouns = [match.span() for match in _LIKE_A_NOUN.finditer(tokens.classes)]
        classes = overwrite(tokens.classes, nouns, WordClass.COMMON_NOUN)
        self._start_by_stop = {
            stop: first
            for sentence in tokens.sentences
            for first, stop in find_compounds(classes, *sentence)
            if stop - first <= _MAX_HEAD
        }

    def ending_at(self, stop: int) -> NounPhrase | None:
        start = self._list_start(stop)
        return None if start is None or self._is_half_a_word(start) else self.around(start, stop)

    def around(self, head_start: int, stop: int) -> NounPhrase:
        """A head with the modifiers before it."""
        starts = [head_start]
        while len(starts) <= _MAX_MODIFIERS and (start := self._modifier_start(starts[-1])) is not None:
            starts.append(start)
        return NounPhrase(tuple(starts), stop, self._opens_phrase(starts[-1]))

    def adjectival_start(self, stop: int) -> int | None:
        """Where 不十分 or 計画的 starts, if such a word ends here."""
        return self._start_by_stop.get(stop) if self._tokens.class_at(stop - 1) in _ADJECTIVAL else None

    def is_continuative(self, token: int) -> bool:
        word = self._tokens.words[token]
        return word.form.startswith("連用形") or word.surface in ("ず", "また", "さらに")

    def _list_start(self, stop: int) -> int | None:
        """Of one compound, or of several joined by と or や, with a closing など or のみ."""
        tokens = self._tokens
        start = self._start_by_stop.get(stop - (tokens.class_at(stop - 1) == WordClass.OTHER_PARTICLE))
        for _ in range(_MAX_CONJUNCTS - 1):
            if start is None or tokens.class_at(start - 1) not in _COORDINATORS:
                break
            if start - 1 not in self._start_by_stop or tokens.words[start].surface in _NEVER_LISTED:
                break
            start = self._start_by_stop[start - 1]
        return start

    def _modifier_start(self, stop: int) -> int | None:
        tokens, last = self._tokens, stop - 1
        word_class = tokens.class_at(last)
        if word_class == WordClass.NO:
            start = self._list_start(last - (tokens.class_at(last - 1) in _BEFORE_NO))
            return None if start is None or self._is_half_a_word(start) else start
        if word_class == WordClass.AUXILIARY and tokens.words[last].surface == "な":
            return self.adjectival_start(last)
        if word_class == WordClass.ADJECTIVE and tokens.class_at(last - 1) not in _BEFORE_ADJECTIVE:
            return None if self.is_continuative(last) or tokens.words[last].lemma == "無い" else last
        return None

    def _opens_phrase(self, first: int) -> bool:
        """Whether nothing before this token belongs to the phrase."""
        tokens = self._tokens
        before = tokens.class_at(first - 1)
        if before == WordClass.COMMA:
            return tokens.class_at(first - 2) != WordClass.NO
        if first and _ADJECTIVE_WITH_ARGUMENT.match(tokens.normalised.text, tokens.offsets[first] - 1):
            return False
        if before == WordClass.TO and tokens.words[first].surface in _NEVER_LISTED:
            return True
        return before not in _LEADS_TO_NOUN or self.is_continuative(first - 1)

    def _is_half_a_word(self, first: int) -> bool:
        """The tagger may cut 着こなし, index.html or a katakana word that it does not know in two."""
        if not first:
            return False
        tokens, offset = self._tokens, self._tokens.offsets[first]
        text = tokens.normalised.text
        if _INSIDE_WORD.match(text, offset):
            return True
        is_after_stem = tokens.classes[first - 1] == WordClass.VERB and self.is_continuative(first - 1)
        return is_after_stem and "ぁ" <= text[offset : offset + 1] <= "ん"
