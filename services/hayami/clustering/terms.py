"""Term extraction by FLR (Nakagawa, Yumoto and Mori 2003), the method of the TermExtract module."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import chain, pairwise

from hayami.types.analysis import Analysis
from hayami.types.tables import Term


def flr_scores(analysis: Analysis) -> dict[str, float]:
    """A term scores by how often it stands alone, and by how freely its parts join other nouns."""
    counts = Counter(chain.from_iterable([document.noun_runs for document in analysis.documents]))
    compounds = {
        run: [part for part in run.split("\t") if not part.isnumeric()] for run in counts if "\t" in run
    }
    left: defaultdict[str, int] = defaultdict(int)
    right: defaultdict[str, int] = defaultdict(int)
    for run, parts in compounds.items():
        count = counts[run]
        for first, second in pairwise(parts):
            right[first] += count
            left[second] += count
    # Logarithms, because the product over a long run would overflow.
    weights = {part: math.log((left[part] + 1) * (right[part] + 1)) / 2 for part in {*left, *right}}
    scores: dict[str, float] = {}
    for run, count in counts.items():
        parts = compounds.get(run) or [run]
        weight = 0.0
        for part in parts:
            weight += weights.get(part, 0.0)
        text = run.replace("\t", "")
        scores[text] = scores.get(text, 0.0) + count * math.exp(weight / len(parts))
    return scores


def top_terms(analysis: Analysis, limit: int = 20, *, stop_words: Collection[str] = ()) -> list[Term]:
    ranked = [(-score, text) for text, score in flr_scores(analysis).items() if text not in stop_words]
    return [Term(text=text, score=round(-score, 6)) for score, text in heapq.nsmallest(limit, ranked)]
