"""What the tokenizer hands to the other stages.

A *key* names a word for the embedding stage: its spellings, most literal first, joined by tabs.
"""

import unicodedata
from typing import Self

from msgspec import Struct

from hayami.types.options import ExtractOptions
from hayami.types.phrases import Phrase
from hayami.types.sentences import Sentence
from hayami.types.statements import Statements


class Needs(Struct, frozen=True):
    """Which parts of the analysis a task reads; the others are left empty."""

    phrases: bool = False
    sentences: bool = False
    noun_runs: bool = False
    statements: bool = False
    patterns: tuple[str, ...] = ()
    """The user's own extraction patterns, for statements."""
    terms: tuple[str, ...] = ()
    stop_words: frozenset[str] = frozenset()
    synonyms: tuple[tuple[str, str], ...] = ()
    """(word, the preferred word to read it as)"""
    spans: tuple[tuple[str, int, int], ...] = ()
    """(document id, start, end) of spans that must become phrases: a schema's examples."""

    @classmethod
    def for_table(cls, options: ExtractOptions) -> Self:
        def fold(word: str) -> str:
            return unicodedata.normalize("NFKC", word).strip()

        return cls(
            phrases=options.is_aligned,
            sentences=not options.is_aligned,
            noun_runs=True,
            terms=tuple(map(fold, options.terms)),
            stop_words=frozenset(map(fold, options.stop_words)),
            synonyms=tuple(
                (fold(word), fold(preferred))
                for preferred, words in options.synonyms.items()
                for word in words
            ),
        )


class DocumentAnalysis(Struct):
    phrases: list[Phrase] = []
    words: list[str] = []
    """The keys of the content words, in order: what `phrases` point into."""
    sentence_stops: list[int] = []
    """Where in `words` each sentence ends."""
    length: int = 0
    sentences: list[Sentence] = []
    statements: Statements | None = None
    noun_runs: list[str] = []
    """Each run of nouns, its parts joined by tabs: what FLR counts."""
    error: str | None = None
    """Why the document could not be analysed."""


class Analysis(Struct):
    documents: list[DocumentAnalysis]
    keys: list[str]
    """Every key that the documents' analyses mention, sorted."""
    fingerprint: str
