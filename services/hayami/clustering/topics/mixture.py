"""Whether a batch holds several kinds of document, which one table cannot serve, and what they are."""

import heapq
import re
from collections import Counter
from itertools import chain, islice
from zlib import crc32

import numpy as np

from hayami.clustering.topics.contrast import DocumentFrequencies
from hayami.clustering.topics.names import name_topic, naming_terms
from hayami.clustering.topics.overlap import mean_similarities, overlap
from hayami.clustering.topics.partition import distinct_groups, small_group_bias
from hayami.types.batch import Batch
from hayami.types.tables import Notice
from hayami.types.vectors import Floats

_SAMPLE, _OPENING_RUNS = 200, 40
_LEAST_GROUP, _SEED_SIZE, _FEWEST_SEEDS, _MOST_SEEDS = 4, 8, 5, 20
_SAME_KIND, _SAME_KIND_IN_GENERAL_FEED, _SLACK = 0.45, 0.65, 0.6
_UNRELATED, _LEAST_SHARE, _LEAST_COHESION = 0.28, 0.1, 0.04
_LITTLE_IN_COMMON = 0.025
"""The mean similarity of a general feed is under this, and that of one kind of document above it."""
_MOST_NAMED = 6
# Where and when a report was made says nothing of its kind, and all of a news feed's items say it.
_ATTRIBUTION = re.compile(r"新聞|通信$|ニュース|報道|NHK|UTC|JST|GMT|時間$|^発表$|^日本$|^同\t")


def mixed_batch_notice(batch: Batch) -> Notice | None:
    """Compares the `noun_runs` of a fixed number of documents, however large the batch."""
    sample = _sample(batch)
    if len(sample) < 2 * _LEAST_GROUP:
        return None
    similarity = _similarity(sample)
    seeds = min(_MOST_SEEDS, max(len(sample) // _SEED_SIZE, min(len(sample) // _LEAST_GROUP, _FEWEST_SEEDS)))

    # What little a general feed has in common is mere language, so its kinds may overlap more.
    is_general = similarity.mean() < _LITTLE_IN_COMMON
    same_kind = _SAME_KIND_IN_GENERAL_FEED if is_general else _SAME_KIND
    members = distinct_groups(similarity, seeds, lambda groups: _closeness(similarity, groups) - same_kind)
    # Documents that share nothing with each other are no kind.
    is_kind = mean_similarities(similarity, members).diagonal() >= _LEAST_COHESION
    kinds = members[:, is_kind]
    if kinds.shape[1] < 2:
        return None
    if not is_general and not any(_stands_apart(similarity, k) for k in kinds.T):
        return None
    names = _name_kinds(sample, kinds)
    return Notice(
        code="mixed_batch",
        message=f"These documents seem to be of several kinds ({', '.join(names)}), so few columns suit "
        "them all. POST /summarize with options.tables (hayami summarize --tables) makes a table for each.",
        names=names,
    )


def _closeness(similarity: Floats, members: Floats) -> Floats:
    return overlap(mean_similarities(similarity, members)) + _SLACK * small_group_bias(members)


def _stands_apart(similarity: Floats, kind: Floats) -> bool:
    """Whether it is more than a few odd documents, and has little in common with all the others."""
    sides = np.column_stack([kind, 1 - kind])
    return bool(sides.mean(axis=0).min() >= _LEAST_SHARE and _closeness(similarity, sides)[0, 1] < _UNRELATED)


def _name_kinds(sample: list[list[str]], kinds: Floats) -> list[str]:
    """Largest first."""
    terms = list(map(naming_terms, sample))
    everything = DocumentFrequencies.of(terms, list(range(len(sample))))
    names: list[str] = []
    for kind in sorted(kinds.T, key=np.sum, reverse=True)[:_MOST_NAMED]:
        names.append(
            name_topic(DocumentFrequencies.of(terms, np.flatnonzero(kind).tolist()), everything, {}, names)
        )
    return names


def _sample(batch: Batch) -> list[list[str]]:
    """The opening runs of distinct documents. Chosen by checksum, it ignores the order given."""
    openings = {"\n".join(document.noun_runs[: 2 * _OPENING_RUNS]) for document in batch.analysis.documents}
    chosen = heapq.nsmallest(_SAMPLE, openings - {""}, key=lambda opening: (crc32(opening.encode()), opening))
    return [
        list(islice((run for run in opening.split("\n") if not _ATTRIBUTION.search(run)), _OPENING_RUNS))
        for opening in chosen
    ]


def _similarity(sample: list[list[str]]) -> Floats:
    """(documents, documents), the cosine over their nouns less affixes, with a zero diagonal."""
    documents = [
        dict.fromkeys(part for run in runs for part in run.split("\t") if len(part) > 1 or part == run)
        for runs in sample
    ]
    shared = [noun for noun, count in Counter(chain.from_iterable(documents)).items() if count > 1]
    columns = {noun: column for column, noun in enumerate(shared)}
    nouns = np.zeros((len(documents), len(shared)), np.float32)
    for row, document in zip(nouns, documents, strict=True):
        row[[columns[noun] for noun in document if noun in columns]] = max(len(document), 1) ** -0.5
    similarity: Floats = nouns @ nouns.T
    np.fill_diagonal(similarity, 0)
    return similarity
