"""Items grouped into ranked columns, by a merge tree or by the vocabulary's classes."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from hayami.clustering.published.items import Item, item_vectors
from hayami.clustering.published.rules import CutCurves, choose_cut, norm
from hayami.clustering.published.tree import build_tree
from hayami.types.batch import Batch
from hayami.types.tables import Cut, CutRule
from hayami.types.vectors import Floats, WordVectors, unit

_CURVE_POINTS = 100


@dataclass
class Group:
    items: list[Item]
    importance: float
    vectors: Floats
    """(items, dimensions)"""

    def closeness(self) -> list[float]:
        """Each item's cosine to the group's centre, from 0 to 1."""
        units = unit(self.vectors)
        return list(map(float, np.clip(units @ unit(units.sum(axis=0)), 0, 1)))


def group_by_tree(items: list[Item], batch: Batch, rule: CutRule) -> tuple[list[Group], Cut | None]:
    """Most important first. Items without a vector cannot be placed; they make up a last group."""
    vectors = item_vectors(items, batch.vectors)
    placed = vectors.any(axis=1)

    def group(rows: list[int], importance: float) -> Group:
        return Group([items[row] for row in rows], importance, vectors[rows])

    rest = [] if placed.all() else [group(np.flatnonzero(~placed).tolist(), 0.0)]
    if not len(rows := np.flatnonzero(placed)):
        return rest, None
    tree = build_tree(vectors[rows], [{mention.document for mention in items[row].mentions} for row in rows])
    curves = choose_cut(tree, len(batch.documents), rule)
    nodes = tree.cut(curves.k)
    importances = norm(tree.densities[nodes]) * norm(tree.filled[nodes].astype(np.float64))
    groups = [
        group(rows[tree.order[tree.stretches[nodes[index]]]].tolist(), float(importances[index]))
        for index in np.lexsort((-tree.filled[nodes], -importances))
    ]
    return groups + rest, _describe(curves, items, tree.size, rule)


def group_by_class(words: list[Item], vectors: WordVectors) -> list[Group]:
    """Akano's columns, by word count. A compound outside the vocabulary goes with its last known part."""
    if vectors.classes is None:
        raise ValueError("The kmeans method needs vectors that were embedded with classes=True.")
    classes = dict(zip(vectors.keys, vectors.classes.tolist(), strict=True))
    members: defaultdict[int, list[int]] = defaultdict(list)
    for row, word in enumerate(words):
        members[next((classes[key] for key in reversed(word.keys) if classes[key] >= 0), -1)].append(row)
    unplaced = members.pop(-1, None)
    counts = [sum(words[row].count for row in rows) for rows in members.values()]
    importances = norm(np.array(counts, np.float64)).tolist() if counts else []
    ranked = sorted(zip(importances, members.values(), strict=True), key=lambda pair: -pair[0])
    if unplaced:
        ranked.append((0.0, unplaced))
    matrix = item_vectors(words, vectors)
    return [Group([words[row] for row in rows], importance, matrix[rows]) for importance, rows in ranked]


def _describe(curves: CutCurves, items: list[Item], placed: int, rule: CutRule) -> Cut:
    """The curves change fastest at small k, so the samples lie closest there."""
    most = len(curves.score)
    points = np.arange(most)
    if most > _CURVE_POINTS:
        points = np.union1d(np.linspace(0, (most - 0.5) ** 0.5, _CURVE_POINTS) ** 2 // 1, [curves.k - 1])
        points = points.astype(np.intp)
    return Cut(
        stage="sentences" if items[0].mentions[0].type == "sentence" else "words",
        rule=rule,
        items=placed,
        chosen=curves.k,
        k=(points + 1).tolist(),
        cover=curves.cover[points].round(4).tolist(),
        density=curves.density[points].round(4).tolist(),
        score=curves.score[points].round(4).tolist(),
        threshold=None if curves.threshold is None else round(curves.threshold, 4),
    )
