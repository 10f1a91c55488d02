"""Phrases that span several runs: dates broken by brackets, ranges, AのB, and the value of a key: value line."""

import re
from collections.abc import Iterator

from hayami.domain.phrases import Trait
from hayami.tokenizer.phrases.pieces import Piece
from hayami.tokenizer.phrases.runs import Run
from hayami.tokenizer.tokens import Tokens

_JOINED = Trait.JOINED | Trait.HAS_PARTS
_CUTS = Trait.CUT_LEFT | Trait.CUT_RIGHT | Trait.ONE_WORD | Trait.REMAINDER
_NOT_JOINED = Trait.VAGUE | Trait.QUOTED
_PARTS_OF_DATE = "ymdt"
_RANGE_JOINT = re.compile(r"~?[-k]~?")
_MAX_CHAIN = 3


def joined_pieces(
    tokens: Tokens, codes: str, runs: list[Run], following: list[int]
) -> Iterator[tuple[int, int, Piece]]:
    """(first run, last run, piece), the piece's positions counted from the document's start.

    `following` gives for each run the next one outside its asides, or -1.
    """
    for index, run in enumerate(runs):
        if following[index] < 0:
            continue
        date = next((p for p in run.pieces if p.type == "date" and run.first + p.stop == run.stop), None)
        if date:
            yield from _date(codes, runs, following, index, date)
            if run.marker == "まで" and run.resumes == run.stop:
                first, stop = run.first + date.first, run.stop + 1
                yield (
                    index,
                    index,
                    date._replace(
                        first=first, stop=stop, form=date.form + "-", traits=date.traits | _JOINED, head=first
                    ),
                )
        elif _is_joined_to_next(tokens, run, runs[following[index]]):
            right = runs[following[index]]
            yield index, following[index], _join(run, run.pieces[0], right, right.pieces[0])
        elif run.marker == "の" and run.resumes == run.stop:
            yield from _genitives(runs, following, index)
        elif run.marker == "~" and following[index] == index + 1:
            yield from _spaced(codes, runs, index)


def _is_joined_to_next(tokens: Tokens, left: Run, right: Run) -> bool:
    """A place and what lies in it, a latitude and its longitude, or an era and its year around an aside."""
    joint = tokens.text(left.resumes, right.first) if right.first - left.resumes < 3 else "?"
    if joint == "にある":
        return left.pieces[0].type == "place"
    if joint == "、":
        return tokens.words[left.first].surface in ("北緯", "南緯")
    return (
        joint == ""
        and left.resumes > left.stop
        and tokens.codes[right.first] == "D"
        and right.pieces[0].form in ("年", "ymd", "ym")
    )


def _join(left: Run, start: Piece, right: Run, end: Piece) -> Piece:
    traits = (end.traits | start.traits & Trait.PROPER) & ~_CUTS | _JOINED
    if start.form == "placename":
        traits |= Trait.OPENS_WITH_PLACE
    if start.type == end.type:
        traits |= Trait.JOINS_ALIKE
    shape = (start.shape + "H" + end.shape)[:5]
    return Piece(
        left.first + start.first,
        right.first + end.stop,
        end.type,
        end.form,
        shape,
        traits,
        right.first + end.head,
    )


def _date(
    codes: str, runs: list[Run], following: list[int], index: int, date: Piece
) -> Iterator[tuple[int, int, Piece]]:
    last, form = index, date.form
    while following[last] >= 0:
        left, right = runs[last], runs[following[last]]
        end = right.pieces[0]
        if end.type != "date" or end.first:
            return
        joint = codes[left.resumes : right.first]
        finer = _PARTS_OF_DATE.find(end.form.lstrip("~")[0]) > _PARTS_OF_DATE.find(form[-1]) >= 0
        if finer and joint in ("", "o", "~"):
            form += end.form.lstrip("~")
        elif joint == "/" or (_RANGE_JOINT.fullmatch(joint) and left.resumes == left.stop):
            form = end.form if joint == "/" else form + "-"
        else:
            return
        last = following[last]
        yield index, last, _join(runs[index], date, right, end)._replace(form=form, shape=date.shape)


def _genitives(runs: list[Run], following: list[int], index: int) -> Iterator[tuple[int, int, Piece]]:
    first = runs[index]
    start, last = first.pieces[0], index
    if start.traits & _NOT_JOINED or start.type == "date":
        return
    for _ in range(_MAX_CHAIN - 1):
        left = runs[last]
        if left.marker != "の" or following[last] < 0 or runs[following[last]].first != left.stop + 1:
            return
        last = following[last]
        end = runs[last].pieces[0]
        if end.traits & _NOT_JOINED or end.type == "date" or end.first:
            return
        piece = _join(first, start, runs[last], end)
        if start.type == "place" and end.type in ("noun", "quantity"):
            piece = piece._replace(type="noun", form="in place")
        yield index, last, piece
        if start.type != "place":
            return


def _spaced(codes: str, runs: list[Run], index: int) -> Iterator[tuple[int, int, Piece]]:
    """Two names with a space between them, as in a surname and a given name."""
    left, right = runs[index], runs[index + 1]
    start, end = left.pieces[0], right.pieces[0]
    if (
        right.first == left.stop + 1
        and (start.traits | end.traits) & (Trait.PROPER | Trait.LATIN)
        and end.type not in ("date", "quantity")
    ):
        piece = _join(left, start, right, end)
        yield (
            index,
            index + 1,
            piece._replace(type="person", form="person") if start.type == "person" else piece,
        )
