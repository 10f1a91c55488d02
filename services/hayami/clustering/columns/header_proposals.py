"""Headers that a column's own documents suggest: its label, its head word, or its predicate."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from hayami.clustering.columns.passages import IS_GRAMMAR, Passage, tag_mask
from hayami.types.tables import ColumnType
from hayami.types.words import Gap, Tag

SOURCES = (
    "label",
    "long_label",
    "label_word",
    "label_and_suffix",
    "next",
    "head",
    "opening",
    "predicate",
    "main_predicate",
)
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
_MOST_SKIPPED, _LONGEST_LABEL = 4, 5


def propose_headers(passage: Passage, first: int, last: int, type: ColumnType) -> Iterator[tuple[str, str]]:
    """(source, header) for one member of a column."""
    words = passage.words
    tags = words["tag"]

    def text(start: int, end: int) -> str:
        return passage.text[words["start"][start] : words["end"][end]]

    label_end = _nearest_content(tags, first - 1, -1)
    if _NOUN[tags[label_end]]:
        label_start = _run_edge(passage, label_end, -1)
        label_start -= bool(
            tags[label_start] == Tag.SUFFIX and tags[label_start - 1] == Tag.ADJECTIVE
        )  # 深さ
        label = text(label_start, label_end)
        yield "label", label
        for start in range(label_start + 1, label_end + 1):
            if tags[start] != Tag.SUFFIX:
                yield "label_word", text(start, label_end)
        if tags[label_end] == Tag.VERBAL_NOUN:
            yield from (("label_and_suffix", label + suffix) for suffix in _SUFFIXES[type])
        if (
            label_start > 2
            and text(label_start - 1, label_start - 1) == "の"
            and _NOUN[tags[label_start - 2]]
        ):
            yield "long_label", text(_run_edge(passage, label_start - 2, -1), label_end)
    next_start = _nearest_content(tags, last + 1, 1)
    if _NOUN[tags[next_start]] and tags[next_start] != Tag.SUFFIX:
        yield "next", text(next_start, _run_edge(passage, next_start, 1))
    if _NOUN[tags[last]]:
        yield from (("head", text(last, last) + suffix) for suffix in ("", "名"))
    if first < last and _NOUN[tags[first]]:
        yield "opening", text(first, min(_run_edge(passage, first, 1), last - 1))
    for source, word in _predicates(passage, last).items():
        yield from ((source, text(word, word) + suffix) for suffix in _SUFFIXES[type])


def _predicates(passage: Passage, last: int) -> dict[str, int]:
    """The verbal nouns that end the next clause and the sentence, outside brackets."""
    tags, depths = passage.words["tag"], passage.categories["depth"]
    after = np.arange(last + 1, passage.sentences.searchsorted(passage.sentences[last], "right"))
    ends_run = ~_NOUN[tags[after + 1]] | (passage.words["gap"][after + 1] != Gap.NONE)
    found = after[(tags[after] == Tag.VERBAL_NOUN) & ends_run & (depths[after] <= depths[last])].tolist()
    return {"predicate": found[0], "main_predicate": found[-1]} if found else {}


def _nearest_content(tags: NDArray[np.uint8], word: int, step: int) -> int:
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
