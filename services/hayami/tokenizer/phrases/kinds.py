"""What kind of thing a span of nouns names, judged from its own words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hayami.domain.phrases import Trait
from hayami.domain.tables import ColumnType
from hayami.tokenizer.phrases import lexicon
from hayami.tokenizer.words import Word

_CHARACTER_CLASS = re.compile(
    r"(?P<K>[ァ-ヺー]+)|(?P<H>[ぁ-ゖ]+)|(?P<C>[一-鿿々]+)|(?P<D>\d+)|(?P<E>[A-Za-z]+)"
)
_SHAPE_TRAITS = {"K": Trait.KATAKANA, "H": Trait.HIRAGANA, "D": Trait.DIGITS, "E": Trait.LATIN}
_HEAD_TRAITS = {
    "v": Trait.VERBAL,
    "a": Trait.ADVERBIAL,
    "B": Trait.ADVERBIAL,
    "j": Trait.ADJECTIVAL,
    "J": Trait.ADJECTIVAL,
    "s": Trait.SUFFIXED,
}


class Kind(NamedTuple):
    type: ColumnType
    form: str
    shape: str
    traits: int
    head: int


def describe(words: Sequence[Word]) -> Kind:
    text = "".join(word.surface for word in words)
    codes = "".join(word.code for word in words)
    shape = "".join(match.lastgroup or "" for match in _CHARACTER_CLASS.finditer(text))[:5]
    head = max(0, len(codes.rstrip("*-._/#,:()[]")) - 1)
    role, organisation = lexicon.ROLE.search(text), lexicon.ORGANISATION.search(text)
    proper = bool(set(codes) & set("PLO"))
    facts = {
        Trait.PROPER: proper,
        Trait.ONE_WORD: len(words) == 1,
        Trait.ROLE: role,
        Trait.ORGANISATION: organisation,
        Trait.VAGUE: text in lexicon.VAGUE_NOUNS or words[0].surface in ("同", "本", "当"),
        Trait.ATTRIBUTE: not proper and lexicon.ATTRIBUTE.search(text),
        Trait.FULL_NAME: "PP" in codes or "P_P" in codes or ("*" in codes and shape.startswith("KK")),
    }
    traits = sum(trait for trait, holds in facts.items() if holds) | _HEAD_TRAITS.get(codes[head], 0)
    traits |= sum(trait for letter, trait in _SHAPE_TRAITS.items() if letter in shape)
    phrase_type: ColumnType
    if role:
        phrase_type, form = ("person", "titled") if "P" in codes else ("noun", "role")
    elif organisation:
        phrase_type, form = "name" if proper or shape != "C" else "noun", "organisation"
    elif codes[head] == "P" or (
        codes[0] == "P"
        and len(codes) <= 3
        and len(words[-1].surface) == 1
        and len(text) <= 5
        and codes[head] == "n"
    ):
        phrase_type, form = "person", "person"
    elif codes[head] == "L" or (("L" in codes or text[0] == "同") and lexicon.PLACE_ENDING.search(text)):
        phrase_type, form = "place", "place" if len(words) > 1 else "placename"
    elif shape[:1] == "E" and set(shape) <= set("ED"):
        phrase_type, form = "name", "latin"
    elif proper or (set(shape) == {"K"} and ("*" in codes or not words[0].known)):
        phrase_type, form = "name", "proper"
    else:
        phrase_type, form = "noun", "verbal" if codes[head] == "v" else "noun"
    return Kind(phrase_type, form, shape, int(traits), head)
