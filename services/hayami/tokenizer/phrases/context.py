"""The words around each run of nouns that tell its role."""

import re
from bisect import bisect_left
from functools import lru_cache

from msgspec import Struct

from hayami.domain.phrases import Trait
from hayami.tokenizer.phrases import lexicon
from hayami.tokenizer.phrases.kinds import MEASURES
from hayami.tokenizer.phrases.runs import Run
from hayami.tokenizer.predicates import Predicate, find_predicates
from hayami.tokenizer.tokens import Tokens

LEFT_TRAITS = Trait.LABELLED | Trait.AFTER_ATTRIBUTE | Trait.MODIFIED | Trait.APPOSED | Trait.OPENS_SENTENCE

_BRACKETS = re.compile(r"\((?:[^()_]|\([^()_]{0,20}\)){0,80}\)")
_QUOTES = re.compile(r"\[[^\[\]]{1,200}\]")
_DASHES = re.compile("[‐‑–—―−~〜]")
_READING = re.compile(r"\([ぁ-ゖー ・、/,]+$")
_CLOSING_MARKS, _CLOSING_WORDS = ".~_)]", "xVTqd"
_PLAIN_LABEL_LINKS = frozenset(["は", "は、", ":", " ", "】"])
_APPOSING_LINKS = frozenset(["", "の", "である"])
_LABEL_LINKS = _PLAIN_LABEL_LINKS | _APPOSING_LINKS | {"が", "(", "に", "には", "として", "を", "も", "\n"}
_TOPIC_MARKERS = frozenset(["は", "が", "には", ":"])
_SHORT_LINE = 12
_MAX_LINK, _MAX_GAP = 4, 80


class Context(Struct, gc=False):
    """A run's share of the fields of `Phrase`."""

    sentence: int
    group: int
    traits: int
    particle: str
    before: str = ""
    link: str = ""
    after: str = ""
    predicate: str = ""
    topic: str = ""
    label: str = ""


def find_contexts(tokens: Tokens, codes: str, runs: list[Run]) -> list[Context]:
    bracketed = _marked(_BRACKETS, codes)
    predicates = [predicate for predicate in find_predicates(tokens) if not bracketed[predicate.first]]
    tails = [_tail(codes, first, stop) for first, stop in tokens.sentences]
    contexts = _place(tokens, codes, runs, bracketed, tails)
    _look_right(tokens, codes, runs, contexts, predicates, tails)
    _look_left(tokens, codes, runs, contexts, predicates)
    _carry_topics(runs, contexts)
    return contexts


def _marked(pattern: re.Pattern[str], codes: str) -> bytearray:
    marks = bytearray(len(codes))
    for match in pattern.finditer(codes):
        marks[match.start() : match.end()] = b"\1" * len(match[0])
    return marks


def _tail(codes: str, first: int, stop: int) -> range:
    """The positions after which a sentence has only auxiliaries and closing marks left."""
    return range(first + len(codes[first:stop].rstrip(_CLOSING_MARKS).rstrip(_CLOSING_WORDS)), stop + 1)


def _place(
    tokens: Tokens, codes: str, runs: list[Run], bracketed: bytearray, tails: list[range]
) -> list[Context]:
    """Each run's context, with the traits of where it stands in its sentence."""
    quoted = _marked(_QUOTES, codes)
    contexts = []
    sentence, line = -1, 0
    for index, run in enumerate(runs):
        traits = line
        if run.sentence != sentence:
            sentence = run.sentence
            opens, closes = tokens.sentences[sentence]
            is_short = closes - opens <= _SHORT_LINE and "." not in codes[closes - 2 : closes]
            line = Trait.ON_SHORT_LINE if is_short else 0
            traits = line | Trait.OPENS_SENTENCE
        if bracketed[run.first]:
            traits |= Trait.IN_BRACKETS
        if quoted[run.first] and not run.pieces[0].traits & Trait.QUOTED:
            traits |= Trait.IN_QUOTES
        if run.resumes > run.stop and codes[run.resumes - 1] == ")":
            traits |= Trait.BEFORE_BRACKET
        if run.resumes in tails[sentence]:
            traits |= Trait.ENDS_SENTENCE
        contexts.append(Context(sentence, index, traits, run.marker))
    return contexts


