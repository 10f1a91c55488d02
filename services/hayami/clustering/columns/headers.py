"""Names for discovered columns. The text and the most similar training columns propose; a classifier picks."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import log1p

import numpy as np
from scipy.special import expit

from hayami.clustering.columns.candidates import Candidates
from hayami.clustering.columns.choices import Choice
from hayami.clustering.columns.header_proposals import SOURCES, propose_headers
from hayami.clustering.columns.span_types import TYPES
from hayami.model.layers import Array, Layers
from hayami.model.weights import load_model
from hayami.types.vectors import Floats, Ints, unit

_HEADER = re.compile(r"[^\W\d_][\w・]{1,11}")
_STEM = re.compile(r"[^\Wぁ-ゖ]{2,}")
_SIGNATURE_BLOCKS = 2
_NEIGHBOURS = 24
_TEMPERATURE = 0.06
_GENERAL_KINDS = 14
"""A pair of characters in the headers of this many training kinds belongs to no domain."""
_LEAST_PROBABILITY = 0.08
_HIDDEN = 24
_CONTEXT = 14


@dataclass
class KnownColumns:
    """The columns of the training tables."""

    signatures: Floats
    headers: list[list[str]]
    kinds: Ints

    def __post_init__(self) -> None:
        owned = {
            (kind, h)
            for kind, headers in zip(self.kinds.tolist(), self.headers, strict=True)
            for h in headers
        }
        self.header_kinds = Counter(header for _, header in owned)
        self.pair_kinds = Counter(
            pair for _, pair in {(kind, p) for kind, h in owned for p in _stem_pairs(h)}
        )


@dataclass
class Members:
    """What a column's cells are, and what stands around them."""

    signature: Floats
    type_shares: Floats
    values: list[str]
    before: list[str]
    after: list[str]
    proposals: dict[str, Counter[str]]
    """By source, how many members propose each header."""


def name_columns(
    documents: Sequence[Candidates], columns: Sequence[list[list[Choice]]], taken: Sequence[str]
) -> list[str]:
    """Distinct where the evidence allows: the column that wants a name most gets it."""
    text = "\n".join(passage.text for document in documents for passage in document.passages)
    described = [describe_members(documents, [[c.span for c in own] for own in column]) for column in columns]
    bids = []
    for place, members in enumerate(described):
        headers, features = header_features(members, text, _known_columns())
        if headers:
            probabilities = expit(score_headers(load_model().layers, features)).tolist()
            bids += [(p, -place, header) for p, header in zip(probabilities, headers, strict=True)]
    names: dict[int, str] = {}
    for probability, place, header in sorted(bids, reverse=True):
        if (
            probability >= _LEAST_PROBABILITY
            and -place not in names
            and header not in (*taken, *names.values())
        ):
            names[-place] = header
    return [names.get(place) or _by_example(members.values) for place, members in enumerate(described)]


def _by_example(values: list[str]) -> str:
    """Where nothing names a column, a short and common value does: 配線など."""
    counts = Counter(values)
    return max(counts, key=lambda value: counts[value] / (6 + len(value)))[:12] + "など"


def describe_members(documents: Sequence[Candidates], spans: Sequence[Sequence[int]]) -> Members:
    """`spans` is by document. Only the first value of a list is looked at."""
    filled = [(document, own[0]) for document, own in zip(documents, spans, strict=True) if len(own)]
    types = np.bincount([document.types[span] for document, span in filled], minlength=len(TYPES))
    centroid = np.mean([document.vectors[span, :_SIGNATURE_BLOCKS] for document, span in filled], axis=0)
    members = Members(unit(unit(centroid).ravel()), types / len(filled), [], [], [], defaultdict(Counter))
    for document, span in filled:
        passage, first, last = document.locate(span)
        start, end = int(passage.words["start"][first]), int(passage.words["end"][last])
        members.values.append(passage.text[start:end])
        members.before.append(passage.text[max(start - _CONTEXT, 0) : start])
        members.after.append(passage.text[end : end + _CONTEXT])
        for source, header in propose_headers(passage, first, last, TYPES[types.argmax()]):
            members.proposals[source][header] += 1
    return members


