"""Which articles report the same event."""

import heapq
import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hayami.analysis.disjoint_sets import DisjointSets
from hayami.analysis.reports import Report, read_report
from hayami.schemas.background import load_background, word_bucket
from hayami.types.documents import Document

MIN_SIMILARITY = 0.3
_PRIOR_DOCUMENTS = 100  # How many documents the background counts as, beside those of the batch.
_INDEXED_TERMS = 30
_POSTINGS = 20  # The latest articles that a term leads to, which keeps the work linear.
_CANDIDATES = 8
_REPRESENTATIVES = 8
_SAME_WORDING = 0.6
_IN_ORDER = 0.8
_SUPPORT = 1.3  # Of dated articles that name one day, or of which one says that it follows up.
_UNDATED_DISCOUNT = 0.55

Vector = dict[str, float]


def group_events(
    documents: Sequence[Document], within_days: int, min_similarity: float | None = None
) -> list[list[int]]:
    """The places of each event's documents, oldest first."""
    originals: dict[tuple[str, str | None], Report] = {}
    for document in documents:
        if (key := (document.text, document.title)) not in originals:
            originals[key] = read_report(document)
    reports = [originals[document.text, document.title] for document in documents]
    order = _chronological(documents, reports)
    days = [day.toordinal() if (day := documents[place].published) else None for place in order]
    vectors = _vectors(list(originals.values()))
    in_time = [reports[place] for place in order]
    links = _links(in_time, [vectors[id(report)] for report in in_time], days, within_days)
    least = MIN_SIMILARITY if min_similarity is None else min_similarity
    groups = _merge(in_time, sorted(link for link in links if -link[0] >= least))
    return sorted(([order[rank] for rank in group] for group in groups), key=min)


def _chronological(documents: Sequence[Document], reports: Sequence[Report]) -> list[int]:
    """Within a day, a feed's own order holds, which may be newest first. Undated articles come first."""
    days = [document.published.toordinal() if document.published else 0 for document in documents]
    steps = Counter(1 if b > a else -1 for a, b in pairwise(filter(None, days)) if a != b)
    direction = next((step for step, count in steps.items() if count >= _IN_ORDER * steps.total()), None)

    def rank(place: int) -> tuple[int, bool, int]:
        return days[place], not direction and reports[place].refers_back, place * (direction or 1)

    return sorted(range(len(documents)), key=rank)


def _vectors(reports: list[Report]) -> dict[int, Vector]:
    """TF-IDF of unit length, by the `id` of the report.

    The batch shows which words its kind of article always has, and the background keeps a small batch on one
    event from discounting the very words that name it.
    """
    frequencies = Counter(term for report in reports for term in report.terms)
    background, size = load_background().idf, len(reports) + _PRIOR_DOCUMENTS
    idf = {}
    for term, frequency in frequencies.items():
        share = math.prod(math.exp(-background[word_bucket(word)]) for word in term.split(" "))
        idf[term] = math.log((size + 1) / (frequency + 1 + _PRIOR_DOCUMENTS * share))
    vectors = {}
    for report in reports:
        weights = {term: weight * idf[term] for term, weight in report.terms.items()}
        length = math.hypot(*weights.values()) or 1.0
        vectors[id(report)] = {term: weight / length for term, weight in weights.items()}
    return vectors


def _links(
    reports: list[Report], vectors: list[Vector], days: list[int | None], within_days: int
) -> Iterator[tuple[float, int, int]]:
    """(minus the similarity, earlier, later) of the pairs that share rare terms and are close in time."""
    postings: defaultdict[str, deque[int]] = defaultdict(lambda: deque(maxlen=_POSTINGS))
    for later, vector in enumerate(vectors):
        shared: defaultdict[int, float] = defaultdict(float)
        for term in heapq.nlargest(_INDEXED_TERMS, vector, key=vector.__getitem__):
            for earlier in postings[term]:
                shared[earlier] += vector[term]
            postings[term].append(later)
        today = days[later]
        near = [e for e in reversed(shared) if not (today and (day := days[e])) or today - day <= within_days]
        for earlier in heapq.nlargest(_CANDIDATES, near, key=shared.__getitem__):
            other = vectors[earlier]
            common = sorted(vector.keys() & other.keys())
            similarity = round(sum(vector[term] * other[term] for term in common), 9)
            is_dated = bool(today and days[earlier])
            yield -_adjusted(similarity, reports[earlier], reports[later], is_dated=is_dated), earlier, later


def _adjusted(similarity: float, first: Report, second: Report, *, is_dated: bool) -> float:
    """By the days that the two name. Without `published` they may be years apart, so they need more."""
    refers_back = first.refers_back or second.refers_back
    supported = min(1.0, similarity * _SUPPORT) if is_dated else similarity
    if first is second or _names_day_of(first, second) or _names_day_of(second, first):
        return supported
    # The same words about another day are the next of a series, such as a daily market report.
    if (
        first.lead_days
        and second.lead_days
        and (similarity >= _SAME_WORDING or not (is_dated or refers_back))
    ):
        return 0.0
    if refers_back:
        return supported
    return similarity if is_dated else similarity * _UNDATED_DISCOUNT


def _names_day_of(report: Report, other: Report) -> bool:
    return any(day.agrees(lead_day) for day in report.days for lead_day in other.lead_days)


def _conflict(first: Report, second: Report) -> bool:
    """Another time, serial number, place, person or subject. Figures may differ: follow-ups correct them."""
    if first.onsets and second.onsets and not any(a.agrees(b) for a in first.onsets for b in second.onsets):
        return True
    if any(second.serials.get(counter, number) != number for counter, number in first.serials.items()):
        return True
    return any(
        own and other and not any(n in second.text for n in own) and not any(n in first.text for n in other)
        for own, other in (
            (first.places, second.places),
            (first.people, second.people),
            (first.subjects, second.subjects),
        )
    )


def _merge(reports: list[Report], links: list[tuple[float, int, int]]) -> list[list[int]]:
    """Strongest link first, unless the groups conflict: an article on two earthquakes does not join them."""
    sets: DisjointSets[int] = DisjointSets()
    representatives = {rank: [report] for rank, report in enumerate(reports)}
    for _, earlier, later in links:
        first, second = sets.find(earlier), sets.find(later)
        if first == second or _conflict(reports[earlier], reports[later]):
            continue
        if not any(_conflict(a, b) for a in representatives[first] for b in representatives[second]):
            sets.join(second, to=first)
            both = representatives[first] + representatives.pop(second)
            representatives[first] = sorted(both, key=lambda report: not report.onsets)[:_REPRESENTATIVES]
    groups: dict[int, list[int]] = {}
    for rank in range(len(reports)):
        groups.setdefault(sets.find(rank), []).append(rank)
    return list(groups.values())
