"""What the tokenizer hands to the other stages.

A *key* names a word for the embedding stage: its spellings, most literal first, joined by tabs.
"""

from typing import Self

from msgspec import Struct

from hayami.text import normalise
from hayami.types.options import ExtractOptions
from hayami.types.sentences import Sentence
from hayami.types.statements import Statements
from hayami.types.words import Words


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
    names: tuple[str, ...] = ()
    """The names and descriptions of the columns asked for, which are read like documents."""
    encoder: bool = False
    """Whether the embedding stage runs the pretrained encoder over the words."""

    @classmethod
    def for_table(cls, options: ExtractOptions) -> Self:
        def normalised(word: str) -> str:
            return normalise(word).text.strip()

        return cls(
            phrases=options.is_aligned,
            names=tuple(dict.fromkeys(text for column in options.columns for text in column.wordings)),
            encoder=options.is_aligned and options.model == "accurate",
            sentences=not options.is_aligned,
            noun_runs=True,
            terms=tuple(map(normalised, options.terms)),
            stop_words=frozenset(map(normalised, options.stop_words)),
            synonyms=tuple(
                (normalised(word), normalised(preferred))
                for preferred, words in options.synonyms.items()
                for word in words
            ),
        )


class DocumentAnalysis(Struct):
    reader_words: Words | None = None
    sentences: list[Sentence] = []
    statements: Statements | None = None
    noun_runs: list[str] = []
    """Each run of nouns, its parts joined by tabs: what FLR counts."""
    error: str | None = None
    """Why the document could not be analysed."""
    error_code: str = "unprocessable_document"


class Analysis(Struct):
    documents: list[DocumentAnalysis]
    keys: list[str]
    """Every key that the documents' analyses mention, sorted."""
    names: dict[str, Words] = {}

    @property
    def texts(self) -> list[Words]:
        """All that the span reader reads."""
        return [*(d.reader_words for d in self.documents if d.reader_words), *self.names.values()]
