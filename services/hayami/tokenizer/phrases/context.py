"""The words around each run of nouns that tell its role."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import lru_cache

from hayami.domain.phrases import Trait
from hayami.tokenizer.phrases import lexicon
from hayami.tokenizer.phrases.runs import Run, continues_list
from hayami.tokenizer.predicates import find_predicates
from hayami.tokenizer.tokens import Tokens

_BRACKETS = re.compile(r"\((?:[^()_]|\([^()_]{0,20}\)){0,80}\)")
_QUOTES = re.compile(r"\[[^\[\]]{1,200}\]")
_CLAUSE_END = re.compile(r"[.,_)]|$")
_DASHES = re.compile("[‐‑–—―−~〜]")
_READING = re.compile(r"\([ぁ-ゖー ・、/,]+$")
_TAIL = re.compile(r"[xVTqd]*[.~_)\]]*")
_LABEL_LINKS = frozenset(
    ["は", "は、", "が", ":", " ", "", "(", "に", "には", "として", "を", "も", "\n", "】", "の", "である"]
)
_PLAIN_LABEL_LINKS = frozenset(["は", "は、", ":", " ", "】"])
_SOURCE_MARKERS = frozenset(["によると", "によれば"])
_ATTRIBUTE = Trait.ATTRIBUTE
_SHORT_LINE = 12


@dataclass(slots=True)
class Context:
    before: str = ""
    link: str = ""
    particle: str = ""
    after: str = ""
    predicate: str = ""
    topic: str = ""
    label: str = ""
    sentence: int = 0
    group: int = 0
    traits: int = 0


def head_key(tokens: Tokens, run: Run) -> str:
    piece = run.pieces[0]
    if piece.type in ("date", "quantity"):
        return f"<{piece.type}>"
    return tokens.words[run.first + piece.head].key


def following_runs(runs: list[Run], sentences: list[int]) -> list[int]:
    """For each run, the next one of its sentence that is not in its aside, or -1."""
    following = []
    for index, run in enumerate(runs):
        other = index + 1
        while other < len(runs) and runs[other].first < run.resumes:
            other += 1
        following.append(other if other < len(runs) and sentences[other] == sentences[index] else -1)
    return following


def find_contexts(tokens: Tokens, codes: str, runs: list[Run]) -> tuple[list[Context], list[int]]:
    """Each run's context, and `following_runs`."""
    words = tokens.words
    stops = [stop for _, stop in tokens.sentences]
    sentences = [bisect_right(stops, run.first) for run in runs]
    following = following_runs(runs, sentences)
    preceding = list(range(-1, len(runs) - 1))
    for index in reversed(range(len(runs))):
        if following[index] >= 0:
            preceding[following[index]] = index
    bracketed, quoted = _marked(_BRACKETS, codes), _marked(_QUOTES, codes)
    predicates = [p for p in find_predicates(tokens) if not bracketed[p.first]]
    predicate_starts = [p.first for p in predicates]
    heads = [head_key(tokens, run) for run in runs]
    last_of_sentence = {sentences[i]: i for i, run in enumerate(runs) if not bracketed[run.first]}

    contexts = []
    topic = aside_topic = ""
    for index, run in enumerate(runs):
        sentence = sentences[index]
        opens, closes = tokens.sentences[sentence]
        context = Context(particle=run.marker, sentence=sentence, group=index)
        traits = 0
        if bracketed[run.first]:
            traits |= Trait.IN_BRACKETS
        if quoted[run.first] and not run.pieces[0].traits & Trait.QUOTED:
            traits |= Trait.IN_QUOTES
        if closes - opens <= _SHORT_LINE and "." not in codes[closes - 2 : closes]:
            traits |= Trait.ON_SHORT_LINE
        if run.resumes > run.stop and codes[run.resumes - 1] == ")":
            traits |= Trait.BEFORE_BRACKET
        if index == 0 or sentences[index - 1] != sentence:
            topic = ""
            traits |= Trait.OPENS_SENTENCE

        upcoming = bisect_left(predicate_starts, run.stop - 1)
        if upcoming < len(predicates) and predicate_starts[upcoming] < run.stop:
            traits |= Trait.PREDICATE
            context.particle = "<predicate>"
            upcoming += 1
        governor = (
            predicates[upcoming]
            if upcoming < len(predicates) and predicate_starts[upcoming] < closes
            else None
        )
        if governor:
            context.predicate = words[governor.head].key
            traits |= Trait.HAS_ACTION if codes[governor.head] in "vV" else 0
            if _TAIL.fullmatch(codes, governor.stop, closes):
                traits |= Trait.MAIN_CLAUSE
            if (
                words[governor.stop - 1].lemma in lexicon.NEGATIONS
                or words[governor.head].lemma in lexicon.NEGATIONS
            ):
                traits |= Trait.NEGATED
        elif (last := last_of_sentence.get(sentence, index)) > index:
            context.predicate = heads[last]
            traits |= Trait.MAIN_CLAUSE | (
                Trait.HAS_ACTION if runs[last].pieces[0].traits & Trait.VERBAL else 0
            )
        if _TAIL.fullmatch(codes, run.resumes, closes):
            traits |= Trait.ENDS_SENTENCE
        other = following[index]
        if other >= 0 and (governor is None or runs[other].first <= governor.first):
            context.after = heads[other]
        else:
            context.after = context.predicate

        previous = preceding[index]
        is_near = previous >= 0 and (
            sentences[previous] == sentence or contexts[previous].traits & traits & Trait.ON_SHORT_LINE
        )
        gap = (
            min(
                runs[previous].resumes if runs[previous].resumes <= run.first else runs[previous].stop,
                run.first,
            )
            if is_near
            else opens
        )
        earlier = bisect_left(predicate_starts, run.first) - 1
        if (
            earlier >= 0
            and predicates[earlier].stop > max(gap, opens)
            and predicates[earlier].stop <= run.first
        ):
            modifier = predicates[earlier]
            context.before = words[modifier.head].key
            context.link = "<predicate>" + tokens.text(modifier.stop, run.first)[-3:]
            if not codes[modifier.stop : run.first].strip("["):
                traits |= Trait.MODIFIED
        elif is_near:
            context.before = heads[previous]
            context.link = link = _plain_link(tokens.text(gap, run.first))
            link = link.rstrip("「『")
            introducer = runs[previous].pieces[0]
            if link in _LABEL_LINKS and introducer.type not in ("date", "quantity"):
                start = runs[previous].first
                context.label = tokens.text(start + introducer.first, start + introducer.stop)
                if introducer.type == "noun" and link in _PLAIN_LABEL_LINKS:
                    traits |= Trait.LABELLED
                if introducer.traits & _ATTRIBUTE:
                    traits |= Trait.AFTER_ATTRIBUTE
                if link in ("", "の", "である", "・") and introducer.type == "noun":
                    traits |= Trait.APPOSED
        else:
            context.link = "<start>" + tokens.text(opens, run.first)[-1:]
        # What stands in brackets is about what stands before them, unless it has a label of its own.
        if not traits & Trait.IN_BRACKETS:
            aside_topic = f"<in {run.pieces[0].type}>"
        context.topic = aside_topic if traits & Trait.IN_BRACKETS else topic
        if traits & Trait.IN_BRACKETS and run.pieces[0].type == "noun":
            aside_topic = heads[index]
        if not traits & Trait.IN_BRACKETS and (
            run.marker in ("は", "が", "には", ":") or (traits & Trait.ON_SHORT_LINE and not topic)
        ):
            topic = heads[index]
        context.traits = traits
        contexts.append(context)
    _share_within_lists(tokens, codes, runs, following, contexts)
    return contexts, following


