"""Representative sentences against references, and against their own documents."""

from pydantic import Field

from hayami.types.documents import Document, Text
from hayami.types.model import Reply, Request
from hayami.types.topics import Topic


class GoldTopic(Request):
    path: list[Text] = []
    """The names that lead to the topic; empty for the root."""
    sentences: list[Text] = Field(min_length=1)


class GoldSentences(Request):
    topics: list[GoldTopic] = Field(min_length=1)


class SentenceEvaluation(Request):
    """Needs `gold`, `documents` or both."""

    predicted: Topic
    """A reply of `/summarize`."""
    gold: GoldSentences | None = None
    """Reference sentences, for precision, recall and F."""
    documents: list[Document] = []
    """The documents that were summarized, for the similarity matrix."""


class TopicScore(Reply):
    path: list[str]
    precision: float
    recall: float
    f1: float
    missed: list[str]
    """The references that no sentence matches."""


class Similarity(Reply):
    topics: list[str]
    """The names of the top-level topics."""
    matrix: list[list[float]]
    """The tf-idf cosine between the sentences of the row's topic and the documents of the column's."""
    margin: float | None = None
    """The mean lead of a topic's own documents over the nearest other topic's; absent below two topics."""


class SentenceScores(Reply):
    precision: float | None = None
    recall: float | None = None
    f1: float | None = None
    """Like precision and recall, the mean over the gold topics."""
    topics: list[TopicScore] = []
    similarity: Similarity | None = None
