"""How common each cue is among the documents that the columns are learned from."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hayami.clustering.aligned.arrays import Hashes, HashIndex, number, opens_run
from hayami.clustering.aligned.candidates import Candidates
from hayami.types.vectors import Floats, Ints


class Commonness(NamedTuple):
    """Arrays are (phrases, SLOTS), and never count the phrase's own document."""

    ids: Ints
    """The cue's place in the background; 0 for an unknown cue."""
    share: Floats
    """The share of documents that have the cue."""
    phrases: Floats
    """How many phrases have it."""
    documents: int


@dataclass
class Background:
    cues: Hashes
    """Sorted, and starting with 0."""
    documents_with: Floats
    phrases_with: Floats
    documents: int

    def look_up(self, candidates: Candidates) -> Commonness:
        """For documents that the background was not counted from."""
        ids = self._index[candidates.cues]
        return Commonness(
            ids, self.documents_with[ids] / np.float32(self.documents), self.phrases_with[ids], self.documents
        )

    @cached_property
    def _index(self) -> HashIndex:
        return HashIndex(self.cues)

    @cached_property
    def rarity(self) -> Floats:
        """From about 0 for a cue that most phrases have, to about 1.5."""
        rarity: Floats = np.log(self.phrases_with.max() / np.maximum(self.phrases_with, 1) + 1) / 4
        return rarity


def count_background(candidates: Candidates) -> tuple[Background, Commonness]:
    # A use is one document's use of a cue. The uses of one cue are numbered in a row.
    uses = number(candidates.document, candidates.cues)
    cues = np.zeros(uses.max() + 1, np.uint32)
    cues[uses] = candidates.cues
    own = (np.bincount(uses.ravel()) * (cues > 0)).astype(np.float32)
    is_new = opens_run(cues) & (cues > 0)
    id_of_use = np.cumsum(is_new, dtype=np.intp)
    documents_with = np.bincount(id_of_use, own > 0).astype(np.float32)
    phrases_with = np.bincount(id_of_use, own).astype(np.float32)
    background = Background(
        np.append(np.uint32(0), cues[is_new]), documents_with, phrases_with, candidates.documents
    )
    others = candidates.documents - 1
    ids = id_of_use[uses]
    share = ((documents_with - 1).clip(0) / max(others, 1)).astype(np.float32)
    return background, Commonness(ids, share[ids], phrases_with[ids] - own[uses], others)
