"""NFKC folding that remembers where each character came from."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

_MARKS = "\u0300-\u036f\u3099\u309a\uff9e\uff9f\ufe00-\ufe0f\U000e0100-\U000e01ef"
_STABLE = "\n -~、-〃々-〕〜ぁ-ゖァ-ー一-鿿"
_UNSTABLE = re.compile(f"[^{_STABLE}]")
# Normalising a pile of marks takes quadratic time, so a cluster is bounded.
_MARKED = re.compile(f"[^\n][{_MARKS}]{{1,30}}|[^{_STABLE}]")
_ANY_MARK = re.compile(f"[{_MARKS}]")
_VARIATION = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")


@dataclass(slots=True)
class Folded:
    text: str
    starts: list[int] | None = None
    """For each folded character, where its source starts; None when folding moved nothing."""
    ends: list[int] | None = None

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        if self.starts is None or self.ends is None:
            return start, end
        return self.starts[start], self.ends[end - 1]


@lru_cache(maxsize=8192)
def _fold_cluster(cluster: str) -> str:
    first = cluster[0]
    if first in "\r\u2028\u2029\ufffd":
        # U+FFFD stands for a lost character, so no phrase or sentence may span it.
        return "\n"
    if unicodedata.category(first) in ("Cc", "Cs", "Zs"):
        return " "
    if unicodedata.category(first) == "Cf":
        return ""
    if "①" <= first <= "⓿" or first in "…‥":
        # NFKC would turn the list item ①2人 into 12人, and an ellipsis into full stops.
        return first
    return unicodedata.normalize("NFKC", _VARIATION.sub("", cluster))


def fold(text: str) -> Folded:
    """Fold widths and compatibility forms; control characters become spaces."""
    pattern = _MARKED if _ANY_MARK.search(text) else _UNSTABLE
    resized: list[tuple[int, int, int]] = []

    def replace(match: re.Match[str]) -> str:
        folded = _fold_cluster(match[0])
        if len(folded) != 1 or len(match[0]) != 1:
            resized.append((*match.span(), len(folded)))
        return folded

    folded = pattern.sub(replace, text)
    if not resized:
        return Folded(folded)
    starts: list[int] = []
    ends: list[int] = []
    position = 0
    for start, end, length in [*resized, (len(text), len(text), 0)]:
        starts += [*range(position, start), *[start] * length]
        ends += [*range(position + 1, start + 1), *[end] * length]
        position = end
    return Folded(folded, starts, ends)
