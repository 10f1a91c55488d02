"""Headers that a column's own documents suggest: its label, its head word, or its predicate."""

from collections.abc import Iterator

import numpy as np

from hayami.clustering.columns.passages import IS_GRAMMAR, Passage, tag_mask
from hayami.types.tables import ColumnType
from hayami.types.words import Gap, Tag

SOURCES = ("label", "long_label", "label_word", "label_and_suffix", "next", "head", "opening", "predicate")
_NOUN = tag_mask(
    Tag.NOUN,
    Tag.VERBAL_NOUN,
    Tag.ADVERBIAL_NOUN,
    Tag.COUNTABLE_NOUN,
    Tag.ADJECTIVAL_NOUN,
    Tag.PREFIX,
    Tag.SUFFIX,
    Tag.LATIN,
)
_SUFFIXES: dict[ColumnType, tuple[str, ...]] = {
    "date": ("日", "日時", "年", "時期", "期間"),
    "quantity": ("数", "額", "率", "量", "者数"),
    "person": ("者",),
    "place": ("場所", "地", "先"),
    "name": ("名", "者", "先", "元", "企業", "機関"),
    "noun": ("内容", "対象", "方法"),
}
"""What turns a label or a predicate into a header: 発売 and a date make 発売日."""
_MOST_SKIPPED, _LONGEST_LABEL, _PREDICATE_REACH = 4, 5, 12


def propose_headers(passage: Passage, first: int, last: int, type: ColumnType) -> Iterator[tuple[str, str]]:
    """(source, header) for one member of a column."""
    words = passage.words
    tags = words["tag"]

    def text(start: int, end: int) -> str:
        return passage.text[words["start"][start] : words["end"][end]]

    label_end = _nearest_content(tags, first - 1, -1)
    if _NOUN[tags[label_end]]:
        label_start = _run_edge(passage, label_end, -1)
        yield "label", text(label_start, label_end)
        for start in range(label_start + 1, label_end + 1):
            yield "label_word", text(start, label_end)
        yield from (("label_and_suffix", text(label_start, label_end) + suffix) for suffix in _SUFFIXES[type])
        if (
            label_start > 2
            and text(label_start - 1, label_start - 1) == "の"
            and _NOUN[tags[label_start - 2]]
        ):
            yield "long_label", text(_run_edge(passage, label_start - 2, -1), label_end)
    next_start = _nearest_content(tags, last + 1, 1)
    if _NOUN[tags[next_start]]:
        yield "next", text(next_start, _run_edge(passage, next_start, 1))
    if _NOUN[tags[last]]:
        yield from (("head", text(last, last) + suffix) for suffix in ("", "名"))
    if first < last and _NOUN[tags[first]]:
        yield "opening", text(first, _run_edge(passage, first, 1))
    for word in range(last + 1, min(last + _PREDICATE_REACH, len(words) - 1)):
        if passage.sentences[word] != passage.sentences[last]:
            break
        if tags[word] == Tag.VERBAL_NOUN and not _NOUN[tags[word + 1]]:
            yield from (("predicate", text(word, word) + suffix) for suffix in _SUFFIXES[type])
            break


def _nearest_content(tags: np.ndarray, word: int, step: int) -> int:
    for _ in range(_MOST_SKIPPED):
        if IS_GRAMMAR[tags[word]] and tags[word] != Tag.EDGE:
            word += step
    return word


def _run_edge(passage: Passage, word: int, step: int) -> int:
    """The far end of the run of nouns that goes from this word in that direction."""
    words = passage.words
    for _ in range(_LONGEST_LABEL - 1):
        if _NOUN[words["tag"][word + step]] and words["gap"][max(word, word + step)] == Gap.NONE:
            word += step
    return word
