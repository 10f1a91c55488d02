"""How likely a phrase is to be worth a cell, whatever the column."""

from typing import NamedTuple

import numpy as np

from hayami.clustering.aligned.arrays import hash_texts, number, one_hot, rank_among_equals, side_by_side
from hayami.clustering.aligned.background import Commonness
from hayami.clustering.aligned.candidates import NAMED_CUES, TYPES, WINDOW, Candidates
from hayami.types.phrases import TRAIT_COUNT
from hayami.types.vectors import Floats

_TYPES = hash_texts(TYPES)
_FORMS = hash_texts(
    [*"role titled organisation placename latin proper verbal work quoted 人 歳 % a".split(), "in place", ""]
)
_PARTICLES = hash_texts(
    "は が を に の と で も から まで より や には では , . ) - ~ <predicate> "
    "として である において による".split()
)
_LINKS = hash_texts(
    "は|は、|が|を|に|の|と|で|、|(|:|<inside>|<predicate>|<predicate>、|<start>|から|で、|が、| |".split("|")
)
_TELLING = [
    NAMED_CUES.index(name)
    for name in (
        "text",
        "head",
        "before link",
        "type before",
        "type after",
        "type particle predicate",
        "type form predicate",
        "type form",
    )
]


class Description(NamedTuple):
    """Features of each phrase, in the groups that later steps reuse."""

    type: Floats
    traits: Floats
    place: Floats
    """Its first three are the log of the position, the relative position, and the log of the length."""
    concepts: Floats
    wording: Floats
    commonness: Floats


def describe(candidates: Candidates, common: Commonness) -> Description:
    c, fields = candidates, candidates.fields
    repeats = rank_among_equals(c.text)
    opening = number(c.document, fields["opening"])
    place = side_by_side(
        np.log1p(c.start / 10),
        c.start / c.length,
        np.log(c.end - c.start),
        np.log1p(c.order),
        np.log1p(c.form_order),
        np.log1p(c.sentence),
        np.log(c.length / 300),
        np.log(np.bincount(c.group)[c.group]),
        np.log(c.mentions),
        np.log(np.bincount(opening)[opening]),
        c.sentence == 0,
        c.sentence == 1,
        c.start == 0,
        c.is_first_group,
        repeats == 0,
        c.order == 0,
        c.form_order == 0,
        c.end - c.start == 1,
    )
    named = len(NAMED_CUES)
    share = common.share[:, _TELLING]
    commonness = side_by_side(
        common.share[:, :named],
        np.sqrt(share),
        np.log1p(common.phrases[:, _TELLING] / np.maximum(share * common.documents, 1)),
        common.share[:, named : named + WINDOW].max(axis=1),
        common.share[:, named + WINDOW :].max(axis=1),
        common.share[:, named:].mean(axis=1),
    )
    last = np.where(c.stop_word > c.first_word, c.stop_word - 1, -1)
    first = np.where(c.stop_word > c.first_word, c.first_word, -1)
    concepts = c.space.concepts[c.words[last]] * np.float32(0.65) + c.space.concepts[
        c.words[first]
    ] * np.float32(0.35)
    return Description(
        one_hot(fields["type"], _TYPES),
        np.unpackbits(
            c.traits.astype("<i8").view(np.uint8).reshape(-1, 8), axis=1, count=TRAIT_COUNT, bitorder="little"
        ).astype(np.float32),
        place,
        concepts,
        side_by_side(
            one_hot(fields["form"], _FORMS),
            one_hot(fields["particle"], _PARTICLES),
            one_hot(fields["link"], _LINKS),
        ),
        commonness,
    )
