"""The user's forced terms and synonyms, applied to tokens."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from hayami.domain.analysis import Needs
from hayami.tokenizer.tokens import Tokens, tokenize
from hayami.tokenizer.words import Word, read_word

FORCED_TAGS = ("名詞", "固有名詞", "一般", "指定")
_NOUN_TAGS = ("名詞", "普通名詞", "一般", "*")


class Vocabulary:
    def __init__(self, needs: Needs) -> None:
        self._terms = frozenset(needs.terms)
        self._preferred = dict(needs.synonyms)
        self._lengths: dict[str, list[int]] = {}
        for word in sorted(
            filter(None, {*self._terms, *self._preferred, *self._preferred.values()}), key=len
        ):
            self._lengths.setdefault(word[0], []).insert(0, len(word))
        self._words = self._terms | self._preferred.keys() | set(self._preferred.values())
        self._opening = re.compile(f"[{re.escape(''.join(self._lengths))}]") if self._lengths else None

    def apply(self, tokens: Tokens) -> Tokens:
        """Make each listed word one token. A synonym must lie on token boundaries; a forced term cuts them."""
        if self._opening is None:
            return tokens
        text, offsets = tokens.folded.text, tokens.offsets
        words: list[Word] = []
        done = 0
        for match in self._opening.finditer(text):
            start = match.start()
            found = self._longest_at(tokens, start) if start >= done else None
            if found:
                words += _between(tokens, done, start)
                words.append(self._word(found))
                done = start + len(found)
        if not done:
            return tokens
        words += _between(tokens, done, len(text))
        new_offsets = [0, *accumulate(len(word.surface) for word in words)]
        stops = sorted({bisect_left(new_offsets, offsets[stop]) for _, stop in tokens.sentences})
        codes = "".join(word.code for word in words)
        return Tokens(tokens.folded, words, codes, new_offsets, list(zip([0, *stops], stops, strict=False)))

    def _longest_at(self, tokens: Tokens, start: int) -> str | None:
        text = tokens.folded.text
        for length in self._lengths[text[start]]:
            word = text[start : start + length]
            if word in self._terms or (
                word in self._words and _on_boundaries(tokens, start, start + len(word))
            ):
                return word
        return None

    def _word(self, surface: str) -> Word:
        base = self._preferred.get(surface, surface)
        parts = tokenize(base).words
        key = parts[0].key if len(parts) == 1 else f"{base}\t{parts[-1].key}" if parts else base
        if surface in self._terms:
            return Word(surface, "O", FORCED_TAGS, "*", "*", base, base, key)
        like = parts[-1] if parts else Word(surface, "n", _NOUN_TAGS, "*", "*", base, base, key)
        return Word(
            surface,
            "n" if like.code == "s" else like.code,
            like.tags,
            like.conjugation,
            like.form,
            base,
            base,
            key,
        )


def _on_boundaries(tokens: Tokens, *positions: int) -> bool:
    return all(tokens.offsets[bisect_left(tokens.offsets, position)] == position for position in positions)


def _between(tokens: Tokens, start: int, end: int) -> list[Word]:
    """The tokens of a stretch of text; one that a term cuts through keeps what is left of it."""
    words = []
    for token in range(bisect_right(tokens.offsets, start) - 1, bisect_left(tokens.offsets, end)):
        word, offset = tokens.words[token], tokens.offsets[token]
        left = word.surface[max(0, start - offset) : end - offset]
        if left:
            words.append(word if left == word.surface else read_word(left, ",".join(_NOUN_TAGS) + ",*,*"))
    return words
