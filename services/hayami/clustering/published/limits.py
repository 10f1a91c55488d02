"""How much the two-stage methods take. A merge tree costs time and memory by the square of its items."""

from collections.abc import Sequence

from hayami.errors import LimitExceeded
from hayami.types.documents import Document
from hayami.types.options import ExtractOptions

MAX_CHARACTERS = 500_000
MAX_ITEMS = 8_000
"""Of sentences, and of the different words in one sentence column."""


def check_documents(documents: Sequence[Document], options: ExtractOptions) -> None:
    """Needs no analysis, so a runner can refuse before it tokenizes."""
    if not options.is_aligned and (options.method != "kmeans" or options.level == "sentence"):
        _check(sum(len(document.text) for document in documents), MAX_CHARACTERS, "characters")


def check_items(count: int, what: str) -> None:
    _check(count, MAX_ITEMS, what)


def _check(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise LimitExceeded(
            f"Two-stage clustering takes at most {limit:,} {what}, and these documents have {count:,}.",
            code="too_large_for_method",
            value=count,
            limit=limit,
            remedy="Send fewer documents, or use the method aligned at the level phrase.",
        )
