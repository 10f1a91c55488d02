"""Which of the drafted columns a reader would want, and in what order."""

import numpy as np

from hayami.clustering.aligned.arrays import side_by_side
from hayami.clustering.aligned.membership import Character
from hayami.clustering.aligned.pool import BLOCKS, Pool
from hayami.clustering.aligned.weights import sigmoid
from hayami.domain.vectors import Bools, Floats, unit
from hayami.clustering.aligned.tuning import T


def column_features(pool: Pool, chances: Floats, cells: Bools, character: Character) -> Floats:
    """(columns, features) for `Weights.rank`."""
    members = chances * cells
    sizes, total = np.maximum(cells.sum(axis=0), 1), np.maximum(members.sum(axis=0), 1e-6)
    shares = (members / total).T
    texts = pool.candidates.fields["text"][pool.source]
    variety = np.array([len(set(texts[column].tolist())) for column in cells.T]) / sizes
    rows = np.count_nonzero(pool.row_max(members), axis=0)
    coverage = rows / pool.candidates.documents
    salience = shares @ sigmoid(pool.salience)
    return side_by_side(
        character.features,
        variety,
        coverage,
        np.sqrt(coverage),
        np.log(sizes / np.maximum(rows, 1)),
        total / sizes,
        salience,
        coverage * salience,
        total / np.maximum(chances.sum(axis=0), 1e-6),
        shares @ pool.description.traits,
        shares @ pool.description.concepts * T["rc"],
    )


def rival_features(pool: Pool, chances: Floats, cells: Bools, character: Character, features: Floats, worth: Floats) -> Floats:
    """(columns, features) for `Weights.rerank`: how each column stands to the worthier ones."""
    marks = cells.astype(np.float32)
    sizes = np.maximum(marks.sum(axis=0), 1)[:, None]
    touched = ((marks + pool.overlaps @ marks + pool.same_text @ marks) > 0).astype(np.float32)
    same_sentence = (pool.same_sentence @ marks > 0).astype(np.float32)
    is_worthier = worth[None, :] > worth[:, None]
    values, contexts = (unit(marks.T @ pool.blocks[BLOCKS.index(name)]) for name in ("phrase", "window"))
    shared = marks.T @ touched / sizes
    relations = [shared, np.minimum(shared, shared.T), marks.T @ same_sentence / sizes, values @ values.T, contexts @ contexts.T]
    others = ~np.eye(len(worth), dtype=bool)
    return side_by_side(
        worth,
        np.log1p(is_worthier.sum(axis=1)),
        *((relation * is_worthier).max(axis=1, initial=0) for relation in relations),
        *((relation * is_worthier) @ sigmoid(worth) for relation in relations[:2]),
        *((relation * others * ~is_worthier).max(axis=1, initial=0) for relation in relations[:2]),
        features,
    )


def distinct_best(pool: Pool, cells: Bools, worth: Floats, most: int) -> list[int]:
    """The worthiest columns, less those that mostly repeat the cells of worthier ones."""
    marks = cells.astype(np.float32)
    touched = (marks + pool.overlaps @ marks + pool.same_text @ marks) > 0
    taken = np.zeros(pool.size, bool)
    chosen: list[int] = []
    for column in np.argsort(-worth, kind="stable").tolist():
        own = cells[:, column]
        if len(chosen) < most and len(set(pool.row[own].tolist())) > 1 and taken[own].mean() < T["sup"]:
            chosen.append(column)
            taken |= touched[:, column]
    return chosen
