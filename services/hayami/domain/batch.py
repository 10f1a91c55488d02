"""Everything that the clustering stage works from."""

from dataclasses import dataclass

from hayami.domain.analysis import Analysis
from hayami.domain.documents import Document
from hayami.domain.vectors import WordVectors


@dataclass
class Batch:
    documents: list[Document]
    analysis: Analysis
    """Its documents are in the same order."""
    vectors: WordVectors
