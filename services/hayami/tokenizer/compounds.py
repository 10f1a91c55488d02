"""Compound nouns: the one grammar that sentences, terms, topic names and statements share."""

import re

from hayami.text.spans import overwrite
from hayami.tokenizer.tag_patterns import word_pattern
from hayami.tokenizer.tokens import Tokens
from hayami.types.analysis import Needs
from hayami.types.sentences import Compound, Sentence
from hayami.types.tables import ColumnType
from hayami.types.word_classes import NOUNS, WordClass

_COMPOUND = word_pattern(
    "<PREFIX>{0,4} <NOUN|NUMERAL> (?: <NOUN|NUMERAL|SUFFIX> | <PREFIX> (?=<NOUN|NUMERAL>) )*"
)
_MARK_IN_NUMBER = word_pattern("(?<=<NUMERAL>) <COMMA|FULL_STOP|MIDDLE_DOT> (?=<NUMERAL>)")
_DOT_BETWEEN_NOUNS = word_pattern("(?<=<NOUN>) <MIDDLE_DOT> (?=<NOUN>)")
_DOT_IN_LOANWORD = re.compile("[ァ-ー]・[ァ-ー]")
_OUTSIDE_TERMS = word_pattern(
    """
    # A number belongs to a term only between its nouns: 福島第1原発.
    (?P<inner> (?<=<PLAIN_NOUN|NAME|LATIN|NOUN_SUFFIX>) <PREFIX>? <NUMERAL>++
        (?=<COMMON_NOUN|VERBAL_NOUN|PROPER_NOUN>) )
    | <NUMERAL> <NUMERAL|COUNTABLE_NOUN|NOUN_SUFFIX|COUNTER>*
    | <ADVERBIAL_NOUN|COUNTER>
    """
)
_ENDS_WITH_PLACE = word_pattern(r"<PLACE> <NOUN_SUFFIX|COMMON_NOUN>* \Z")
_MEANINGFUL = NOUNS - {WordClass.ADVERBIAL_NOUN} | {WordClass.NOUN_SUFFIX, WordClass.COUNTER}
# UniDic has no tag for the nouns that only carry grammar.
_DEPENDENT = frozenset(
    "こと 事 もの 物 ため 為 ところ はず わけ つもり まま ほう ほか うえ うち とおり 際 たび".split()
)
_DATE = re.compile(r"[\d〇一二三四五六七八九十元](?:[年月日時](?![間本ぶ])|世紀)")


def join_inner_marks(tokens: Tokens) -> str:
    """The classes, with the marks inside 12,800 and ドラグ・ショベル as parts of their compound."""
    text, offsets = tokens.normalised.text, tokens.offsets
    in_numbers = [
        mark.span()
        for mark in _MARK_IN_NUMBER.finditer(tokens.classes)
        if tokens.words[mark.start()].surface in (",", ".", "・")
    ]
    in_loanwords = [
        dot.span()
        for dot in _DOT_BETWEEN_NOUNS.finditer(tokens.classes)
        if _DOT_IN_LOANWORD.match(text, offsets[dot.start()] - 1)
    ]
    classes = overwrite(tokens.classes, in_numbers, WordClass.NUMERAL)
    return overwrite(classes, in_loanwords, WordClass.COMMON_NOUN)


def find_compounds(classes: str, first: int, stop: int) -> list[tuple[int, int]]:
    """The ranges of tokens that are runs of nouns, numerals and their affixes."""
    return [match.span() for match in _COMPOUND.finditer(classes, first, stop)]


def find_sentences(tokens: Tokens, needs: Needs, keys: set[str]) -> list[Sentence]:
    """Adds to `keys` every key that the result mentions."""
    classes = join_inner_marks(tokens)
    sentences = []
    for first, stop in tokens.sentences:
        own = classes[first:stop]
        first, stop = stop - len(own.lstrip(WordClass.SPACE)), first + len(own.rstrip(WordClass.SPACE))
        if first >= stop:
            continue
        compounds = [
            _read_compound(tokens, *span, needs)
            for span in find_compounds(classes, first, stop)
            if not _is_ignored(tokens.text(*span), needs)
        ]
        for compound in compounds:
            keys.update(compound.parts, [compound.key])
        sentences.append(Sentence(*tokens.span(first, stop), compounds))
    return sentences


def find_noun_runs(tokens: Tokens, needs: Needs) -> list[str]:
    """The candidates for terms and for topic names, each with its parts joined by tabs.

    They are the compounds less their amounts and adverbial nouns. None holds a stop word.
    """
    classes = join_inner_marks(tokens)
    outside = [match.span() for match in _OUTSIDE_TERMS.finditer(classes) if not match["inner"]]
    classes = overwrite(classes, outside, WordClass.OTHER)
    spans = [span for sentence in tokens.sentences for span in find_compounds(classes, *sentence)]
    if needs.stop_words:
        longest = max(map(len, needs.stop_words))
        spans = [span for span in spans if not _holds_any(tokens, *span, needs.stop_words, longest)]
    surfaces = [word.surface for word in tokens.words]
    runs = ["\t".join(surfaces[first:stop]) for first, stop in spans]
    return [run for run in runs if run not in _DEPENDENT]


def _holds_any(tokens: Tokens, first: int, stop: int, words: frozenset[str], longest: int) -> bool:
    return any(
        tokens.text(start, end) in words
        for start in range(first, stop)
        for end in range(start + 1, min(start + longest, stop) + 1)
    )


def _is_ignored(text: str, needs: Needs) -> bool:
    return text in _DEPENDENT or text in needs.stop_words


def _read_compound(tokens: Tokens, first: int, stop: int, needs: Needs) -> Compound:
    words = tokens.words[first:stop]
    key = words[0].key if len(words) == 1 else "".join([word.base for word in words])
    nouns = [w.key for w in words if w.word_class in _MEANINGFUL and not _is_ignored(w.surface, needs)]
    type = _type_of(tokens.classes[first:stop], key)
    return Compound(*tokens.span(first, stop), type, key, [word.key for word in words], nouns)


def _type_of(classes: str, text: str) -> ColumnType:
    if WordClass.NUMERAL in classes and _DATE.search(text):
        return "date"
    if WordClass.PERSON in classes:
        return "person"
    if WordClass.PROPER_NOUN in classes or classes.startswith(WordClass.LATIN):
        return "name"
    if WordClass.PLACE in classes:
        return "place" if _ENDS_WITH_PLACE.search(classes) else "name"
    return "quantity" if WordClass.NUMERAL in classes else "noun"
