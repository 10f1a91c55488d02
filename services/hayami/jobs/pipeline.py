"""The one definition of the work, which both runners follow.

A task says which readings of its documents it needs, and makes its reply from them. The tokenizer and
embedding stages make the readings; `finish` is the clustering stage. Each stage is imported where it
runs, so that the gateway loads none of them.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, Self, TypeVar

from msgspec import Struct

from hayami.clustering.published import limits as published_limits
from hayami.clustering.topics.needs import needs_for_topics, needs_word_clusters
from hayami.types.analysis import Needs
from hayami.types.batch import Batch
from hayami.types.documents import Document
from hayami.types.model import Reply
from hayami.types.options import ExtractOptions
from hayami.types.requests import Limits, check_document, check_documents
from hayami.types.sentence_scores import SentenceEvaluation, SentenceScores
from hayami.types.tables import Table
from hayami.types.topics import SummarizeOptions, Topic

R = TypeVar("R", bound=Reply, covariant=True)


class Reading(Struct, frozen=True):
    """What the first two stages make of the documents."""

    needs: Needs
    classes: bool = False

    @classmethod
    def for_table(cls, options: ExtractOptions) -> Self:
        return cls(Needs.for_table(options), classes=options.method == "kmeans")


class Task(ABC, Generic[R]):
    reply_type: ClassVar[type[Reply]]
    is_per_document: ClassVar[bool] = False
    """Whether each shard can be finished alone."""

    def documents(self, given: Sequence[Document], limits: Limits) -> list[Document]:
        """The documents to read, checked."""
        check_documents(given, limits)
        return list(given)

    @abstractmethod
    def readings(self) -> list[Reading]: ...

    @abstractmethod
    def finish(self, batches: list[Batch]) -> R:
        """There is one batch for each reading."""

    def join(self, parts: Sequence[R]) -> R:
        """One reply from those of the shards."""
        (whole,) = parts
        return whole


@dataclass
class Extract(Task[Table]):
    options: ExtractOptions = field(default_factory=ExtractOptions)
    reply_type = Table

    def documents(self, given: Sequence[Document], limits: Limits) -> list[Document]:
        published_limits.check_documents(given, self.options)
        return super().documents(given, limits)

    def readings(self) -> list[Reading]:
        return [Reading.for_table(self.options)]

    def finish(self, batches: list[Batch]) -> Table:
        from hayami.clustering.extract import extract

        return extract(batches[0], self.options)


@dataclass
class Summarize(Task[Topic]):
    options: SummarizeOptions = field(default_factory=SummarizeOptions)
    reply_type = Topic

    def readings(self) -> list[Reading]:
        return [Reading(needs_for_topics(self.options), needs_word_clusters(self.options))]

    def finish(self, batches: list[Batch]) -> Topic:
        from hayami.clustering.topics.summary import summarize

        return summarize(batches[0], self.options)


@dataclass
class ScoreSentences(Task[SentenceScores]):
    request: SentenceEvaluation
    reply_type = SentenceScores

    def documents(self, given: Sequence[Document], limits: Limits) -> list[Document]:
        from hayami.evaluation.sentences import texts_to_analyse

        if self.request.documents:
            check_documents(self.request.documents, limits)
        texts = texts_to_analyse(self.request)
        for text in texts:
            check_document(text, limits)
        return texts

    def readings(self) -> list[Reading]:
        from hayami.evaluation.sentences import NEEDS

        return [Reading(NEEDS)]

    def finish(self, batches: list[Batch]) -> SentenceScores:
        from hayami.evaluation.sentences import score_sentences

        return score_sentences(self.request, batches[0].analysis)
