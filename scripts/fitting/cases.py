"""One labelled set's pool, and how well columns of it match the gold."""

import numpy as np

from fitting.labelled import NEARLY, Labelled
from hayami.clustering.aligned.candidates import NAMED_CUES
from hayami.clustering.aligned.membership import choose
from hayami.clustering.aligned.pool import BLOCKS, Pool
from hayami.clustering.aligned.weights import Network, sigmoid
from hayami.domain.vectors import Bools, Floats
from hayami.clustering.aligned.tuning import T

_ROLE_CUES = [NAMED_CUES.index(n) for n in ("link", "particle", "before link", "particle after", "type particle predicate")]
_ROLE_BLOCKS = [BLOCKS.index(name) for name in ("before", "after", "predicate", "window")]


class Case:
    def __init__(self, labelled: Labelled, salience: Network) -> None:
        self.labelled = labelled
        self.pool = Pool(labelled.candidates, labelled.common, salience)
        self.labels = labelled.labels[self.pool.source]
        self.typical = self._typical()

    def _typical(self) -> Bools:
        """Gold gives texts, not places. Of a text's mentions, those most like the column's others are meant."""
        pool, typical = self.pool, self.labels == 1
        for column in typical.T:
            right = np.flatnonzero(column)
            cues, texts = pool.cue_ids[right][:, _ROLE_CUES], pool.text[right]
            likeness = np.mean([pool.blocks[b][right] @ pool.blocks[b][right].T for b in _ROLE_BLOCKS], axis=0)
            likeness += (cues[:, None] == cues).mean(axis=2)
            scores = (likeness * (pool.row[right, None] != pool.row[right])) @ (1 / np.bincount(texts)[texts])
            best = np.zeros(pool.text.max() + 1)
            np.maximum.at(best, texts, scores)
            column[right[scores + 1e-6 < 0.9 * best[texts]]] = False
        return typical

    def f1(self, cells: Bools) -> Floats:
        """(columns, gold columns)"""
        pool, counts = self.pool, self.labelled.counts
        hits = np.add.reduceat(cells[:, :, None] & (self.labels > 0)[:, None], pool.row_starts, dtype=np.int16)
        hits = np.minimum(hits, counts[pool.document[pool.row_starts], None]).sum(axis=0)
        f1: Floats = 2 * hits / (cells.sum(axis=0)[:, None] + counts.sum(axis=0))
        return f1

    def gold_membership(self) -> Floats:
        members = choose(self.pool, self.typical * (0.5 + sigmoid(self.pool.salience))[:, None], 0.1)
        membership: Floats = np.float32(0.9) * members[:, members.sum(axis=0) > 1]
        return membership

    def targets(self, membership: Floats) -> tuple[Floats, Floats]:
        """(phrases, columns) labels and weights: each column should become the gold column that it is most like."""
        f1 = self.f1(choose(self.pool, membership, 0.3))
        gold, best = f1.argmax(axis=1), f1.max(axis=1)
        labels = self.labels[:, gold]
        weights = np.clip((best - 0.15) * 2.5, 0, 1) * np.where(best >= 0.7 * f1.max(axis=0)[gold], 1, 0.3)
        weights /= np.sqrt(np.maximum(np.count_nonzero(labels, axis=0) / 20, 1))
        exact_exists = self.pool.row_max(labels)[self.pool.row] == 1
        soft = np.where(labels == NEARLY, np.where(exact_exists, T["half"], 0.9), labels)
        return soft, weights * np.where((labels == 1) & ~self.typical[:, gold], 0.1, 1)
