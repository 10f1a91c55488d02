"""The ways to write an argument: its head alone, and with its modifiers."""

import re
from typing import NamedTuple

from hayami.text.keys import lemma_of
from hayami.tokenizer.statements.arguments import ADVERB, Argument
from hayami.tokenizer.statements.claims import POINTERS, argument_gist
from hayami.tokenizer.statements.context import plain_text
from hayami.tokenizer.statements.noun_phrases import NounPhrase
from hayami.tokenizer.tag_patterns import word_pattern
from hayami.tokenizer.tokens import Tokens
from hayami.types.word_classes import CONTENT_WORDS, WordClass

# Weights: how well a sentence stands alone.
_CUT_MODIFIER, _CUT_CLAUSE, _SECOND_MODIFIER, _LIST = 0.6, 0.7, 0.8, 0.6

_POINTER = re.compile("|".join(sorted(POINTERS)))
_EMPTY_NOUN = re.compile(
    r"こと|事|もの|物|ため|為|ところ|とき|時|際|よう|はず|わけ|ほう|まま|うち|おそれ|恐れ|虞れ?|可能性|場合"
    r"|旨|最悪|ほか|他|以[上下外]|次|うえ|必要|とも|共|必要以上|今回"
    r"|何.?|[こそあど](?:れら?|こ|ちら)"
    r"|同[社氏県市町校所店機車部国省署紙庁局作]|同[0-9].*|本[作件機品]|当[社部店]|両[者社国]"
)
_RELATIONAL_NOUN = re.compile(
    r"[上下中間内外前後横先端側部者方面点際所量数分率度形人感]|一部|全部|[上下内外端]部|(?:[内外両]|反対)側|部[分位品]|箇所|個所"
    r"|付近|周辺|近く|状態|状況|原因|結果|影響|多く|時点|一つ|ひとつ|一種|[0-9]+[つ人名]|約?[0-9.]+[%割].{0,2}|半[分数]|大半"
)
# 偽の警察官 is no 警察官, and 一部の店舗 is not every one.
_ESSENTIAL_MODIFIER = re.compile(r"(?:偽|偽物|架空|仮|仮想|別|他|ほか|以外|未満|一部|特定|虚偽|類似)の$")
_OPENING_LIST = word_pattern("(?: (?!<NO>) . )+ <TO|YA|CONJUNCTION> (?!<NO>)")
_UNTIL_PARTICLE = word_pattern("(?: (?!<NO|TO|YA|E|KARA|DE|MADE|OTHER_PARTICLE>) . )*")
_COMMON_WORD = word_pattern("<PLAIN_NOUN|ADVERBIAL_NOUN|COUNTABLE_NOUN> <NOUN_SUFFIX>?")
_CANNOT_OPEN = frozenset({WordClass.NOUN_SUFFIX, WordClass.COUNTER, WordClass.PRONOUN})


class Wording(NamedTuple):
    first: int
    text: str
    gist: str
    lemmas: str
    weight: float


def word_argument(tokens: Tokens, argument: Argument, *, whole_only: bool) -> list[Wording]:
    phrase = argument.phrase
    head = plain_text(tokens, *argument.head)
    if _EMPTY_NOUN.fullmatch(head) or WordClass.PRONOUN in tokens.classes[slice(*argument.head)]:
        return []
    wordings = []
    for start in phrase.starts:
        is_whole = phrase.whole and start == phrase.starts[-1]
        if not is_whole and (whole_only or argument.case == ADVERB or _loses_meaning(tokens, phrase, start)):
            continue
        first = start + (start < phrase.stop and _points_back(tokens, start))
        is_bare = argument.case == ADVERB or (first == phrase.stop and is_whole)
        if not is_bare and not _opens_well(tokens, first, phrase.stop, is_whole and first == start):
            continue
        wordings.append(
            Wording(
                first=start,
                text=_POINTER.sub("", plain_text(tokens, first, phrase.stop)) + argument.particle,
                gist=argument_gist(tokens, argument.case, first, phrase.stop),
                lemmas=content_lemmas(tokens, first, phrase.stop),
                weight=_weight(tokens, phrase, start),
            )
        )
    return wordings


def content_lemmas(tokens: Tokens, first: int, stop: int) -> str:
    words, classes = tokens.words, tokens.classes
    return " ".join([lemma_of(words[at].key) for at in range(first, stop) if classes[at] in CONTENT_WORDS])


def _points_back(tokens: Tokens, token: int) -> bool:
    """The 同 of 同施設 may go; that of 同95% stands for what the figure is compared with."""
    surface = tokens.words[token].surface
    return surface in POINTERS or (surface == "同" and tokens.class_at(token + 1) != WordClass.NUMERAL)


def _loses_meaning(tokens: Tokens, phrase: NounPhrase, start: int) -> bool:
    """Whether the phrase, cut to begin at `start`, says something else or nothing."""
    if len(phrase.starts) == 1 and _COMMON_WORD.fullmatch(tokens.classes, start, phrase.stop):
        return True  # 機会が増える, without the clause that modified 機会
    if _OPENING_LIST.match(tokens.classes, start, phrase.stop):
        return True  # 大人と2人の子供, from 5人の大人と2人の子供
    return bool(_ESSENTIAL_MODIFIER.search(tokens.text(max(start - 2, 0), start)))


def _opens_well(tokens: Tokens, first: int, stop: int, is_whole: bool) -> bool:
    """Whether the phrase's first noun means something with nothing before it."""
    opening = _UNTIL_PARTICLE.match(tokens.classes, first, stop)
    assert opening
    if not opening[0] or opening[0][0] in _CANNOT_OPEN:
        return False
    if tokens.class_at(opening.end()) == WordClass.MADE and opening.end() < stop:
        return tokens.class_at(first - 1) != WordClass.KARA  # Half of a range.
    noun = plain_text(tokens, *opening.span())
    return not _EMPTY_NOUN.fullmatch(noun) and (is_whole or not _RELATIONAL_NOUN.fullmatch(noun))


def _weight(tokens: Tokens, phrase: NounPhrase, start: int) -> float:
    """A head with its nearest modifier usually names the thing. Where a list begins is only a guess."""
    modifiers = phrase.starts.index(start)
    if modifiers == 0 and len(phrase.starts) > 1:
        weight = _CUT_MODIFIER
    elif modifiers == 0 and not phrase.whole:
        weight = _CUT_CLAUSE
    else:
        weight = _SECOND_MODIFIER if modifiers > 1 else 1.0
    return weight * _LIST if WordClass.YA in tokens.classes[start : phrase.stop] else weight
