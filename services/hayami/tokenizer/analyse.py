"""The tokenizer stage."""

from collections.abc import Sequence

from hayami.domain.analysis import Analysis, DocumentAnalysis, Needs
from hayami.domain.documents import Document
from hayami.tokenizer.compounds import find_noun_runs, find_sentences
from hayami.tokenizer.statements import find_statements
from hayami.tokenizer.tokens import tokenize


def analyse(documents: Sequence[Document], needs: Needs) -> Analysis:
    """A document's analysis does not depend on the others, so a batch may be cut into shards."""
    keys: set[str] = set()
    analyses = [_analyse_one(document, needs, keys) for document in documents]
    return Analysis(analyses, sorted(keys), "1")


def _analyse_one(document: Document, needs: Needs, keys: set[str]) -> DocumentAnalysis:
    tokens = tokenize(document.text)
    return DocumentAnalysis(
        sentences=find_sentences(tokens, needs, keys) if needs.sentences else [],
        statements=find_statements(tokens, needs, keys) if needs.statements else None,
        noun_runs=find_noun_runs(tokens) if needs.noun_runs else [],
    )
