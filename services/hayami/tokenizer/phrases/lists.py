"""Runs that are items of one list."""

import re

from hayami.domain.phrases import Trait
from hayami.tokenizer.phrases import lexicon
from hayami.tokenizer.phrases.context import LEFT_TRAITS, Context
from hayami.tokenizer.phrases.kinds import MEASURES
from hayami.tokenizer.phrases.runs import Run
from hayami.tokenizer.tokens import Tokens

_JOINT = re.compile(r",?~?[tyC*]?,?~?\[?")
_JOINT_CODES = ",~tyC*["
_MAX_JOINT = 4
_NOT_ITEMS = Trait.ADVERBIAL | Trait.VAGUE
_SOURCE_MARKERS = frozenset(["によると", "によれば"])


def share_within_lists(tokens: Tokens, codes: str, runs: list[Run], contexts: list[Context]) -> None:
    """Items of a list take the left context of its first and the right context of its last."""
    pairs = [
        (context, contexts[run.following])
        for run, context in zip(runs, contexts, strict=True)
        if run.following >= 0
        and codes[run.resumes] in _JOINT_CODES
        and _continues_list(tokens, codes, run, runs[run.following])
    ]
    for left, right in pairs:
        right.before, right.link, right.label, right.group = left.before, left.link, left.label, left.group
        left.traits |= Trait.LISTED
        right.traits &= ~LEFT_TRAITS
        right.traits |= left.traits & LEFT_TRAITS | Trait.LISTED | Trait.LIST_TAIL
    for left, right in reversed(pairs):
        left.particle, left.after = right.particle, right.after
        left.traits |= right.traits & Trait.ENDS_SENTENCE
    for context in contexts:
        if context.particle in _SOURCE_MARKERS:
            context.traits |= Trait.SOURCE


def _continues_list(tokens: Tokens, codes: str, left: Run, right: Run) -> bool:
    joint = codes[left.resumes : right.first]
    if not 0 < len(joint) <= _MAX_JOINT or not _JOINT.fullmatch(joint):
        return False
    one, other = left.pieces[0], right.pieces[0]
    if joint == "[":
        return bool(one.traits & Trait.QUOTED)
    if not joint.strip("~[") or one.traits & _NOT_ITEMS:
        return False
    if "C" in joint:
        return tokens.words[left.resumes + joint.index("C")].surface in lexicon.CONJUNCTIONS
    if one.type in MEASURES or other.type in MEASURES:
        return (one.type, one.form) == (other.type, other.form)
    # A comma also parts clauses, so its two sides must be alike.
    return (
        "," not in joint
        or one.type == other.type
        or "noun" not in (one.type, other.type)
        or (one.shape == other.shape and one.form != "verbal")
    )
