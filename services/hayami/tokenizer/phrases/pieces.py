"""The spans that one run of nouns offers as cells.

最大震度5強 offers 5強, labelled 最大震度; 青木一郎前市長 offers the whole, 青木一郎 and 前市長. The
answer depends on the run's words alone, so it is remembered.
"""

from hayami.tokenizer.phrases import lexicon
from hayami.tokenizer.phrases.kinds import Piece, describe
from hayami.tokenizer.phrases.measure_patterns import HINT
from hayami.tokenizer.phrases.measures import date_at, find_quantities, rank_at
from hayami.tokenizer.phrases.names import name_parts
from hayami.tokenizer.phrases.nouns import Nouns, Span
from hayami.tokenizer.words import Word
from hayami.types.memo import Memo
from hayami.types.phrases import Trait

_LABEL_CODES = "nvacsp"
_LONE_NOUNS = frozenset("nvacjPLOE")
_UNITS_OF_NAMES = ("号", "型")


def _cut_run(words: tuple[Word, ...]) -> tuple[Piece, ...]:
    """The run's pieces, the one that best stands for it first. Positions count from the run's start."""
    nouns = Nouns(words)
    if HINT.search(nouns.text):
        spans = _around_dates(nouns)
    elif nouns.codes in _LONE_NOUNS and nouns.text not in lexicon.DROPPED_SUFFIXES:
        return (describe(nouns, 0, 1),)
    else:
        spans = _stretch(nouns, 0, len(words), 0)
    if len(spans) == 1:
        return (_piece(nouns, spans[0]),)
    by_bounds: dict[tuple[int, int], Span] = {}
    for span in spans:
        by_bounds.setdefault((span.first, span.stop), span)
    distinct = list(by_bounds.values())
    _mark_nesting(distinct)
    return tuple([_piece(nouns, span) for span in distinct])


CUTS = Memo(_cut_run, limit=50_000)
"""`CUTS[words]` are the pieces of a run."""


def _piece(nouns: Nouns, span: Span) -> Piece:
    piece = describe(nouns, span.first, span.stop)
    piece.traits |= span.traits
    if span.type:
        piece.type, piece.form = span.type, span.form
    elif span.traits & Trait.TITLED and piece.type != "noun":
        piece.type = "person"
    return piece


def _mark_nesting(spans: list[Span]) -> None:
    for outer in spans:
        for inner in spans:
            if outer.first <= inner.first and inner.stop <= outer.stop and inner is not outer:
                outer.traits |= Trait.HAS_PARTS
                if inner.stop == outer.stop and (inner.type or inner.traits & Trait.TITLED):
                    outer.traits |= Trait.HAS_LEAD_IN


def _around_dates(nouns: Nouns) -> list[Span]:
    """Dates and ranks break the run; what lies between them is a stretch of nouns and quantities."""
    spans: list[Span] = []
    codes, last = nouns.codes, None
    done = word = 0
    while word < len(codes):
        is_range = last is not None and codes[done:word] == "-"
        is_within_number = word and codes[word] == "D" and codes[word - 1] in "D.-" and not is_range
        if is_within_number or not (dates := date_at(nouns, word) or rank_at(nouns, word)):
            word += 1
            continue
        spans += dates + _stretch(nouns, done, word, Trait.CUT_RIGHT | Trait.REMAINDER)
        if last and is_range and last.type == dates[0].type == "date":
            traits = nouns.cuts(last.first, dates[0].stop) | Trait.JOINED | Trait.JOINS_ALIKE
            spans.append(Span(last.first, dates[0].stop, traits, "date", last.form + "-"))
        last = dates[0]
        done = word = last.stop
    return spans + _stretch(nouns, done, len(codes), Trait.CUT_LEFT | Trait.REMAINDER if done else 0)


def _stretch(nouns: Nouns, first: int, stop: int, traits: int) -> list[Span]:
    whole = nouns.trim(first, stop)
    first, stop = whole.first, whole.stop
    if first >= stop:
        return []
    whole.traits |= traits
    spans = [whole]
    if "D" in nouns.codes and (quantities := find_quantities(nouns, first, stop)):
        if _is_only_a_value(nouns, whole, quantities):
            return quantities
        spans += quantities + _around_quantities(nouns, whole, quantities)
    if stop - first == 1:
        return spans
    if nouns.surfaces[stop - 1] in lexicon.DETACHABLE_SUFFIXES:
        spans += _without_suffixes(nouns, first, stop)
    if not lexicon.SPLITTERS.isdisjoint(nouns.surfaces):
        spans += _around_splitters(nouns, first, stop)
    if "*" in nouns.codes or "/" in nouns.codes:
        spans += _dot_items(nouns, first, stop)
    return spans + name_parts(nouns, whole)


def _without_suffixes(nouns: Nouns, first: int, stop: int) -> list[Span]:
    """某大学卒業後 offers 某大学卒業 and 某大学."""
    parts = []
    while stop - first > 1 and nouns.surfaces[stop - 1] in lexicon.DETACHABLE_SUFFIXES:
        stop -= 1
        parts += nouns.part(first, stop)
    return parts


def _is_only_a_value(nouns: Nouns, whole: Span, quantities: list[Span]) -> bool:
    """最大震度5強 is a label and its value, but 天河5号 and コンドル9 are names."""
    value = quantities[0]
    if value.stop != whole.stop:
        return False
    if value.first == whole.first:
        return True
    is_model = nouns.is_katakana(value.first - 1) and nouns.between(value.first, value.stop).isdigit()
    return (
        not is_model
        and not nouns.codes[whole.first : value.first].strip(_LABEL_CODES)
        and nouns.surfaces[whole.first] not in lexicon.LABELS_IN_VALUES
        and value.form not in _UNITS_OF_NAMES
    )


def _around_quantities(nouns: Nouns, whole: Span, quantities: list[Span]) -> list[Span]:
    first, stop = whole.first, whole.stop
    if "E" in nouns.codes[first : quantities[0].first]:
        return []
    parts = []
    if quantities[-1].stop < stop - 1 and len(nouns.surfaces[stop - 1]) > 1:
        parts += nouns.part(first, stop - 1)
    parts += nouns.part(first, quantities[0].first, Trait.REMAINDER)
    return parts + nouns.part(quantities[-1].stop, stop, Trait.REMAINDER)


def _around_splitters(nouns: Nouns, first: int, stop: int) -> list[Span]:
    parts = []
    for word in range(first + 1, stop - 1):
        if nouns.surfaces[word] in lexicon.SPLITTERS:
            parts += nouns.part(first, word) + nouns.part(word + 1, stop, Trait.REMAINDER)
    return parts


def _dot_items(nouns: Nouns, first: int, stop: int) -> list[Span]:
    """・ parts a list as well as a foreign name, so both readings are offered unless it is plainly a name."""
    dots = [word for word in range(first, stop) if nouns.codes[word] in "*/" and _parts_items(nouns, word)]
    if not dots:
        return []
    bounds = zip([first - 1, *dots], [*dots, stop], strict=True)
    return [item for dot, end in bounds for item in nouns.part(dot + 1, end, Trait.DOT_ITEM)]


def _parts_items(nouns: Nouns, dot: int) -> bool:
    sides = nouns.codes[dot - 1] + nouns.codes[dot + 1]
    if sides in ("LL", "DD"):
        return sides == "LL"
    return not all(nouns.codes[side] == "E" or nouns.is_katakana(side) for side in (dot - 1, dot + 1))
