"""Text to tokens, by MeCab."""

import re
import shlex
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, chain, pairwise
from pathlib import Path

import fugashi
import unidic_lite

from hayami.tokenizer.folding import Folded, fold
from hayami.tokenizer.sentences import sentence_ends
from hayami.tokenizer.words import Word, read_word

_MAX_REMEMBERED = 60_000
# MeCab glues a run of marks into one unknown token, which would hide the brackets among them.
_GLUED_MARKS = re.compile(r"[\W_]{2,}")
_parsing = threading.Lock()  # One tagger gives wrong results when two threads use it.


@dataclass(slots=True)
class Tokens:
    """A document's tokens. They tile the folded text, white space included."""

    folded: Folded
    words: list[Word]
    codes: str
    """One letter for each token; see `words`."""
    offsets: list[int]
    """Token i is `folded.text[offsets[i] : offsets[i + 1]]`."""
    sentences: list[tuple[int, int]]
    """Each sentence's first token and the token after its last."""
    listed: dict[str, Word] = field(default_factory=dict)
    """The user's terms and synonyms that occur, by their spelling."""

    def text(self, first: int, stop: int) -> str:
        """The folded text of a range of tokens."""
        return self.folded.text[self.offsets[first] : self.offsets[stop]]

    def span(self, first: int, stop: int) -> tuple[int, int]:
        """Where a non-empty range of tokens lies in the text as it was sent."""
        return self.folded.source_span(self.offsets[first], self.offsets[stop])


class _Words(dict[str, tuple[Word, ...]]):
    """MeCab's output lines, each read once."""

    def __missing__(self, line: str) -> tuple[Word, ...]:
        if len(self) > _MAX_REMEMBERED:
            self.clear()
        surface, _, features = line.partition("\t")
        if surface.isalnum() or not _GLUED_MARKS.fullmatch(surface):
            words: tuple[Word, ...] = (read_word(surface, features),)
        else:
            words = tuple([read_word(mark, features) for mark in surface])
        self[line] = words
        return words


_words = _Words()


@cache
def _tagger() -> fugashi.GenericTagger:
    folder = Path(unidic_lite.DICDIR)
    # Formatted output read in one piece costs a fraction of a Python node for each token.
    line = r"%m\t%H\n"
    dictionary = ["-r", str(folder / "mecabrc"), "-d", str(folder)]
    output = ["-O", "", "-F", line, "-U", line, "-E", "EOS"]
    return fugashi.GenericTagger(shlex.join(dictionary + output))


def _parse(sentence: str) -> Iterator[Word]:
    with _parsing:
        lines = _tagger().parse(sentence).split("\n")
    lines.pop()
    return chain.from_iterable(map(_words.__getitem__, lines))


def tokenize(text: str) -> Tokens:
    folded = fold(text)
    # MeCab skips ASCII white space but makes a token of the full-width space.
    spaced = folded.text.replace(" ", "\u3000").replace("\n", "\u3000")
    words: list[Word] = []
    stops = [0]
    for start, end in pairwise([0, *sentence_ends(folded.text)]):
        words += _parse(spaced[start:end])
        stops.append(len(words))
    offsets = [0, *accumulate([len(word.surface) for word in words])]
    return Tokens(folded, words, "".join([word.code for word in words]), offsets, list(pairwise(stops)))
