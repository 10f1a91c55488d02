"""One training step: some documents of one kind, with columns asked for, grown from seeds and taught."""

import random
from collections.abc import Sequence

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from hayami.clustering.columns import reader
from hayami.clustering.columns.candidates import Candidates, most_likely, with_edges
from hayami.clustering.columns.rounds import Pool, all_rivals, no_rivals, read_names, with_seeds
from hayami.clustering.columns.scorer import Scores
from hayami.model.layers import Array, Layers
from hayami.model.projection import project
from hayami.types.vectors import Floats, Ints
from training.examples import Example, Kind, Name, Text

_WORD_DROPOUT = 0.25
_STRAY_SEEDS = 4
_DISCOVERY_SHARE = 0.8
_MOST_COLUMNS = 14


class Gold:
    """The gold values of a step's documents, over their candidates."""

    def __init__(self, examples: Sequence[Example], kept: Sequence[Ints], columns: int) -> None:
        # One more column, which no document states, is the target of whatever should stay empty.
        self.absent = columns
        longest = max(len(own) for own in kept)
        most = max(np.bincount(example.columns).max(initial=1) for example in examples)
        self.credit = np.zeros((len(examples), columns + 1, min(most, 4), longest), np.float32)
        """(documents, columns, values, spans). Values past the last place share it."""
        self.counts = np.zeros(self.credit.shape[:2], np.float32)
        for document, (example, own) in enumerate(zip(examples, kept, strict=True)):
            for column, credit in zip(example.columns, example.credit[:, own], strict=True):
                place = min(int(self.counts[document, column]), self.credit.shape[2] - 1)
                cell = self.credit[document, column, place, : len(own)]
                np.maximum(cell, credit, out=cell)
                self.counts[document, column] += 1
        self.any_credit: Floats = self.credit.max(axis=2)

    def loss(self, scores: Scores, columns: Ints, weights: Floats | None = None) -> Array:
        """Each value should beat the wrong spans and the empty cell, and the empty cell the wrong spans."""
        raised = scores.logits.exp()
        credit = torch.from_numpy(self.credit[:, columns])
        right = (credit @ raised[..., None])[..., 0] + 1e-12
        wrong = (torch.from_numpy(1 - self.any_credit[:, columns]) * raised).sum(-1)
        is_value = credit.amax(-1) > 0
        share = is_value / is_value.sum(-1, keepdim=True).clamp(min=1).sqrt()
        against_all = (share * ((1 + wrong[..., None]) / right).log1p()).sum(-1)
        against_empty = (share * (1 / right).log1p()).sum(-1)
        is_filled = is_value.any(-1)
        by_cell = 0.7 * against_all + 0.3 * against_empty + (1 - 0.7 * is_filled) * wrong.log1p()
        counted = torch.ones_like(by_cell) if weights is None else torch.from_numpy(weights)
        return (by_cell * counted).sum() / counted.sum().clamp(min=1)

    def membership(self, columns: Ints) -> Floats:
        """As a schema has it: one mention of each value."""
        credit = self.credit[:, columns]
        is_first = np.arange(credit.shape[-1]) == credit.argmax(axis=-1)[..., None]
        members = (is_first & (credit == 1)).any(axis=2)
        return np.asarray(members / np.maximum(members.sum(axis=-1, keepdims=True), 1), np.float32)


def step_losses(
    layers: Layers, kind: Kind, examples: list[Example], strangers: list[Name], *, is_accurate: bool
) -> dict[str, Array]:
    """`strangers` name columns that these documents do not state."""
    pool, gold, proposer_loss = _read(layers, kind, examples, is_accurate)
    columns = np.array(random.sample(range(len(kind.names)), min(len(kind.names), _MOST_COLUMNS)))
    # Users ask for some of the columns only, so a span must not count on its own column being there.
    asked = columns[: random.randint(1, len(columns))] if random.random() < 0.35 else columns
    names = [random.choice([kind.names[column][0], *kind.names[column]]) for column in asked]
    asked, names = np.concatenate([asked, np.full(len(strangers), gold.absent)]), names + strangers
    vectors, traits = read_names(layers, [n.passage for n in names], _encoded(layers, names, is_accurate))
    named = pool.name_evidence(vectors, traits, [[name.wording] for name in names])
    frequencies = pool.spans.document_frequencies
    if random.random() < 0.2:  # As for a single document.
        pool.spans.document_frequencies = None
    rounds = [gold.loss(scores, asked) for scores in pool.ask(named)]
    pool.spans.document_frequencies = frequencies
    losses = {"proposer": proposer_loss, "name": rounds[0] * 1.5}
    if len(examples) > 1:
        has_name = random.random() < 0.4
        taught = pool.score(
            named if has_name else None, gold.membership(asked), all_rivals(len(asked)), are_given=True
        )
        losses |= {"asked": rounds[1], "taught": gold.loss(taught, asked)}
    if len(examples) > 2 and random.random() < _DISCOVERY_SHARE:
        losses |= _discovery_losses(pool, gold, columns)
    return losses


