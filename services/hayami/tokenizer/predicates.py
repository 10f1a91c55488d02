"""Predicates, and the one that a phrase depends on.

An argument is attached to the next predicate of its sentence. That is about as often right as a
dependency parser, at a fortieth of the cost.
"""

import re

from msgspec import Struct

from hayami.tokenizer.tokens import Tokens

_PREDICATE = re.compile(r"[vj]?[VA](?:[xV]|T(?=V))*|[vj]x+")
LIGHT_VERBS = frozenset(["為る", "出来る", "致す"])
# After に or と these verbs only make up a particle: において, による, として.
_PARTICLE_VERBS = re.compile(
    r"に(?:お[いけ]|よ[っりるれ]|つい|対[しす]|関[しす]|とっ|わた[っりる])|として(?![いお])"
)


class Predicate(Struct, gc=False):
    first: int
    """The token that carries its meaning: 発売 in 発売された."""
    stop: int
    """The token after its last auxiliary."""


def find_predicates(tokens: Tokens) -> list[Predicate]:
    """Every predicate of the document, in order."""
    words, codes, text, offsets = tokens.words, tokens.codes, tokens.folded.text, tokens.offsets
    predicates = []
    for match in _PREDICATE.finditer(codes):
        first, stop = match.span()
        if codes[first] in "vj" and codes[first + 1] in "VA" and words[first + 1].lemma not in LIGHT_VERBS:
            first += 1
        if first and codes[first - 1] in "it" and _PARTICLE_VERBS.match(text, offsets[first - 1]):
            # により壊された: a real verb may follow in the same run.
            first = codes.find("V", first + 1, stop)
            if first < 0:
                continue
        predicates.append(Predicate(first, stop))
    return predicates
