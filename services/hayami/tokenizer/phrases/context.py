"""The words around each run of nouns that tell its role."""

import re
from bisect import bisect_left

from hayami.tokenizer.phrases import lexicon
from hayami.tokenizer.phrases.kinds import MEASURES
from hayami.tokenizer.phrases.layout import BRACKETS
from hayami.tokenizer.phrases.runs import Run
from hayami.tokenizer.predicates import Predicate, find_predicates
from hayami.tokenizer.tokens import Tokens, overwrite
from hayami.types.memo import Memo
from hayami.types.phrases import Trait

LEFT_TRAITS = Trait.LABELLED | Trait.AFTER_ATTRIBUTE | Trait.MODIFIED | Trait.APPOSED | Trait.OPENS_SENTENCE

_BRACKETS = re.compile(BRACKETS)
_QUOTES = re.compile(r"\[[^\[\]]{1,200}\]")
_DASHES = re.compile("[‐‑–—―−~〜]")
_READING = re.compile(r"\([ぁ-ゖー ・、/,]+$")
_CLOSING_MARKS, _CLOSING_WORDS = ".~_)]", "xVTqd"
_PLAIN_LABEL_LINKS = frozenset(["は", "は、", ":", " ", "】"])
_APPOSING_LINKS = frozenset(["", "の", "である"])
_LABEL_LINKS = _PLAIN_LABEL_LINKS | _APPOSING_LINKS | {"が", "(", "に", "には", "として", "を", "も", "\n"}
_TOPIC_MARKERS = frozenset(["は", "が", "には", ":"])
_SOURCE_MARKERS = frozenset(["によると", "によれば"])
_WITHIN = "!"
_SHORT_LINE = 12
_MAX_LINK, _MAX_GAP = 4, 80


def read_contexts(tokens: Tokens, codes: str, sentences: list[list[Run]]) -> None:
    """Fill in each run's share of the fields of `Phrase`."""
    bracketed, quoted = (
        overwrite(codes, map(re.Match.span, pattern.finditer(codes)), _WITHIN)
        for pattern in (_BRACKETS, _QUOTES)
    )
    predicates = [predicate for predicate in find_predicates(tokens) if bracketed[predicate.first] != _WITHIN]
    starts = [predicate.first for predicate in predicates]
    last = None
    for runs, (opens, closes) in zip(sentences, tokens.sentences, strict=True):
        if not runs:
            continue
        own = predicates[bisect_left(starts, opens) : bisect_left(starts, closes)]
        # From here on, the sentence has only auxiliaries and closing marks left.
        tail = opens + len(codes[opens:closes].rstrip(_CLOSING_MARKS).rstrip(_CLOSING_WORDS))
        is_short = closes - opens <= _SHORT_LINE and "." not in codes[closes - 2 : closes]
        _place(runs, codes, bracketed, quoted, tail, Trait.ON_SHORT_LINE if is_short else 0)
        _look_right(tokens, codes, runs, own, tail)
        # A heading on a line of its own introduces the short line under it.
        heading = last if is_short and last and last.traits & Trait.ON_SHORT_LINE else None
        _look_left(tokens, codes, runs, own, heading)
        last = runs[-1]
    _carry_topics(sentences)


def _place(runs: list[Run], codes: str, bracketed: str, quoted: str, tail: int, line: int) -> None:
    """Set the traits of where each run stands in its sentence."""
    for run in runs:
        first, resumes, traits = run.first, run.resumes, line
        if bracketed[first] == _WITHIN:
            traits |= Trait.IN_BRACKETS
        if quoted[first] == _WITHIN and not run.best.traits & Trait.QUOTED:
            traits |= Trait.IN_QUOTES
        if resumes > run.stop and codes[resumes - 1] == ")":
            traits |= Trait.BEFORE_BRACKET
        if resumes >= tail:
            traits |= Trait.ENDS_SENTENCE
        if run.marker in _SOURCE_MARKERS:
            traits |= Trait.SOURCE
        run.traits = traits
    runs[0].traits |= Trait.OPENS_SENTENCE


