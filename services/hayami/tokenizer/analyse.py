"""The tokenizer stage."""

import logging
from collections.abc import Sequence
from functools import cache
from itertools import chain
from operator import attrgetter

from msgspec.structs import replace

from hayami.text import normalise
from hayami.tokenizer.compounds import find_noun_runs, find_sentences
from hayami.tokenizer.given_names import join_given_names
from hayami.tokenizer.phrases.finder import find_phrases
from hayami.tokenizer.statements import find_statements
from hayami.tokenizer.tokens import Tokens, tokenize
from hayami.tokenizer.vocabulary import Vocabulary
from hayami.types.analysis import Analysis, DocumentAnalysis, Needs
from hayami.types.concepts import CONCEPT_KEYS
from hayami.types.documents import Document
from hayami.types.fingerprints import source_fingerprint

_GROUP = 16
"""Documents that go through each step together, so that its code and tables stay in the processor's cache."""
_context_keys = attrgetter("head", "before", "after")
logger = logging.getLogger(__name__)


def analyse(documents: Sequence[Document], needs: Needs) -> Analysis:
    """A document's analysis does not depend on the others, so a batch may be cut into shards."""
    reader = _Reader(needs)
    analyses = []
    for start in range(0, len(documents), _GROUP):
        analyses += reader.read(documents[start : start + _GROUP])
    return Analysis(analyses, sorted([key for key in reader.keys if key and key[0] != "<"]), _fingerprint())


@cache
def _fingerprint() -> str:
    return source_fingerprint("tokenizer", "types/phrases.py", "types/eras.py")


class _Reader:
    def __init__(self, needs: Needs) -> None:
        self._vocabulary = Vocabulary(needs)
        self._needs = replace(needs, stop_words=self._vocabulary.stop_words)
        self._spans: dict[str, list[tuple[int, int]]] = {}
        for document_id, start, end in needs.spans:
            self._spans.setdefault(document_id, []).append((start, end))
        self.keys = set(CONCEPT_KEYS if needs.phrases else ())
        """Those that the analyses so far mention."""

    def read(self, documents: Sequence[Document]) -> list[DocumentAnalysis]:
        try:
            tokenized = [self._vocabulary.apply(join_given_names(tokenize(d.text))) for d in documents]
            return list(map(self._analyse, documents, tokenized))
        except Exception as error:
            # One odd document must not cost the others.
            if len(documents) > 1:
                return [analysis for document in documents for analysis in self.read([document])]
            # The message may quote its text, so it is not logged.
            logger.error("A document could not be analysed: %s", type(error).__name__)
            return [DocumentAnalysis(error=f"The tokenizer failed on this text ({type(error).__name__}).")]

    def _analyse(self, document: Document, tokens: Tokens) -> DocumentAnalysis:
        needs, keys = self._needs, self.keys
        analysis = DocumentAnalysis()
        if needs.phrases:
            title = normalise(document.title).text if document.title else ""
            analysis = find_phrases(tokens, title, needs, self._spans.get(document.id, ()))
            keys.update(analysis.words, chain.from_iterable(map(_context_keys, analysis.phrases)))
        if needs.sentences:
            analysis.sentences = find_sentences(tokens, needs, keys)
        if needs.statements:
            analysis.statements = find_statements(tokens, needs, keys)
        if needs.noun_runs:
            analysis.noun_runs = find_noun_runs(tokens, needs)
        return analysis
