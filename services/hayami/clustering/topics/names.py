"""Short names for topics, from the nouns that set them apart."""

import heapq
import re
from collections.abc import Collection, Mapping

from hayami.clustering.topics.contrast import Frequencies, weighted_pmi
from hayami.types.statements import Statements, word_set

EVERYTHING, _OTHERS = "すべて", "その他"
_OPENING, _MOST_PARTS, _CANDIDATES = 120, 5, 40
_RUN = re.compile(r"(?:p|[ac](?=[nv]))?[nvjPLOE](?:[nvjcPLOEs]|[p*](?=[nv]))*")
_NAME = re.compile(r"(?![ぁ-ん]+$|[A-Za-z]{1,2}$|当該)[^\W\d_]{1,14}(?<!等)")
_EMPTY_NOUNS = word_set("使用 状態 発生 場合 結果 最悪 以下 必要 関連 今回")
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
        if codes[run.start() - 1 : run.start()] == "D":
            continue  # A unit.
        for first in range(*run.span()):
            if first > run.start() and (codes[first] in "sc*" or codes[first - 1] == "p"):
                continue
            term = ""
            for last in range(first, min(first + _MOST_PARTS, run.end())):
                term += keys[last].partition("\t")[0] if codes[last] != "*" else ""
                if codes[last] not in "pj*a":
                    terms.add(term)
    return set(filter(_NAME.fullmatch, terms - _EMPTY_NOUNS))


def name_topic(
    terms: Frequencies, parent: Frequencies | None, flr: Mapping[str, float], taken: Collection[str]
) -> str:
    """One term for the root, up to two for others, and more where that name is `taken`. FLR breaks ties."""
    scores = {
        term: score * (_LONE_CHARACTER if len(term) == 1 else 1.0)
        for term, score in weighted_pmi(terms, parent).items()
        if parent or score >= _LEAST_SHARE_OF_ALL
    }
    ranked = heapq.nsmallest(_CANDIDATES, scores, key=lambda term: (-scores[term], -flr.get(term, 0.0), term))
    chosen: list[str] = []
    for term in ranked:
        is_enough = len(chosen) > bool(parent) or (chosen and scores[term] < _SECOND_TERM * scores[ranked[0]])
        if is_enough and "・".join(chosen) not in taken:
            break
        compound = _usual_compound(term, ranked, terms)
        if not any(term in other or other in compound for other in chosen):
            chosen.append(compound)
    name = stem = "・".join(chosen) or (_OTHERS if parent else EVERYTHING)
    number = 1
    while name in taken:
        name = f"{stem} {(number := number + 1)}"
    return name


def _usual_compound(term: str, candidates: list[str], terms: Frequencies) -> str:
    """エアバッグ for バッグ, where most documents that have the one have the other."""
    least = _USUAL_COMPOUND * terms.counts[term]
    return max((other for other in candidates if term in other and terms.counts[other] >= least), key=len)
