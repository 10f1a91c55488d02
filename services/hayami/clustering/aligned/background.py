"""How common each cue is among the documents that the columns are learned from."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hayami.clustering.aligned.arrays import Hashes, find
from hayami.clustering.aligned.candidates import Candidates
from hayami.domain.vectors import Floats, Ints


class Commonness(NamedTuple):
    """Arrays are (phrases, SLOTS), and never count the phrase's own document."""

    ids: Ints
    """The cue's place in the background; 0 for an empty slot or an unknown cue."""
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
        ids = find(self.cues, candidates.cues)
        return Commonness(
            ids, self.documents_with[ids] / np.float32(self.documents), self.phrases_with[ids], self.documents
        )

    def rarity(self) -> Floats:
        """From about 0 for a cue that most phrases have, to about 1.5."""
        rarity: Floats = np.log(self.phrases_with.max() / np.maximum(self.phrases_with, 1) + 1) / 4
        return rarity


def count_background(candidates: Candidates) -> tuple[Background, Commonness]:
    keys = (candidates.cues.astype(np.int64) << 32) | candidates.document[:, None]
    # The leading 0 reserves place 0 even when no slot is empty.
    pairs, inverse, own = np.unique(np.append(0, keys), return_inverse=True, return_counts=True)
    pair = inverse[1:].reshape(keys.shape)
    is_new = np.diff(pairs >> 32, prepend=-1) != 0
    cue_of_pair = np.cumsum(is_new) - 1
    own[cue_of_pair == 0] = 0
    documents_with = np.bincount(cue_of_pair, own > 0).astype(np.float32)
    phrases_with = np.bincount(cue_of_pair, own).astype(np.float32)
    background = Background(
        (pairs[is_new] >> 32).astype(np.uint32), documents_with, phrases_with, candidates.documents
    )
    ids = cue_of_pair[pair]
    share = np.maximum(documents_with[ids] - 1, 0) / np.float32(max(candidates.documents - 1, 1))
    return background, Commonness(
        ids, share, phrases_with[ids] - own[pair].astype(np.float32), candidates.documents - 1
    )
