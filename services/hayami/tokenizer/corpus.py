"""Text as a vector model is trained on it."""

from collections.abc import Iterable, Iterator

from hayami.tokenizer.tokens import tokenize
from hayami.types.word_classes import WordClass

_UNTRAINED = frozenset({WordClass.SPACE, WordClass.FULL_STOP})


def training_lines(texts: Iterable[str]) -> Iterator[str]:
    """A line for each sentence, each word in the spelling that the embedding stage looks up first."""
    for tokens in map(tokenize, texts):
        for first, stop in tokens.sentences:
            words = [word for word in tokens.words[first:stop] if word.word_class not in _UNTRAINED]
            if words:
                yield " ".join([word.base for word in words])
