"""Tokens as their surroundings show them to be, which the dictionary alone cannot tell."""

from dataclasses import replace

from hayami.text.spans import overwrite
from hayami.tokenizer.compounds import join_inner_marks
from hayami.tokenizer.statements.ellipsis import restore_predicates
from hayami.tokenizer.statements.verb_stems import classify_stems
from hayami.tokenizer.tag_patterns import word_pattern
from hayami.tokenizer.tokens import Tokens
from hayami.types.word_classes import NOUNS, WordClass

_MAX_NESTING = 2
_ASIDES = {
    WordClass.BRACKETED: word_pattern(
        "<OPEN_BRACKET> (?: (?!<OPEN_BRACKET|CLOSE_BRACKET>) . ){0,300} <CLOSE_BRACKET>"
    ),
    WordClass.QUOTED: word_pattern("<OPEN_QUOTE> (?: (?!<OPEN_QUOTE|CLOSE_QUOTE>) . ){0,300} <CLOSE_QUOTE>"),
}
_SPACE = word_pattern("<SPACE>")
_MODIFIED_NOUN = word_pattern(
    "(?<=<VERB|ADJECTIVE|AUXILIARY|ADNOMINAL|NO>) <PLAIN_NOUN|ADVERBIAL_NOUN|COUNTABLE_NOUN|NOUN_SUFFIX>"
)
_OPENS_COMPOUND = NOUNS | {WordClass.PREFIX, WordClass.NUMERAL}
_CONJUNCTIONS = frozenset("ため 為 場合 際 とき ところ まま こと もの うち ほか あと".split())
_CONJUNCTIONS_BEFORE_NOUN = frozenset("後 時 内 間 上 中 他 結果".split())


def read_in_context(tokens: Tokens) -> Tokens:
    """Predicates in brackets and quotes are hidden, since they are not the document's own assertions."""
    spaces = [space.span() for space in _SPACE.finditer(tokens.classes)]
    classes = join_inner_marks(tokens)
    classes = overwrite(classes, [s for s in spaces if tokens.text(*s) == "\n"], WordClass.LINE_BREAK)
    classes = overwrite(classes, _conjunctive_nouns(tokens), WordClass.CONJUNCTIVE_NOUN)
    for word_class, pattern in [*_ASIDES.items()] * _MAX_NESTING:
        classes = overwrite(classes, [aside.span() for aside in pattern.finditer(classes)], word_class)
    tokens = replace(tokens, classes=classes)
    return restore_predicates(replace(tokens, classes=classify_stems(tokens)))


def plain_text(tokens: Tokens, first: int, stop: int) -> str:
    """A range of tokens without what is in brackets."""
    if WordClass.BRACKETED not in tokens.classes[first:stop]:
        return tokens.text(first, stop)
    kept = [token for token in range(first, stop) if tokens.classes[token] != WordClass.BRACKETED]
    return "".join([tokens.text(token, token + 1) for token in kept])


def _conjunctive_nouns(tokens: Tokens) -> list[tuple[int, int]]:
    def joins_clauses(token: int) -> bool:
        surface = tokens.words[token].surface
        return surface in _CONJUNCTIONS or (
            surface in _CONJUNCTIONS_BEFORE_NOUN and tokens.class_at(token + 1) in _OPENS_COMPOUND
        )

    return [noun.span() for noun in _MODIFIED_NOUN.finditer(tokens.classes) if joins_clauses(noun.start())]