def _look_right(
    tokens: Tokens,
    codes: str,
    runs: list[Run],
    contexts: list[Context],
    predicates: list[Predicate],
    tails: list[range],
) -> None:
    """Set `predicate` and `after`. Where no predicate follows, the sentence's last noun stands for one."""
    starts = [*[predicate.first for predicate in predicates], len(codes)]
    last_runs = {
        run.sentence: run for run, at in zip(runs, contexts, strict=True) if not at.traits & Trait.IN_BRACKETS
    }
    known, key, traits = -1, "", 0
    for run, context in zip(runs, contexts, strict=True):
        upcoming = bisect_left(starts, run.stop - 1)
        if starts[upcoming] < run.stop:
            context.traits |= Trait.PREDICATE
            context.particle = "<predicate>"
            upcoming += 1
        if starts[upcoming] < tokens.sentences[run.sentence][1]:
            if upcoming != known:
                known = upcoming
                key, traits = _read_governor(tokens, codes, predicates[upcoming], tails[run.sentence])
            context.predicate = key
            context.traits |= traits
        elif (last := last_runs.get(run.sentence, run)).first > run.first:
            context.predicate = last.head
            is_action = last.pieces[0].traits & Trait.VERBAL
            context.traits |= Trait.MAIN_CLAUSE | (Trait.HAS_ACTION if is_action else 0)
        is_noun_next = run.following >= 0 and runs[run.following].first <= starts[upcoming]
        context.after = runs[run.following].head if is_noun_next else context.predicate


def _read_governor(tokens: Tokens, codes: str, predicate: Predicate, tail: range) -> tuple[str, int]:
    """A predicate's key, and the traits that it gives the runs that depend on it."""
    head = tokens.words[predicate.first]
    traits = Trait.HAS_ACTION if codes[predicate.first] in "vV" else 0
    if predicate.stop in tail:
        traits |= Trait.MAIN_CLAUSE
    if head.lemma in lexicon.NEGATIONS or tokens.words[predicate.stop - 1].lemma in lexicon.NEGATIONS:
        traits |= Trait.NEGATED
    return head.key, traits


def _look_left(
    tokens: Tokens, codes: str, runs: list[Run], contexts: list[Context], predicates: list[Predicate]
) -> None:
    """Set `before`, `link` and `label`, from the predicate or the run that is nearest on the left."""
    text, offsets = tokens.folded.text, tokens.offsets
    starts = [predicate.first for predicate in predicates]
    for run, context, previous in zip(runs, contexts, _preceding(runs), strict=True):
        first, left = run.first, runs[previous]
        gap = opens = tokens.sentences[run.sentence][0]
        # A heading on a line of its own introduces the short line under it.
        is_near = previous >= 0 and (
            left.sentence == run.sentence or contexts[previous].traits & context.traits & Trait.ON_SHORT_LINE
        )
        if is_near:
            gap = left.resumes if left.resumes <= first else min(left.stop, first)
        earlier = bisect_left(starts, first) - 1
        if earlier >= 0 and gap < (stop := predicates[earlier].stop) <= first and stop > opens:
            context.before = tokens.words[starts[earlier]].key
            context.link = "<predicate>" + text[offsets[stop] : offsets[first]][-3:]
            if not codes[stop:first].strip("["):
                context.traits |= Trait.MODIFIED
        elif is_near:
            context.before = left.head
            context.link, traits = _read_link(text[offsets[gap] : offsets[first]][-_MAX_GAP:])
            if traits is not None and (label := left.pieces[0]).type not in MEASURES:
                context.label = text[offsets[left.first + label.first] : offsets[left.first + label.stop]]
                context.traits |= traits if label.type == "noun" else 0
                context.traits |= Trait.AFTER_ATTRIBUTE if label.traits & Trait.ATTRIBUTE else 0
        else:
            context.link = "<start>" + text[offsets[opens] : offsets[first]][-1:]


def _preceding(runs: list[Run]) -> list[int]:
    """For each run, the one before it, passing over that one's aside; -1 for the first."""
    preceding = list(range(-1, len(runs) - 1))
    for index in reversed(range(len(runs))):
        if runs[index].following >= 0:
            preceding[runs[index].following] = index
    return preceding


@lru_cache(maxsize=4096)
def _read_link(text: str) -> tuple[str, int | None]:
    """The text between two runs without readings, padding or the choice among dashes, and the traits
    that it gives the second after a common noun: None when it does not make the first a label.
    """
    text = _DASHES.sub("-", _READING.sub("(", text))
    link = (text.replace(" ", "") or text[:1])[-_MAX_LINK:]
    bare = link.rstrip("「『")
    if bare not in _LABEL_LINKS:
        return link, None
    return link, Trait.LABELLED if bare in _PLAIN_LABEL_LINKS else Trait.APPOSED * (bare in _APPOSING_LINKS)


def _carry_topics(runs: list[Run], contexts: list[Context]) -> None:
    """What stands in brackets is about what stands before them, unless it has a label of its own."""
    topic = aside_topic = ""
    outside: Run | None = None
    for run, context in zip(runs, contexts, strict=True):
        if context.traits & Trait.OPENS_SENTENCE:
            topic = ""
        if context.traits & Trait.IN_BRACKETS:
            if outside:
                aside_topic, outside = f"<in {outside.pieces[0].type}>", None
            context.topic = aside_topic
            if run.pieces[0].type == "noun":
                aside_topic = run.head
        else:
            context.topic, outside = topic, run
            if run.marker in _TOPIC_MARKERS or (not topic and context.traits & Trait.ON_SHORT_LINE):
                topic = run.head
