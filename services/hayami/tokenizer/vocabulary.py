"""The user's forced terms and synonyms, applied to tokens."""

import re
from bisect import bisect_left, bisect_right
from functools import cache

from hayami.tokenizer.tokens import Tokens, tokenize
from hayami.tokenizer.words import NOUN_FEATURES, Word, read_word
from hayami.types.analysis import Needs
from hayami.types.word_classes import WordClass

_FORCED_TAGS = ("名詞", "固有名詞", "一般", "指定")


class Vocabulary:
    def __init__(self, needs: Needs) -> None:
        self._terms = frozenset(needs.terms)
        self._preferred = dict(needs.synonyms)
        self._listed = self._terms | {*self._preferred, *self._preferred.values()}
        self._lengths: dict[str, list[int]] = {}
        """For each opening character, the lengths of the listed words, longest first."""
        for length, opening in sorted({(len(word), word[0]) for word in self._listed if word}, reverse=True):
            self._lengths.setdefault(opening, []).append(length)
        self._opening = re.compile(f"[{re.escape(''.join(self._lengths))}]") if self._lengths else None
        self._word = cache(self._read)
        stopped = [word for word, preferred in needs.synonyms if preferred in needs.stop_words]
        self.stop_words = needs.stop_words.union(stopped)
        """With the words that are read as one of them."""

    def apply(self, tokens: Tokens) -> Tokens:
        """Make each listed word one token. A synonym must lie on token boundaries; a term cuts them."""
        if self._opening is None:
            return tokens
        text = tokens.normalised.text
        words: list[Word] = []
        done = 0
        for match in self._opening.finditer(text):
            start = match.start()
            if start >= done and (found := self._longest_at(tokens, start)):
                words += [*_between(tokens, done, start), self._word(found)]
                done = start + len(found)
        return tokens.with_words([*words, *_between(tokens, done, len(text))]) if words else tokens

    def _longest_at(self, tokens: Tokens, start: int) -> str | None:
        text = tokens.normalised.text
        for length in self._lengths[text[start]]:
            word = text[start : start + length]
            if word in self._terms or (
                word in self._listed and _on_boundaries(tokens, start, start + len(word))
            ):
                return word
        return None

    def _read(self, surface: str) -> Word:
        """A term is a proper noun; a synonym takes the grammar of its preferred word's last part."""
        base = self._preferred.get(surface) or surface
        parts = tokenize(base).words or [read_word(base, NOUN_FEATURES)]
        last = parts[-1]
        key = last.key if len(parts) == 1 else f"{base}\t{last.key}"
        if surface in self._terms:
            return Word(surface, WordClass.PROPER_NOUN, _FORCED_TAGS, "*", "*", base, base, key)
        is_suffix = last.word_class is WordClass.NOUN_SUFFIX
        word_class = WordClass.COMMON_NOUN if is_suffix else last.word_class
        return Word(surface, word_class, last.tags, last.conjugation, last.form, base, base, key)


def _on_boundaries(tokens: Tokens, *positions: int) -> bool:
    return all(tokens.offsets[bisect_left(tokens.offsets, position)] == position for position in positions)


def _between(tokens: Tokens, start: int, end: int) -> list[Word]:
    """The tokens of a stretch of text; one that a term cuts through keeps what is left of it."""
    words = []
    for token in range(bisect_right(tokens.offsets, start) - 1, bisect_left(tokens.offsets, end)):
        word, offset = tokens.words[token], tokens.offsets[token]
        left = word.surface[max(0, start - offset) : end - offset]
        if left:
            words.append(word if left == word.surface else read_word(left, NOUN_FEATURES))
    return words
