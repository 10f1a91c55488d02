"""Filling columns in rounds, each of which learns from what the last found in the other documents."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain

import numpy as np

from hayami.clustering.columns import reader
from hayami.clustering.columns.candidates import Candidates, padded, stack
from hayami.clustering.columns.cues import Hashes
from hayami.clustering.columns.members import Regression, members_elsewhere
from hayami.clustering.columns.name_matches import Wording
from hayami.clustering.columns.passages import IS_GRAMMAR, Passage
from hayami.clustering.columns.scorer import ABSENT, Names, Scores, name_evidence, score
from hayami.model.layers import Array, Layers
from hayami.types.vectors import Floats, unit

ANY_SPAN = np.ones((1, 1, 1), np.float32)


class Pool:
    """The candidates of the documents whose columns are learned together. None may be without candidates."""

    def __init__(self, layers: Layers, documents: Sequence[Candidates]) -> None:
        self.layers = layers
        self.documents = documents
        self.spans = stack(layers, documents)
        if len(documents) > 1:
            cues = [{"text": document.spellings, **document.surroundings()} for document in documents]
            self.spans.document_frequencies = {
                name: _document_frequencies([own[name] for own in cues]) for name in cues[0]
            }

    @cached_property
    def regression(self) -> Regression:
        return Regression(self.layers.values(self.spans.vectors), self.spans.mask)

    @cached_property
    def sameness(self) -> Floats:
        """(documents, spans, spans), 1 for two readings of a value, and less for a mere overlap."""
        sameness = self.spans.overlaps * np.float32(0.4)
        for own, document in zip(sameness, self.documents, strict=True):
            own[: len(document), : len(document)][document.likeness > 0] = 1
        return sameness

    def name_evidence(self, vectors: Array, traits: Array, wordings: Sequence[list[Wording]]) -> Array:
        """Of the wordings of a column, which are its name and its description, the best counts."""
        meanings = unit(np.stack([sum(wording.meanings.sum(axis=0) for wording in own) for own in wordings]))
        matches = padded([document.match_names(list(chain(*wordings))) for document in self.documents])
        if matches.shape[2] > len(wordings):
            matches = np.maximum.reduceat(matches, np.cumsum([0, *map(len, wordings[:-1])]), axis=2)
        return name_evidence(self.layers, self.spans, Names(vectors, traits, meanings, matches))

    def score(
        self,
        named: Array | None,
        membership: Floats | None,
        rivals: Floats,
        allowed: Floats = ANY_SPAN,
        *,
        are_given: bool = False,
    ) -> Scores:
        """`are_given` says that the members are a schema's examples, and not the last round's guesses."""
        members = None
        if membership is not None:
            members = members_elsewhere(
                self.layers, self.spans, self.regression, membership, are_given=are_given
            )
        # A schema fills each row by itself, without a batch to count in.
        spans = replace(self.spans, document_frequencies=None) if are_given else self.spans
        if not self.layers.prefers_small_arrays or len(self.documents) == 1:
            return score(self.layers, spans, named, members, rivals, allowed)
        logits = np.full((len(self.documents), len(rivals), spans.mask.shape[1]), ABSENT, np.float32)
        allowed = np.broadcast_to(allowed, logits.shape)
        for at, document in enumerate(self.documents):
            own = slice(at, at + 1), ..., slice(len(document))
            own_named = None if named is None else named[own]
            own_members = members and members.of_document(at, len(document))
            own_spans = spans.of_document(at, len(document))
            logits[own] = score(self.layers, own_spans, own_named, own_members, rivals, allowed[own]).logits
        return Scores(logits)

    def ask(self, named: Array, allowed: Floats = ANY_SPAN) -> list[Scores]:
        """By the names alone; then, in a batch, with what they found in the other documents.

        A third round only hardens the mistakes of the second.
        """
        rivals = all_rivals(named.shape[2])
        first = self.score(named, None, rivals, allowed)
        if len(self.documents) == 1:
            return [first]
        return [first, self.score(named, first.probabilities(self.layers), rivals, allowed)]


def _document_frequencies(by_document: list[Hashes]) -> Floats:
    hashes, counts = np.unique(np.concatenate([np.unique(own) for own in by_document]), return_counts=True)
    return padded([(counts[hashes.searchsorted(own)] - 1) / (len(by_document) - 1) for own in by_document])


def with_seeds(membership: Floats, seeds: Floats) -> Floats:
    """A column that grows from one span keeps that span, or it would drift to the most obvious column."""
    return np.where(seeds.any(axis=-1, keepdims=True), seeds, membership)


def all_rivals(columns: int) -> Floats:
    return 1 - np.eye(columns, dtype=np.float32)


def no_rivals(columns: int) -> Floats:
    return np.zeros((columns, columns), np.float32)


def read_names(layers: Layers, names: Sequence[Passage], encoded: Array | None) -> tuple[Array, Array]:
    text = reader.encode(layers, names, encoded)
    owners = np.repeat(np.arange(len(names)), np.diff(text.origins))
    is_content = ~IS_GRAMMAR[np.concatenate([name.words["tag"] for name in names])]
    counted = (owners == np.arange(len(names))[:, None]) & is_content
    shares = counted / np.maximum(counted.sum(axis=1, keepdims=True), 1)
    return reader.describe_names(layers, text, shares.astype(np.float32))
