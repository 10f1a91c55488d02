"""How a table is made."""

from typing import Literal

from pydantic import Field

from hayami.domain.documents import Text
from hayami.domain.model import Request

Method = Literal["aligned", "okazaki", "silhouette", "uppertail", "kmeans"]
Level = Literal["phrase", "sentence"]


class ExtractOptions(Request):
    method: Method = "aligned"
    level: Level = "phrase"
    """`sentence` fills cells with whole sentences, by the first stage of the published method."""
    sentence_clustering: bool = True
    """For the published methods: false treats the texts as one ready-made sentence column."""
    terms: list[Text] = Field(default=[], max_length=10_000)
    """Forced terms: each is kept whole as one phrase wherever it occurs."""
    stop_words: list[Text] = Field(default=[], max_length=10_000)
    """Phrases that never become cells."""
    synonyms: dict[Text, list[Text]] = Field(default={}, max_length=10_000)
    """A preferred word, and the words to read as it."""
    max_columns: int | None = Field(default=None, ge=1, le=10_000)
    """The most columns to return. Unset, `aligned` returns up to 15 and the published methods all."""
    min_coverage: float = Field(default=0.0, ge=0.0, le=1.0)
    """The least share of documents that a column must fill."""

    @property
    def is_aligned(self) -> bool:
        return self.method == "aligned" and self.level == "phrase"
