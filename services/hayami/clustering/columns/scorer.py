"""The column scorer: how well each span fits each column, given the column's name and its other members.

Arrays here are (documents, features, columns, spans), or without the features.
"""

from dataclasses import dataclass

import numpy as np

from hayami.clustering.columns.name_matches import PARTS, PLACES
from hayami.clustering.columns.reader import BLOCKS, NAMED_BLOCKS, OWN_TRAITS
from hayami.model.layers import Array, Features, Layers
from hayami.types.vectors import Floats

_HIDDEN = 32
_RIVALRY_HIDDEN = 8
_TRAIT_GROUPS = 4
_LARGEST_LOGIT = 20.0
ABSENT = -40.0
"""The logit of padding, and of a span that a column may not take."""


@dataclass
class Spans:
    """The candidates of some documents, padded to one length."""

    vectors: Array
    """(documents, blocks, spans, BLOCK)"""
    traits: Array
    """(documents, spans, traits)"""
    priors: Floats
    """(documents, spans), the proposer's logits."""
    mask: Floats
    """(documents, spans), 0 for padding."""
    overlaps: Floats
    """(documents, spans, spans), 1 where two share a word."""
    document_frequencies: dict[str, Floats] | None = None
    """Each (documents, spans): the share of the other documents with the same text, or surroundings."""

    def of_document(self, at: int, count: int) -> "Spans":
        """Its `count` spans, without padding."""
        own = slice(at, at + 1), slice(count)
        frequencies = {name: x[own] for name, x in (self.document_frequencies or {}).items()}
        vectors, overlaps = self.vectors[at : at + 1, :, :count], self.overlaps[own][..., :count]
        return Spans(vectors, self.traits[own], self.priors[own], self.mask[own], overlaps, frequencies)


@dataclass
class Names:
    vectors: Array
    """(columns, NAMED_BLOCKS, BLOCK)"""
    traits: Array
    """(columns, traits)"""
    meanings: Floats
    """(columns, BLOCK), the mean of their words'."""
    matches: Floats
    """(documents, PARTS x PLACES, columns, spans)"""


@dataclass
class Members:
    """What each column holds in the documents other than the one being scored."""

    centroids: Array
    """(documents, blocks, columns, BLOCK)"""
    regression: Floats
    """(documents, columns, spans), by ridge regression from the spans' vectors to membership."""
    statistics: dict[str, Floats]
    """Each (documents, columns)."""
    is_known: Floats | None = None
    """(columns,), 0 for a column that has only its name to go by."""

    def of_document(self, at: int, count: int) -> "Members":
        statistics = {name: x[at : at + 1] for name, x in self.statistics.items()}
        return Members(self.centroids[at : at + 1], self.regression[at : at + 1, :, :count], statistics)


@dataclass
class Scores:
    logits: Array

    def probabilities(self, layers: Layers) -> Floats:
        """Within a document the spans compete with each other, and with leaving the cell empty."""
        raised = np.exp(layers.values(self.logits))
        return np.asarray(raised / (1 + raised.sum(axis=-1, keepdims=True)))


def name_evidence(layers: Layers, spans: Spans, names: Names) -> Array:
    """The names' part of the scorer's hidden layer, which stays the same from round to round."""
    named = spans.vectors[:, :NAMED_BLOCKS].swapaxes(2, 3)
    matches = layers.constant(names.matches)
    documents, count, _ = spans.traits.shape
    asked = names.traits[:, OWN_TRAITS:].reshape(len(names.traits), _TRAIT_GROUPS, -1).swapaxes(0, 1)
    offered = spans.traits[..., OWN_TRAITS:].reshape(documents, count, _TRAIT_GROUPS, -1).swapaxes(1, 2)
    features = {
        "traits": asked @ offered.swapaxes(2, 3) * 0.2,
        **_by_block("learned", names.vectors.swapaxes(0, 1) @ named * 4),
        **_by_block("meaning", layers.constant(names.meanings) @ named * 2),
        **_split([f"{part}_{place}" for part in PARTS for place in PLACES], matches * 2),
    }
    traits = layers.linear("scorer.name_traits", {"traits": names.traits[:, :OWN_TRAITS]}, _HIDDEN)
    return layers.pointwise("scorer.name", features, _HIDDEN) + traits.T[None, :, :, None]


