"""A clause reduced to its meaning, by which a sentence finds every document that says it."""

from collections.abc import Iterator

from hayami.text.keys import lemma_of
from hayami.tokenizer.statements.arguments import Argument
from hayami.tokenizer.statements.clauses import Clause
from hayami.tokenizer.tokens import Tokens
from hayami.types.statements import Claim
from hayami.types.word_classes import NAMES, PLAIN_NOUNS, WordClass

POINTERS = frozenset(["当該", "前記", "上記"])
_MAX_DROPPED_WORDS = 8
_SILENT = frozenset({WordClass.BRACKETED, WordClass.SPACE})
_STANDS_ALONE = PLAIN_NOUNS | NAMES | {WordClass.LATIN}
_CAN_GO = _STANDS_ALONE | {WordClass.NOUN_SUFFIX, WordClass.ADVERBIAL_NOUN, WordClass.BRACKETED}
_COORDINATORS = frozenset({WordClass.TO, WordClass.YA})
# A 模擬訓練 or a 元社員 is not what its last word names.
_PRIVATIVE = frozenset("元 前 偽 副 非 不 未 無 反 準 仮 模擬 疑似 擬似 仮想 架空 自称 次期 予定".split())


def make_claim(tokens: Tokens, clause: Clause, arguments: list[Argument], *, possible: bool) -> Claim:
    """A denial holds only as it stands, so no shorter wording follows from it."""
    assert clause.predicate
    wordings = {
        argument_gist(tokens, argument.case, first, stop): tokens.span(first, stop)[0]
        for argument in reversed([] if clause.predicate.negated else arguments)
        for first, stop in _wordings(tokens, argument)
    }
    _, end = tokens.span(clause.first, clause.first + clause.predicate.meaningful)
    return Claim(clause.predicate.gist, sorted(wordings.items()), end, possible, [])


def argument_gist(tokens: Tokens, case: str, first: int, stop: int) -> str:
    """The same for はしご and ハシゴ, and for ドラグ・ショベル and 当該ドラグショベル."""
    lemmas = [
        lemma_of(word.key)
        for word, word_class in zip(tokens.words[first:stop], tokens.classes[first:stop], strict=True)
        if word_class not in _SILENT
        and word.surface not in POINTERS
        and (word.surface != "・" or word_class == WordClass.NUMERAL)
    ]
    return f"{case}:{''.join(lemmas)}"


def _wordings(tokens: Tokens, argument: Argument) -> Iterator[tuple[int, int]]:
    """The phrase with fewer and fewer modifiers; then each item of its list, less its opening words."""
    head_first, head_stop = argument.head
    yield from ((first, head_stop) for first in argument.phrase.starts if first < head_stop)
    if not argument.particle:
        return
    joints = [token for token in range(head_first, head_stop) if tokens.classes[token] in _COORDINATORS]
    for first, stop in zip([head_first, *(j + 1 for j in joints)], [*joints, head_stop], strict=True):
        stop -= tokens.words[stop - 1].surface in ("など", "等") and stop - first > 1
        yield first, stop
        for cut in range(first + 1, min(first + _MAX_DROPPED_WORDS, stop)):
            if tokens.words[cut - 1].surface in _PRIVATIVE:
                break
            if tokens.classes[cut - 1] in _CAN_GO and tokens.classes[cut] in _STANDS_ALONE:
                yield cut, stop
