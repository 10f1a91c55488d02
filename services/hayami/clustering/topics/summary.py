"""Documents to a topic tree with names, representative sentences and, on request, tables."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from hayami.clustering.extract import extract
from hayami.clustering.terms import flr_scores
from hayami.clustering.topics.contrast import DocumentFrequencies
from hayami.clustering.topics.names import name_topic, naming_terms
from hayami.clustering.topics.selection import SentenceChooser, TopicFrequencies
from hayami.clustering.topics.tree import Node, found_tree, given_tree
from hayami.types.batch import Batch
from hayami.types.tables import Notice, Table
from hayami.types.topics import SummarizeOptions, Topic


def summarize(batch: Batch, options: SummarizeOptions) -> Topic:
    """`batch` is analysed with `needs_for_topics(options)`."""
    has_paths = any(document.path is not None for document in batch.documents)
    tree = given_tree(batch.documents) if has_paths else found_tree(batch)
    root = _Describer(batch, options.sentences).describe(tree, None, set())
    if options.tables:
        for topic, places in _share_out(root, tree, options.table_depth):
            topic.table = _table(batch, places, options)
    root.warnings = [
        Notice(code="document_not_analysed", message=f"Document {document.id!r}: {analysis.error}")
        for document, analysis in zip(batch.documents, batch.analysis.documents, strict=True)
        if analysis.error
    ] or None
    return root


class _Frequencies(NamedTuple):
    sentences: TopicFrequencies
    terms: DocumentFrequencies[str]


class _Describer:
    def __init__(self, batch: Batch, sentences: int) -> None:
        self._ids = [document.id for document in batch.documents]
        self._limit = sentences
        self._chooser = SentenceChooser(batch)
        self._terms = [naming_terms(analysis.noun_runs) for analysis in batch.analysis.documents]
        self._flr = flr_scores(batch.analysis)

    def describe(self, node: Node, parent: _Frequencies | None, siblings: set[str]) -> Topic:
        own = _Frequencies(
            self._chooser.count(node.documents), DocumentFrequencies.of(self._terms, node.documents)
        )
        name = node.name or name_topic(own.terms, parent and parent.terms, self._flr, siblings)
        siblings.add(name)
        taken = {name}
        return Topic(
            name=name,
            documents=[self._ids[place] for place in node.documents],
            sentences=self._chooser.choose(
                node.documents, own.sentences, parent and parent.sentences, self._limit
            ),
            children=[self.describe(child, own, taken) for child in node.children],
        )


def _share_out(topic: Topic, node: Node, depth: int) -> Iterator[tuple[Topic, list[int]]]:
    """Every document goes to exactly one topic: its deepest, down to `depth` levels below this one."""
    left = set(node.documents)
    if depth:
        for child, child_node in zip(topic.children, node.children, strict=True):
            yield from _share_out(child, child_node, depth - 1)
            left.difference_update(child_node.documents)
    if left:
        yield topic, sorted(left)


def _table(batch: Batch, places: list[int], options: SummarizeOptions) -> Table:
    analysis = replace(batch.analysis, documents=[batch.analysis.documents[place] for place in places])
    part = Batch([batch.documents[place] for place in places], analysis, batch.vectors)
    return extract(part, options.table_options)
