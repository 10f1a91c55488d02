"""What the opening of an article says about its event: which words, when, where and who."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hayami.expressions import Expression, find_expressions
from hayami.text import boilerplate_spans, normalise
from hayami.tokenizer.tokens import Tokens, tokenize
from hayami.types.documents import Document
from hayami.types.tables import Value
from hayami.types.word_classes import CASE_PARTICLES, NOUNS, WordClass

_OPENING = 800  # Characters. News says what happened first.
_LEAST_LEAD = 40
_HALF_WEIGHT_AT = 200
_TIME_ZONE = re.compile(r"\((?:[^()]{0,20}(?:UTC|JST)[^()0-9]{0,2}[0-9:]{0,5}[^()0-9]{0,8})\)")
_ATTRIBUTION = re.compile(r"(?<![^。\n])[^。\n]{0,40}?によ(?:ると|れば)、?")
# A follow-up opens by naming what is already known: 〜が脱線した事故で、.
_REFERS_BACK = re.compile(
    "(?:事故|事件|問題|地震|震災|火災|火事|災害|噴火|豪雨|大雨|障害|訴訟)(?:で|について|を受け|に関し|をめぐ|を巡|から)"
)
_HAPPENS = re.compile("発生|起[きこ]|あった|あり、|観測|出火")
_SERIAL = re.compile("(?:第|台風)([0-9]+)([回号弾講期戦])")
_CLOCK = re.compile("T([0-9]{2})(?::([0-9]{2}))?")
_BREAKS = re.escape("".join([*CASE_PARTICLES, WordClass.NO, WordClass.COMMA, WordClass.WA, WordClass.SPACE]))
_SUBJECT = re.compile(f"(?<![^{_BREAKS}])([^{_BREAKS}]+){WordClass.WA}")
_LEGAL_FORM = re.compile(r"株式会社|\([^()]*\)")
_CONTENT = NOUNS | {WordClass.VERB}
_IN_COMPOUND = NOUNS | {WordClass.NOUN_SUFFIX, WordClass.PREFIX}
_EVERYWHERE = frozenset({"日本"})


class Day(NamedTuple):
    """As much as the text gives."""

    year: int | None
    month: int | None
    day: int | None

    def agrees(self, other: "Day") -> bool:
        return all(a is None or b is None or a == b for a, b in zip(self, other, strict=True))


@dataclass(frozen=True, slots=True)
class Onset:
    """The time of day at which something happened."""

    day: Day
    minute: int
    margin: int
    """In minutes, by how round the time is."""

    def agrees(self, other: "Onset") -> bool:
        return self.day.agrees(other.day) and abs(self.minute - other.minute) <= max(
            self.margin, other.margin
        )


@dataclass(slots=True)
class Report:
    text: str
    """The title and the opening."""
    terms: dict[str, float]
    """Words, pairs of words and figures; early ones weigh more."""
    onsets: list[Onset]
    """One time, perhaps in several zones."""
    lead_days: set[Day]
    days: set[Day]
    places: set[str]
    people: set[str]
    """Those that the lead names."""
    subjects: set[str]
    """Whom the first sentence is about, unless it refers back."""
    serials: dict[str, str]
    """The number in the lead of each series, by its counter: 第3回, 台風7号."""
    refers_back: bool


def read_report(document: Document) -> Report:
    body = _opening(document.text)
    lead_end = body.find("。", _LEAST_LEAD) + 1 or len(body)
    title = normalise((document.title or "")[:_OPENING]).text
    tokens = tokenize(body)
    expressions = find_expressions(tokens.normalised.text, document.published)
    terms: dict[str, float] = {}
    for offset, term in [*_terms(tokens), *_figures(expressions)]:
        terms[term] = max(terms.get(term, 0), 1 / (1 + offset / _HALF_WEIGHT_AT))
    terms |= {term: 1.0 for _, term in _terms(tokenize(title))} if title else {}
    back = _REFERS_BACK.search(body, 0, body.find("。") + 1 or len(body))
    # 前日 and the like say nothing of which day an article is about.
    dated = [
        (found.start, _day(found.value))
        for found in expressions
        if found.value and found.value.day and any(map(str.isdigit, body[found.start : found.end]))
    ]
    return Report(
        text=f"{title}\n{body}",
        terms=terms,
        onsets=_onsets(body, expressions, back.start() if back else lead_end),
        lead_days={day for start, day in dated if start < lead_end},
        days={day for _, day in dated},
        places=_named(tokens, lead_end, WordClass.PLACE),
        people=_named(tokens, lead_end, WordClass.PERSON),
        subjects=set() if back else _subjects(tokens),
        serials={m[2]: m[1] for m in reversed(list(_SERIAL.finditer(f"{title} {body[:lead_end]}")))},
        refers_back=bool(back),
    )


def _day(value: Value) -> Day:
    return Day(value.year, value.month, value.day)


def _opening(text: str) -> str:
    """Without what articles share whatever their event: related headlines, sources and time zones."""
    text = normalise(text[: 2 * _OPENING]).text
    for start, end in reversed(boilerplate_spans(text)):
        text = text[:start] + text[end:]
    return _ATTRIBUTION.sub(_unless_dated, _TIME_ZONE.sub("", text))[:_OPENING].strip()


def _unless_dated(attribution: re.Match[str]) -> str:
    """A figure shows that more than a source is named, as in 3日の事故で、県警によると."""
    return attribution[0] if re.search("[0-9]+[日時人]|で、", attribution[0]) else ""


def _terms(tokens: Tokens) -> Iterator[tuple[int, str]]:
    """A pair of nouns is rarer than either, and stands in for a name that the dictionary lacks."""
    previous = ""
    for offset, word in zip(tokens.offsets, tokens.words, strict=False):
        if word.word_class in _CONTENT:
            yield offset, word.base
        if word.word_class not in _IN_COMPOUND:
            previous = ""
            continue
        if previous:
            yield offset, f"{previous} {word.surface}"
        previous = word.surface


def _figures(expressions: list[Expression]) -> Iterator[tuple[int, str]]:
    for found in expressions:
        if not (value := found.value):
            continue
        if value.number is not None:
            yield found.start, f"#{value.number}{value.canonical_unit or ''}"
        elif clock := _CLOCK.search(value.date or ""):
            yield found.start, f"#{clock[0]}"
        if value.day or value.month:
            yield found.start, f"#{value.day}日" if value.day else f"#{value.year}-{value.month}"


def _onsets(body: str, expressions: list[Expression], stop: int) -> list[Onset]:
    """The times of the first sentence that has one, if it tells of something that happened then."""
    onsets: list[Onset] = []
    for found in expressions:
        value = found.value
        if found.start >= stop:
            break
        if not (value and (clock := _CLOCK.search(value.date or ""))):
            continue
        end = body.find("。", found.end) + 1 or len(body)
        if onsets or not found.start or value.approximate or _HAPPENS.search(body, found.end, end):
            minutes = int(clock[2] or 0)
            margin = 3 if minutes % 5 else 10 if minutes % 30 else 30
            onsets.append(Onset(_day(value), 60 * int(clock[1]) + minutes, margin))
            stop = min(stop, end)
    return onsets


def _subjects(tokens: Tokens) -> set[str]:
    """A name that the dictionary lacks is cut into any words, so it is known by its place before は."""
    opening = tokens.classes[: tokens.sentences[0][1]] if tokens.sentences else ""
    match = _SUBJECT.search(opening)
    name = _LEGAL_FORM.sub("", tokens.text(*match.span(1))).strip() if match else ""
    return {name} if len(name) > 1 else set()


def _named(tokens: Tokens, stop: int, word_class: WordClass) -> set[str]:
    words = zip(tokens.offsets, tokens.words, strict=False)
    return {w.surface for offset, w in words if offset < stop and w.word_class is word_class} - _EVERYWHERE
