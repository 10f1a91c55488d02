"""The chance that a phrase belongs to a column, and the cells that follow from it."""

from dataclasses import dataclass

import numpy as np

from hayami.clustering.aligned.arrays import nonzero, side_by_side
from hayami.clustering.aligned.candidates import NAMED_CUES
from hayami.clustering.aligned.evidence import Evidence, votes_of
from hayami.clustering.aligned.pool import BLOCKS, Pool
from hayami.clustering.aligned.weights import Judge, sigmoid
from hayami.types.phrases import Trait
from hayami.types.vectors import Bools, Floats, Ints

LEAST_CHANCE = 0.4
"""For a phrase to fill a cell. F1 is greatest at about half the F1 that can be reached."""
_IMPLAUSIBLE = -8
_WORTH_A_SECOND_LOOK = -3
_DEFINING_CUES = [
    NAMED_CUES.index(name)
    for name in (
        "text",
        "type form",
        "head",
        "before link",
        "particle after",
        "type particle predicate",
        "type order",
    )
]


@dataclass
class Character:
    """What each column is like. Arrays have one row for each column."""

    usual_likeness: Floats
    usual_place: Floats
    spread: Floats
    features: Floats
    """The first two are the share of rows that it fills, and the log of its values in a row."""


def _likeness(evidence: Evidence) -> Floats:
    named = len(NAMED_CUES)
    return side_by_side(
        evidence.regression,
        evidence.cosine[:, [BLOCKS.index("phrase"), BLOCKS.index("window")]],
        evidence.precision[:, :named].mean(axis=1),
        evidence.share[:, :named].mean(axis=1),
    )


def _place(pool: Pool) -> Floats:
    return side_by_side(pool.description.place[:, :4], pool.salience)


def characterise(pool: Pool, membership: Floats, evidence: Evidence) -> Character:
    votes = votes_of(pool, membership)
    total = np.maximum(votes.sum(axis=0), 1e-6)
    shares = (votes / total).T
    of_pairs = np.zeros((len(total), len(evidence.phrase)), np.float32)
    of_pairs[evidence.column, np.arange(len(evidence.phrase))] = shares[evidence.column, evidence.phrase]
    place = _place(pool)
    usual_likeness, usual_place = of_pairs @ _likeness(evidence), shares @ place
    spread = np.sqrt(np.maximum(shares @ place**2 - usual_place**2, 0))
    features = side_by_side(
        total / pool.candidates.documents,
        np.log(np.maximum(membership.sum(axis=0) / total, 1)),
        1 / (total + 1),
        usual_likeness,
        usual_place,
        spread,
        shares @ pool.description.type,
        of_pairs @ evidence.share[:, _DEFINING_CUES],
    )
    return Character(usual_likeness, usual_place, spread, features)


def pair_features(pool: Pool, evidence: Evidence, character: Character) -> Floats:
    """(pairs, features) for `Judge.alone`."""
    phrase, column = evidence.phrase, evidence.column
    likeness = _likeness(evidence)
    cell = pool.row[phrase] * len(character.features) + column
    best_in_row = np.zeros((likeness.shape[1], len(pool.row_starts) * len(character.features)), np.float32)
    for best, values in zip(best_in_row, likeness.T, strict=True):
        np.maximum.at(best, cell, values)
    best_column = np.zeros(pool.size, np.float32)
    np.maximum.at(best_column, phrase, likeness[:, 0])
    offset = _place(pool)[phrase] - character.usual_place[column]
    description = pool.description
    own = side_by_side(
        pool.salience,
        pool.salience - pool.row_max(pool.salience)[pool.row],
        description.type,
        description.traits,
        description.place,
    )
    return side_by_side(
        evidence.share,
        evidence.precision,
        evidence.cosine,
        evidence.regression,
        likeness - character.usual_likeness[column],
        likeness - best_in_row.T[cell],
        likeness[:, 0] - best_column[phrase],
        offset,
        np.abs(offset),
        np.minimum(np.abs(offset) / (character.spread[column] + np.float32(0.2)), 4),
        character.features[column],
        own[phrase],
    )


