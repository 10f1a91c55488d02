"""The shape of a topic tree: the caller's, or one found from the documents."""

from dataclasses import dataclass, field

import numpy as np
import xxhash

from hayami.clustering.topics.features import Features
from hayami.clustering.topics.grouping import find_kinds, find_subtopics
from hayami.clustering.topics.names import EVERYTHING
from hayami.errors import LimitExceeded
from hayami.types.batch import Batch
from hayami.types.documents import Document
from hayami.types.statements import LEAD
from hayami.types.topics import MAX_PATH_DEPTH, MAX_TOPICS
from hayami.types.vectors import Ints
from hayami.types.word_classes import CONTENT_WORDS

_MAX_DEPTH = 3
_LEAST_TO_SPLIT = 60
_LEAST_SUBTOPIC = 10


@dataclass
class Node:
    documents: list[int]
    """Places in the batch, ascending, those of the children included."""
    children: list["Node"] = field(default_factory=list)
    name: str = ""
    """When empty, one is made from the documents."""


def given_tree(documents: list[Document]) -> Node:
    root = Node(list(range(len(documents))))
    nodes: dict[tuple[int, str], Node] = {}
    for place, document in enumerate(documents):
        path = [name.strip() for name in document.path or [] if name.strip()]
        if len(path) > MAX_PATH_DEPTH:
            raise LimitExceeded(
                f"The path of {document.id!r} has {len(path)} levels; the limit is {MAX_PATH_DEPTH}.",
                code="path_too_deep",
                value=len(path),
                limit=MAX_PATH_DEPTH,
                remedy="Shorten the path.",
            )
        parent = root
        for name in path:
            if (id(parent), name) not in nodes:
                parent.children.append(child := Node([], name=name))
                nodes[id(parent), name] = child
            parent = nodes[id(parent), name]
            parent.documents.append(place)
        if len(nodes) > MAX_TOPICS:
            raise LimitExceeded(
                f"The paths name more than {MAX_TOPICS} topics.",
                code="too_many_topics",
                value=len(nodes),
                limit=MAX_TOPICS,
                remedy="Use fewer levels, or paths that several documents share.",
            )
    return root


def found_tree(batch: Batch) -> Node:
    """Kinds of document, then subjects within each. Documents without words stay at the root."""
    copies: dict[bytes, list[int]] = {}
    statements = {}
    for place, analysis in enumerate(batch.analysis.documents):
        if analysis.statements and not CONTENT_WORDS.isdisjoint(analysis.statements.classes[:LEAD]):
            digest = xxhash.xxh3_128_digest(analysis.statements.keys.encode())
            copies.setdefault(digest, []).append(place)
            statements[digest] = analysis.statements
    root = Node(list(range(len(batch.documents))))
    if not copies:
        return root
    # Copies of a text count once. Ordered by digest, a sample is random and yet ignores the order given.
    digests = sorted(copies)
    features = Features([statements[digest] for digest in digests], batch.vectors)

    def node(rows: Ints, depth: int) -> Node:
        return Node(sorted(place for row in rows for place in copies[digests[row]]), subtopics(rows, depth))

    def subtopics(rows: Ints, depth: int) -> list[Node]:
        if depth >= _MAX_DEPTH or len(rows) < _LEAST_TO_SPLIT:
            return []
        groups = [group for group in find_subtopics(features, rows) if len(group) >= _LEAST_SUBTOPIC]
        return [node(group, depth + 1) for group in groups] if len(groups) > 1 else []

    everything = np.arange(len(digests))
    kinds = find_kinds(features, everything)
    if len(kinds) > 1:
        return Node(root.documents, [node(kind, 1) for kind in kinds], EVERYTHING)
    root.children = subtopics(everything, 0)
    return root
