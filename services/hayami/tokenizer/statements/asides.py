"""Codes that only statements need.

    ~  in brackets   Q  in quotes   F  a noun that works as a conjunction (ため, 場合)   |  a line break

Predicates in brackets and quotes are not the document's own assertions.
"""

import re
from dataclasses import replace

from hayami.tokenizer.tokens import Tokens, overwrite
from hayami.types.statements import word_set

ASIDE, QUOTED = "~", "Q"
_BRACKETED = re.compile(r"\([^()]{0,300}\)")
_QUOTATION = re.compile(r"\[[^\[\]]{0,300}\]")
_SEPARATOR = re.compile(r"(?<=D)[.,](?=D)")
# The tagger takes 取付け in 部品の取付け位置 for a verb.
_VERB_AS_NOUN = re.compile(r"(?<=o)V(?=[nvcsgwo])|(?<=[nv])V(?=[sgwo])")
_SPACE = re.compile("_")
_MAX_NESTING = 2
_AFTER_MODIFIER = re.compile(r"(?<=[VAxRo])[nvacs]")
_CONJUNCTIONS = word_set("ため 為 場合 際 とき ところ まま こと もの うち ほか あと")
_CONJUNCTIONS_BEFORE_NOUN = word_set("後 時 内 間 上 中 他 結果")


def hide_asides(tokens: Tokens) -> Tokens:
    """The same tokens with the codes above."""

    def noun(verb: re.Match[str]) -> str:
        word = tokens.words[verb.start()]
        is_stem = word.form == "連用形-一般" and word.tags[1] == "一般"
        return "n" if is_stem and not word.base.endswith("する") else "V"

    def conjunction(noun: re.Match[str]) -> str:
        surface = tokens.words[noun.start()].surface
        before_noun = tokens.codes[noun.end() : noun.end() + 1] in "pnvacjPLOED"
        return (
            "F"
            if surface in _CONJUNCTIONS or (before_noun and surface in _CONJUNCTIONS_BEFORE_NOUN)
            else noun[0]
        )

    codes = _SEPARATOR.sub(
        lambda mark: "D" if tokens.words[mark.start()].surface in ".," else mark[0], tokens.codes
    )
    codes = _SPACE.sub(lambda space: "|" if tokens.text(*space.span()) == "\n" else "_", codes)
    codes = _VERB_AS_NOUN.sub(noun, codes)
    codes = _AFTER_MODIFIER.sub(conjunction, codes)
    for pattern, code in ((_BRACKETED, ASIDE), (_QUOTATION, QUOTED)) * _MAX_NESTING:
        codes = overwrite(codes, map(re.Match.span, pattern.finditer(codes)), code)
    return replace(tokens, codes=codes)


def plain_text(tokens: Tokens, first: int, stop: int) -> str:
    """A range of tokens without what is in brackets."""
    if ASIDE not in tokens.codes[first:stop]:
        return tokens.text(first, stop)
    return "".join(tokens.text(at, at + 1) for at in range(first, stop) if tokens.codes[at] != ASIDE)