def header_features(members: Members, text: str, known: KnownColumns) -> tuple[list[str], dict[str, Floats]]:
    """The headers that the column might have, and their features."""
    similarities = known.signatures @ members.signature
    nearest = np.argsort(-similarities, kind="stable")[:_NEIGHBOURS]
    weights = np.exp((similarities[nearest] - similarities[nearest[0]]) / _TEMPERATURE)
    votes: dict[str, float] = defaultdict(float)
    endings: dict[str, float] = defaultdict(float)
    for column, weight in zip(nearest.tolist(), (weights / weights.sum()).tolist(), strict=True):
        for header in known.headers[column]:
            votes[header] += weight
        for ending in {header[-length:] for header in known.headers[column] for length in (1, 2)}:
            endings[ending] += weight
    count = len(members.values)
    own = [
        h for found in members.proposals.values() for h, n in found.most_common(6) if n >= min(2, count / 2)
    ]
    # A header from another table must not bring the words of its domain with it.
    borrowed = [h for h in sorted(votes, key=votes.__getitem__, reverse=True) if _is_at_home(h, text, known)]
    headers = [header for header in dict.fromkeys([*own, *borrowed[:20]]) if _HEADER.fullmatch(header)]

    def share(part: str, contexts: list[str]) -> float:
        return sum(part in context for context in contexts) / count

    def features(header: str) -> dict[str, float]:
        return {
            **{source: (members.proposals[source][header] / count) ** 0.5 for source in SOURCES},
            "votes": votes.get(header, 0) ** 0.5,
            "last_character_votes": endings.get(header[-1:], 0),
            "last_pair_votes": endings.get(header[-2:], 0) ** 0.5,
            "nearest_similarity": float(similarities[nearest[0]]) * 3 - 2,
            "kinds": log1p(known.header_kinds[header]) / 2,
            "ending_kinds": log1p(known.pair_kinds[header[-2:]]) / 3,
            "in_text": header in text,
            "opening_in_text": header[:2] in text,
            "before": share(header, members.before),
            "opening_before": share(header[:2], members.before),
            "ending_before": share(header[-2:], members.before),
            "opening_after": share(header[:2], members.after),
            "opening_inside": share(header[:2], members.values),
            "is_value": members.values.count(header) / count,
            "variety": len(set(members.values)) / count,
            "length": len(header) / 4 - 1,
            "is_pair": len(header) == 2,
            "is_latin": header.isascii(),
            **dict(zip(TYPES, members.type_shares.tolist(), strict=True)),
        }

    rows = list(map(features, headers))
    return headers, {
        name: np.array([[row[name]] for row in rows], np.float32) for name in (rows[0] if rows else ())
    }


def score_headers(layers: Layers, features: dict[str, Floats]) -> Array:
    """The logit that each is a right name."""
    given = {name: layers.constant(values) for name, values in features.items()}
    hidden = layers.relu(layers.linear("header.hidden", given, _HIDDEN))
    return layers.linear("header.output", {"hidden": hidden}, 1)[:, 0]


def _is_at_home(header: str, text: str, known: KnownColumns) -> bool:
    """Whether each of its words occurs in the documents, or is one that any table might use."""

    def is_familiar(stem: str) -> bool:
        is_shared = [
            stem[at : at + 2] in text or known.pair_kinds[stem[at : at + 2]] >= _GENERAL_KINDS
            for at in range(len(stem) - 1)
        ]
        # Each character but a closing suffix must lie in such a pair.
        return is_shared[0] and all(a or b for a, b in pairwise(is_shared))

    return all(map(is_familiar, _STEM.findall(header)))


def _stem_pairs(header: str) -> list[str]:
    return [stem[at : at + 2] for stem in _STEM.findall(header) for at in range(len(stem) - 1)]


@cache
def _known_columns() -> KnownColumns:
    model = load_model()
    weights = model.layers.weights
    return KnownColumns(
        weights["known.signatures"], model.known_headers, weights["known.kinds"].astype(np.intp)
    )
