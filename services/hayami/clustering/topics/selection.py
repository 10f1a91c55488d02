"""A topic's representative sentences: scored against its parent, then chosen to cover its documents."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hayami.clustering.topics.contrast import Frequencies, weighted_pmi
from hayami.types.batch import Batch
from hayami.types.statements import Statement, word_set
from hayami.types.topics import Span, TopicSentence

_CANDIDATES_PER_SENTENCE = 30
_PARENTS_SHARE = 0.3
"""A clause belongs to the parent when this share of its other documents say the same."""
_COVERED_AGAIN = 0.5
_SAME_ARGUMENTS = 0.3
_LEAST_TYPICALITY, _LEAST_TYPICALITY_AT_ROOT = 0.1, 1.0
_ALIKE = 0.6
_LIGHT_VERBS = word_set("為る 成る 有る 行う 生ずる 発生 起きる 起こる 起こす 至る 入る")
_OKURIGANA = re.compile(r"(?<=[一-鿿])[ぁ-ん]+$")


class Profile(NamedTuple):
    gists: Frequencies
    lemmas: Frequencies


@dataclass
class _Candidate:
    support: list[tuple[int, Statement]]
    """One statement from each document that says it."""
    score: float
    worth: float
    arguments: str
    predicate: str
    lemmas: frozenset[str]

    @property
    def core(self) -> tuple[str, bool]:
        """The same for 燃料が漏れる, 燃料漏れが発生する and 燃料漏れを起こす."""
        stems = "".join([_OKURIGANA.sub("", lemma) for lemma in self.lemmas - _LIGHT_VERBS])
        return "".join(sorted(stems)), self.predicate.endswith("ない")

    def repeats(self, other: "_Candidate") -> bool:
        """ホースに亀裂が生じる repeats 亀裂が生じる."""
        if self.predicate != other.predicate:
            return False
        shared = len(self.lemmas & other.lemmas)
        return shared >= min(len(self.lemmas), len(other.lemmas), _ALIKE * len(self.lemmas | other.lemmas))


class SentenceChooser:
    def __init__(self, batch: Batch) -> None:
        self._ids = [document.id for document in batch.documents]
        said = [
            analysis.statements.statements if analysis.statements else []
            for analysis in batch.analysis.documents
        ]
        self._statements = [{statement.gist: statement for statement in reversed(own)} for own in said]
        self._lemmas = [set(" ".join([statement.lemmas for statement in own]).split()) for own in said]

    def profile(self, documents: list[int]) -> Profile:
        return Profile(Frequencies.of(self._statements, documents), Frequencies.of(self._lemmas, documents))

    def choose(
        self, documents: list[int], own: Profile, parent: Profile | None, limit: int
    ) -> list[TopicSentence]:
        candidates = heapq.nsmallest(
            limit * _CANDIDATES_PER_SENTENCE,
            self._candidates(documents, own, parent),
            key=lambda candidate: (-candidate.worth, candidate.arguments, candidate.predicate),
        )
        return [self._write(candidate) for candidate in _cover(candidates, limit)]

    def _candidates(self, documents: list[int], own: Profile, parent: Profile | None) -> Iterator[_Candidate]:
        scores = weighted_pmi(own.gists, parent and parent.gists)
        keywords = weighted_pmi(own.lemmas, parent and parent.lemmas)
        strongest = max(keywords.values(), default=1.0)
        floor = _LEAST_TYPICALITY if parent else _LEAST_TYPICALITY_AT_ROOT
        parents_own = {
            gist
            for gist in own.gists.counts.keys() - scores.keys()
            if parent and parent.gists.share_outside(own.gists, gist) >= _PARENTS_SHARE
        }
        supports: defaultdict[str, list[tuple[int, Statement]]] = defaultdict(list)
        weights: defaultdict[str, list[float]] = defaultdict(list)
        for place in documents:
            statements = self._statements[place]
            spent = {statements[gist].clause for gist in parents_own if gist in statements}
            for gist, statement in statements.items():
                if gist in scores:
                    supports[gist].append((place, statement))
                    weights[gist].append(0.0 if statement.clause in spent else statement.weight)
        for gist, support in supports.items():
            lemmas = frozenset(min([statement.lemmas for _, statement in support]).split())
            # Most sentences occur once or twice, so the topic's own words must rank them.
            typicality = math.fsum([keywords.get(lemma, 0.0) for lemma in lemmas]) / strongest
            # That many documents cut a sentence the same way is evidence that it stands alone.
            weight = (math.fsum(weights[gist]) / len(support)) ** (1 + 1 / len(support))
            worth = scores[gist] * weight * (floor + typicality / math.sqrt(len(lemmas) + 1))
            if worth > 0:
                arguments, _, predicate = gist.rpartition("\t")
                yield _Candidate(support, scores[gist], worth, arguments, predicate, lemmas)

    def _write(self, candidate: _Candidate) -> TopicSentence:
        wordings = Counter(statement.text for _, statement in candidate.support)
        spans = [
            Span(
                document=self._ids[place],
                start=statement.start,
                end=statement.end,
                possible=statement.possible,
            )
            for place, statement in candidate.support
        ]
        return TopicSentence(
            text=min(wordings, key=lambda text: (-wordings[text], text)),
            documents=[span.document for span in spans],
            spans=spans,
            possible=2 * sum(span.possible for span in spans) > len(spans),
            score=round(candidate.score, 6),
        )


def _cover(candidates: list[_Candidate], limit: int) -> list[_Candidate]:
    """Greedy coverage: a document counts for less each time a chosen sentence covers it.

    A gain can only fall, so one that was worked out earlier is an upper bound and is renewed lazily.
    """
    queue = [(-candidate.worth, rank) for rank, candidate in enumerate(candidates)]
    chosen: list[_Candidate] = []
    covered: Counter[int] = Counter()
    clauses: set[tuple[int, int]] = set()
    arguments: set[str] = set()
    cores: set[tuple[str, bool]] = set()
    by_predicate: defaultdict[str, list[_Candidate]] = defaultdict(list)
    while queue and len(chosen) < limit:
        _, rank = heapq.heappop(queue)
        candidate = candidates[rank]
        support = candidate.support
        fresh = [place for place, statement in support if (place, statement.clause) not in clauses]
        if 2 * len(fresh) <= len(support) or candidate.core in cores:
            continue
        if any(map(candidate.repeats, by_predicate[candidate.predicate])):
            continue
        gain = (
            candidate.worth * math.fsum([_COVERED_AGAIN ** covered[place] for place in fresh]) / len(support)
        )
        if candidate.arguments in arguments:
            gain *= _SAME_ARGUMENTS
        if queue and (-gain, rank) > queue[0]:
            heapq.heappush(queue, (-gain, rank))
            continue
        chosen.append(candidate)
        covered.update(place for place, _ in support)
        clauses.update((place, statement.clause) for place, statement in support)
        cores.add(candidate.core)
        arguments.add(candidate.arguments)
        by_predicate[candidate.predicate].append(candidate)
    return chosen