def score(
    layers: Layers,
    spans: Spans,
    named: Array | None,
    members: Members | None,
    rivals: Floats,
    allowed: Floats,
) -> Scores:
    """`named` is from `name_evidence`. `rivals` is (columns, columns), 1 where two compete for spans.

    `allowed` broadcasts to (documents, columns, spans), and is 0 for a span that a column may not take.
    """
    alone = {"traits": spans.traits[..., :OWN_TRAITS], "prior": layers.constant(spans.priors[..., None] / 3)}
    hidden = layers.linear("scorer.span", alone, _HIDDEN)
    if spans.document_frequencies:
        shared = {name: layers.constant(x[..., None] * 2) for name, x in spans.document_frequencies.items()}
        hidden = hidden + layers.linear("scorer.document_frequency", shared, _HIDDEN)
    hidden = hidden.swapaxes(1, 2)[:, :, None]
    if named is not None:
        hidden = hidden + named
    if members is not None:
        hidden = hidden + _member_evidence(layers, spans, members)
    hidden = layers.relu(hidden)
    barred = layers.constant(ABSENT * (1 - allowed * spans.mask[:, None]))
    logits = _bounded(layers, layers.pointwise("scorer.output", {"hidden": hidden}, 1)[:, 0] * 2 - 4)
    logits = logits + _rivalry(layers, spans, logits, barred, rivals)
    return Scores(_bounded(layers, logits) + barred)


def _member_evidence(layers: Layers, spans: Spans, members: Members) -> Array:
    cohesion = (members.centroids * members.centroids).sum(-1).swapaxes(1, 2)
    column = {
        **{name: layers.constant(value[..., None]) for name, value in members.statistics.items()},
        **{f"cohesion_{block}": cohesion[..., at : at + 1] for at, block in enumerate(BLOCKS)},
    }
    # A block counts for as much as the members agree on it, in a way that is learned.
    trust = 1 + layers.tanh(layers.linear("scorer.trust", column, len(BLOCKS)))
    weighted = members.centroids * trust.swapaxes(1, 2)[..., None] * 3
    regression = layers.constant(members.regression[:, None] * 4)
    similarities = layers.concatenate([weighted @ spans.vectors.swapaxes(2, 3), regression], 1)
    best = layers.max(similarities).swapaxes(1, 2)
    column |= {f"best_{name}": best[..., at : at + 1] for at, name in enumerate((*BLOCKS, "regression"))}
    bias = layers.linear("scorer.column", column, _HIDDEN).swapaxes(1, 2)[..., None]
    evidence = (
        layers.pointwise("scorer.members", _split([*BLOCKS, "regression"], similarities), _HIDDEN) + bias
    )
    return evidence if members.is_known is None else evidence * layers.constant(members.is_known[:, None])


def _rivalry(layers: Layers, spans: Spans, logits: Array, barred: Array, rivals: Floats) -> Array:
    """A correction for the column's other spans, and for the other columns that want this one."""
    raised = layers.exp(logits + barred)
    total = 1 + raised.sum(-1)[..., None]
    probability = raised / total
    claimed = layers.constant(rivals) @ probability
    features = {
        "logit": logits / 4,
        "log_probability": (logits - layers.log(total)) / 4,
        "probability": probability,
        "rival_probability": claimed,
        "rival_overlap": claimed @ layers.constant(spans.overlaps),
        "rival_logit": layers.log(1 + layers.constant(rivals) @ raised) / 4,
        "constant": layers.constant(np.ones(logits.shape, np.float32)),
    }
    hidden = layers.pointwise(
        "rivalry.hidden", {name: x[:, None] for name, x in features.items()}, _RIVALRY_HIDDEN
    )
    return layers.pointwise("rivalry.output", {"hidden": layers.relu(hidden)}, 1)[:, 0]


def _bounded(layers: Layers, logits: Array) -> Array:
    return layers.tanh(logits / _LARGEST_LOGIT) * _LARGEST_LOGIT


def _by_block(name: str, similarities: Array) -> Features:
    return _split([f"{name}_{block}" for block in BLOCKS[:NAMED_BLOCKS]], similarities)


def _split(names: list[str], stacked: Array) -> Features:
    """Names the features of one array, without taking it apart."""
    return {"+".join(names): stacked}
