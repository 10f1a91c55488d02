"""What the published methods cluster: sentences, and the words of some sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from hayami.text.keys import spelling_of
from hayami.types.batch import Batch
from hayami.types.sentences import Compound
from hayami.types.tables import ColumnType
from hayami.types.vectors import Floats, WordVectors


class Mention(NamedTuple):
    document: int
    start: int
    end: int
    type: ColumnType
    compounds: list[Compound]


@dataclass
class Item:
    keys: list[str]
    """Its vector is the sum of theirs."""
    mentions: list[Mention]
    """Of a word, the first in each document that has it."""
    count: int = 1


def sentence_items(batch: Batch) -> list[Item]:
    """A sentence that its document repeats is one item.

    They are sorted by text, as words are, so that the order of the documents does not matter.
    """
    occurrences: defaultdict[tuple[str, str], list[Mention]] = defaultdict(list)
    for index, (document, analysis) in enumerate(zip(batch.documents, batch.analysis.documents, strict=True)):
        for sentence in analysis.sentences:
            mention = Mention(index, sentence.start, sentence.end, "sentence", sentence.compounds)
            occurrences[document.text[sentence.start : sentence.end], document.id].append(mention)
    return [
        Item([noun for compound in mentions[0].compounds for noun in compound.nouns], mentions, len(mentions))
        for _, mentions in sorted(occurrences.items())
    ]


def word_items(sentences: Iterable[Item], vectors: WordVectors) -> list[Item]:
    """Each different compound once. Its vector is its own if the model has one, else its parts'."""
    occurrences: defaultdict[str, list[Mention]] = defaultdict(list)
    for sentence in sorted(chain.from_iterable(sentence.mentions for sentence in sentences)):
        for word in sentence.compounds:
            occurrences[word.key].append(Mention(sentence.document, word.start, word.end, word.type, [word]))
    items = []
    for key, mentions in sorted(occurrences.items()):
        firsts = {mention.document: mention for mention in reversed(mentions)}
        # The dictionary may cut one spelling in several ways.
        parts = min(mention.compounds[0].parts for mention in mentions)
        keys = [key] if vectors.known[vectors.rows[key]] else parts
        items.append(Item(keys, list(firsts.values()), len(mentions)))
    return items


def item_vectors(items: list[Item], vectors: WordVectors) -> Floats:
    """(items, dimensions)"""
    rows = np.array([vectors.rows[key] for item in items for key in item.keys], np.intp)
    starts = np.array([0, *accumulate(len(item.keys) for item in items)])
    counts = csr_array((np.ones(len(rows), np.float32), rows, starts), shape=(len(items), len(vectors.keys)))
    return np.asarray(counts @ vectors.matrix)


def name_of(items: Iterable[Item], flr: Mapping[str, float]) -> str:
    """The noun or compound in the most documents; of several, the best term. A number names nothing."""
    found = {
        (spelling_of(key), mention.document)
        for mention in chain.from_iterable(item.mentions for item in items)
        for compound in mention.compounds
        for key in (
            compound.nouns if compound.type in ("date", "quantity") else [compound.key, *compound.nouns]
        )
    }
    documents = Counter(noun for noun, _ in found)
    return min(documents, key=lambda noun: (-documents[noun], -flr.get(noun, 0.0), noun), default="その他")
