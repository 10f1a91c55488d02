"""The tokenizer stage."""

import logging
from collections.abc import Sequence
from functools import cache
from itertools import chain
from operator import attrgetter

from hayami.domain.analysis import Analysis, DocumentAnalysis, Needs
from hayami.domain.concepts import CONCEPT_KEYS
from hayami.domain.documents import Document
from hayami.domain.fingerprints import source_fingerprint
from hayami.tokenizer.compounds import find_noun_runs, find_sentences
from hayami.tokenizer.folding import fold
from hayami.tokenizer.phrases.finder import find_phrases
from hayami.tokenizer.statements import find_statements
from hayami.tokenizer.tokens import tokenize
from hayami.tokenizer.vocabulary import Vocabulary

_context_keys = attrgetter("head", "before", "after")
logger = logging.getLogger(__name__)


def analyse(documents: Sequence[Document], needs: Needs) -> Analysis:
    """A document's analysis does not depend on the others, so a batch may be cut into shards."""
    keys = set(CONCEPT_KEYS if needs.phrases else ())
    vocabulary = Vocabulary(needs)
    spans: dict[str, list[tuple[int, int]]] = {}
    for document_id, start, end in needs.spans:
        spans.setdefault(document_id, []).append((start, end))
    analyses = []
    for document in documents:
        try:
            analyses.append(_analyse_one(document, needs, vocabulary, spans.get(document.id, []), keys))
        except Exception as error:
            # One odd document must not cost the batch. The message may quote its text, so it is not logged.
            logger.error("A document could not be analysed: %s", type(error).__name__)
            analyses.append(
                DocumentAnalysis(error=f"The tokenizer failed on this text ({type(error).__name__}).")
            )
    return Analysis(analyses, sorted(key for key in keys if key and key[0] != "<"), _fingerprint())


@cache
def _fingerprint() -> str:
    return source_fingerprint("tokenizer", "domain/phrases.py", "domain/eras.py")


def _analyse_one(
    document: Document, needs: Needs, vocabulary: Vocabulary, spans: list[tuple[int, int]], keys: set[str]
) -> DocumentAnalysis:
    tokens = vocabulary.apply(tokenize(document.text))
    analysis = (
        find_phrases(tokens, fold(document.title or "").text, needs, spans)
        if needs.phrases
        else DocumentAnalysis()
    )
    keys.update(analysis.words, chain.from_iterable(map(_context_keys, analysis.phrases)))
    if needs.sentences:
        analysis.sentences = find_sentences(tokens, needs, keys)
    if needs.statements:
        analysis.statements = find_statements(tokens, needs, keys)
    if needs.noun_runs:
        analysis.noun_runs = find_noun_runs(tokens)
    return analysis
