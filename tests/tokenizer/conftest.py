import pytest

from hayami.tokenizer.analyse import analyse
from hayami.types.analysis import Needs
from hayami.types.documents import Document


@pytest.fixture
def phrases():
    """A text's phrases by their source text; of two that read alike, the first."""

    def find(text, title=None, **needs):
        (analysis,) = analyse(
            [Document(id="a", text=text, title=title)], Needs(phrases=True, **needs)
        ).documents
        assert analysis.error is None
        return {text[phrase.start : phrase.end]: phrase for phrase in reversed(analysis.phrases)}

    return find