def document_features(
    pool: Pool, evidence: Evidence, character: Character, first_odds: Floats
) -> tuple[Ints, Ints, Floats]:
    """The pairs worth a second look, and their features for `Judge.in_document`."""
    odds = np.full((pool.size, len(character.features)), _IMPLAUSIBLE, np.float32)
    odds[evidence.phrase, evidence.column] = first_odds
    pairs = phrase, column = nonzero(odds > _WORTH_A_SECOND_LOOK)
    chance = sigmoid(odds)
    best = pool.row_max(odds)[pool.row]
    is_best = (odds == best).astype(np.float32)
    squared = chance * chance
    overlapping, overlapping_best = pool.overlaps @ squared, pool.overlaps @ is_best
    rivals = np.sqrt(overlapping[pairs])
    strongest = squared.sum(axis=1)
    earlier = np.cumsum(squared, axis=0, dtype=np.float64) - squared
    earlier -= earlier[pool.row_starts][pool.row]
    length = pool.description.place[:, 2:3]
    longer = ((pool.overlaps @ (squared * length))[pairs] - length[phrase, 0] * overlapping[pairs]) / (
        overlapping[pairs] + 0.05
    )
    return (
        phrase,
        column,
        side_by_side(
            odds[pairs],
            chance[pairs],
            odds[pairs] - best[pairs],
            sigmoid(best[pairs]),
            is_best[pairs],
            np.log1p(pool.row_sum(chance)[pool.row[phrase], column]),
            rivals,
            np.sqrt(np.maximum(earlier[pairs], 0)).clip(max=2),
            longer,
            np.log1p(pool.row_sum(squared)[pool.row[phrase], column]),
            overlapping_best[pairs] > 0,
            np.sqrt(np.maximum((pool.same_group @ squared)[pairs] - overlapping[pairs], 0)),
            (pool.same_group @ is_best)[pairs] > overlapping_best[pairs],
            np.sqrt((pool.same_text @ squared)[pairs]),
            (pool.same_text @ is_best)[pairs] > 0,
            (pool.same_sentence @ is_best)[pairs] > 0,
            np.sqrt(np.maximum(strongest[phrase] - squared[pairs], 0)),
            chance[pairs] - chance.max(axis=1, initial=0)[phrase],
            np.sqrt(np.maximum((pool.overlaps @ strongest)[phrase] - overlapping[pairs], 0)),
            character.features[column, :2],
            pool.salience[phrase],
            pool.description.traits[phrase][
                :,
                [
                    trait.bit_length() - 1
                    for trait in (Trait.LISTED, Trait.LIST_TAIL, Trait.HAS_PARTS, Trait.DOT_ITEM)
                ],
            ],
        ),
    )


def judge(pool: Pool, evidence: Evidence, character: Character, weights: Judge) -> Floats:
    """(phrases, columns) chances."""
    first_odds = weights.alone(pair_features(pool, evidence, character))
    phrase, column, features = document_features(pool, evidence, character, first_odds)
    chances = np.zeros((pool.size, len(character.features)), np.float32)
    chances[phrase, column] = sigmoid(weights.in_document(features))
    return chances


def choose(pool: Pool, chances: Floats, least: float = LEAST_CHANCE) -> Bools:
    """The likely phrases of each column, less those that repeat or overlap a likelier one."""
    phrase, column = nonzero(chances > least)
    order = np.argsort(-chances[phrase, column], kind="stable")
    column, phrase = column[order], phrase[order]
    firsts = np.unique(pool.text[phrase] * chances.shape[1] + column, return_index=True)[1]
    standing = np.zeros(chances.shape, np.intp)
    standing[phrase, column] = np.arange(len(phrase), 0, -1)
    chosen = np.zeros(chances.shape, bool)
    chosen[phrase[firsts], column[firsts]] = True
    one, other = pool.overlapping
    beaten, where = nonzero(standing[one] < standing[other])
    chosen[one[beaten], where] = False
    return chosen
