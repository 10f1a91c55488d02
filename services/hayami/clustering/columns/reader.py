"""The span reader: a context encoder over words, a proposer of spans, and a vector for each span proposed.

It reads each document by itself. What belongs in which column is the scorer's work.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hayami.clustering.columns.cues import BLOCK, Hashes, code_of, inner_cues
from hayami.clustering.columns.passages import CATEGORIES, LONGEST_SPAN, Passage
from hayami.model.layers import Array, Features, Layers
from hayami.types.vectors import Floats, Ints

BLOCKS = ("role", "content", "context_1", "context_2", "context_3", "left", "right", "inner", "place")
"""A span's vector is these, end to end. Each is compared by itself, so a column can rely on any of them."""
NAMED_BLOCKS = 5
"""A column's name is compared with the first five; the others are hashed."""
_LEXICAL_FEATURES = ("word_vector", "encoder", "first_character", "last_character")
_WIDTH = 128
_CATEGORY_WIDTH = 12
_DILATIONS = (1, 2, 4, 1, 8)
_PROPOSER_WIDTH = 48
_CONTEXT_HEADS = 3
_KEY_WIDTH = 12
_WORDS_BEFORE, _WORDS_AFTER = 24, 16
OWN_TRAITS, SHARED_TRAITS = 12, 96
"""A span's or a name's traits: some that the scorer reads as they are, then some that the two compare."""


@dataclass
class Text:
    """Passages end to end, with a vector for each word."""

    passages: Sequence[Passage]
    origins: Ints
    """Where each passage starts, and where the last stops."""
    inputs: Array
    states: Array
    meanings: Floats

    def joined(self, spans: Sequence[Ints]) -> Ints:
        """Spans by passage, as spans of the whole."""
        return np.concatenate([own + origin for own, origin in zip(spans, self.origins, strict=False)])

    def shifted(self, words: Ints, distances: Ints | int) -> Ints:
        """The words at these distances, or their passage's edge."""
        passage = self.origins.searchsorted(words, "right")
        return np.asarray(np.clip(words + distances, self.origins[passage - 1], self.origins[passage] - 1))


def encode(
    layers: Layers, passages: Sequence[Passage], encoded: Array | None, word_dropout: float = 0
) -> Text:
    """`encoded` is (words, ENCODED_WIDTH) from the pretrained encoder, with zeros at edges; or None.

    Training sets `word_dropout`, as if some words were of a field that the model does not know.
    """
    vectors = np.concatenate([passage.word_vectors for passage in passages])
    features = {
        name: layers.embed(
            f"category.{name}", np.concatenate([p.categories[name] for p in passages]), count, _CATEGORY_WIDTH
        )
        for name, count in CATEGORIES.items()
    }
    features["word_vector"] = layers.constant(vectors) * 4
    if encoded is not None:
        features["encoder"] = encoded
    if word_dropout:
        is_known = layers.dropout(layers.constant(np.ones((len(vectors), 1))), word_dropout) > 0
        features |= {name: features[name] * is_known for name in _LEXICAL_FEATURES if name in features}
    inputs = layers.linear("input.fast" if encoded is None else "input.accurate", features, _WIDTH)
    inputs = layers.dropout(_normalise(layers, inputs), 0.1)
    origins = np.cumsum([0, *(len(passage.words) for passage in passages)])
    text = Text(passages, origins, inputs, inputs, np.concatenate([p.meanings for p in passages]))
    words = np.arange(len(vectors))
    for index, dilation in enumerate(_DILATIONS):
        window = {
            "before": layers.take(text.states, text.shifted(words, -dilation)),
            "word": text.states,
            "after": layers.take(text.states, text.shifted(words, dilation)),
        }
        change = layers.relu(layers.linear(f"convolution_{index}", window, _WIDTH))
        text.states = _normalise(layers, text.states + change)
    return text


def propose(layers: Layers, text: Text, spans: Ints) -> Array:
    """For each span, the logit that it is a cell of some column."""
    first, last = spans.T
    states = {"state": text.states}
    hidden = (
        layers.take(layers.linear("proposer.first", states, _PROPOSER_WIDTH), first)
        + layers.take(layers.linear("proposer.last", states, _PROPOSER_WIDTH), last)
        + _span_sums(layers, layers.linear("proposer.inside", states, _PROPOSER_WIDTH) * 0.3, spans)
        + layers.embed(
            "proposer.width", np.minimum(last - first, LONGEST_SPAN - 1), LONGEST_SPAN, _PROPOSER_WIDTH
        )
    )
    return layers.linear("proposer.output", {"hidden": layers.relu(hidden)}, 1)[:, 0] - 3


