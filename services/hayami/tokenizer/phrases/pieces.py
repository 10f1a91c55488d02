"""The spans that one run of nouns offers as cells.

最大震度5強 offers 5強, labelled 最大震度; 青木一郎前市長 offers the whole, 青木一郎 and 前市長. The
answer depends on the run's words alone, so it is remembered.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from hayami.domain.phrases import Trait
from hayami.domain.tables import ColumnType
from hayami.tokenizer.phrases import lexicon, measures
from hayami.tokenizer.phrases.kinds import describe
from hayami.tokenizer.words import Word

_NAME = re.compile(r"(?:E\*)*[PK](?:\*?[PK]|_P|\*E(?=\*)|(?<=P)E)*|E(?:[ED]|[-._/#]+[ED])*")
_KATAKANA = re.compile(r"[ァ-ヺー]+")
_UNIT_CODES = "ucsEnav"


class Piece(NamedTuple):
    first: int
    stop: int
    type: ColumnType
    form: str
    shape: str
    traits: int
    head: int
    """The position of its head word; for a date or quantity, of its last."""


class _Span(NamedTuple):
    first: int
    stop: int
    type: ColumnType | None = None
    form: str = ""
    traits: int = 0


@lru_cache(maxsize=50_000)
def cut_run(words: tuple[Word, ...]) -> tuple[Piece, ...]:
    """The run's pieces, the one that best stands for the run first. Positions count from the run's start."""
    spans = {(span.first, span.stop): span for span in reversed(list(_Run(words).spans()))}
    pieces = []
    for first, stop, measure, form, traits in reversed(spans.values()):
        kind = describe(words[first:stop])
        if any(other != (first, stop) and first <= other[0] and other[1] <= stop for other in spans):
            traits |= Trait.HAS_PARTS
        inner = [span for span in spans.values() if first < span.first < span.stop == stop]
        if any(span.traits & Trait.TITLED or span.type for span in inner):
            traits |= Trait.HAS_LEAD_IN
        phrase_type = measure or ("person" if traits & Trait.TITLED and kind.type != "noun" else kind.type)
        form = form if measure else kind.form
        pieces.append(
            Piece(first, stop, phrase_type, form, kind.shape, int(traits | kind.traits), first + kind.head)
        )
    return tuple(pieces)


class _Run:
    def __init__(self, words: tuple[Word, ...]) -> None:
        self.words = words
        self.surfaces = [word.surface for word in words]
        self.text = "".join(self.surfaces)
        self.codes = "".join(word.code for word in words)
        self.offsets = [0, *accumulate(map(len, self.surfaces))]
        self.token_at = {offset: token for token, offset in enumerate(self.offsets)}

    def spans(self) -> Iterator[_Span]:
        """Dates break the run; what lies between them is a stretch of nouns and quantities."""
        position = token = 0
        while token < len(self.words):
            date = self._date(token)
            if date is None:
                token += 1
                continue
            yield date
            yield from self._day_and_time(date)
            yield from self._stretch(position, token, Trait.CUT_RIGHT | Trait.REMAINDER)
            position = token = date.stop
        yield from self._stretch(
            position, len(self.words), Trait.CUT_LEFT | Trait.REMAINDER if position else 0
        )

    def _date(self, token: int) -> _Span | None:
        if token and self.codes[token - 1] in "D.-" and self.codes[token] == "D":
            return None
        match = measures.DATE.match(self.text, self.offsets[token])
        if not match or not match[0]:
            return None
        if match["era"] and self.codes[token] not in "OPL" and not match["month"] and "元年" not in match[0]:
            return None
        tail = measures.DATE_TAIL.match(self.text, match.end())
        stop = self.token_at.get(tail.end() if tail else -1) or self.token_at.get(match.end())
        if stop is None:
            return None
        parts = [name[0] for name in ("age", "era", "year", "month", "day", "time") if match[name]]
        relative = "" if "D" in self.codes[token:stop] or match["age"] or match["era"] else "~"
        return _Span(token, stop, "date", relative + ("".join(parts) or "ymd"), self._cuts(token, stop))

    def _day_and_time(self, date: _Span) -> Iterator[_Span]:
        match = measures.DATE.match(self.text, self.offsets[date.first])
        if match and match["time"] and (middle := self.token_at.get(match.start("time"), 0)) > date.first:
            is_same_day = date.form.startswith("~") or self.text[match.start()] == "同"
            first, stop, form = (
                (middle, date.stop, "t") if is_same_day else (date.first, middle, date.form[:-1])
            )
            yield _Span(first, stop, "date", form, self._cuts(first, stop))

    def _cuts(self, first: int, stop: int) -> int:
        return (Trait.CUT_LEFT if first else 0) | (Trait.CUT_RIGHT if stop < len(self.words) else 0)

    def _quantities(self, first: int, stop: int) -> Iterator[_Span]:
        token = floor = first
        while token < stop:
            number = measures.NUMBER.match(self.text, self.offsets[token], self.offsets[stop])
            end = self.token_at.get(number.end()) if number else None
            if number and end is None and number[0][0].isdigit():
                end = next(t for t in range(token, stop + 1) if self.offsets[t] >= number.end())
            if end is None or self.codes[token] != "D":
                token += 1
                continue
            unit_stop = self._unit_stop(end, stop)
            unit = "".join(self.surfaces[end:unit_stop])
            start, end = token, unit_stop
            while end < stop and self.surfaces[end] in measures.QUANTITY_TAILS:
                end += 1
            while start > floor and self.surfaces[start - 1] in measures.QUANTITY_PREFIXES:
                start -= 1
            latin_before = "".join(self.surfaces[first:token]).rstrip("\u3000-")[-2:]
            # In a model number such as SH-09D the digits are no quantity, but in M7.1 they are.
            in_model_number = "E" in self.codes[max(first, token - 2) : token] and not (
                "." in self.codes[token:end] or latin_before == "M" or unit in measures.USUAL_UNIT
            )
            if not in_model_number and (unit or self.surfaces[token][0].isdigit()):
                yield _Span(
                    start, end, "quantity", measures.USUAL_UNIT.get(unit, unit), self._cuts(start, end)
                )
            token = floor = end

    def _unit_stop(self, token: int, stop: int) -> int:
        if (
            token == stop
            or self.codes[token] not in _UNIT_CODES
            or self.surfaces[token] in measures.QUANTITY_TAILS
        ):
            return token
        for end in range(min(token + 3, stop), token + 1, -1):
            if "".join(self.surfaces[token:end]) in measures.USUAL_UNIT:
                return end
        is_unit = self.codes[token] in "ucsE" or token + 1 == stop or len(self.surfaces[token]) == 1
        return token + is_unit

    def _stretch(self, first: int, stop: int, traits: int) -> Iterator[_Span]:
        first, stop, titled = self._trim(first, stop)
        if first >= stop:
            return
        quantities = list(self._quantities(first, stop))
        if quantities and quantities[0][:2] == (first, stop):
            yield quantities[0]
            return
        label_codes = set(self.codes[first : quantities[0].first]) if quantities else set()
        # 最大震度5強 is a label and its value, but a proper noun and a number make a name.
        is_labelled_value = (
            len(quantities) == 1 and quantities[0].stop == stop and label_codes <= set("nvacsp")
        )
        if (
            is_labelled_value
            and self.surfaces[first] not in lexicon.BEARINGS
            and quantities[0].form not in ("号", "型")
        ):
            yield quantities[0]
            return
        yield _Span(first, stop, traits=traits | titled)
        yield from quantities
        if quantities and "E" not in self.codes[first : quantities[0].first]:
            if quantities[-1].stop < stop - 1 and len(self.surfaces[stop - 1]) > 1:
                yield from self._part(first, stop - 1)
            yield from self._part(first, quantities[0].first, Trait.REMAINDER)
            yield from self._part(quantities[-1].stop, stop, Trait.REMAINDER)
        if self.surfaces[stop - 1] in lexicon.DETACHABLE_SUFFIXES:
            yield from self._part(first, stop - 1)
        for token in range(first + 1, stop - 1):
            if self.surfaces[token] in lexicon.SPLITTERS:
                yield from self._part(first, token)
                yield from self._part(token + 1, stop, Trait.REMAINDER)
        yield from self._dot_items(first, stop)
        yield from self._names(first, stop, titled)

    def _trim(self, first: int, stop: int) -> tuple[int, int, int]:
        titled = 0
        while stop - first > 1 and self.surfaces[stop - 1] in lexicon.DROPPED_SUFFIXES:
            stop -= 1
            titled |= Trait.TITLED if self.surfaces[stop] in lexicon.HONORIFICS else 0
        if titled == 0 and stop - first > 2 and self.surfaces[stop - 2 : stop] == ["容疑", "者"]:
            stop, titled = stop - 2, Trait.TITLED
        while first < stop and self.codes[stop - 1] in "*-._/#,:p":
            stop -= 1
        while first < stop and (
            self.codes[first] in "*-._/#,:"
            or self.surfaces[first] in lexicon.DROPPED_SUFFIXES
            or (stop - first > 1 and self.surfaces[first] in lexicon.DROPPED_PREFIXES)
            or (stop - first > 1 and self.surfaces[first] in lexicon.DROPPED_ADVERBS)
        ):
            first += 1
        return first, stop, titled

    def _part(self, first: int, stop: int, traits: int = 0) -> Iterator[_Span]:
        first, stop, titled = self._trim(first, stop)
        if first < stop and self.offsets[stop] - self.offsets[first] > 1:
            yield _Span(first, stop, traits=traits | titled | self._cuts(first, stop))

    def _dot_items(self, first: int, stop: int) -> Iterator[_Span]:
        """・ parts a list as well as a foreign name, so both readings are offered unless it is plainly a name."""
        dots = [
            token for token in range(first, stop) if self.codes[token] in "*/" and self._parts_items(token)
        ]
        if dots:
            for start, end in zip([first - 1, *dots], [*dots, stop], strict=True):
                yield from self._part(start + 1, end, Trait.DOT_ITEM)

    def _parts_items(self, dot: int) -> bool:
        sides = self.codes[dot - 1] + self.codes[dot + 1]
        if sides == "LL":
            return True
        return sides != "DD" and not all(
            self.codes[side] == "E" or _KATAKANA.fullmatch(self.surfaces[side]) for side in (dot - 1, dot + 1)
        )

    def _names(self, first: int, stop: int, titled: int) -> Iterator[_Span]:
        """A name within a longer stretch, and what stands on either side of it."""
        codes = "".join(
            "K" if code not in "P*" and _KATAKANA.fullmatch(surface) else code
            for code, surface in zip(self.codes, self.surfaces, strict=True)
        )
        for match in _NAME.finditer(codes, first, stop):
            start, end = match.span()
            if end < stop and codes[end - 1] == "P" and len(self.surfaces[end]) == 1 and codes[end] in "ns":
                end += (
                    self.offsets[end] - self.offsets[start] < 4 and self.surfaces[end] not in "元前新副家氏"
                )
            while end - start > 1 and lexicon.ROLE.fullmatch(self.surfaces[end - 1]):
                end -= 1
            before_role = bool(lexicon.ROLE.search(self.text, self.offsets[end], self.offsets[stop]))
            after_role = bool(lexicon.ROLE.search(self.text, self.offsets[first], self.offsets[start]))
            is_person = (
                before_role or after_role or (titled and end == stop) or codes[start:end].count("P") > 1
            )
            if (start, end) == (first, stop) or not (
                is_person or codes[start] == "E" or "*" in codes[start:end]
            ):
                continue
            yield from self._part(start, end, Trait.TITLED if is_person and "P" in match[0] else 0)
            if is_person:
                yield from self._part(first, start, Trait.REMAINDER)
                yield from self._part(end, stop, Trait.REMAINDER)
        # A common noun that introduces a proper one: 首都ナイロビ.
        for token in range(first + 1, stop):
            is_label = (
                lexicon.ATTRIBUTE.search(self.text, self.offsets[first] + 1, self.offsets[token])
                and token == first + 1
            )
            is_name = codes[token] in "LOP" and codes[token - 1] in "nvs"
            if (is_name or (is_label and codes[token] != "s")) and not set(codes[first:token]) & set("LOPD"):
                yield from self._part(token, stop, titled)
        # A place that only says where the rest belongs: 米国ネバダ州.
        if codes[first] in "LK" and self.codes[first] == "L":
            token = first + 1 + (self.surfaces[first + 1 : first + 3] == ["合衆", "国"]) * 2
            if token < stop and codes[token] in "LKOE":
                yield from self._part(first, token, Trait.REMAINDER)
                yield from self._part(token, stop, titled)
        role = lexicon.ROLE.search(self.text, self.offsets[first] + 1, self.offsets[stop])
        if role and (start := self.token_at.get(role.start(), 0)) > first:
            yield from self._part(start, stop, Trait.REMAINDER)
            if set(codes[first:start]) & set("LOE"):
                yield from self._part(first, start, Trait.REMAINDER)
