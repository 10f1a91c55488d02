"""Every candidate phrase of some documents, as arrays."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, get_args

import numpy as np
from msgspec.structs import astuple

from hayami.clustering.aligned.arrays import Hashes, hash_phrases, hash_texts, mix, number, rank_among_equals
from hayami.clustering.aligned.space import Space
from hayami.types.analysis import DocumentAnalysis
from hayami.types.phrases import Phrase
from hayami.types.tables import ColumnType
from hayami.types.vectors import Ints

TYPES: tuple[ColumnType, ...] = tuple(name for name in get_args(ColumnType) if name != "sentence")
_FIELDS = Phrase.__struct_fields__
_NUMBER_FIELDS = "start end traits sentence mentions group first_word stop_word".split()
_TEXT_FIELDS = "type form shape head opening before link particle after predicate topic".split()

OWN_CUES = ["text", "type", "type form", "shape", "head", "opening", "ending"]
CONTEXT_CUES = [
    "before",
    "link",
    "particle",
    "after",
    "predicate",
    "topic",
    "before link",
    "type before",
    "particle after",
    "type after",
    "type particle predicate",
    "type form predicate",
    "type link particle",
    "type order",
    "type form form_order",
    "type early_sentence",
    "type topic",
    "head particle",
    "previous_form type link",
    "next_form type particle",
]
NAMED_CUES = OWN_CUES + CONTEXT_CUES
"""A cue is one combination of a phrase's fields. After these slots come the words on either side."""
WINDOW = 4
SLOTS = len(NAMED_CUES) + 2 * WINDOW


class Candidates:
    """Arrays have one entry for each phrase, in the order of the documents and of the text."""

    def __init__(self, analyses: Sequence[DocumentAnalysis], space: Space) -> None:
        """At least one of the documents has a phrase."""
        self.space = space
        self.documents = len(analyses)
        self.phrases: list[Phrase] = list(chain.from_iterable(analysis.phrases for analysis in analyses))
        self.document: Ints = np.repeat(np.arange(len(analyses)), [len(a.phrases) for a in analyses])
        values = list(chain.from_iterable(map(astuple, self.phrases)))

        def column(name: str) -> list[Any]:
            return values[_FIELDS.index(name) :: len(_FIELDS)]

        self.start, self.end, self.traits, self.sentence, self.mentions, group, first_word, stop_word = (
            np.fromiter(column(name), np.int64, len(self.phrases)) for name in _NUMBER_FIELDS
        )
        self.fields: dict[str, Hashes] = {name: hash_texts(column(name)) for name in _TEXT_FIELDS}
        self.fields["text"], self.fields["ending"] = hash_phrases(column("text"))
        self.is_first_group = group == 0
        _, self._leaders, self.group = np.unique(
            (self.document << 32) | group, return_index=True, return_inverse=True
        )
        self.text = number(self.document, self.fields["text"])
        """Equal for repeats of one text within a document."""

        word_counts = np.array([len(analysis.words) for analysis in analyses])
        word_starts = np.cumsum(word_counts) - word_counts
        keys = chain.from_iterable(analysis.words for analysis in analyses)
        self.words: Ints = np.fromiter(chain(map(space.rows.__getitem__, keys), [len(space.rows)]), np.intp)
        """Rows of `space` for all the documents' content words; the last is "no word"."""
        self.first_word = first_word + word_starts[self.document]
        self.stop_word = stop_word + word_starts[self.document]
        sentence_counts = np.array([len(analysis.sentence_stops) for analysis in analyses])
        stops = np.fromiter(chain.from_iterable(a.sentence_stops for a in analyses), np.intp)
        self.sentence_bounds: Ints = np.append(0, stops + np.repeat(word_starts, sentence_counts))
        self.sentence_id = self.sentence + (np.cumsum(sentence_counts) - sentence_counts)[self.document]
        self.length = np.array([analysis.length for analysis in analyses])[self.document]

        self._add_order_fields()
        self.cues: Hashes = np.column_stack([*map(self._cue, NAMED_CUES), space.hashes[self._window()]])
        """(phrases, SLOTS). The lack of a word is a cue too."""

    def _add_order_fields(self) -> None:
        fields = self.fields
        form = mix(fields["type"], fields["form"])
        self.order, self.form_order = self._order(fields["type"]), self._order(form)
        fields["order"], fields["form_order"] = self.order.clip(max=4), self.form_order.clip(max=4)
        fields["early_sentence"] = self.sentence.clip(max=3)
        forms, same_document = form[self._leaders], np.diff(self.document[self._leaders]) == 0
        fields["previous_form"] = np.append(0, forms[:-1] * same_document)[self.group]
        fields["next_form"] = np.append(forms[1:] * same_document, 0)[self.group]

    def _order(self, kinds: Hashes) -> Ints:
        """How many earlier groups of the document hold a phrase of the same kind."""
        _, leaders, members = np.unique((self.group << 32) | kinds, return_index=True, return_inverse=True)
        order: Ints = rank_among_equals(number(self.document[leaders], kinds[leaders]))[members]
        return order

    def _cue(self, name: str) -> Hashes:
        parts = name.split()
        return mix(np.full(len(self.phrases), NAMED_CUES.index(name)), *(self.fields[part] for part in parts))

    def _window(self) -> Ints:
        """(phrases, 2 * WINDOW): the nearest words of the sentence, leftward and then rightward."""
        steps = np.arange(WINDOW)
        places = np.hstack([self.first_word[:, None] - 1 - steps, self.stop_word[:, None] + steps])
        first, stop = self.sentence_bounds[self.sentence_id], self.sentence_bounds[self.sentence_id + 1]
        self.window: Ints = self.words[
            np.where((places >= first[:, None]) & (places < stop[:, None]), places, -1)
        ]
        return self.window
