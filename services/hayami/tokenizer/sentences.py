"""Sentence boundaries in normalised text."""

import re

MAX_SENTENCE = 2000
"""MeCab drops text or crashes on very long input, so a longer sentence is cut."""

# Only a bracket that closes soon and on its own line protects the stops inside it.
_BRACKETED = "|".join(
    rf"{opening}(?:[^{opening}{closing}\n]|{opening}[^{opening}{closing}\n]{{0,100}}+{closing}){{0,300}}+{closing}"
    for opening, closing in [("「", "」"), ("『", "』"), (r"\(", r"\)"), ("【", "】"), ("“", "”")]
)
_JAPANESE = "ぁ-ゖァ-ー一-鿿"
_STOP = (
    r"\n|。[。」』)]*"
    r"|(?<![!?])[!?]++(?![ ]?[とっをのがはでにも、,」』)A-Za-z0-9])"
    rf"|(?<=[{_JAPANESE})」』])\.(?![A-Za-z.])|\.(?=[{_JAPANESE}])(?<![A-Za-z0-9.]\.)"
)
_BOUNDARY = re.compile(rf"(?=[「『(【“\n。!?.])(?:{_BRACKETED}|(?P<stop>(?:{_STOP})[ \n]*))")


def sentence_ends(text: str) -> list[int]:
    """Where each sentence ends. Sentences tile the text: each takes the white space after it."""
    stops = [match.end() for match in _BOUNDARY.finditer(text) if match.lastgroup]
    ends: list[int] = []
    start = 0
    for stop in [*stops, len(text)]:
        while stop - start > MAX_SENTENCE:
            limit = start + MAX_SENTENCE
            pause = max(text.rfind(mark, start + MAX_SENTENCE // 2, limit) for mark in "、 ")
            start = pause + 1 if pause >= 0 else limit
            ends.append(start)
        if stop > start:
            ends.append(start := stop)
    return ends
