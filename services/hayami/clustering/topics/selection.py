"""A topic's representative sentences: scored against its parent, then chosen to cover its documents."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hayami.clustering.topics.citations import Citation, find_citations
from hayami.clustering.topics.contrast import DocumentFrequencies, weighted_pmi
from hayami.types.batch import Batch
from hayami.types.statements import Gist
from hayami.types.topics import Span, TopicSentence

_CANDIDATES_PER_SENTENCE = 30
_PARENTS_SHARE = 0.3
"""A clause belongs to the parent when this share of its other documents say the same."""
_COVERED_AGAIN = 0.5
_SAME_ARGUMENTS = 0.3
_LEAST_TYPICALITY, _LEAST_TYPICALITY_AT_ROOT = 0.1, 1.0
_ALIKE = 0.6
_LIGHT_VERBS = frozenset("為る 成る 有る 行う 生ずる 発生 起きる 起こる 起こす 至る 入る".split())
_OKURIGANA = re.compile(r"(?<=[一-鿿])[ぁ-ん]+$")


class TopicFrequencies(NamedTuple):
    gists: DocumentFrequencies[Gist]
    lemmas: DocumentFrequencies[str]


@dataclass
class _Candidate:
    gist: Gist
    citations: list[tuple[int, Citation]]
    """Each document that says it, by its place in the batch."""
    pmi: float
    priority: float
    lemmas: frozenset[str]

    @property
    def clauses(self) -> list[tuple[int, int]]:
        return [(place, citation.claim.end) for place, citation in self.citations]

    @property
    def core(self) -> tuple[str, bool]:
        """The same for 燃料が漏れる, 燃料漏れが発生する and 燃料漏れを起こす."""
        stems = "".join([_OKURIGANA.sub("", lemma) for lemma in self.lemmas - _LIGHT_VERBS])
        return "".join(sorted(stems)), self.gist.predicate.endswith("ない")

    def repeats(self, other: "_Candidate") -> bool:
        """ホースに亀裂が生じる repeats 亀裂が生じる. Both have the same predicate."""
        shared = len(self.lemmas & other.lemmas)
        return shared >= min(len(self.lemmas), len(other.lemmas), _ALIKE * len(self.lemmas | other.lemmas))


class SentenceChooser:
    def __init__(self, batch: Batch) -> None:
        self._ids = [document.id for document in batch.documents]
        claims = [d.statements.claims if d.statements else [] for d in batch.analysis.documents]
        self._citations = find_citations(claims)
        self._lemmas = [
            {lemma for c in own.values() if c.statement for lemma in c.statement.lemmas.split()}
            for own in self._citations
        ]

    def count(self, documents: list[int]) -> TopicFrequencies:
        return TopicFrequencies(
            DocumentFrequencies.of(self._citations, documents),
            DocumentFrequencies.of(self._lemmas, documents),
        )

    def choose(
        self, documents: list[int], own: TopicFrequencies, parent: TopicFrequencies | None, limit: int
    ) -> list[TopicSentence]:
        candidates = heapq.nsmallest(
            limit * _CANDIDATES_PER_SENTENCE,
            self._candidates(documents, own, parent),
            key=lambda candidate: (-candidate.priority, candidate.gist),
        )
        return [self._write(candidate) for candidate in _cover(candidates, limit)]

    def _candidates(
        self, documents: list[int], own: TopicFrequencies, parent: TopicFrequencies | None
    ) -> Iterator[_Candidate]:
        pmi = weighted_pmi(own.gists, parent and parent.gists)
        keywords = weighted_pmi(own.lemmas, parent and parent.lemmas)
        strongest = max(keywords.values(), default=1.0)
        floor = _LEAST_TYPICALITY if parent else _LEAST_TYPICALITY_AT_ROOT
        parents_own = {
            gist
            for gist in own.gists.counts.keys() - pmi.keys()
            if parent and parent.gists.share_outside(own.gists, gist) >= _PARENTS_SHARE
        }
        cited: defaultdict[Gist, list[tuple[int, Citation]]] = defaultdict(list)
        weights: defaultdict[Gist, list[float]] = defaultdict(list)
        for place in documents:
            citations = self._citations[place]
            spent = {citations[gist].claim.end for gist in parents_own if gist in citations}
            for gist, citation in citations.items():
                if gist in pmi:
                    cited[gist].append((place, citation))
                    if citation.statement:
                        weights[gist].append(
                            0.0 if citation.claim.end in spent else citation.statement.weight
                        )
        for gist, worded in weights.items():
            lemmas = frozenset(min([c.statement.lemmas for _, c in cited[gist] if c.statement]).split())
            # Most sentences occur once or twice, so the topic's own words must rank them.
            typicality = math.fsum([keywords.get(lemma, 0.0) for lemma in lemmas]) / strongest
            # That many documents cut a sentence the same way is evidence that it stands alone.
            weight = (math.fsum(worded) / len(worded)) ** (1 + 1 / len(worded))
            weight *= len(worded) / len(cited[gist])
            priority = pmi[gist] * weight * (floor + typicality / math.sqrt(len(lemmas) + 1))
            if priority > 0:
                yield _Candidate(gist, cited[gist], pmi[gist], priority, lemmas)

    def _write(self, candidate: _Candidate) -> TopicSentence:
        wordings = Counter(c.statement.text for _, c in candidate.citations if c.statement)
        spans = [
            Span(document=self._ids[place], start=start, end=claim.end, possible=claim.possible)
            for place, (claim, start, _) in candidate.citations
        ]
        return TopicSentence(
            text=min(wordings, key=lambda text: (-wordings[text], text)),
            documents=[span.document for span in spans],
            spans=spans,
            possible=2 * sum(span.possible for span in spans) > len(spans),
            score=round(candidate.pmi, 6),
        )


def _cover(candidates: list[_Candidate], limit: int) -> list[_Candidate]:
    """Greedy coverage: a document counts for less each time a chosen sentence covers it.

    A gain can only fall, so one that was worked out earlier is an upper bound and is renewed lazily.
    """
    queue = [(-candidate.priority, rank) for rank, candidate in enumerate(candidates)]
    chosen: list[_Candidate] = []
    covered: Counter[int] = Counter()
    used_clauses: set[tuple[int, int]] = set()
    used_arguments: set[tuple[str, ...]] = set()
    cores: set[tuple[str, bool]] = set()
    by_predicate: defaultdict[str, list[_Candidate]] = defaultdict(list)
    while queue and len(chosen) < limit:
        _, rank = heapq.heappop(queue)
        candidate = candidates[rank]
        clauses = candidate.clauses
        fresh = [place for place, end in clauses if (place, end) not in used_clauses]
        if 2 * len(fresh) <= len(clauses) or candidate.core in cores:
            continue
        if any(map(candidate.repeats, by_predicate[candidate.gist.predicate])):
            continue
        gain = candidate.priority * math.fsum([_COVERED_AGAIN ** covered[p] for p in fresh]) / len(clauses)
        if candidate.gist.arguments in used_arguments:
            gain *= _SAME_ARGUMENTS
        if queue and (-gain, rank) > queue[0]:
            heapq.heappush(queue, (-gain, rank))
            continue
        chosen.append(candidate)
        covered.update(place for place, _ in clauses)
        used_clauses.update(clauses)
        cores.add(candidate.core)
        used_arguments.add(candidate.gist.arguments)
        by_predicate[candidate.gist.predicate].append(candidate)
    return chosen
