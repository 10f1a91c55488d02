"""Names for columns. Several sources propose, and a fitted scorer picks."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from math import log1p
from typing import NamedTuple

import numpy as np

from hayami.clustering.aligned import header_words as words
from hayami.clustering.aligned.candidates import TYPES
from hayami.clustering.aligned.pool import Pool
from hayami.clustering.aligned.precedents import Precedents
from hayami.clustering.aligned.signatures import sign
from hayami.clustering.aligned.weights import Weights
from hayami.types.concepts import CONCEPTS
from hayami.types.phrases import Phrase, Trait
from hayami.types.tables import ColumnType
from hayami.types.vectors import Floats

SOURCES = (
    "label",
    "attribute",
    "inner",
    "topic",
    "before",
    "after",
    "head",
    "action",
    "cue",
    "unit",
    "form",
    "concept",
    "subject",
    "type",
    "precedent",
)
_MOST_DOUBT = 2.2
"""In log-odds. A header that is less likely than this misleads more than a plain one."""
_HEADER = re.compile(r"[^\W\d_]\w{0,9}")
_ACTION = re.compile(r"[一-鿿]{2}|[ァ-ー]{3,6}")
_LONGEST_USUAL = 6
_LEAST_SUPPORT = 0.2
_LEAST_CONCEPT = 0.3
_ANSWERS_TOPIC = Trait.ENDS_SENTENCE | Trait.IN_BRACKETS | Trait.ON_SHORT_LINE | Trait.LABELLED
_HEADER_TRAITS = (
    Trait.PROPER,
    Trait.VERBAL,
    Trait.ATTRIBUTE,
    Trait.VAGUE,
    Trait.ROLE,
    Trait.ADVERBIAL,
    Trait.ADJECTIVAL,
    Trait.KATAKANA,
)


class Proposal(NamedTuple):
    header: str
    features: Floats


def name_columns(pool: Pool, membership: Floats, weights: Weights) -> list[str]:
    """Unique where the evidence allows: the column that wants a name most gets it."""
    bids = [
        (-score, column, proposal.header)
        for column, proposals in enumerate(propose(pool, membership, weights.precedents))
        for proposal, score in zip(
            proposals, weights.header(np.stack([p.features for p in proposals])).tolist(), strict=True
        )
    ]
    names: dict[int, str] = {}
    # Earlier columns matter more, so they win close contests.
    bids.sort(key=lambda bid: (bid[0] + 0.2 * bid[1], bid[1:]))
    for doubt, column, header in bids:
        is_fit = doubt < _MOST_DOUBT or header in words.BY_TYPE.values()
        if is_fit and column not in names and header not in (*names.values(), words.BY_TYPE["noun"]):
            names[column] = header
    return [names.get(column) or _by_example(pool, members) for column, members in enumerate(membership.T)]


def _by_example(pool: Pool, members: Floats) -> str:
    """Where nothing names a column, its most typical value does: 配線など."""
    votes: dict[str, float] = {}
    for index in np.flatnonzero(members).tolist():
        text = pool.phrases[index].text
        votes[text] = votes.get(text, 0) + float(members[index]) / (1 + len(text) / _LONGEST_USUAL)
    return (
        max(votes, key=votes.__getitem__)[: 2 * _LONGEST_USUAL] + "など" if votes else words.BY_TYPE["noun"]
    )


def propose(pool: Pool, membership: Floats, precedents: Precedents) -> list[list[Proposal]]:
    concepts = (membership / np.maximum(membership.sum(axis=0), 1e-6)).T @ pool.description.concepts
    as_phrases = {phrase.text: phrase for phrase in pool.candidates.phrases}
    proposals = []
    signatures = sign(pool, membership)
    wording = "\n".join(as_phrases)
    for column, (kind, suggested) in enumerate(
        zip(signatures.types, precedents.suggest(signatures), strict=True)
    ):
        members = np.flatnonzero(membership[:, column])
        phrases = [pool.phrases[member] for member in members.tolist()]
        support: dict[str, list[float]] = {}
        for source, header, share in [
            *_sources(phrases, kind, concepts[column]),
            *(("precedent", *one) for one in suggested),
        ]:
            if _HEADER.fullmatch(header) and header not in words.NOT_HEADERS:
                shares = support.setdefault(header, [0.0] * len(SOURCES))
                shares[SOURCES.index(source)] = max(shares[SOURCES.index(source)], share)
        values = Counter(phrase.text for phrase in phrases)
        proposals.append(
            [
                _proposal(
                    header, shares, kind, values, as_phrases.get(header), precedents.uses[header], wording
                )
                for header, shares in support.items()
            ]
        )
    return proposals


def _proposal(
    header: str,
    shares: list[float],
    kind: ColumnType,
    values: Counter[str],
    as_phrase: Phrase | None,
    uses: int,
    wording: str,
) -> Proposal:
    """`as_phrase` is the header as the documents use it, if they do."""
    features = [
        *(share**0.5 for share in shares),
        *(share > 0 for share in shares),
        max(shares),
        sum(shares),
        as_phrase is None,
        as_phrase is not None and as_phrase.type != "noun",
        *(as_phrase is not None and bool(as_phrase.traits & trait) for trait in _HEADER_TRAITS),
        uses > 0,
        log1p(uses),
        header[:2] in wording,
        header[:2] in wording and uses > 0,
        len(header) == 1,
        len(header) > _LONGEST_USUAL,
        header.isascii(),
        header in values,
        len(values) / max(values.total(), 1),
        *(kind == other for other in TYPES),
    ]
    return Proposal(header, np.array(features, np.float32))


def _spelling(key: str) -> str:
    return key.partition("\t")[0]


def _sources(phrases: list[Phrase], kind: ColumnType, concepts: Floats) -> Iterator[tuple[str, str, float]]:
    """(source, header, the share of the phrases that support it)"""

    def commonest(source: str, headers: Iterable[str | None]) -> Iterator[tuple[str, str, float]]:
        for header, count in Counter(filter(None, headers)).most_common(2):
            if count >= _LEAST_SUPPORT * len(phrases) and (count > 1 or len(phrases) < 4):
                yield source, header, count / len(phrases)

    def share(trait: int) -> float:
        return sum(bool(phrase.traits & trait) for phrase in phrases) / max(len(phrases), 1)

    yield "type", _plain_header(phrases, kind), 1.0
    if not phrases:
        return
    yield from commonest("label", (p.label for p in phrases if p.traits & Trait.LABELLED))
    yield from commonest("attribute", (p.label for p in phrases if p.traits & Trait.AFTER_ATTRIBUTE))
    yield from commonest(
        "inner",
        (p.label for p in phrases if p.link == "<inside>" or p.traits & (Trait.APPOSED | Trait.QUOTED)),
    )
    yield from commonest("topic", (_spelling(p.topic) for p in phrases if p.traits & _ANSWERS_TOPIC))
    yield from commonest(
        "before", (_spelling(p.before) for p in phrases if not p.link.startswith("<predicate>"))
    )
    yield from commonest(
        "after", (_spelling(p.after) for p in phrases if p.after != p.predicate or p.traits & Trait.CUT_RIGHT)
    )
    yield from commonest("action", (_action_header(p, kind) for p in phrases))
    yield from commonest("cue", (_cue_header(p) for p in phrases))
    if kind == "quantity":
        yield from commonest("unit", (words.BY_UNIT.get(p.form) for p in phrases))
        return
    yield from commonest("form", (words.BY_FORM.get(p.form) for p in phrases))
    if kind == "date":
        return
    is_named = share(Trait.PROPER | Trait.QUOTED) > 0.5
    heads = (_spelling(p.head) for p in phrases if not (p.traits & Trait.ONE_WORD and is_named))
    yield from commonest("head", (head + "名" * is_named for head in heads if not head.isascii()))
    for concept in np.argsort(-concepts)[:2].tolist():
        header = words.BY_CONCEPT.get(list(CONCEPTS)[concept])
        if header and concepts[concept] >= _LEAST_CONCEPT:
            yield "concept", header, float(concepts[concept])
    yield from commonest("subject", (_subject_header(p, kind) for p in phrases))


def _plain_header(phrases: list[Phrase], kind: ColumnType) -> str:
    if kind == "date" and 3 * sum("t" in phrase.form for phrase in phrases) > len(phrases):
        return "日時"
    return words.BY_TYPE[kind]


def _cue_header(phrase: Phrase) -> str | None:
    if phrase.form == "" and phrase.topic == "<in person>":
        return "年齢"
    if phrase.type == "date" and phrase.traits & Trait.IN_BRACKETS and phrase.sentence == 0:
        # The two ends of a life, as an encyclopedia opens with them.
        if phrase.particle == "-" and phrase.topic.startswith("<"):
            return "生年月日"
        if phrase.link == "-" and phrase.topic.startswith("<"):
            return "没年月日"
    kind = "place" if phrase.form == "in place" else phrase.type
    header = words.by_cue(kind, phrase.particle, _spelling(phrase.after), _spelling(phrase.predicate))
    return None if header in words.OF_PLACES and not phrase.traits & Trait.PROPER else header


def _action_header(phrase: Phrase, kind: ColumnType) -> str | None:
    """発売 and a date make 発売日."""
    action = _spelling(phrase.predicate)
    if not (phrase.traits & Trait.HAS_ACTION and _ACTION.fullmatch(action)):
        return None
    if kind == "date":
        return action + (
            "日時"
            if "t" in phrase.form
            else "日"
            if "d" in phrase.form
            else "年"
            if phrase.form == "y"
            else "時期"
        )
    if kind == "quantity":
        return action + {"人": "者数", "円": "額", "%": "率"}.get(phrase.form, "数")
    if phrase.particle in ("に", "へ"):
        return action + "先"
    if phrase.particle == "から":
        return action + "元"
    if kind == "place" or (phrase.particle == "で" and (kind == "name" or phrase.form == "in place")):
        return action + "場所"
    return action + (
        "者"
        if kind == "person"
        else "対象"
        if phrase.particle == "を"
        else "者"
        if phrase.particle in ("は", "が") and kind == "name"
        else ""
    )


def _subject_header(phrase: Phrase, kind: ColumnType) -> str | None:
    """What a document is about, or what it says that this is."""
    if kind == "person" and phrase.particle in ("は", "が", "("):
        return "氏名" if phrase.traits & (Trait.FULL_NAME | Trait.TITLED) else "名称"
    if phrase.sentence > 0:
        return None
    if phrase.start <= 1 and phrase.particle == "は":
        return "名称"
    if phrase.traits & Trait.ENDS_SENTENCE and not phrase.traits & Trait.PREDICATE:
        return "職業" if phrase.traits & Trait.ROLE else "種類"
    return None
