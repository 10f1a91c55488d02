import pytest

from hayami.clustering.columns.candidates import source_offsets
from hayami.clustering.columns.passages import make_passages
from hayami.tokenizer.analyse import analyse
from hayami.types.analysis import Needs
from hayami.types.documents import Document


@pytest.fixture
def phrases():
    """All the spans of a text that could become cells."""

    def find(text, **needs):
        (analysis,) = analyse([Document(id="a", text=text)], Needs(phrases=True, **needs)).documents
        assert analysis.error is None
        passages = make_passages(analysis.reader_words)
        return {text[start:end] for p in passages for start, end in source_offsets(p, p.spans)}

    return find
