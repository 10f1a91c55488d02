"""The line breaks that wrapping put inside paragraphs, as against those of lists, forms and headlines."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

_MIN_WIDTH = 15
_MAX_WIDTH = 160
_HANGING = 2
"""By how many characters a line may miss its width, since some marks may not start or end one."""
_RAGGED = 0.12
"""The same for proportional type, as a share of the width."""

_BREAK = re.compile(r"\r\n?|\n")
_ENDS_SENTENCE = re.compile(r"[。．！？!?][」』）)]? *\Z")
_STOP = re.compile(r"。|[ぁ-ゖ][．.]")
_PROSE = re.compile(r"。|[ぁ-ゖ][、，]|[のをにはがでとて、，ッっ]\Z|[(（「][^)）」]*\Z")
_ENDS_HEADING = re.compile(r"(?:[です]す|ます|ました|[:：】～〜－―…♪])\Z")
_PUSHED_DOWN = re.compile(r".{1,2}[、。，．」』）)ゃゅょっャュョッー]|[「『（(!-~０-９]")
_KANA = re.compile("[ぁ-ゖ]")
_CANNOT_OPEN = re.compile(r"[、。，」』）)をっゃゅょんー]|[のにはがでと](?![ぁ-ゖ])")
_CERTAIN_ITEM = re.compile(r"[\u3000\t■□●◆◇▼▽▶★☆※①-⑳]|【[^】]{1,12}】| {2}|[-*•] ")
_LIKELY_ITEM = re.compile(
    r"[・･○◯〇]|[(（]\d{1,2}[)）]|\d{1,2}[.．)）](?!\d)|[^\W\d][\w \u3000]{0,9}(?:[:：](?!//)(?<!\d.)|\t)"
)
_CUT_NUMBER = re.compile(r"[ぁ-ゖ、][^\s:：、。]{0,12}\d[,，.．万億年月時]?\Z")
_REST_OF_NUMBER = re.compile(r"[,，.．]?\d|[万億兆円人年月日時分%％](?![\w]{0,6}[:：])")


def hard_wraps(text: str) -> list[tuple[int, int]]:
    """The spans of the line breaks to take out."""
    if "\n" not in text and "\r" not in text:
        return []
    lines = _BREAK.split(text)
    full = max(_full_lines(lines, len), _full_lines(lines, _columns), key=len)
    wraps = []
    opening = lines[0]
    for index, (found, (line, following)) in enumerate(
        zip(_BREAK.finditer(text), pairwise(lines), strict=True)
    ):
        is_wrap = (
            following.strip()
            and (index in full or _cuts_number(line, following))
            and not _opens_item(opening, line, following)
        )
        if is_wrap:
            wraps.append(found.span())
        else:
            opening = following
    return wraps


def _columns(line: str) -> int:
    """The width on a terminal, in full-width characters. These take three bytes, and ASCII takes one."""
    return (len(line) + len(line.encode(errors="replace")) + 2) // 4


def _full_lines(lines: list[str], measure: Callable[[str], int]) -> set[int]:
    """Which lines reach the width that the text was wrapped at; none if it was not wrapped."""
    widths = list(map(measure, lines))
    unfinished = [
        index
        for index, (line, following) in enumerate(pairwise(lines))
        if _MIN_WIDTH <= widths[index] <= _MAX_WIDTH and following and not _ENDS_SENTENCE.search(line[-8:])
    ]
    if not unfinished:
        return set()
    counts = Counter([widths[index] for index in unfinished])
    width = max(counts, key=lambda candidate: (counts[candidate], candidate))
    slack = max(_HANGING, round(width * _RAGGED))
    cut = [index for index in unfinished if abs(widths[index] - width) <= slack]
    longer = sum(other > width + slack for other in widths)
    if longer * 4 > len(cut) or not _is_prose(lines, cut):
        return set()
    if counts[width] * 2 > len(cut):
        # In type of one width, a line stops short only for what may not be parted from the next.
        cut = [i for i in cut if widths[i] >= width - _HANGING and _PUSHED_DOWN.match(lines[i + 1])]
    return {*cut, *[index for index, other in enumerate(widths) if width <= other <= width + _HANGING]}


def _is_prose(lines: list[str], cut: list[int]) -> bool:
    """Lines of a list may be equally long too, but they do not run on into sentences."""
    running_on = 0
    for index in cut:
        line, following = lines[index : index + 2]
        if _opens_item(line, line, following) or _ENDS_HEADING.search(line[-3:]):
            continue
        if not any(map(_STOP.search, lines[max(0, index - 8) : index + 12])):
            continue
        is_dense = len(line) >= 30 and "\u3000" not in line and len(_KANA.findall(line)) >= 3
        running_on += bool(is_dense or _PROSE.search(line) or _CANNOT_OPEN.match(following))
    return running_on * 3 >= len(cut)


def _opens_item(opening: str, line: str, following: str) -> bool:
    """`opening` is the first line of the paragraph or item that `line` belongs to."""
    if _CERTAIN_ITEM.match(following):
        return True
    # In running text, the same marks part a foreign name or give an aside.
    if following[:1] == "・" and "ァ" <= line[-1:] <= "ー" and opening[:1] != "・":
        return False
    return bool(_LIKELY_ITEM.match(following)) and bool(
        _LIKELY_ITEM.match(opening)
        or _CERTAIN_ITEM.match(opening.lstrip())
        or _ENDS_SENTENCE.search(line[-8:])
    )


def _cuts_number(line: str, following: str) -> bool:
    """A sentence that stops at a digit and goes on with the rest of the number was wrapped, at any width."""
    return bool(
        _REST_OF_NUMBER.match(following)
        and _CUT_NUMBER.search(line[-16:])
        and "。" in following
        and not _LIKELY_ITEM.match(following)
        and not _LIKELY_ITEM.match(line)
    )
