"""One labelled set's pool, and how well columns of it match the gold."""

import numpy as np

from fitting.labelled import NEARLY, Labelled
from hayami.clustering.aligned.background import Background
from hayami.clustering.aligned.candidates import NAMED_CUES
from hayami.clustering.aligned.membership import choose
from hayami.clustering.aligned.pool import BLOCKS, Pool
from hayami.clustering.aligned.weights import Network, sigmoid
from hayami.types.vectors import Bools, Floats, Ints

_ROLE_CUES = [
    NAMED_CUES.index(n)
    for n in ("link", "particle", "before link", "particle after", "type particle predicate")
]
_ROLE_BLOCKS = [BLOCKS.index(name) for name in ("before", "after", "predicate", "window")]


class Case:
    def __init__(self, labelled: Labelled, salience: Network, background: Background | None = None) -> None:
        """With a `background`, the documents are new to it."""
        self.labelled = labelled
        self.pool = Pool(
            labelled.candidates,
            background.look_up(labelled.candidates) if background else labelled.common,
            salience,
        )
        self.labels = labelled.labels[self.pool.source]
        self.typical = self._typical()

    def _typical(self) -> Bools:
        """Gold gives texts, not places: the mentions most like the column's other cells are meant."""
        pool, typical = self.pool, self.labels == 1
        for column in typical.T:
            right = np.flatnonzero(column)
            cues, texts = pool.cue_ids[right][:, _ROLE_CUES], pool.text[right]
            likeness = np.mean(
                [pool.blocks[b][right] @ pool.blocks[b][right].T for b in _ROLE_BLOCKS], axis=0
            )
            likeness += (cues[:, None] == cues).mean(axis=2)
            scores = (likeness * (pool.row[right, None] != pool.row[right])) @ (1 / np.bincount(texts)[texts])
            best = np.zeros(pool.text.max() + 1)
            np.maximum.at(best, texts, scores)
            column[right[scores + 1e-6 < 0.9 * best[texts]]] = False
        return typical

    def f1(self, cells: Bools) -> Floats:
        """(columns, gold columns)"""
        pool, counts = self.pool, self.labelled.counts
        hits = np.add.reduceat(
            cells[:, :, None] & (self.labels > 0)[:, None], pool.row_starts, dtype=np.int16
        )
        hits = np.minimum(hits, counts[pool.document[pool.row_starts], None]).sum(axis=0)
        f1: Floats = 2 * hits / np.maximum(cells.sum(axis=0)[:, None] + counts.sum(axis=0), 1)
        return f1

    def gold_membership(self) -> Floats:
        members = choose(self.pool, self.typical * (0.5 + sigmoid(self.pool.salience))[:, None], 0.1)
        membership: Floats = np.float32(0.9) * members[:, members.sum(axis=0) > 1]
        return membership

    def aims(self, membership: Floats) -> tuple[Ints, Floats]:
        """The gold column that each column is most like and should become, and how much it counts."""
        f1 = self.f1(choose(self.pool, membership, 0.3))
        gold, best = f1.argmax(axis=1), f1.max(axis=1)
        weights = np.clip((best - 0.15) * 2.5, 0, 1) * np.where(best >= 0.7 * f1.max(axis=0)[gold], 1, 0.3)
        return gold, weights

    def targets(self, gold: Ints, weights: Floats) -> tuple[Floats, Floats]:
        """(phrases, columns) labels and weights."""
        labels = self.labels[:, gold]
        weights = weights / np.sqrt(np.maximum(np.count_nonzero(labels, axis=0) / 20, 1))
        exact_exists = self.pool.row_max(labels)[self.pool.row] == 1
        soft = np.where(labels == NEARLY, np.where(exact_exists, 0.55, 0.9), labels)
        return soft, self.labelled.weight * weights * np.where((labels == 1) & ~self.typical[:, gold], 0.1, 1)
