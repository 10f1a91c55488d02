"""What a document says, as the topic methods see it."""

from msgspec import Struct

LEAD = 300
"""How many of a document's first tokens decide its topic. Only these have vectors."""


class Gist(Struct, frozen=True, order=True, array_like=True, gc=False):
    """Equal for statements that differ only in spelling, tense, aspect or the order of their arguments."""

    predicate: str
    arguments: tuple[str, ...]
    """Sorted. Each is a case, a colon and the lemmas of a phrase."""


class Statement(Struct, array_like=True, gc=False):
    """A predicate with some of its arguments, as a short sentence."""

    text: str
    gist: Gist
    start: int
    weight: float
    """How well it stands alone: 1 for a short, whole sentence, and more by a pattern of the user's."""
    lemmas: str
    """Those of its content words, joined by spaces."""


class Claim(Struct, array_like=True, gc=False):
    """A predicate that a document asserts, with all its arguments."""

    predicate: str
    """As in a gist."""
    arguments: list[tuple[str, int]]
    """As in a gist, each with where it starts: every wording that follows from the text's own.

    倉庫のスレート屋根を also gives スレート屋根を and 屋根を.
    """
    end: int
    possible: bool
    """The document says only that it can happen."""
    statements: list[Statement]
    """The sentences that it can be written as. There may be none."""


class Statements(Struct, array_like=True, gc=False):
    claims: list[Claim]
    keys: str
    """Each token's key, one a line: a list of strings would take ten times the memory."""
    classes: str
    """Each token's `WordClass`."""
