"""Which of the drafted columns a reader would want, and in what order."""

from collections import Counter

import numpy as np

from hayami.clustering.aligned.arrays import side_by_side
from hayami.clustering.aligned.membership import Character
from hayami.clustering.aligned.pool import BLOCKS, Pool
from hayami.clustering.aligned.weights import sigmoid
from hayami.types.phrases import Trait
from hayami.types.vectors import Bools, Floats, unit

_MOSTLY = 0.7
_HAS_LABEL = Trait.LABELLED | Trait.AFTER_ATTRIBUTE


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
        shares @ pool.description.wording,
        shares @ pool.description.place,
    )


def rival_features(
    pool: Pool, chances: Floats, cells: Bools, character: Character, features: Floats, worth: Floats
) -> Floats:
    """(columns, features) for `Weights.rerank`: how each column stands to the worthier ones."""
    marks = cells.astype(np.float32)
    sizes = np.maximum(marks.sum(axis=0), 1)[:, None]
    touched = ((marks + pool.overlaps @ marks + pool.same_text @ marks) > 0).astype(np.float32)
    same_sentence = (pool.same_sentence @ marks > 0).astype(np.float32)
    is_worthier = worth[None, :] > worth[:, None]
    values, contexts = (unit(marks.T @ pool.blocks[BLOCKS.index(name)]) for name in ("phrase", "window"))
    shared = marks.T @ touched / sizes
    relations = [
        shared,
        np.minimum(shared, shared.T),
        marks.T @ same_sentence / sizes,
        values @ values.T,
        contexts @ contexts.T,
    ]
    others = ~np.eye(len(worth), dtype=bool)
    return side_by_side(
        worth,
        np.log1p(is_worthier.sum(axis=1)),
        *((relation * is_worthier).max(axis=1, initial=0) for relation in relations),
        *((relation * is_worthier) @ sigmoid(worth) for relation in relations[:2]),
        *((relation * others * ~is_worthier).max(axis=1, initial=0) for relation in relations[:2]),
        features,
    )


def distinct_best(pool: Pool, cells: Bools, worth: Floats, most: int, penalty: float) -> list[int]:
    """The worthiest columns, less those that mostly repeat the cells of worthier ones.

    `worth` is in log-odds, and so is `penalty`, which a column pays by the share of cells that it repeats.
    """
    marks = cells.astype(np.float32)
    touched = (marks + pool.overlaps @ marks + pool.same_text @ marks) > 0
    taken = np.zeros(pool.size, bool)
    is_open = np.count_nonzero(pool.row_max(marks), axis=0) > 1
    sizes = np.maximum(marks.sum(axis=0), 1)
    chosen: list[int] = []
    while len(chosen) < most:
        repeated = taken @ marks / sizes
        is_open &= repeated < _MOSTLY
        if not is_open.any():
            break
        chosen.append(int(np.where(is_open, worth - penalty * repeated, -np.inf).argmax()))
        is_open[chosen[-1]] = False
        taken |= touched[:, chosen[-1]]
    return chosen


def says_something(pool: Pool, cells: Bools) -> Bools:
    """(columns,), false for words that the whole kind uses (地震, 発表) and for other columns' cues."""
    columns = [[pool.phrases[index] for index in np.flatnonzero(column).tolist()] for column in cells.T]
    labels = Counter(
        phrase.label
        for phrases in columns
        for phrase in phrases
        if phrase.traits & _HAS_LABEL or phrase.link == "<inside>"
    )
    measured = Counter(
        word
        for phrases in columns
        for phrase in phrases
        if phrase.type in ("date", "quantity")
        for word in {phrase.topic, phrase.before, phrase.predicate}
    )
    verdicts = []
    for phrases in columns:
        nouns = [phrase for phrase in phrases if phrase.type == "noun" and not phrase.traits & Trait.ROLE]
        counts = Counter(phrase.text for phrase in nouns)
        commonest = max(counts.values(), default=0)
        is_constant = commonest >= max(0.85 * len(phrases), 0.4 * len(pool.row_starts))
        cues = sum(
            measured[p.head] > max(2, 0.3 * len(pool.row_starts))
            or (
                counts[p.text] > 1
                and (labels[p.text] > 1 or bool(p.traits & (Trait.PREDICATE | Trait.VAGUE)))
            )
            for p in nouns
        )
        verdicts.append(not is_constant and cues < 0.65 * len(phrases))
    return np.array(verdicts, bool)
