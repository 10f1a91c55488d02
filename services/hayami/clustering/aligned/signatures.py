"""The cues that tell a column from the other phrases of its documents."""

import numpy as np

from hayami.clustering.aligned.arrays import nonzero, number, rank_among_equals
from hayami.clustering.aligned.candidates import NAMED_CUES, SLOTS
from hayami.clustering.aligned.cells import column_types
from hayami.clustering.aligned.evidence import votes_of
from hayami.clustering.aligned.pool import Pool
from hayami.clustering.aligned.precedents import Signatures
from hayami.types.vectors import Floats, unit

_CUES = (
    "text,type form,shape,head,ending,before,after,predicate,topic,particle after,before link,"
    "type particle predicate,type link particle,type early_sentence"
)
_SLOTS = [*map(NAMED_CUES.index, _CUES.split(",")), *range(len(NAMED_CUES), SLOTS)]
_MOST_CUES, _LEAST_SHARE = 24, 0.12


def sign(pool: Pool, membership: Floats) -> Signatures:
    votes = votes_of(pool, membership)
    column, phrase = nonzero(votes.T > 0)
    cues, counts = pool.candidates.cues[pool.source[phrase]][:, _SLOTS], pool.cue_counts[phrase][:, _SLOTS]
    # A use is one column's use of a cue.
    uses = number(column, cues).ravel()
    first = np.unique(uses, return_index=True)[1]
    share = np.bincount(uses, np.repeat(votes[phrase, column] / votes.sum(axis=0)[column], len(_SLOTS)))
    rarity = np.log(len(pool.candidates.phrases) / (counts.flat[first] + 1)).clip(0)
    strength, owner = share.clip(max=1) * (share > _LEAST_SHARE) * rarity, column[first // len(_SLOTS)]

    order = np.argsort(-strength, kind="stable")
    place = rank_among_equals(owner[order])
    is_kept = (place < _MOST_CUES) & (strength[order] > 0)
    kept, shape = order[is_kept], (membership.shape[1], _MOST_CUES)
    best, strengths = np.zeros(shape, np.uint32), np.zeros(shape, np.float32)
    best[owner[kept], place[is_kept]] = cues.flat[first[kept]]
    strengths[owner[kept], place[is_kept]] = strength[kept]
    return Signatures(best, unit(strengths), column_types(pool, membership))
