"""Short names for topics, from the nouns that set them apart."""

import heapq
import re
from collections.abc import Collection, Mapping

from hayami.clustering.topics.contrast import DocumentFrequencies, weighted_pmi

EVERYTHING, _OTHERS = "すべて", "その他"
_OPENING_RUNS, _MOST_PARTS, _CANDIDATES = 32, 5, 40
_NAME = re.compile(r"(?![ぁ-ん]+$|[A-Za-z]{1,2}$|当該|同.$)[^\W\d_]{1,14}(?<![等的])")
_EMPTY_NOUNS = frozenset("使用 状態 発生 場合 結果 最悪 以下 必要 関連 今回 可能".split())
_LEAST_SHARE_OF_ALL = 0.4
_SECOND_TERM, _USUAL_COMPOUND, _LONE_CHARACTER = 0.5, 0.6, 0.6


def naming_terms(noun_runs: list[str]) -> set[str]:
    """The nouns and short compounds of a document's opening."""
    terms: set[str] = set()
    for run in noun_runs[:_OPENING_RUNS]:
        parts = [part for part in run.split("\t") if part != "・"]
        # A part of one character is mostly an affix (被災|者), which no name starts with or leaves behind.
        cuts = [0, *(at for at in range(1, len(parts)) if len(parts[at]) > 1), len(parts)]
        for index, first in enumerate(cuts):
            terms.update(
                "".join(parts[first:stop])
                for stop in cuts[index + 1 : index + 1 + _MOST_PARTS]
                if stop - first > 1 or len(parts[first]) > 1 or len(parts) == 1
            )
    return set(filter(_NAME.fullmatch, terms - _EMPTY_NOUNS))


def name_topic(
    terms: DocumentFrequencies[str],
    parent: DocumentFrequencies[str] | None,
    flr: Mapping[str, float],
    taken: Collection[str],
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


def _usual_compound(term: str, candidates: list[str], terms: DocumentFrequencies[str]) -> str:
    """エアバッグ for バッグ, where most documents that have the one have the other."""
    least = _USUAL_COMPOUND * terms.counts[term]
    return max((other for other in candidates if term in other and terms.counts[other] >= least), key=len)
