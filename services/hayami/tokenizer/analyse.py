"""The tokenizer stage."""

import logging
import re
from collections.abc import Sequence

from msgspec.structs import replace

from hayami.tokenizer.compounds import find_noun_runs, find_sentences
from hayami.tokenizer.reader_words import read_words
from hayami.tokenizer.statements import find_statements
from hayami.tokenizer.tokens import tokenize
from hayami.tokenizer.vocabulary import Vocabulary
from hayami.types.analysis import Analysis, DocumentAnalysis, Needs
from hayami.types.documents import Document

_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_KANJI = re.compile("[一-鿿]")
_OTHER_LETTER = re.compile(r"[^\W\d_ぁ-ゖァ-ー一-鿿]")
_LEAST_LETTERS, _MOST_LETTERS_PER_JAPANESE = 12, 25
_MOST_KANJI_WITHOUT_KANA = 120
"""A form or an address may have no kana, but a text this long is Chinese."""
logger = logging.getLogger(__name__)


def analyse(documents: Sequence[Document], needs: Needs) -> Analysis:
    """A document's analysis does not depend on the others, so a batch may be cut into shards."""
    vocabulary = Vocabulary(needs)
    needs = replace(needs, stop_words=vocabulary.stop_words)
    keys: set[str] = set()
    analyses = []
    for document in documents:
        try:
            analyses.append(_analyse(document.text, vocabulary, needs, keys))
        except Exception as error:
            # One odd document must not cost the others. The message may quote its text, so it is not logged.
            logger.error("A document could not be analysed: %s", type(error).__name__)
            analyses.append(
                DocumentAnalysis(error=f"The tokenizer failed on this text ({type(error).__name__}).")
            )
    names = {name: read_words(vocabulary.apply(tokenize(name))) for name in needs.names}
    return Analysis(analyses, sorted(keys - {""}), names)


def _analyse(text: str, vocabulary: Vocabulary, needs: Needs, keys: set[str]) -> DocumentAnalysis:
    """Adds to `keys` the words that need vectors."""
    tokens = vocabulary.apply(tokenize(text))
    if _is_foreign(tokens.normalised.text):
        return DocumentAnalysis(error="The text is not Japanese.", error_code="not_japanese")
    analysis = DocumentAnalysis()
    if needs.phrases:
        analysis.reader_words = read_words(tokens, needs.terms, needs.stop_words)
    if needs.sentences:
        analysis.sentences = find_sentences(tokens, needs, keys)
    if needs.statements:
        analysis.statements = find_statements(tokens, needs, keys)
    if needs.noun_runs:
        analysis.noun_runs = find_noun_runs(tokens, needs)
    return analysis


def _is_foreign(text: str) -> bool:
    kana = len(_KANA.findall(text))
    if kana * _MOST_LETTERS_PER_JAPANESE > len(text):
        return False
    kanji, others = len(_KANJI.findall(text)), len(_OTHER_LETTER.findall(text))
    is_chinese = not kana and kanji > _MOST_KANJI_WITHOUT_KANA
    return is_chinese or others > max(_LEAST_LETTERS, _MOST_LETTERS_PER_JAPANESE * (kana + kanji))
