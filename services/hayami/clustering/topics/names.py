"""Short names for topics, from the nouns that set them apart."""

import heapq
import re
from collections.abc import Collection, Mapping

from hayami.clustering.topics.contrast import Frequencies, weighted_pmi
from hayami.domain.statements import Statements

_EVERYTHING, _OTHERS = "すべて", "その他"
_OPENING, _MOST_PARTS, _CANDIDATES = 120, 3, 20
_RUN = re.compile(r"p?[nvjPLOE](?:[nvjcPLOEs]|\*(?=[nv]))*")
_NAME = re.compile(r"(?![ぁ-ん]+$|[A-Za-z]{1,2}$|当該|最悪)[^\W\d_](?:[^\W\d_]|・(?=[ァ-ヺ])){0,13}(?<!等)")
_LEAST_SHARE_OF_ALL = 0.4
_SECOND_TERM, _USUAL_COMPOUND, _LONE_CHARACTER = 0.5, 0.6, 0.6


def naming_terms(statements: Statements | None) -> set[str]:
    """The nouns and short compounds of a document's opening."""
    if not statements:
        return set()
    codes = statements.codes[:_OPENING]
    keys = statements.keys.split("\n", _OPENING)
    terms = set()
    for run in _RUN.finditer(codes):
        for first in range(*run.span()):
            term = ""
            for last in range(first, min(first + _MOST_PARTS, run.end()) if codes[first] not in "sc*" else 0):
                term += keys[last].partition("\t")[0]
                if codes[last] not in "pj*":
                    terms.add(term)
    return set(filter(_NAME.fullmatch, terms))


def name_topic(
    terms: Frequencies, parent: Frequencies | None, flr: Mapping[str, float], taken: Collection[str]
) -> str:
    """One or two terms, or more where that name is `taken`. FLR breaks ties."""
    scores = {
        term: score * (_LONE_CHARACTER if len(term) == 1 else 1.0)
        for term, score in weighted_pmi(terms, parent).items()
        if parent or score >= _LEAST_SHARE_OF_ALL
    }
    ranked = heapq.nsmallest(_CANDIDATES, scores, key=lambda term: (-scores[term], -flr.get(term, 0.0), term))
    chosen: list[str] = []
    for term in ranked:
        is_enough = len(chosen) > 1 or (chosen and scores[term] < _SECOND_TERM * scores[ranked[0]])
        if is_enough and "・".join(chosen) not in taken:
            break
        compound = _usual_compound(term, ranked, terms)
        if not any(term in other or other in compound for other in chosen):
            chosen.append(compound)
    name = stem = "・".join(chosen) or (_OTHERS if parent else _EVERYTHING)
    number = 1
    while name in taken:
        name = f"{stem} {(number := number + 1)}"
    return name


def _usual_compound(term: str, candidates: list[str], terms: Frequencies) -> str:
    """エアバッグ for バッグ, where most documents that have the one have the other."""
    least = _USUAL_COMPOUND * terms.counts[term]
    return max((other for other in candidates if term in other and terms.counts[other] >= least), key=len)
