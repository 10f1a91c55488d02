"""Runs of nouns and quoted titles, each with the particles that follow it."""

import re
from bisect import bisect_left
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from hayami.tokenizer.phrases.kinds import MEASURES, Piece, describe
from hayami.tokenizer.phrases.layout import BRACKETS, NOUN
from hayami.tokenizer.phrases.nouns import Nouns
from hayami.tokenizer.phrases.pieces import CUTS
from hayami.tokenizer.tokens import Tokens, overwrite
from hayami.types.phrases import Trait

MAX_RUN = 24
_JOINER = (
    r"\*|(?<=D)[,.:/](?=D)|(?<=[ED])[-.#/](?=[ED])|(?<=[EDP])~(?=[EDP])|(?<=E)[.,]~(?=E)|(?<=[Dcus])-(?=D)"
)
_RUN = re.compile(rf"{NOUN}(?:{NOUN}|(?=[-*,.:/#~])(?:{_JOINER}){NOUN}){{0,{MAX_RUN}}}")
_TITLE = re.compile(r"\[(?!~)([^\[\]_]{1,20})(?<!~)\]")
_SPEECH = re.compile(r"[Vx][.q]*$|[Vx][,.]")
_INTRODUCED = re.compile(r"(?<=[nsE])\[[^\],.]+\][ghwo]")
_READING = re.compile(r"\(([ぁ-ゖー ・、/,]+(?=\))|[ぁ-ゖ][ぁ-ゖー ・、/,]*[、 ,])")
_DASH_BETWEEN_DATES = re.compile(r"[年月日].\d+[年月]")
_ASIDE = rf"\]|~?{BRACKETS}"
# The particles are only looked at, because an aside before them holds runs of its own.
_RUN_AND_MARKER = re.compile(
    rf"{_RUN.pattern}(?=(?:(?=[]~(])(?:(?:{_ASIDE})+s*)?(?:~(?=[-:),_/]))?|)([ghwiotydmkzefq]{{0,3}}+))"
)
_COMPOUND_PARTICLE = re.compile(
    r"に(?:おいて|おける|よると|よれば|よって|よる|より|ついて|対して?|対する|関して?|関する|とって|かけて)"
    r"|として|という|のため|である|であり|であった|だった|です"
)
_MEASURE_HEADS = {type: f"<{type}>" for type in MEASURES}


class Run(Struct, gc=False):
    first: int
    stop: int
    pieces: tuple[Piece, ...]
    """Positions count from `first`."""
    best: Piece
    """The piece that stands for the run."""
    head: str
    """The key of its head word, or its type in angle brackets when it is a date or a quantity."""
    resumes: int
    """The token after the run, its closing quote and any aside in brackets."""
    marker: str
    """The particles or the mark at `resumes`."""
    sentence: int
    group: int
    """Its number in the document, until it joins a list."""
    following: "Run | None" = None
    """The next run of its sentence that is not in its aside."""

    # Its share of the fields of `Phrase`, which `context` and `lists` fill in.
    traits: int = 0
    before: str = ""
    link: str = ""
    particle: str = ""
    after: str = ""
    predicate: str = ""
    topic: str = ""
    label: str = ""


def find_runs(tokens: Tokens, codes: str) -> list[list[Run]]:
    """Those of each sentence. A quoted title is one run; a longer quotation holds runs like any text."""
    words, text, offsets = tuple(tokens.words), tokens.folded.text, tokens.offsets
    titles = dict(match.span(1) for match in _TITLE.finditer(codes) if _is_title(tokens, match))
    find, compound_at = _RUN_AND_MARKER.finditer, _COMPOUND_PARTICLE.match
    masked = overwrite(overwrite(codes, _readings(tokens), "?"), _dashes_between_dates(tokens), "?")
    masked = overwrite(masked, titles.items(), "n")
    sentences, numbers = [], count()
    for sentence, (opens, closes) in enumerate(tokens.sentences):
        runs = []
        for match in find(masked, opens, closes):
            first, stop = match.span()
            if first in titles:
                pieces: tuple[Piece, ...] = (_title_piece(tokens, codes, first, stop),)
            elif not (pieces := CUTS[words[first:stop]]):
                continue
            resumes, end = match.span(1)
            start = offsets[resumes]
            if compound := compound_at(text, start):
                end = bisect_left(offsets, compound.end(), end)
            marker = text[start : offsets[end]] or codes[resumes : resumes + 1] or "."
            best = pieces[0]
            head = _MEASURE_HEADS.get(best.type, best.head)
            runs.append(Run(first, stop, pieces, best, head, resumes, marker, sentence, next(numbers)))
        _link(runs)
        sentences.append(runs)
    return sentences


def _link(runs: list[Run]) -> None:
    following = None
    for run in reversed(runs):
        while following is not None and following.first < run.resumes:
            following = following.following
        run.following, following = following, run


def _is_title(tokens: Tokens, quote: re.Match[str]) -> bool:
    """Speech ends in a verb, but so may a title that a noun introduces: アプリ「ためる」が."""
    if tokens.words[quote.start()].surface == "『" or not _SPEECH.search(quote[1]):
        return True
    return bool(_INTRODUCED.match(quote.string, quote.start()))


def _title_piece(tokens: Tokens, codes: str, first: int, stop: int) -> Piece:
    words = tuple(tokens.words[first:stop])
    if _RUN.fullmatch(codes, first, stop):
        for piece in CUTS[words]:
            if piece.stop - piece.first == len(words) and piece.type in MEASURES:
                return replace(piece, traits=piece.traits | Trait.QUOTED)
    piece = describe(Nouns(words), 0, len(words))
    form = "work" if tokens.words[first - 1].surface == "『" else "quoted"
    return replace(piece, type="name", form=form, traits=piece.traits | Trait.QUOTED)


def _readings(tokens: Tokens) -> list[tuple[int, int]]:
    """The tokens that only spell out, in brackets, how a name is read."""
    return [
        (bisect_left(tokens.offsets, match.start(1)), bisect_left(tokens.offsets, match.end(1)))
        for match in _READING.finditer(tokens.folded.text)
    ]


def _dashes_between_dates(tokens: Tokens) -> list[tuple[int, int]]:
    """They end a run, so that 1950年-2010年 reads as it does with spaces around the dash."""
    text, offsets = tokens.folded.text, tokens.offsets
    return [
        dash.span()
        for dash in re.finditer("-(?=D)", tokens.codes)
        if _DASH_BETWEEN_DATES.match(text, max(offsets[dash.start()] - 1, 0))
    ]
