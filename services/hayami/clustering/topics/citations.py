"""Which documents say each sentence: those that word it so, and those that say it and more."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hayami.types.statements import Claim, Gist, Statement

_Arguments = tuple[str, ...]


class Citation(NamedTuple):
    claim: Claim
    start: int
    statement: Statement | None
    """None where the sentence follows from the claim, but is not one of its own."""


def find_citations(documents: Sequence[list[Claim]]) -> list[dict[Gist, Citation]]:
    """For each document, where it first says each of the batch's sentences that it does."""
    gists = {statement.gist for claims in documents for claim in claims for statement in claim.statements}
    openings: defaultdict[str, set[_Arguments]] = defaultdict(set)
    for gist in gists:
        openings[gist.predicate].update(gist.arguments[: n + 1] for n in range(len(gist.arguments)))
    found = []
    for claims in documents:
        citations: dict[Gist, Citation] = {}
        for claim in claims:
            for statement in claim.statements:
                citations.setdefault(statement.gist, Citation(claim, statement.start, statement))
        for claim in claims:
            for gist, start in _consequences(claim, openings[claim.predicate]):
                if gist in gists:
                    citations.setdefault(gist, Citation(claim, start, None))
        found.append(citations)
    return found


def _consequences(claim: Claim, openings: set[_Arguments]) -> Iterator[tuple[Gist, int]]:
    """The claim's predicate with some of its arguments, and where the first of those starts.

    A choice of arguments grows only while some sentence opens with it, which keeps the choices few.
    """
    choices: dict[_Arguments, int] = {(): claim.end}
    for argument, start in claim.arguments:
        choices |= {
            (*chosen, argument): min(first, start)
            for chosen, first in choices.items()
            if (*chosen, argument) in openings
        }
    return ((Gist(claim.predicate, chosen), first) for chosen, first in choices.items() if chosen)