def _read(layers: Layers, kind: Kind, examples: list[Example], is_accurate: bool) -> tuple[Pool, Gold, Array]:
    passages = [example.passage for example in examples]
    text = reader.encode(
        layers, passages, _encoded(layers, examples, is_accurate), random.uniform(0, _WORD_DROPOUT)
    )
    logits = reader.propose(layers, text, text.joined([passage.spans for passage in passages]))
    # A value's mentions share its credit, as only one of them need be proposed.
    targets = [
        (e.credit / np.sqrt((e.credit == 1).sum(1, keepdims=True).clip(1))).max(0, initial=0)
        for e in examples
    ]
    target = torch.from_numpy(np.concatenate(targets).astype(np.float32))
    loss = binary_cross_entropy_with_logits(logits, target, reduction="sum") / target.sum().clamp(min=1) / 2

    # The proposer knows the training kinds too well. Noise makes it as unsure as on new ones.
    priors = layers.values(logits) + np.random.normal(0, 0.8, len(logits)).astype(np.float32)
    by_document = np.split(priors, np.cumsum([len(passage.spans) for passage in passages])[:-1])
    kept = []
    for example, prior, own in zip(examples, by_document, targets, strict=True):
        boost = 100 * (own > 0.3) * (np.random.random(len(own)) < 0.7)
        kept.append(most_likely(example.passage.spans, prior + boost, min(len(example.passage.words), 300)))
    spans = [passage.spans[own] for passage, own in zip(passages, kept, strict=True)]
    vectors, traits = (x.split([len(own) for own in kept]) for x in reader.describe(layers, text, spans))
    documents = [
        Candidates([passages[at]], [spans[at]], by_document[at][kept[at]], vectors[at], traits[at])
        for at in range(len(examples))
    ]
    return Pool(layers, documents), Gold(examples, kept, len(kind.names)), loss


def _encoded(layers: Layers, texts: Sequence[Text], is_accurate: bool) -> Array | None:
    if not is_accurate:
        return None
    states = np.concatenate([with_edges(text.encoded.astype(np.float32)) for text in texts])
    return project(layers, layers.constant(states))


def _discovery_losses(pool: Pool, gold: Gold, columns: Ints) -> dict[str, Array]:
    """A seed for each gold column, and some drawn as discovery draws them, which may be of no column."""
    members = gold.membership(columns) > 0
    places = [
        random.choice(found) for own in members.swapaxes(0, 1) if len(found := np.argwhere(own).tolist())
    ]
    own_columns = columns[members.any(axis=(0, 2))]
    noisy = np.where(
        pool.spans.mask > 0, pool.spans.priors + np.random.gumbel(size=pool.spans.mask.shape), -1e3
    )
    is_stray = (gold.any_credit.max(axis=1) == 0) | (np.random.random(noisy.shape) < 0.15)
    strays = np.stack(
        np.unravel_index(np.argsort(-(noisy - 20 * ~is_stray), axis=None)[:_STRAY_SEEDS], noisy.shape), 1
    )
    documents, spans = np.array([*places, *strays.tolist()]).T
    seeds = np.zeros((len(pool.documents), len(documents), noisy.shape[1]), np.float32)
    seeds[documents, np.arange(len(documents)), spans] = 1
    stray_credit = gold.any_credit[strays[:, 0], :, strays[:, 1]]
    targets = np.concatenate([own_columns, stray_credit.argmax(axis=1)])
    # A stray's own column is unknown, not empty.
    is_known = np.concatenate([np.ones(len(places), bool), stray_credit.max(axis=1) > 0])
    weights = np.tile(is_known.astype(np.float32), (len(seeds), 1))

    first = pool.score(None, seeds, no_rivals(len(targets)))
    second = pool.score(None, with_seeds(first.probabilities(pool.layers), seeds), no_rivals(len(targets)))
    return {
        "seed": gold.loss(first, targets, weights * (1 - seeds.sum(axis=-1))) * 0.7,
        "grown": gold.loss(second, targets, weights) * 1.2,
    }
