"""Text to tokens, by MeCab."""

import re
import shlex
import threading
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, chain, pairwise
from pathlib import Path
from typing import Self

import fugashi
import unidic_lite

from hayami.text import NormalisedText, normalise
from hayami.tokenizer.sentences import sentence_ends
from hayami.tokenizer.words import Word, read_word
from hayami.types.word_classes import WordClass

# MeCab glues a run of marks into one unknown token, which would hide the brackets among them.
_GLUED_MARKS = re.compile(r"[\W_]{2,}")
_parsing = threading.Lock()  # One tagger gives wrong results when two threads use it.


@dataclass(slots=True)
class Tokens:
    """A document's tokens. They tile the normalised text, white space included."""

    normalised: NormalisedText
    words: list[Word]
    classes: str
    """Each token's `WordClass`, for tag patterns to match."""
    offsets: list[int]
    """Token i is `normalised.text[offsets[i] : offsets[i + 1]]`."""
    sentences: list[tuple[int, int]]
    """Each sentence's first token and the token after its last."""

    @classmethod
    def of(cls, normalised: NormalisedText, words: list[Word], sentence_ends: Iterable[int]) -> Self:
        """A sentence that would end inside a word takes all of that word."""
        offsets = [0, *accumulate([len(word.surface) for word in words])]
        stops = dict.fromkeys([bisect_left(offsets, end) for end in (0, *sentence_ends)])
        classes = "".join([word.word_class for word in words])
        return cls(normalised, words, classes, offsets, list(pairwise(stops)))

    def class_at(self, token: int) -> str:
        return self.classes[token] if 0 <= token < len(self.classes) else WordClass.EDGE

    def with_words(self, words: list[Word]) -> Self:
        """The same text, cut in another way."""
        return self.of(self.normalised, words, [self.offsets[stop] for _, stop in self.sentences])

    def text(self, first: int, stop: int) -> str:
        """The normalised text of a range of tokens."""
        return self.normalised.text[self.offsets[first] : self.offsets[stop]]

    def span(self, first: int, stop: int) -> tuple[int, int]:
        """Where a non-empty range of tokens lies in the text as it was sent."""
        return self.normalised.source_span(self.offsets[first], self.offsets[stop])


@lru_cache(maxsize=60_000)
def _read_line(line: str) -> tuple[Word, ...]:
    """One line of MeCab's output."""
    surface, _, features = line.partition("\t")
    if surface.isalnum() or not _GLUED_MARKS.fullmatch(surface):
        return (read_word(surface, features),)
    return tuple([read_word(mark, features) for mark in surface])


@cache
def _tagger() -> fugashi.GenericTagger:
    folder = Path(unidic_lite.DICDIR)
    # Formatted output read in one piece costs a fraction of a Python node for each token.
    line = r"%m\t%H\n"
    dictionary = ["-r", str(folder / "mecabrc"), "-d", str(folder)]
    output = ["-O", "", "-F", line, "-U", line, "-E", "EOS"]
    return fugashi.GenericTagger(shlex.join(dictionary + output))


def tokenize(text: str) -> Tokens:
    normalised = normalise(text)
    # MeCab skips ASCII white space but makes a token of the full-width space.
    spaced = normalised.text.replace(" ", "\u3000").replace("\n", "\u3000")
    ends = sentence_ends(normalised.text)
    with _parsing:
        parse = _tagger().parse
        words: list[Word] = []
        for start, end in pairwise([0, *ends]):
            lines = parse(spaced[start:end]).split("\n")
            lines.pop()
            words += chain.from_iterable(map(_read_line, lines))
    return Tokens.of(normalised, words, ends)