def describe(layers: Layers, text: Text, spans_by_passage: Sequence[Ints]) -> tuple[Array, Array]:
    """Each span's vector, (spans, blocks, BLOCK); and its traits."""
    spans = text.joined(spans_by_passage)
    first, last = spans.T
    widths = layers.constant((last - first + 1)[:, None])
    parts = {
        "first": layers.take(text.states, first),
        "last": layers.take(text.states, last),
        "mean": _span_sums(layers, text.states, spans) / widths,
        "log_width": layers.log(widths),
    }
    hidden = layers.relu(layers.linear("span", parts, _WIDTH))
    contexts, context_states = _attend(layers, text, spans, hidden)
    summary = {"span": hidden, "context": context_states, "context_words": contexts.reshape(len(spans), -1)}
    role = layers.dropout(layers.relu(layers.linear("role.hidden", summary, _WIDTH)), 0.1)
    meanings = layers.unit(layers.constant(text.meanings[last] + _numpy_sums(text.meanings, spans)))
    learned = _span_sums(layers, layers.linear("content", {"input": text.inputs}, BLOCK), spans)
    blocks = {
        "role": layers.unit(layers.linear("role", {"hidden": role}, BLOCK))[:, None],
        "content": layers.unit(meanings + layers.unit(learned))[:, None],
        **{f"context_{head + 1}": contexts[:, head : head + 1] for head in range(_CONTEXT_HEADS)},
        **{
            name: _weigh_cues(layers, name, own, hidden)
            for name, own in _cues(text, spans_by_passage).items()
        },
    }
    return layers.concatenate([blocks[name] for name in BLOCKS], 1), _traits(
        layers, "traits", {"hidden": role}, {"span": hidden}
    )


def describe_names(layers: Layers, text: Text, weights: Floats) -> tuple[Array, Array]:
    """What each passage asks for, as a name: (names, NAMED_BLOCKS, BLOCK), and its traits.

    `weights` is (names, words), each word's share in each name.
    """
    shares = layers.constant(weights)
    parts = {
        "mean_state": shares @ text.states,
        "mean_input": shares @ text.inputs,
        "last_state": layers.take(text.states, text.origins[1:] - 2),
    }
    hidden = {"hidden": layers.dropout(layers.relu(layers.linear("name.hidden", parts, _WIDTH)), 0.1)}
    vectors = layers.linear("name", hidden, NAMED_BLOCKS * BLOCK).reshape(-1, NAMED_BLOCKS, BLOCK)
    return layers.unit(vectors), _traits(layers, "name.traits", hidden, {"input": parts["mean_input"]})


def _traits(layers: Layers, name: str, hidden: Features, lower: Features) -> Array:
    own = layers.linear(name, hidden, OWN_TRAITS)
    return layers.concatenate([own, layers.linear(f"{name}.shared", {**hidden, **lower}, SHARED_TRAITS)], 1)


def _attend(layers: Layers, text: Text, spans: Ints, hidden: Array) -> tuple[Array, Array]:
    """Each head finds the nearby words that say what the span is, such as its label or its predicate."""
    before = text.shifted(spans[:, :1], -1 - np.arange(_WORDS_BEFORE))
    window = np.concatenate([before, text.shifted(spans[:, 1:], 1 + np.arange(_WORDS_AFTER))], axis=1)
    keys = layers.take(layers.linear("attention.keys", {"state": text.states}, _KEY_WIDTH), window)
    queries = layers.linear("attention.queries", {"span": hidden}, _CONTEXT_HEADS * _KEY_WIDTH)
    # One head starts out looking left, one right and one both ways, each more at near words than at far.
    nearness = -0.15 * np.concatenate([np.arange(_WORDS_BEFORE), np.arange(_WORDS_AFTER)])
    is_after = np.arange(window.shape[1]) >= _WORDS_BEFORE
    leanings = np.stack([nearness * 2 - 3 * is_after, nearness * 2 - 3 * ~is_after, nearness / 2])
    logits = queries.reshape(-1, _CONTEXT_HEADS, _KEY_WIDTH) @ keys.swapaxes(1, 2) * 0.3
    logits = (
        logits + layers.constant(leanings) + 5 * layers.parameter("attention.distance", leanings.shape, 0.0)
    )
    attention = layers.softmax(logits)
    contexts = layers.unit(attention @ layers.constant(text.meanings.take(window, axis=0)))
    return contexts, (attention @ keys).reshape(len(spans), -1)


def _cues(text: Text, spans_by_passage: Sequence[Ints]) -> dict[str, dict[str, Hashes]]:
    found = [
        {
            "left": {name: cue[spans[:, 0]] for name, cue in passage.cues.left.items()},
            "right": {name: cue[spans[:, 1]] for name, cue in passage.cues.right.items()},
            "inner": inner_cues(passage.words, passage.cues, passage.categories["last_character"], spans),
            "place": {name: cue[spans[:, 0]] for name, cue in passage.cues.place.items()},
        }
        for passage, spans in zip(text.passages, spans_by_passage, strict=True)
    ]
    return {
        block: {name: np.concatenate([one[block][name] for one in found]) for name in cues}
        for block, cues in found[0].items()
    }


def _weigh_cues(layers: Layers, block: str, cues: dict[str, Hashes], hidden: Array) -> Array:
    """The sum of the cues' codes, each weighted by how much it tells of such a span."""
    matrix = layers.matrix(f"cues.{block}", dict.fromkeys(cues, 1), _WIDTH)
    weights = 1 + layers.tanh(hidden @ matrix.T * 0.05)
    codes = layers.constant(code_of(np.stack(list(cues.values()), axis=1)))
    return layers.unit(weights[:, None] @ codes)


def _span_sums(layers: Layers, vectors: Array, spans: Ints) -> Array:
    sums = vectors.cumsum(0)
    return layers.take(sums, spans[:, 1]) - layers.take(sums, spans[:, 0] - 1)


def _numpy_sums(vectors: Floats, spans: Ints) -> Floats:
    return np.asarray(_span_sums(Layers({}), vectors, spans))


def _normalise(layers: Layers, x: Array) -> Array:
    return layers.unit(x) * (0.7 * _WIDTH**0.5)
