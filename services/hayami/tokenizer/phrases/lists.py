"""Runs that are items of one list."""

import re

from hayami.tokenizer.phrases import lexicon
from hayami.tokenizer.phrases.context import LEFT_TRAITS
from hayami.tokenizer.phrases.kinds import MEASURES
from hayami.tokenizer.phrases.runs import Run
from hayami.tokenizer.tokens import Tokens
from hayami.types.phrases import Trait

_JOINT = re.compile(r",?~?[tyC*]?,?~?\[?")
_JOINT_CODES = ",~tyC*["
_MAX_JOINT = 4
_NOT_ITEMS = Trait.ADVERBIAL | Trait.VAGUE


def share_within_lists(tokens: Tokens, codes: str, runs: list[Run]) -> None:
    """Items of a list take the left context of its first and the right context of its last."""
    pairs = [
        (run, run.following)
        for run in runs
        if run.following is not None
        and codes[run.resumes] in _JOINT_CODES
        and _continues_list(tokens, codes, run, run.following)
    ]
    for left, right in pairs:
        right.before, right.link, right.label, right.group = left.before, left.link, left.label, left.group
        left.traits |= Trait.LISTED
        right.traits &= ~LEFT_TRAITS
        right.traits |= left.traits & LEFT_TRAITS | Trait.LISTED | Trait.LIST_TAIL
    for left, right in reversed(pairs):
        left.particle, left.after = right.particle, right.after
        left.traits |= right.traits & (Trait.ENDS_SENTENCE | Trait.SOURCE)


def _continues_list(tokens: Tokens, codes: str, left: Run, right: Run) -> bool:
    joint = codes[left.resumes : right.first]
    if not 0 < len(joint) <= _MAX_JOINT or not _JOINT.fullmatch(joint):
        return False
    one, other = left.best, right.best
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
