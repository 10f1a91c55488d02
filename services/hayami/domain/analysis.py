"""What the tokenizer hands to the other stages.

A *key* names a word for the embedding stage: its spellings, most literal first, joined by tabs.
"""

from msgspec import Struct

from hayami.domain.phrases import Phrase


class Needs(Struct, frozen=True):
    """Which parts of the analysis a task reads; the others are left empty."""

    phrases: bool = False
    compounds: bool = False
    statements: bool = False
    terms: tuple[str, ...] = ()
    stop_words: tuple[str, ...] = ()
    synonyms: tuple[tuple[str, str], ...] = ()
    """(word, the preferred word to read it as)"""
    spans: tuple[tuple[str, int, int], ...] = ()
    """(document id, start, end) of spans that must become phrases: a schema's examples."""


class DocumentAnalysis(Struct):
    phrases: list[Phrase] = []
    noun_runs: list[str] = []
    """Each run of nouns, its parts joined by tabs: what FLR counts."""
    error: str | None = None
    """Why the document could not be analysed."""


class Analysis(Struct):
    documents: list[DocumentAnalysis]
    keys: list[str]
    """Every key that the documents' analyses mention, sorted."""
    fingerprint: str
