"""Given names in hiragana, which the dictionary breaks up or takes for other words."""

import re

from hayami.tokenizer.phrases import lexicon
from hayami.tokenizer.tokens import Tokens
from hayami.tokenizer.words import Word, read_word

# What cannot follow a surname without a particle, and stray kana after a noun that may be a rare surname.
_SURNAME = re.compile(r"[PLn](?:(?=[#r])|(?<=P)(?=[V?]|[nP][#?]|n[hmdt]s))")
_HIRAGANA = re.compile("[ぁ-ゖ]+")
_NAME = re.compile("(?![ぁぃぅぇぉゃゅょん])(?!.*っ)[ぁ-ゖ]{2,4}")
_MAX_WORDS = 5
_PARTICLES = "ghwiotydmkzefT"
_PRONOUN_NAMES = ("かなた",)
_FEATURES = "名詞,固有名詞,人名,名,*,*"


def join_given_names(tokens: Tokens) -> Tokens:
    """The same tokens, with each such name as one word."""
    words = list(tokens.words)
    for surname in reversed([*_SURNAME.finditer(tokens.codes)]):
        first = surname.end()
        if stop := _name_stop(tokens, first):
            words[first:stop] = [read_word(tokens.text(first, stop), _FEATURES)]
    return tokens if words == tokens.words else tokens.with_words(words)


def _name_stop(tokens: Tokens, first: int) -> int:
    """The token after the name that starts here, or 0 when none does."""
    words = tokens.words[first : first + _MAX_WORDS + 1]
    if not "一" <= tokens.words[first - 1].surface[-1] <= "鿿":
        return 0
    size = next((at for at in range(len(words)) if _ends_name(words[at:])), len(words))
    is_name = _NAME.fullmatch(tokens.text(first, first + size)) and not any(map(_is_grammar, words[:size]))
    return first + size if is_name else 0


def _is_grammar(word: Word) -> bool:
    """The dictionary explains a name's last kana as a classical auxiliary, never as a modern one."""
    if word.code == "x":
        return not word.conjugation.startswith("文語")
    return word.code == "r" and word.surface not in _PRONOUN_NAMES


def _ends_name(rest: list[Word]) -> bool:
    """A particle ends it, except before an honorific: 青木ことはさん."""
    if rest[0].code in _PARTICLES:
        return len(rest) == 1 or rest[1].surface not in lexicon.HONORIFICS
    return rest[0].surface in lexicon.DROPPED_SUFFIXES or not _HIRAGANA.fullmatch(rest[0].surface)
