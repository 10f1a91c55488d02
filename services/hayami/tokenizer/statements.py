"""Short sentences cut from a document's dependency structure."""

from hayami.domain.analysis import Needs
from hayami.domain.statements import Statements
from hayami.tokenizer.tokens import Tokens


def find_statements(tokens: Tokens, needs: Needs, keys: set[str]) -> Statements:
    """Adds to `keys` every key that the result mentions."""
    raise NotImplementedError
