"""Sentences with their nouns and compound nouns."""

from hayami.domain.analysis import Needs
from hayami.domain.sentences import Sentence
from hayami.tokenizer.tokens import Tokens


def find_sentences(tokens: Tokens, needs: Needs, keys: set[str]) -> list[Sentence]:
    """Adds to `keys` every key that the result mentions."""
    raise NotImplementedError


def find_noun_runs(tokens: Tokens) -> list[str]:
    return []
