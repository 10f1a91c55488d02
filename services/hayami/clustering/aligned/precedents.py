"""What columns like these were called in the project's invented tables."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from hayami.clustering.aligned.arrays import Hashes, HashIndex, indicator
from hayami.types.tables import ColumnType
from hayami.types.vectors import Floats

_NEIGHBOURS, _SUGGESTIONS = 8, 4
_LEAST_VOTE = 0.08
_OTHER_TYPE, _OTHER_NAME = 0.7, 0.7


class Signatures(NamedTuple):
    """Each column's most telling cues. Arrays are (columns, cues), padded with 0."""

    cues: Hashes
    strengths: Floats
    """Unit rows."""
    types: list[ColumnType]


@dataclass
class Precedents:
    signatures: Signatures
    headers: list[list[str]]
    """For each column, its names, the best first."""

    @cached_property
    def uses(self) -> Counter[str]:
        return Counter(header for headers in self.headers for header in headers)

    def suggest(self, columns: Signatures) -> list[list[tuple[str, float]]]:
        """For each column, headers with a support from 0 to 1, by a vote of its nearest precedents."""
        index, by_cue, types = self._arrays
        likeness = (indicator(index[columns.cues], by_cue.shape[0], columns.strengths) @ by_cue).toarray()
        likeness *= np.where(np.array(columns.types, str)[:, None] == types, 1, _OTHER_TYPE)
        suggestions = []
        for row in likeness:
            votes: dict[str, float] = {}
            for near in np.argsort(-row, kind="stable")[:_NEIGHBOURS].tolist():
                for place, header in enumerate(self.headers[near]):
                    votes[header] = votes.get(header, 0) + float(row[near]) ** 4 * (
                        _OTHER_NAME if place else 1
                    )
            best = sorted(votes.items(), key=lambda vote: -vote[1])[:_SUGGESTIONS]
            suggestions.append(
                [(header, (vote / (1 + vote)) ** 0.5) for header, vote in best if vote > _LEAST_VOTE]
            )
        return suggestions

    @cached_property
    def _arrays(self) -> tuple[HashIndex, csr_array, np.ndarray]:
        cues, strengths, types = self.signatures
        known = np.union1d(np.zeros(1, np.uint32), cues)
        by_cue = indicator(known.searchsorted(cues), len(known), strengths * (cues > 0)).T.tocsr()
        return HashIndex(known), by_cue, np.array(types, str)
