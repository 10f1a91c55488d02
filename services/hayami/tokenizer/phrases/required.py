"""Pieces that the caller asks for: a schema's examples, and forced terms."""

from bisect import bisect_left, bisect_right
from operator import attrgetter

from hayami.domain.phrases import Trait
from hayami.tokenizer.phrases.joins import Placed
from hayami.tokenizer.phrases.kinds import MEASURES, describe
from hayami.tokenizer.phrases.nouns import Nouns
from hayami.tokenizer.phrases.pieces import cut_run
from hayami.tokenizer.phrases.runs import MAX_RUN, Run
from hayami.tokenizer.tokens import Tokens
from hayami.tokenizer.vocabulary import FORCED_TAGS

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
    piece.first, piece.stop = first, stop
    inner = cut_run(tuple(words[:MAX_RUN]))
    if inner and inner[0].type in MEASURES:
        piece.type, piece.form = inner[0].type, inner[0].form
    opening, closing = (max(bisect_right(runs, token, key=_first) - 1, 0) for token in (first, stop - 1))
    if runs and runs[opening].first < first < runs[opening].stop:
        piece.traits |= Trait.CUT_LEFT
    if runs and runs[closing].first < stop < runs[closing].stop:
        piece.traits |= Trait.CUT_RIGHT
    return opening, closing, piece
