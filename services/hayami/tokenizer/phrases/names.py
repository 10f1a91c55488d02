"""The names within a longer stretch of nouns, and what stands on either side of them."""

import re

from hayami.tokenizer.phrases import lexicon
from hayami.tokenizer.phrases.nouns import Nouns, Span
from hayami.types.phrases import Trait

# These patterns read codes in which K stands for a word in katakana.
_NAME = re.compile(r"(?:E\*)*[PK](?:\*?[PK]|_P|\*E(?=\*)|(?<=P)E)*|E(?:[ED]|[-._/#]+[ED])*")
_PROPER_OR_NUMBER = re.compile("[LOPD]")
_PROPER = re.compile("[LOPE]")
_DIVIDERS = lexicon.INTRODUCERS | lexicon.BODIES
_FACULTIES = ("学部", "学科", "研究科")
_NOT_IN_NAMES = "元前新副家氏"
_FULL_NAME_LETTERS = 4


def name_parts(nouns: Nouns, stretch: Span) -> list[Span]:
    codes = nouns.codes
    if "K" in nouns.scripts:
        codes = "".join(
            ["K" if code not in "P*" and nouns.is_katakana(word) else code for word, code in enumerate(codes)]
        )
    parts = []
    if "P" in codes or "K" in codes or "E" in codes:
        for match in _NAME.finditer(codes, stretch.first, stretch.stop):
            parts += _around_name(nouns, codes, stretch, match)
    if codes[stretch.first] not in "LOPD":
        parts += _introduced(nouns, codes, stretch)
    if nouns.codes[stretch.first] == "L":
        parts += _after_place(nouns, codes, stretch)
    parts += _role(nouns, codes, stretch)
    if not _DIVIDERS.isdisjoint(nouns.surfaces):
        parts += _divided(nouns, stretch)
    return parts


def _around_name(nouns: Nouns, codes: str, stretch: Span, match: re.Match[str]) -> list[Span]:
    first, stop = stretch.first, stretch.stop
    start, end = match.start(), _name_stop(nouns, codes, match, stop)
    if start == first and end == stop:
        return []
    is_person = (
        lexicon.ROLE.end(nouns.between(end, stop))
        or lexicon.ROLE.end(nouns.between(first, start))
        or (stretch.traits & Trait.TITLED and end == stop)
        or codes.count("P", start, end) > 1
    )
    if is_person:
        return [
            *nouns.part(start, end, Trait.TITLED if "P" in match[0] else 0),
            *nouns.part(first, start, Trait.REMAINDER),
            *nouns.part(end, stop, Trait.REMAINDER),
        ]
    is_foreign = codes[start] == "E" or "*" in codes[start:end] or "・" in nouns.between(start, end)
    is_coined = end == stop and not nouns.words[start].known
    return nouns.part(start, end) if is_foreign or is_coined else []


def _name_stop(nouns: Nouns, codes: str, match: re.Match[str], stop: int) -> int:
    """With a lone kanji that the dictionary split from a short name, and without a role in katakana."""
    start, end = match.span()
    if (
        end < stop
        and codes[end - 1 : end + 1] in ("Pn", "Ps")
        and len(nouns.surfaces[end]) == 1
        and nouns.surfaces[end] not in _NOT_IN_NAMES
        and nouns.offsets[end] - nouns.offsets[start] < _FULL_NAME_LETTERS
    ):
        end += 1
    while end - start > 1 and nouns.surfaces[end - 1] in lexicon.ROLE.words:
        end -= 1
    return end


def _introduced(nouns: Nouns, codes: str, stretch: Span) -> list[Span]:
    """What a common noun introduces: 首都ナイロビ."""
    first, stop, titled = stretch.first, stretch.stop, stretch.traits & Trait.TITLED
    found = _PROPER_OR_NUMBER.search(codes, first, stop)
    proper = found.start() if found else stop
    parts = []
    if codes[first + 1] != "s" and lexicon.ATTRIBUTE.end(nouns.surfaces[first][1:]):
        parts += nouns.part(first + 1, stop, titled)
    if (
        proper < stop
        and codes[proper] != "D"
        and codes[proper - 1] in "nvs"
        and not nouns.splits_hiragana(proper)
    ):
        parts += nouns.part(proper, stop, titled)
    return parts


def _after_place(nouns: Nouns, codes: str, stretch: Span) -> list[Span]:
    """A place that only says where the rest belongs: 米国ネバダ州."""
    rest = stretch.first + 1
    if nouns.surfaces[rest : rest + 2] == ["合衆", "国"]:
        rest += 2
    if rest >= stretch.stop or codes[rest] not in "LKOE":
        return []
    return [
        *nouns.part(stretch.first, rest, Trait.REMAINDER),
        *nouns.part(rest, stretch.stop, stretch.traits & Trait.TITLED),
    ]


def _role(nouns: Nouns, codes: str, stretch: Span) -> list[Span]:
    """A closing role, the body in which it is held, and both without 元 or 前."""
    first, stop = stretch.first, stretch.stop
    role = lexicon.ROLE.longest(nouns.between(first, stop)[1:])
    if not role:
        return []
    parts = []
    if (start := nouns.word_at(nouns.offsets[stop] - len(role))) > first:
        parts += nouns.part(start, stop, Trait.REMAINDER)
        if any(code in "LOE" for code in codes[first:start]):
            parts += nouns.part(first, start, Trait.REMAINDER)
    if nouns.surfaces[first] in lexicon.TENURES and "P" not in codes[first:stop]:
        parts += nouns.part(first + 1, stop)
    return parts


def _divided(nouns: Nouns, stretch: Span) -> list[Span]:
    """The name after a word such as 大手, and a body apart from its branch: 某大学法学部."""
    first, stop = stretch.first, stretch.stop
    parts = []
    for rest in range(first + 1, stop):
        divider = nouns.surfaces[rest - 1]
        if nouns.codes[rest] in "sJv*":
            continue
        if divider in lexicon.INTRODUCERS and (nouns.is_katakana(rest) or nouns.codes[rest] in "LOPE"):
            parts += nouns.part(rest, stop, stretch.traits & Trait.TITLED)
        elif divider in lexicon.BODIES and _names_body(nouns, first, rest, stop):
            parts += nouns.part(first, rest) + nouns.part(rest, stop, Trait.REMAINDER)
    return parts


def _names_body(nouns: Nouns, first: int, rest: int, stop: int) -> bool:
    """A name made of common nouns is known by the faculty after it."""
    if _PROPER.search(nouns.codes, first, rest):
        return True
    return rest - first > 1 and nouns.between(rest, stop).endswith(_FACULTIES)
