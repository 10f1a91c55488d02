"""Gold tables as the networks see them: passages, and which spans state each value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hayami.clustering.columns.candidates import Candidates, covering_spans, read_candidates, source_offsets
from hayami.clustering.columns.name_matches import Wording, wording_of
from hayami.clustering.columns.passages import Passage, make_passages
from hayami.model.layers import Layers
from hayami.model.projection import project
from hayami.tokenizer.reader_words import read_words
from hayami.tokenizer.tokens import tokenize
from hayami.types.vectors import Floats, Ints
from hayami.types.words import Words
from training.datasets import GoldTable, mentions

Encode = Callable[[Words], NDArray[np.float16]]
"""Gives the pretrained encoder's vector for each word."""
_NEAR_MISS = 0.2
"""The credit for a span that holds a value, or is held in it, and is at least half as long."""


@dataclass
class Text:
    passage: Passage
    encoded: NDArray[np.float16]


@dataclass
class Name(Text):
    wording: Wording


@dataclass
class Example(Text):
    columns: Ints
    """(values,), the column of each of the document's gold values."""
    credit: Floats
    """(values, the passage's spans), 1 where the span states the value."""

    def read(
        self, layers: Layers, required: Sequence[tuple[int, int]] = (), *, is_accurate: bool = True
    ) -> Candidates:
        encoded = project(layers, self.encoded.astype(np.float32)) if is_accurate else None
        candidates = read_candidates(layers, [self.passage], encoded, required)
        assert candidates, "A document without possible spans is never an example."
        return candidates


@dataclass
class Kind:
    name: str
    examples: list[Example]
    names: list[list[Name]]
    """By column."""
    is_invented: bool


def prepare_kind(table: GoldTable, encode: Encode, known_names: dict[str, Name]) -> Kind:
    for name in {name for column in table.columns for name in column.names} - known_names.keys():
        text = _read(name, encode)
        known_names[name] = Name(text.passage, text.encoded, wording_of(text.passage))
    examples = [_example(table, index, encode) for index in range(len(table.texts))]
    names = [[known_names[name] for name in column.names] for column in table.columns]
    return Kind(table.kind, [e for e in examples if len(e.passage.spans)], names, table.is_invented)


def _read(text: str, encode: Encode) -> Text:
    words = read_words(tokenize(text))
    passage = make_passages(words)[0]
    return Text(passage, encode(words)[: len(passage.words) - 2])


def _example(table: GoldTable, index: int, encode: Encode) -> Example:
    source = table.texts[index]
    text = _read(source, encode)
    columns, credits = [], []
    for number, column in enumerate(table.columns):
        for value in column.values[index]:
            found = mentions(source, value)
            marked = (
                [s for s in column.offsets[index] if source[slice(*s)] == value] if column.offsets else []
            )
            # The same figure elsewhere may be another column's, so a marked figure counts only at its mark.
            is_figure = value[:1].isdigit() and len(value) < 5
            credits.append(_credit(text.passage, marked if marked and is_figure else [*marked, *found]))
            columns.append(number)
    credit = np.array(credits, np.float32).reshape(len(credits), len(text.passage.spans))
    return Example(text.passage, text.encoded, np.array(columns, np.intp), credit)


def _credit(passage: Passage, found: list[tuple[int, int]]) -> Floats:
    starts, ends = source_offsets(passage, passage.spans).T
    credit = np.zeros(len(starts), np.float32)
    for start, end in found:
        is_nested = ((starts <= start) & (end <= ends)) | ((start <= starts) & (ends <= end))
        ratio = np.minimum(ends - starts, end - start) / np.maximum(ends - starts, end - start)
        credit = np.maximum(credit, np.where(ratio == 1, 1, _NEAR_MISS * (ratio >= 0.5)) * is_nested)
    if found and credit.max(initial=0) < 1:
        # The value cuts a word or cannot be a span, so what comes nearest stands for it.
        for start, end in source_offsets(passage, covering_spans(passage, found)):
            shared = np.minimum(ends, end) - np.maximum(starts, start)
            share = shared / (np.maximum(ends, end) - np.minimum(starts, start))
            credit[(share >= 0.5) & (share == share.max(initial=0))] = 1
    return credit.astype(np.float32)
