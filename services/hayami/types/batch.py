"""Everything that the clustering stage works from."""

from dataclasses import dataclass

from hayami.types.analysis import Analysis
from hayami.types.documents import Document
from hayami.types.vectors import WordVectors


@dataclass
class Batch:
    documents: list[Document]
    analysis: Analysis
    """Its documents are in the same order."""
    vectors: WordVectors
