"""What a document says, as the topic methods see it."""

from collections.abc import Iterator

from msgspec import Struct

NOUNS = "nvacjPLOEs"
CONTENT = NOUNS + "VAB"
"""The codes of nouns, verbs, adjectives and adverbs."""
LEAD = 300
"""How many of a document's first tokens decide its topic. Only these have vectors."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def lemma_of(key: str) -> str:
    return key.rpartition("\t")[2]


class Statement(Struct, array_like=True, gc=False):
    """A predicate with some of its arguments, as a short sentence."""

    text: str
    gist: str
    """Equal for statements that differ only in spelling or aspect: arguments, a tab, then the predicate."""
    start: int
    end: int
    clause: int
    """Statements cut from the same predicate of a document share this number."""
    weight: float
    """How well it stands alone: 1 for a short, whole sentence, and more by a pattern of the user's."""
    possible: bool
    """The document says only that it can happen."""
    lemmas: str
    """Those of its content words, joined by spaces."""


class Statements(Struct, array_like=True, gc=False):
    statements: list[Statement]
    keys: str
    """Each token's key, one a line: a list of strings would take ten times the memory."""
    codes: str
    """Each token's one-letter part of speech."""

    def tokens(self, limit: int = -1) -> Iterator[tuple[str, str]]:
        """The key and the code of each token, or of the first `limit`."""
        return zip(
            self.keys.split("\n", limit), self.codes[:limit] if limit >= 0 else self.codes, strict=False
        )
