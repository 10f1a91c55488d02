"""Phrases that span several runs: broken dates, ranges, AのB, names with a space, and values of lines."""

import re
from bisect import bisect_left
from operator import attrgetter

from msgspec.structs import replace

from hayami.tokenizer.phrases.kinds import MAX_SHAPE, MEASURES, Piece
from hayami.tokenizer.phrases.layout import NOUN
from hayami.tokenizer.phrases.runs import Run
from hayami.tokenizer.tokens import Tokens
from hayami.types.phrases import Trait

Placed = tuple[Run, Run, Piece]
"""A piece's first run and last run, and the piece, whose positions count from the start of that first run."""

_JOINED = Trait.JOINED | Trait.HAS_PARTS
_CUTS = Trait.CUT_LEFT | Trait.CUT_RIGHT | Trait.ONE_WORD | Trait.REMAINDER
_NOT_JOINED = Trait.VAGUE | Trait.QUOTED
_WHILE_OR_ON = "中時上"
"""計器の点検中 is also offered without its last word."""
_PARTS_OF_DATE = "ymdt"
_RANGE_JOINT = re.compile(r"~?[-k]~?")
_KEY_AND_VALUE = re.compile(
    rf"(?:[#*]?{NOUN}{{1,4}}~?:|\({NOUN}{{1,4}}\))~?([^,._:/()\[\]]{{3,12}})(?:[_(]|$)"
)
_MAX_GENITIVES, _MAX_DATE_JOINTS = 2, 6


def joined_pieces(tokens: Tokens, codes: str, runs: list[Run]) -> list[Placed]:
    joined: list[Placed] = []
    for run in runs:
        for piece in run.pieces:
            if piece.type == "date" and run.first + piece.stop == run.stop:
                dates = _longer_dates(codes, run, piece)
                joined += dates + _deadline(*dates[-1] if dates else (run, run, piece))
                break
        else:
            right, marker = run.following, run.marker
            if right is None:
                continue
            if marker == "の":
                joined += _genitives(run)
            elif marker == "~":
                joined += _spaced(run, right)
            elif right.first - run.resumes < 3 and _is_joined_to_next(tokens, run, right):
                joined.append((run, right, _join(run, run.best, right)))
    if values := _line_values(tokens, codes, runs):
        taken = set(map(_bounds, joined))
        joined += [value for value in values if _bounds(value) not in taken]
    return joined


def _bounds(placed: Placed) -> tuple[int, int]:
    run, _, piece = placed
    return run.first + piece.first, run.first + piece.stop


def _is_joined_to_next(tokens: Tokens, left: Run, right: Run) -> bool:
    """A place and what lies in it, a latitude and its longitude, or an era and its year around an aside."""
    if right.first == left.resumes:
        is_year = tokens.codes[right.first] == "D" and right.best.form in ("年", "ymd", "ym")
        return is_year and left.resumes > left.stop
    if left.marker == ",":
        is_latitude = tokens.words[left.first].surface in ("北緯", "南緯")
        return is_latitude and tokens.text(left.resumes, right.first) == "、"
    return left.best.type == "place" and tokens.text(left.resumes, right.first) == "にある"


def _join(left: Run, start: Piece, right: Run, end: Piece | None = None) -> Piece:
    end = end or right.best
    traits = (end.traits | start.traits & Trait.PROPER) & ~_CUTS | _JOINED
    if start.form == "placename":
        traits |= Trait.OPENS_WITH_PLACE
    if start.type == end.type:
        traits |= Trait.JOINS_ALIKE
    shape = f"{start.shape}H{end.shape}"[:MAX_SHAPE]
    stop = right.first + end.stop - left.first
    return Piece(start.first, stop, end.type, end.form, shape, traits, end.head)


def _longer_dates(codes: str, opening: Run, date: Piece) -> list[Placed]:
    """The date with each finer part, other calendar or end of a range that follows it."""
    dates: list[Placed] = []
    left, form = opening, date.form
    while (right := left.following) and len(dates) < _MAX_DATE_JOINTS:
        end = right.best
        if end.type != "date" or end.first:
            break
        joint = codes[left.resumes : right.first]
        is_finer = _PARTS_OF_DATE.find(end.form.lstrip("~")[0]) > _PARTS_OF_DATE.find(form[-1]) >= 0
        if is_finer and joint in ("", "o", "~"):
            form += end.form.lstrip("~")
        elif joint == "/":
            form = end.form
        elif _RANGE_JOINT.fullmatch(joint) and left.resumes == left.stop and not _is_life_span(opening, form):
            form += "-"
        else:
            break
        dates.append((opening, right, replace(_join(opening, date, right), form=form, shape=date.shape)))
        left = right
    return dates


def _is_life_span(opening: Run, form: str) -> bool:
    """The years in brackets after a name are two facts: a birth and a death, or a start and an end."""
    return bool(opening.traits & Trait.IN_BRACKETS) and "y" in form


def _deadline(opening: Run, closing: Run, date: Piece) -> list[Placed]:
    """A date or a range with the まで after it."""
    if not closing.marker.startswith("まで") or closing.resumes != opening.first + date.stop:
        return []
    form = date.form.rstrip("-") + "-"
    return [(opening, closing, replace(date, stop=date.stop + 1, form=form, traits=date.traits | _JOINED))]


def _genitives(opening: Run) -> list[Placed]:
    """AのB, and after a place AのBのC too."""
    left, start = opening, opening.best
    if start.traits & _NOT_JOINED or start.type == "date":
        return []
    chains: list[Placed] = []
    for _ in range(_MAX_GENITIVES if start.type == "place" else 1):
        right = left.following
        if left.marker != "の" or right is None or right.first != left.stop + 1:
            break
        end = right.best
        if end.traits & _NOT_JOINED or end.type == "date" or end.first:
            break
        piece = _join(opening, start, right)
        if start.type == "place" and end.type in ("noun", "quantity"):
            piece.type, piece.form = "noun", "in place"
        # In 写真家の青木一郎 and 乗客の3人, the name or the number alone is the value.
        if piece.type not in ("person", "quantity"):
            chains.append((opening, right, piece))
        if end.text[-1] in _WHILE_OR_ON:
            chains += [
                (opening, right, _join(opening, start, right, part))
                for part in right.pieces
                if part.text == end.text[:-1] and part.type == "noun"
            ]
        left = right
    return chains


def _spaced(left: Run, right: Run) -> list[Placed]:
    """Two names with a space between them, as in a surname and a given name."""
    start, end = left.best, right.best
    has_name = (start.traits | end.traits) & (Trait.PROPER | Trait.LATIN)
    if right.first != left.stop + 1 or not has_name or end.type in MEASURES:
        return []
    piece = _join(left, start, right)
    if start.type == "person":
        piece.type, piece.form = "person", "person"
    return [(left, right, piece)]


def _line_values(tokens: Tokens, codes: str, runs: list[Run]) -> list[Placed]:
    """The whole value of each short key: value line, where it holds several runs."""
    values = []
    for first, stop in tokens.sentences:
        if line := _KEY_AND_VALUE.match(codes, first, stop):
            opening, after = (bisect_left(runs, token, key=attrgetter("first")) for token in line.span(1))
            if (
                after - opening > 1
                and runs[opening].first == line.start(1)
                and runs[after - 1].stop == line.end(1)
            ):
                left, right = runs[opening], runs[after - 1]
                if left.best.type not in MEASURES and right.best.type not in MEASURES:
                    values.append((left, right, _join(left, left.best, right)))
    return values