@lru_cache(maxsize=4096)
def _plain_link(text: str) -> str:
    """Without a reading in brackets, padding, or the choice among dashes."""
    text = _DASHES.sub("-", _READING.sub("(", text))
    return (text.replace(" ", "") or text[:1])[-4:]


def _marked(pattern: re.Pattern[str], codes: str) -> bytearray:
    marks = bytearray(len(codes))
    for match in pattern.finditer(codes):
        marks[match.start() : match.end()] = b"\1" * len(match[0])
    return marks


def _share_within_lists(
    tokens: Tokens, codes: str, runs: list[Run], following: list[int], contexts: list[Context]
) -> None:
    """Items of a list take the left context of its first and the right context of its last."""
    links = [
        (index, other)
        for index, other in enumerate(following)
        if other >= 0
        and runs[other].first - runs[index].resumes <= 4
        and continues_list(tokens, codes, runs[index], runs[other])
    ]
    for index, other in links:
        left, right = contexts[index], contexts[other]
        right.before, right.link, right.label, right.group = left.before, left.link, left.label, left.group
        left.traits |= Trait.LISTED
        right.traits = (
            right.traits & ~LEFT_TRAITS | left.traits & LEFT_TRAITS | Trait.LISTED | Trait.LIST_TAIL
        )
    for index, other in reversed(links):
        left, right = contexts[index], contexts[other]
        left.particle, left.after = right.particle, right.after
        left.traits |= right.traits & Trait.ENDS_SENTENCE
    for context in contexts:
        if context.particle in _SOURCE_MARKERS:
            context.traits |= Trait.SOURCE


LEFT_TRAITS = Trait.LABELLED | Trait.AFTER_ATTRIBUTE | Trait.MODIFIED | Trait.APPOSED | Trait.OPENS_SENTENCE
