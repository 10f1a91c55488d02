"""Runs of nouns and quoted titles, each with the particles that follow it."""

import re
from bisect import bisect_left
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from hayami.domain.phrases import Trait
from hayami.tokenizer.phrases.kinds import MEASURES, Piece, describe
from hayami.tokenizer.phrases.layout import NOUN
from hayami.tokenizer.phrases.nouns import Nouns
from hayami.tokenizer.phrases.pieces import cut_run
from hayami.tokenizer.tokens import Tokens

MAX_RUN = 24
_JOINER = (
    r"\*|(?<=D)[,.:/](?=D)|(?<=[ED])[-.#/](?=[ED])|(?<=[EDP])~(?=[EDP])|(?<=E)[.,]~(?=E)|(?<=[Dcus])-(?=D)"
)
_RUN = re.compile(rf"{NOUN}(?:{NOUN}|(?=[-*,.:/#~])(?:{_JOINER}){NOUN}){{0,{MAX_RUN}}}")
_TITLE = re.compile(r"\[(?!~)([^\[\]_]{1,20})(?<!~)\]")
_SPEECH = re.compile(r"[Vx][.q]*$|[Vx][,.]")
_INTRODUCED = re.compile(r"(?<=[nsE])\[[^\],.]+\][ghwo]")
_READING = re.compile(r"\(([ぁ-ゖー ・、/,]+(?=\))|[ぁ-ゖ][ぁ-ゖー ・、/,]*[、 ,])")
_ASIDE = r"\]|~?\((?:[^()]|\([^()]{0,20}\)){0,80}\)"
_MARKER = re.compile(rf"(?:(?:{_ASIDE})+s*)?(?:~(?=[-:),_/]))?([ghwiotydmkzefq]{{0,3}})")
_COMPOUND_PARTICLE = re.compile(
    r"に(?:おいて|おける|よると|よれば|よって|よる|より|ついて|対して?|対する|関して?|関する|とって|かけて)"
    r"|として|という|のため|である|であり|であった|だった|です"
)
_MASK = b"?"
_Found = tuple[int, int, tuple[Piece, ...]]


class Run(Struct, gc=False):
    first: int
    stop: int
    pieces: tuple[Piece, ...]
    """Positions count from `first`."""
    resumes: int
    """The token after the run, its closing quote and any aside in brackets."""
    marker: str
    """The particles or the mark at `resumes`."""
    head: str
    """The key of its head word, or its type in angle brackets when it is a date or a quantity."""
    sentence: int = 0
    following: int = -1
    """The index of the next run of its sentence that is not in its aside, or -1."""


def find_runs(tokens: Tokens, codes: str) -> list[Run]:
    """In order of their start. A quoted title is one run; a longer quotation holds runs like any text."""
    words = tuple(tokens.words)
    titles = [match.span(1) for match in _TITLE.finditer(codes) if _is_title(tokens, match)]
    found: list[_Found] = [
        (first, stop, (_title_piece(tokens, codes, first, stop),)) for first, stop in titles
    ]
    # A full stop between two numbers is no decimal point.
    full_stops = [(stop - 1, stop) for _, stop in tokens.sentences if codes[stop - 1] == "."]
    for match in _RUN.finditer(_masked(codes, titles + _readings(tokens) + full_stops)):
        first, stop = match.span()
        if pieces := cut_run(words[first:stop]):
            found.append((first, stop, pieces))
    runs = _with_markers(tokens, codes, found)
    if titles:
        runs.sort(key=attrgetter("first"))
    _link(tokens, runs)
    return runs


def _is_title(tokens: Tokens, quote: re.Match[str]) -> bool:
    """Speech ends in a verb, but so may a title that a noun introduces: アプリ「ためる」が."""
    if tokens.words[quote.start()].surface == "『" or not _SPEECH.search(quote[1]):
        return True
    return bool(_INTRODUCED.match(quote.string, quote.start()))


def _title_piece(tokens: Tokens, codes: str, first: int, stop: int) -> Piece:
    words = tuple(tokens.words[first:stop])
    if _RUN.fullmatch(codes, first, stop):
        for piece in cut_run(words):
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


def _masked(codes: str, spans: list[tuple[int, int]]) -> str:
    masked = bytearray(codes, "ascii")
    for first, stop in spans:
        masked[first:stop] = _MASK * (stop - first)
    return masked.decode()


def _with_markers(tokens: Tokens, codes: str, found: list[_Found]) -> list[Run]:
    text, offsets = tokens.folded.text, tokens.offsets
    marker_at, compound_at = _MARKER.match, _COMPOUND_PARTICLE.match
    runs = []
    for first, stop, pieces in found:
        match = marker_at(codes, stop)
        resumes, end = match.span(1) if match else (stop, stop)
        start = offsets[resumes]
        if compound := compound_at(text, start):
            end = bisect_left(offsets, compound.end(), end)
        marker = text[start : offsets[end]] or codes[resumes : resumes + 1] or "."
        best = pieces[0]
        head = f"<{best.type}>" if best.type in MEASURES else best.head
        runs.append(Run(first, stop, pieces, resumes, marker, head, 0, -1))
    return runs


def _link(tokens: Tokens, runs: list[Run]) -> None:
    """Set each run's `sentence` and `following`."""
    sentence, closes, count = -1, 0, len(runs)
    for index, run in enumerate(runs, 1):
        while run.first >= closes:
            sentence += 1
            closes = tokens.sentences[sentence][1]
        run.sentence = sentence
        while index < count and runs[index].first < run.resumes:
            index += 1
        if index < count and runs[index].first < closes:
            run.following = index
