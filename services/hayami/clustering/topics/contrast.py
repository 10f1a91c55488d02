"""What sets a topic apart from its parent."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Generic, Self, TypeVar

_LEAST_LIFT = 2.0

Item = TypeVar("Item", bound=Hashable)


@dataclass
class DocumentFrequencies(Generic[Item]):
    """In how many of a topic's documents each item occurs."""

    counts: Counter[Item]
    size: int

    @classmethod
    def of(cls, items: Sequence[Iterable[Item]], documents: list[int]) -> Self:
        """`items` has each document's items, none repeated."""
        return cls(Counter(chain.from_iterable([items[place] for place in documents])), len(documents))

    def share_outside(self, child: Self, item: Item) -> float:
        return (self.counts[item] - child.counts[item]) / (self.size - child.size)


def weighted_pmi(
    topic: DocumentFrequencies[Item], parent: DocumentFrequencies[Item] | None
) -> dict[Item, float]:
    """P(item | topic) x log(P(item | topic) / P(item | parent)), for the items that set the topic apart.

    The formula alone rewards an item that nearly every document has, so a real lift over the parent's
    other documents is required too. With no other documents, the score is P(item | topic).
    """
    if parent is None or parent.size == topic.size:
        return {item: count / topic.size for item, count in topic.counts.items()}
    scores = {}
    for item, count in topic.counts.items():
        share = count / topic.size
        if share >= _LEAST_LIFT * parent.share_outside(topic, item):
            scores[item] = share * math.log(share * parent.size / parent.counts[item])
    return scores
