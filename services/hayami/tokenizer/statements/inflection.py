"""A predicate's auxiliaries, and its dictionary form with negation and voice kept."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from hayami.tokenizer.tag_patterns import tag_pattern
from hayami.tokenizer.words import Word
from hayami.types.patterns import ADJECTIVE, NOUN, VERB
from hayami.types.word_classes import COMPOUND_PARTS, WordClass


class Role(StrEnum):
    """What a word does within a predicate."""

    NOUN = "n"
    ADJECTIVAL_NOUN = "j"
    ADJECTIVE = "A"
    VERB = "V"
    SECOND_VERB = "W"  # It can follow another: 始める.
    SURU = "s"
    DEKIRU = "d"
    IRU = "i"
    ARU = "a"
    NARU = "b"
    ASPECT = "m"  # しまう, くる, いく
    VOICE = "r"
    EASE = "y"  # やすい, にくい
    NEGATION = "N"
    POLITE = "M"
    PAST = "t"
    COPULA = "c"
    TE = "T"
    WA = "h"
    OTHER = "?"


_ROLE_BY_LEMMA: dict[str, dict[str, Role]] = {
    WordClass.VERB: {
        **dict.fromkeys(["為る", "致す"], Role.SURU),
        **dict.fromkeys(["仕舞う", "来る", "行く"], Role.ASPECT),
        "出来る": Role.DEKIRU,
        "居る": Role.IRU,
        **dict.fromkeys(["有る", "御座る"], Role.ARU),
        "成る": Role.NARU,
    },
    WordClass.ADJECTIVE: {"無い": Role.NEGATION, "易い": Role.EASE, "難い": Role.EASE},
    WordClass.AUXILIARY: {
        **dict.fromkeys(["れる", "られる", "せる", "させる"], Role.VOICE),
        **dict.fromkeys(["ない", "ず"], Role.NEGATION),
        **dict.fromkeys(["易い", "難い", "辛い"], Role.EASE),
        **dict.fromkeys(["だ", "です"], Role.COPULA),
        "ます": Role.POLITE,
        "た": Role.PAST,
    },
    WordClass.CONJUNCTIVE_PARTICLE: {"て": Role.TE},
}
_ROLE_BY_CLASS: dict[str, Role] = {
    **dict.fromkeys(COMPOUND_PARTS, Role.NOUN),
    WordClass.ADJECTIVAL_NOUN: Role.ADJECTIVAL_NOUN,
    WordClass.ADJECTIVAL_SUFFIX: Role.ADJECTIVAL_NOUN,
    WordClass.ADJECTIVE: Role.ADJECTIVE,
    WordClass.VERB: Role.VERB,
    WordClass.WA: Role.WA,
}
_GRAMMAR = tag_pattern(
    """
    (?P<stem>
        (?: <NOUN|ADJECTIVAL_NOUN>* <SURU|DEKIRU>
          | <VERB|SECOND_VERB> <VERB|SECOND_VERB|ASPECT>?
          | <IRU|ARU|NARU|ASPECT> )
        <SECOND_VERB|DEKIRU>? <VOICE>{0,2} (?: <EASE> <NARU>? )?
      | <ADJECTIVE|NEGATION> (?: <NARU|SURU> <VOICE>{0,2} )?
      | <NOUN|ADJECTIVAL_NOUN>+ (?=<COPULA>) )
    (?: <COPULA> (?: <WA>? (?=<NEGATION>) | <WA>? <ARU> (?=<POLITE> <NEGATION>) | <ARU> )? )?
    (?P<aspect> <TE> <IRU|ASPECT> (?: <TE> <IRU> )? )?
    <POLITE>? (?P<negation> <NEGATION> (?P<change> <NARU> )? )?
    (?: <TE> <IRU|ASPECT> )? <POLITE>? <COPULA>? <PAST>?
    (?: (?<=<NEGATION|ADJECTIVE|PAST>) <COPULA> )? <TE>?
    """,
    Role.__members__,
)
_NOMINAL = Role.NOUN + Role.ADJECTIVAL_NOUN
_PART_OF_SPEECH_BY_ROLE: dict[str, str] = {
    Role.NOUN: NOUN,
    **dict.fromkeys([Role.ADJECTIVAL_NOUN, Role.ADJECTIVE, Role.NEGATION], ADJECTIVE),
}
_TO_OCCUR = frozenset(["発生為る", "起きる", "起こる"])
_INNER_OKURIGANA = re.compile("(?<=[一-鿿])[ぁ-ん]+(?=[一-鿿])")
_A_ROW = dict(zip("うくぐすつぬぶむる", "わかがさたなばまら", strict=True))
_VOICED = dict(
    zip("かきくけこさしすせそたちつてとはひふへほ", "がぎぐげござじずぜぞだぢづでどばびぶべぼ", strict=True)
)


class Predicate(NamedTuple):
    length: int
    """In tokens, a closing て included."""
    meaningful: int
    """How many of them carry its meaning: up to 発売 in 発売した, up to ない in 発売しない."""
    part_of_speech: str
    text: str
    gist: str
    base: str
    """The dictionary form without negation or voice."""
    lemma: str
    """Of the word that carries the meaning."""
    negated: bool
    passive: bool
    past: bool
    stative: bool


def read_predicate(words: Sequence[Word], classes: str) -> Predicate | None:
    """The predicate that `words` start with; None when it is not of a known shape."""
    match = _GRAMMAR.match("".join(map(_role, words, classes)))
    if not match:
        return None
    if words[0].lemma == "遣る" and Role.ASPECT in (match["aspect"] or ""):
        return None  # やってくる is no form of やる.
    roles, negated = match["stem"], bool(match["negation"])
    stem = words[: len(roles)]
    part_of_speech = _PART_OF_SPEECH_BY_ROLE.get(roles[-1], VERB)
    is_nominal = roles[-1] in _NOMINAL
    progressive = Role.IRU in (match["aspect"] or "")
    if not negated:
        ending = stem[-1].surface + "である" if is_nominal else _dictionary_form(stem[-1])
    elif is_nominal:
        ending = stem[-1].surface + "ではない"
    elif progressive:
        ending = stem[-1].surface + words[len(stem)].surface + "いない"
    else:
        ending = _negative_form(stem[-1])
    if match["change"]:
        ending = ending[:-1] + "くなる"

    active = stem[: len(roles.rstrip(Role.VOICE))]
    has_light_verb = roles[-1] == Role.SURU and len(stem) > 1
    nouns = len(roles) - len(roles.lstrip(_NOMINAL))
    return Predicate(
        length=match.end(),
        meaningful=match.end("negation") if negated else len(stem) - has_light_verb,
        part_of_speech=part_of_speech,
        text=_surfaces(stem[:-1]) + ending,
        gist=_gist(stem, active[-1]) + "ない" * negated,
        base=_surfaces(active[:-1]) + _dictionary_form(active[-1]) + "である" * is_nominal,
        lemma=stem[max(nouns - 1, 0)].lemma,
        negated=Role.NEGATION in match[0],
        passive=Role.VOICE in roles,
        past=Role.PAST in match[0],
        stative=part_of_speech != VERB or progressive or roles in (Role.ARU, Role.IRU) or negated,
    )


def _role(word: Word, word_class: str) -> Role:
    if word.conjugation.startswith("文語") and word.lemma != "ず":
        return Role.OTHER
    if word_class in _ROLE_BY_LEMMA and word.lemma in _ROLE_BY_LEMMA[word_class]:
        return _ROLE_BY_LEMMA[word_class][word.lemma]
    if word_class == WordClass.VERB and word.tags[1] == "非自立可能":
        return Role.SECOND_VERB
    return _ROLE_BY_CLASS.get(word_class, Role.OTHER)


def _surfaces(words: Sequence[Word]) -> str:
    return "".join([word.surface for word in words])


def _gist(stem: Sequence[Word], inflected: Word) -> str:
    """The same for 踏み抜く, 踏抜く and 踏みぬく."""
    lemmas = "".join([word.lemma for word in stem])
    if lemmas in _TO_OCCUR:
        return "生ずる"
    # The dictionary files 動かせる under 動かす, so the conjugation is part of the meaning.
    return _INNER_OKURIGANA.sub("", lemmas) + "e" * inflected.conjugation.startswith("下一段")


def _dictionary_form(word: Word) -> str:
    base = word.base
    if word.lemma == "致す":
        return "する"
    if word.lemma == "御座る":
        return "ある"
    if base == "おる":
        return "いる"
    if _VOICED.get(base[0]) == word.surface[:1]:
        return word.surface[0] + base[1:]  # The dictionary has つく for the づく of 活気づく.
    return base[:-2] + "じる" if base.endswith("ずる") and "サ行" in word.conjugation else base


def _negative_form(word: Word) -> str:
    base = _dictionary_form(word)
    if base in ("ある", "有る", "在る"):
        return "ない"
    if base.endswith("い"):
        return base[:-1] + "くない"
    if base.endswith("する") and not word.conjugation.startswith("五段-ラ"):
        return base[:-2] + "しない"
    if word.conjugation.startswith("五段") and base != "いる":
        return base[:-1] + _A_ROW.get(base[-1], "") + "ない"
    return ("こ" if base == "くる" else base[:-1]) + "ない"
