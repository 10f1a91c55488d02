"""What kind of thing a span of nouns names, judged from its own words."""

import re

from msgspec import Struct

from hayami.tokenizer.phrases import lexicon
from hayami.tokenizer.phrases.nouns import MARKS, Nouns
from hayami.types.memo import Memo
from hayami.types.phrases import Trait
from hayami.types.tables import ColumnType

MEASURES = ("date", "quantity")
MAX_SHAPE = 5
_SCRIPT_RUN = re.compile(r"([KHCDE])\1*")
_SCRIPT_TRAITS = {"K": Trait.KATAKANA, "H": Trait.HIRAGANA, "D": Trait.DIGITS, "E": Trait.LATIN}
_HEAD_TRAITS = {
    "v": Trait.VERBAL,
    "a": Trait.ADVERBIAL,
    "B": Trait.ADVERBIAL,
    "j": Trait.ADJECTIVAL,
    "J": Trait.ADJECTIVAL,
    "s": Trait.SUFFIXED,
}
_LAST_LETTERS = frozenset(
    word[-1] for word in lexicon.ROLE.words | lexicon.ATTRIBUTE.words | lexicon.ORGANISATION.words
)
_MAX_PERSON_WORDS, _MAX_PERSON_LETTERS = 3, 5


class Piece(Struct, gc=False):
    """A typed span of tokens. Those of a run are shared between documents, so none is ever changed."""

    first: int
    stop: int
    type: ColumnType
    form: str
    shape: str
    traits: int
    head: str
    """The key of its head word."""
    text: str = ""
    """Empty when it spans several runs."""


def describe(nouns: Nouns, first: int, stop: int) -> Piece:
    start, end = nouns.offsets[first], nouns.offsets[stop]
    text, codes = nouns.text[start:end], nouns.codes[first:stop]
    shape, script_traits = _shapes[nouns.scripts[start:end]]
    head, traits = _outlines[codes]
    traits |= script_traits
    if text in lexicon.VAGUE_NOUNS or nouns.surfaces[first] in ("同", "本", "当"):
        traits |= Trait.VAGUE
    if text[-1] in _LAST_LETTERS:
        traits |= _ending_traits(text, traits)
    if ("会社" in text or "法人" in text) and lexicon.LEGAL_FORM.match(text):
        traits |= Trait.ORGANISATION
    piece = Piece(first, stop, "noun", "noun", shape, traits, nouns.words[first + head].key, text)
    piece.type, piece.form = _classify(nouns, piece, text, codes, codes[head])
    return piece


def _read_scripts(scripts: str) -> tuple[str, int]:
    """The shape, and the traits that follow from it."""
    shape = "".join(_SCRIPT_RUN.findall(scripts))[:MAX_SHAPE]
    traits = Trait.FULL_NAME if "*" in scripts and shape.startswith("KK") else 0
    for script in shape:
        traits |= _SCRIPT_TRAITS.get(script, 0)
    return shape, traits


def _read_codes(codes: str) -> tuple[int, int]:
    """The position of the head, and the traits that follow from the codes."""
    head = max(0, len(codes.rstrip(MARKS + "()[]")) - 1)
    traits = _HEAD_TRAITS.get(codes[head], 0)
    if "P" in codes or "L" in codes or "O" in codes:
        traits |= Trait.PROPER
    if len(codes) == 1:
        traits |= Trait.ONE_WORD
    if "PP" in codes or "P_P" in codes:
        traits |= Trait.FULL_NAME
    return head, traits


_shapes, _outlines = Memo(_read_scripts, limit=8192), Memo(_read_codes, limit=8192)


def _ending_traits(text: str, known: int) -> int:
    traits = Trait.ROLE if lexicon.ROLE.end(text) else 0
    if not known & Trait.PROPER and lexicon.ATTRIBUTE.end(text):
        traits |= Trait.ATTRIBUTE
    if lexicon.ORGANISATION.end(text[1:]) or (text[-1] == "社" and len(text) > 2 and text[-2] != "神"):
        traits |= Trait.ORGANISATION
    return traits


def _classify(nouns: Nouns, piece: Piece, text: str, codes: str, head: str) -> tuple[ColumnType, str]:
    shape, is_proper = piece.shape, piece.traits & Trait.PROPER
    if piece.traits & Trait.ROLE:
        return ("person", "titled") if "P" in codes else ("noun", "role")
    if piece.traits & Trait.ORGANISATION:
        return "name" if is_proper or shape != "C" else "noun", "organisation"
    if head == "P" or (codes[0] == "P" and head == "n" and _ends_in_split_name(nouns, piece, text)):
        return "person", "person"
    if head == "L" or (("L" in codes or text[0] == "同") and lexicon.PLACE_ENDING.end(text)):
        return "place", "place" if len(codes) > 1 else "placename"
    if shape[:1] == "E" and not shape.strip("ED"):
        return "name", "latin"
    if is_proper or (shape and not shape.strip("K") and ("*" in codes or not nouns.words[piece.first].known)):
        return "name", "proper"
    return "noun", "verbal" if head == "v" else "noun"


def _ends_in_split_name(nouns: Nouns, piece: Piece, text: str) -> bool:
    """The dictionary reads the last kanji of a rare given name as a noun of its own."""
    return (
        piece.stop - piece.first <= _MAX_PERSON_WORDS
        and len(nouns.surfaces[piece.stop - 1]) == 1
        and len(text) <= _MAX_PERSON_LETTERS
    )
