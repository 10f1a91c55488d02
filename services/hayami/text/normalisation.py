"""Normalisation that remembers where each character came from."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import lru_cache

from hayami.text.spaces import typeset_spaces
from hayami.text.spans import overwrite
from hayami.text.wraps import hard_wraps

_MARKS = "\u0300-\u036f\u3099\u309a\uff9e\uff9f\ufe00-\ufe0f\U000e0100-\U000e01ef"
_STABLE = "\n -~、-〃々-〕〜ぁ-ゖァ-ー一-鿿"
_UNSTABLE = re.compile(f"[^{_STABLE}]")
# Normalising a pile of marks takes quadratic time, so a cluster is bounded.
_CLUSTER = re.compile(f"\r\n|[^\n\r][{_MARKS}]{{1,30}}|[^{_STABLE}]")
_OPENS_CLUSTER = re.compile(f"[\r{_MARKS}]")
_VARIATION = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_INVISIBLE = "\u200b"
_EXPONENTS = frozenset("⁻⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉")
# NFKC leaves the supplement's radicals alone, and gives some Kangxi radicals their old forms.
_RADICALS = str.maketrans(
    "⼾⾭⿈⿊⺍⺎⺐⺒⺓⺔⺜⺝⺞⺟⺠⺩⺫⺭⺹⺽⻁⻂⻃⻄⻆⻉⻊⻑⻒⻖⻗⻘⻝⻞⻟⻡⻣⻤⻨⻩⻫⻭⻯⻱⻲",
    "戸青黄黒小兀尢巳幺彑日月歹母民王罒礻耂臼虎衤西西角貝足長長阝雨青食食食首骨鬼麦黄斉歯竜亀亀",
)


@dataclass(slots=True)
class NormalisedText:
    text: str
    starts: list[int] | None = None
    """For each character, where its source starts; None when nothing moved."""
    ends: list[int] | None = None

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a non-empty span of the normalised text lies in the text as it was sent."""
        if self.starts is None or self.ends is None:
            return start, end
        return self.starts[start], self.ends[end - 1]

    def normalised_span(self, start: int, end: int) -> tuple[int, int]:
        """The characters that came from a span of the text as it was sent. There may be none."""
        if self.starts is None or self.ends is None:
            return start, end
        return bisect_right(self.ends, start), bisect_left(self.starts, end)


def normalise(text: str) -> NormalisedText:
    """NFKC, with radicals as kanji, one kind of space and of line break, and no marks of typesetting."""
    # Wraps become a character that normalisation drops, so that no offset moves yet.
    normalised = _normalise_characters(overwrite(text, hard_wraps(text), _INVISIBLE))
    # A tab or a full-width space was typed on purpose.
    spaces = [
        at
        for at in typeset_spaces(normalised.text)
        if text[normalised.source_span(at, at + 1)[0]] not in "\t\u3000"
    ]
    return _without(normalised, spaces) if spaces else normalised


@lru_cache(maxsize=8192)
def _normalise_cluster(cluster: str) -> str:
    first = cluster[0]
    if first in "\r\u2028\u2029\ufffd":
        # U+FFFD stands for a lost character, so no phrase or sentence may span it.
        return "\n"
    if unicodedata.category(first) in ("Cc", "Cs", "Zs"):
        return " "
    if unicodedata.category(first) == "Cf":
        return ""
    if "①" <= first <= "⓿" or "⅐" <= first <= "⅞" or first in "…‥¼½¾":
        # NFKC would turn the list item ①2人 into 12人, 1½ into 11/2, and an ellipsis into full stops.
        return first
    return unicodedata.normalize("NFKC", _VARIATION.sub("", cluster).translate(_RADICALS))


def _normalise_characters(text: str) -> NormalisedText:
    resized: list[tuple[int, int, int]] = []

    def replace(match: re.Match[str]) -> str:
        cluster = match[0]
        if (
            cluster in _EXPONENTS
            and text[max(0, match.start() - 2) : match.start()].rstrip("⁻")[-1:].isdigit()
        ):
            return cluster  # 10² is not 102.
        normalised = _normalise_cluster(cluster)
        if len(normalised) != 1 or len(cluster) != 1:
            resized.append((*match.span(), len(normalised)))
        return normalised

    normalised = (_CLUSTER if _OPENS_CLUSTER.search(text) else _UNSTABLE).sub(replace, text)
    if not resized:
        return NormalisedText(normalised)
    starts: list[int] = []
    ends: list[int] = []
    position = 0
    for start, end, length in [*resized, (len(text), len(text), 0)]:
        starts += [*range(position, start), *[start] * length]
        ends += [*range(position + 1, start + 1), *[end] * length]
        position = end
    return NormalisedText(normalised, starts, ends)


def _without(normalised: NormalisedText, positions: list[int]) -> NormalisedText:
    text = normalised.text
    starts = normalised.starts or range(len(text))
    ends = normalised.ends or range(1, len(text) + 1)
    dropped = set(positions)
    kept = [at for at in range(len(text)) if at not in dropped]
    return NormalisedText(
        "".join([text[at] for at in kept]), [starts[at] for at in kept], [ends[at] for at in kept]
    )
