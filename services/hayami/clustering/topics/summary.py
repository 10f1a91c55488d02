"""Documents to a topic tree with names, representative sentences and, on request, tables."""

from typing import NamedTuple

from msgspec.structs import replace

from hayami.clustering.extract import extract
from hayami.clustering.terms import flr_scores
from hayami.clustering.topics.contrast import Frequencies
from hayami.clustering.topics.names import name_topic, naming_terms
from hayami.clustering.topics.selection import Profile, SentenceChooser
from hayami.clustering.topics.tree import Node, found_tree, given_tree
from hayami.types.batch import Batch
from hayami.types.options import ExtractOptions
from hayami.types.tables import Notice, Table
from hayami.types.topics import SummarizeOptions, Topic


def summarize(batch: Batch, options: SummarizeOptions) -> Topic:
    """`batch` is analysed with `options.needs()`."""
    has_paths = any(document.path is not None for document in batch.documents)
    tree = given_tree(batch.documents) if has_paths else found_tree(batch)
    root = _Describer(batch, options.sentences).describe(tree, None, set())
    if options.tables:
        _add_tables(root, tree, batch, options.table_options)
    root.warnings = [
        Notice(code="document_not_analysed", message=f"Document {document.id!r}: {analysis.error}")
        for document, analysis in zip(batch.documents, batch.analysis.documents, strict=True)
        if analysis.error
    ] or None
    return root


class _Parent(NamedTuple):
    profile: Profile
    terms: Frequencies


class _Describer:
    def __init__(self, batch: Batch, sentences: int) -> None:
        self._ids = [document.id for document in batch.documents]
        self._limit = sentences
        self._chooser = SentenceChooser(batch)
        self._terms = [naming_terms(analysis.statements) for analysis in batch.analysis.documents]
        self._flr = flr_scores(batch.analysis)

    def describe(self, node: Node, parent: _Parent | None, siblings: set[str]) -> Topic:
        own = _Parent(self._chooser.profile(node.documents), Frequencies.of(self._terms, node.documents))
        name = node.name or name_topic(own.terms, parent and parent.terms, self._flr, siblings)
        siblings.add(name)
        taken = {name}
        return Topic(
            name=name,
            documents=[self._ids[place] for place in node.documents],
            sentences=self._chooser.choose(
                node.documents, own.profile, parent and parent.profile, self._limit
            ),
            children=[self.describe(child, own, taken) for child in node.children],
        )


def _add_tables(root: Topic, tree: Node, batch: Batch, options: ExtractOptions) -> None:
    """Every document gets a row in exactly one table."""

    def table(places: list[int]) -> Table:
        analysis = replace(batch.analysis, documents=[batch.analysis.documents[place] for place in places])
        return extract(Batch([batch.documents[place] for place in places], analysis, batch.vectors), options)

    left = set(tree.documents)
    if not tree.is_one_kind:
        for topic, node in zip(root.children, tree.children, strict=True):
            topic.table = table(node.documents)
            left.difference_update(node.documents)
    if left:
        root.table = table(sorted(left))
