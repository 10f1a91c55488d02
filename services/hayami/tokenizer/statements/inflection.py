"""A predicate's auxiliaries, and its dictionary form with negation and voice kept.

Each token of a predicate gets a role, so that its grammar is a regular expression:

    n noun   j adjectival noun   A adjective   V verb   W verb that can follow another (始める)
    s する   d できる   i いる   m しまう, くる, いく   a ある   b なる   r voice   y やすい, にくい
    N negation   M ます   t past   c copula   T て   h は   ? anything else
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hayami.tokenizer.words import Word
from hayami.types.patterns import ADJECTIVE, NOUN, VERB

_ROLES = {
    "V": {
        "為る": "s",
        "致す": "s",
        "出来る": "d",
        "居る": "i",
        "仕舞う": "m",
        "有る": "a",
        "成る": "b",
        "来る": "m",
        "行く": "m",
    },
    "A": {"無い": "N", "易い": "y", "難い": "y"},
    "x": {
        **dict.fromkeys(["れる", "られる", "せる", "させる"], "r"),
        **dict.fromkeys(["ない", "ず"], "N"),
        **dict.fromkeys(["易い", "難い", "辛い"], "y"),
        **dict.fromkeys(["だ", "です"], "c"),
        "ます": "M",
        "た": "t",
    },
    "T": {"て": "T"},
}
_GRAMMAR = re.compile(
    r"""(?P<stem> (?:[nj]*[sd] | [VW][VWm]? | [iabm]) [Wd]? r{0,2} (?:yb?)?
                 | [AN][bs]r{0,2} | [AN] | [nj]+(?=c) )
        (?P<copula> c (?: h?(?=N) | h?a(?=MN) | a )? )?
        (?P<aspect> T[im] (?:Ti)? )?
        M? (?P<negation> N (?P<change>b)? )? (?:T[im])? M? c? t? (?:(?<=[NAt])c)? T?""",
    re.VERBOSE,
)
_TO_OCCUR = frozenset(["発生為る", "起きる", "起こる"])
_A_ROW = dict(zip("うくぐすつぬぶむる", "わかがさたなばまら", strict=True))


class Inflected(NamedTuple):
    length: int
    """In tokens, a closing て included."""
    meaningful: int
    """How many of them carry its meaning: up to 発売 in 発売した, up to ない in 発売しない."""
    kind: str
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


def _role(word: Word) -> str:
    if word.conjugation.startswith("文語") and word.lemma != "ず":
        return "?"
    role = _ROLES.get(word.code, {}).get(word.lemma)
    if role:
        return role
    if word.code == "V":
        return "W" if word.tags[1] == "非自立可能" else "V"
    if word.code in "jJ":
        return "j"
    return word.code if word.code in "Ah" else "n" if word.code in "pnvacsuPLOED" else "?"


def read_predicate(words: Sequence[Word], *, implied_copula: bool = False) -> Inflected | None:
    """The predicate that `words` start with; None when it is not of a known shape."""
    roles = "".join(map(_role, words)) + "c" * implied_copula
    match = _GRAMMAR.match(roles)
    if not match:
        return None
    stem_roles = match["stem"]
    stem = words[: len(stem_roles)]
    is_nominal = stem_roles[-1] in "nj"
    kind = NOUN if stem_roles[-1] == "n" else ADJECTIVE if stem_roles[-1] in "jAN" else VERB
    progressive = "i" in (match["aspect"] or "")
    before = "".join(word.surface for word in stem[:-1])
    if not match["negation"]:
        ending = stem[-1].surface + "である" if is_nominal else _dictionary_form(stem[-1])
    elif is_nominal:
        ending = stem[-1].surface + "ではない"
    elif progressive:
        ending = stem[-1].surface + words[len(stem)].surface + "いない"
    else:
        ending = _negative_form(stem[-1])
    if match["change"]:
        ending = ending[:-1] + "くなる"

    active = stem[: len(stem_roles.rstrip("r"))]
    light_verb = stem_roles[-1] == "s" and len(stem) > 1
    # The dictionary files 動かせる under 動かす, so the conjugation is part of the meaning.
    gist = "".join(word.lemma + "e" * word.conjugation.startswith("下一段") for word in stem)
    return Inflected(
        length=match.end() - implied_copula,
        meaningful=match.end("negation") if match["negation"] else len(stem) - light_verb,
        kind=kind,
        text=before + ending,
        gist=("生ずる" if gist in _TO_OCCUR else gist) + ("ない" if match["negation"] else ""),
        base="".join(word.surface for word in active[:-1])
        + _dictionary_form(active[-1])
        + "である" * is_nominal,
        lemma=stem[max(len(stem_roles) - len(stem_roles.lstrip("nj")) - 1, 0)].lemma,
        negated="N" in match[0],
        passive="r" in stem_roles,
        past="t" in match[0],
        stative=kind != VERB or progressive or stem_roles in ("a", "i") or bool(match["negation"]),
    )


def _dictionary_form(word: Word) -> str:
    if word.lemma == "致す":
        return "する"
    if word.base == "おる":
        return "いる"
    return word.base[:-2] + "じる" if word.base.endswith("ずる") and "サ行" in word.conjugation else word.base


def _negative_form(word: Word) -> str:
    base = _dictionary_form(word)
    if word.lemma == "有る":
        return "ない"
    if base.endswith("い"):
        return base[:-1] + "くない"
    if base.endswith("する") and not word.conjugation.startswith("五段-ラ"):
        return base[:-2] + "しない"
    if word.conjugation.startswith("五段") and base != "いる":
        return base[:-1] + _A_ROW.get(base[-1], "") + "ない"
    return ("こ" if base == "くる" else base[:-1]) + "ない"