def _look_right(tokens: Tokens, codes: str, runs: list[Run], predicates: list[Predicate], tail: int) -> None:
    """Set `predicate`, `particle` and `after`."""
    # Where no predicate follows, the sentence's last noun stands for one.
    last = next((run for run in reversed(runs) if not run.traits & Trait.IN_BRACKETS), runs[0])
    upcoming = iter(predicates)
    predicate, position, key, traits = None, -1, "", 0
    for run in runs:
        run.particle = run.marker
        if position < run.stop:
            while position < run.stop:
                if position == run.stop - 1:
                    run.traits |= Trait.PREDICATE
                    run.particle = "<predicate>"
                predicate = next(upcoming, None)
                position = predicate.first if predicate else len(codes) + 1
            if predicate:
                key, traits = _read_governor(tokens, codes, predicate, tail)
        if predicate is not None:
            run.predicate = key
            run.traits |= traits
        elif last.first > run.first:
            run.predicate = last.head
            run.traits |= Trait.MAIN_CLAUSE | (Trait.HAS_ACTION if last.best.traits & Trait.VERBAL else 0)
        following = run.following
        run.after = following.head if following is not None and following.first <= position else run.predicate


def _read_governor(tokens: Tokens, codes: str, predicate: Predicate, tail: int) -> tuple[str, int]:
    """A predicate's key, and the traits that it gives the runs that depend on it."""
    head = tokens.words[predicate.first]
    traits = Trait.HAS_ACTION if codes[predicate.first] in "vV" else 0
    if predicate.stop >= tail:
        traits |= Trait.MAIN_CLAUSE
    if head.lemma in lexicon.NEGATIONS or tokens.words[predicate.stop - 1].lemma in lexicon.NEGATIONS:
        traits |= Trait.NEGATED
    return head.key, traits


def _look_left(
    tokens: Tokens, codes: str, runs: list[Run], predicates: list[Predicate], heading: Run | None
) -> None:
    """Set `before`, `link` and `label`, from the predicate or the run that is nearest on the left."""
    text, offsets = tokens.folded.text, tokens.offsets
    opens = tokens.sentences[runs[0].sentence][0]
    # The run after an aside looks past it.
    across = {run.following.first: run for run in reversed(runs) if run.resumes > run.stop and run.following}
    passed, count = 0, len(predicates)
    predicate, left = None, heading
    for run in runs:
        first = run.first
        while passed < count and predicates[passed].first < first:
            predicate = predicates[passed]
            passed += 1
        if first in across:
            left = across[first]
        gap = opens if left is None else left.resumes if left.resumes <= first else left.stop
        if predicate is not None and gap < (stop := predicate.stop) <= first:
            run.before = tokens.words[predicate.first].key
            run.link = "<predicate>" + text[offsets[stop] : offsets[first]][-3:]
            if not codes[stop:first].strip("["):
                run.traits |= Trait.MODIFIED
        elif left is not None:
            run.before = left.head
            run.link, traits = _links[text[offsets[gap] : offsets[first]][-_MAX_GAP:]]
            if traits is not None and (label := left.best).type not in MEASURES:
                run.label = text[offsets[left.first + label.first] : offsets[left.first + label.stop]]
                if traits and label.type == "noun":
                    run.traits |= traits
                if label.traits & Trait.ATTRIBUTE:
                    run.traits |= Trait.AFTER_ATTRIBUTE
        else:
            run.link = "<start>" + text[offsets[opens] : offsets[first]][-1:]
        left = run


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


_links = Memo(_read_link, limit=4096)


def _carry_topics(sentences: list[list[Run]]) -> None:
    """What stands in brackets is about what stands before them, unless it has a label of its own."""
    aside_topic = ""
    outside: Run | None = None
    for runs in sentences:
        topic = ""
        for run in runs:
            if run.traits & Trait.IN_BRACKETS:
                if outside:
                    aside_topic, outside = f"<in {outside.best.type}>", None
                run.topic = aside_topic
                if run.best.type == "noun":
                    aside_topic = run.head
            else:
                run.topic, outside = topic, run
                if run.marker in _TOPIC_MARKERS or (not topic and run.traits & Trait.ON_SHORT_LINE):
                    topic = run.head
