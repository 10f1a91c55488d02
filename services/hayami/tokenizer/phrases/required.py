"""Pieces that the caller asks for: a schema's examples, and forced terms."""

from bisect import bisect_left, bisect_right
from operator import attrgetter

from hayami.tokenizer.phrases.joins import Placed
from hayami.tokenizer.phrases.kinds import MEASURES, describe
from hayami.tokenizer.phrases.nouns import Nouns
from hayami.tokenizer.phrases.pieces import CUTS
from hayami.tokenizer.phrases.runs import MAX_RUN, Run
from hayami.tokenizer.tokens import Tokens
from hayami.tokenizer.vocabulary import FORCED_TAGS
from hayami.types.phrases import Trait

_MAX_WORDS = 200
"""A longer span is described by its opening, so that many long spans stay cheap."""
_first = attrgetter("first")


def forced_spans(tokens: Tokens) -> list[tuple[int, int]]:
    return [
        tokens.span(token, token + 1) for token, word in enumerate(tokens.words) if word.tags == FORCED_TAGS
    ]


def piece_at(tokens: Tokens, runs: list[Run], start: int, end: int) -> Placed:
    """The tokens that a span of the original text touches, as one piece, and the runs nearest its ends."""
    every = range(len(tokens.words))
    first = min(bisect_right(every, start, key=lambda token: tokens.span(token, token + 1)[1]), every[-1])
    stop = max(bisect_left(every, end, key=lambda token: tokens.span(token, token + 1)[0]), first + 1)
    words = tokens.words[first : min(stop, first + _MAX_WORDS)]
    piece = describe(Nouns(words), 0, len(words))
    inner = CUTS[tuple(words[:MAX_RUN])]
    if inner and inner[0].type in MEASURES:
        piece.type, piece.form = inner[0].type, inner[0].form
    # A text without nouns has no run to lend its context.
    runs = runs or [Run(0, 0, (), piece, "", 0, "", 0, 0)]
    opening, closing = (runs[max(bisect_right(runs, at, key=_first) - 1, 0)] for at in (first, stop - 1))
    piece.first, piece.stop = first - opening.first, stop - opening.first
    if opening.first < first < opening.stop:
        piece.traits |= Trait.CUT_LEFT
    if closing.first < stop < closing.stop:
        piece.traits |= Trait.CUT_RIGHT
    return opening, closing, piece
