"""A run of nouns in the forms that the cutting rules read."""

from collections.abc import Sequence

from msgspec import Struct

from hayami.tokenizer.phrases import lexicon
from hayami.tokenizer.words import Word
from hayami.types.phrases import Trait
from hayami.types.tables import ColumnType

MARKS = "*-._/#,:"
"""The codes of the marks that may join nouns but never open or close a phrase."""

_INNER_KANA = ("ノ", "ヶ", "ケ")
_SCRIPT_RANGES = {
    "K": ["ァヺ", "ーー"],
    "H": ["ぁゖ"],
    "C": ["一鿿", "々々"],
    "D": ["09"],
    "E": ["AZ", "az"],
    "*": ["・・", "==", "゠゠"],
}


def _script_table() -> str:
    letters = ["."] * (ord("鿿") + 1)
    for script, ranges in _SCRIPT_RANGES.items():
        for low, high in (map(ord, pair) for pair in ranges):
            letters[low : high + 1] = script * (high + 1 - low)
    return "".join(letters)


_SCRIPTS = _script_table()


class Span(Struct, gc=False):
    """Words of a run to offer as a phrase. Only a date, rank or quantity knows its type and form yet."""

    first: int
    stop: int
    traits: int = 0
    type: ColumnType | None = None
    form: str = ""


class Nouns:
    __slots__ = ("codes", "offsets", "scripts", "surfaces", "text", "words")

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        # One plain loop beats a comprehension for each, because most runs have one or two words.
        text = codes = ""
        surfaces, offsets = [], [0]
        for word in words:
            text += word.surface
            codes += word.code
            surfaces.append(word.surface)
            offsets.append(len(text))
        self.text, self.codes, self.surfaces, self.offsets = text, codes, surfaces, offsets
        self.scripts = text.translate(_SCRIPTS)
        """For each character: K katakana, H hiragana, C kanji, D digit, E Latin, * middle dot, or another."""

    def between(self, first: int, stop: int) -> str:
        return self.text[self.offsets[first] : self.offsets[stop]]

    def word_at(self, offset: int) -> int:
        """The word that starts at an offset of the text, or 0 when none does."""
        return self.offsets.index(offset) if offset in self.offsets else 0

    def is_katakana(self, word: int) -> bool:
        """Or one of the two hiragana that look like it, and are often typed for it."""
        if self.surfaces[word] in ("べ", "ぺ"):
            return True
        scripts = self.scripts[self.offsets[word] : self.offsets[word + 1]]
        return scripts[0] == "K" and not scripts.strip("K*")

    def splits_hiragana(self, word: int) -> bool:
        """The dictionary cuts names in hiragana at random, so such a boundary means nothing."""
        return self.scripts.startswith("HH", self.offsets[word] - 1)

    def cuts(self, first: int, stop: int) -> int:
        return (Trait.CUT_LEFT if first else 0) | (Trait.CUT_RIGHT if stop < len(self.codes) else 0)

    def trim(self, first: int, stop: int) -> Span:
        """Without the honorifics, marks and adverbs at either end. It may be left empty."""
        surfaces, codes = self.surfaces, self.codes
        titled = 0
        while stop - first > 1 and surfaces[stop - 1] in lexicon.DROPPED_SUFFIXES:
            if surfaces[stop - 1] in lexicon.TRADES and not self._may_name_person(first, stop - 1):
                break
            stop -= 1
            if surfaces[stop] in lexicon.HONORIFICS:
                titled = Trait.TITLED
        if not titled and stop - first > 2 and surfaces[stop - 1] == "者" and surfaces[stop - 2] == "容疑":
            stop, titled = stop - 2, Trait.TITLED
        while first < stop and (codes[stop - 1] in MARKS or codes[stop - 1] == "p"):
            stop -= 1
        while first < stop and (
            codes[first] in MARKS
            or surfaces[first] in lexicon.DROPPED_SUFFIXES
            or (stop - first > 1 and surfaces[first] in lexicon.DROPPED_OPENINGS)
        ):
            first += 1
        return Span(first, stop, titled)

    def _may_name_person(self, first: int, stop: int) -> bool:
        last = self.words[stop - 1]
        return "P" in self.codes[first:stop] or last.code in "LOE" or not last.known

    def part(self, first: int, stop: int, traits: int = 0) -> list[Span]:
        """A part of the run, trimmed, unless it is a single character or half of 霧ヶ丘."""
        span = self.trim(first, stop)
        if self.offsets[span.stop] - self.offsets[span.first] <= 1:
            return []
        if self.surfaces[span.first] in _INNER_KANA or self.surfaces[span.stop - 1] in _INNER_KANA:
            return []
        span.traits |= traits | self.cuts(span.first, span.stop)
        return [span]
