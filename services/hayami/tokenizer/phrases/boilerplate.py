"""The parts of an article that are not about its subject."""

import re
from bisect import bisect_left

from hayami.tokenizer.tokens import Tokens

_CREDIT_LIST = "執筆 文 取材 編集 撮影 写真 画像 翻訳 出典 引用 引用元 文責 ライター 記者"
_CREDIT_WORDS = _CREDIT_LIST.split()
_CREDIT = rf"(?:記事)?(?:{'|'.join(_CREDIT_WORDS)})"
_CREDITS = rf"{_CREDIT}(?:・{_CREDIT}|・構成|提供)?"
_LINK_WORDS = ["関連", "おすすめ", "オススメ", "お勧め", "注目", "人気", "参考", "外部"]
_LINK_KIND = "(?:記事|リンク|ニュース|サイト|情報|URL|ページ)"
_LINKS = rf"(?:{'|'.join(_LINK_WORDS)})の?{_LINK_KIND}|[あ合]わせて読みたい"
_LINK_HEADING = rf"^[ -~■●◆▼【ァ-ー]{{0,20}}(?:{_LINKS})[】\]>:■ ]*$|[【■▼<\[](?:{_LINKS})[^\n。]*$"
# A line without a bullet is a link too, unless it is a sentence or a key and its value.
_LINK_LINE = r"\n++[・■●▼-](?![^\n]{0,8}(?:情報|概要)$)[^\n]*|\n\n?(?![^\n:]{1,8}:(?!//))[^\n。]{1,200}$"
_TAG = r"【[^】\n]{0,40}】"
_DESK = r"\([^()\n]{0,20}(?:記者|特派員|編集部|支局)(?:[・ ][^()\n]{1,10})?\)"
_AGENCIES = ("共同", "時事", "通信", "新聞")
_KINDS = [
    rf"(?:{_LINK_HEADING})(?:{_LINK_LINE})*+",
    # Within a sentence, the same brackets hold a name or an aside.
    rf"(?<![^\n。 ・】])(?:{_TAG}|{_DESK})(?![をがはのにと][^ぁ-ゖ])",
    rf"(?:{_TAG}|{_DESK})(?= *$)",
    r"https?://[!-~]+",
    r"(?:©|\([Cc]\) ?(?=[\dA-Z「])|Copyright)[^\n]{0,200}+(?<!。)$",
    rf"\((?:{_CREDITS}|提供)[:=/・][^)\n]{{0,60}}\)",
    r"(?<=[。\n]) ?\((?P<signature>[一-鿿]{2,6}(?:[ 、・][一-鿿]{1,6}){0,3})\)(?=\s*\Z)",
    rf"(?<![^\n。]) *+[■●◆▼]?{_CREDITS} ?[:=/][^\n。]{{0,60}}$",
]
_OPENING = r"(?=[【■▼<\[(h©C])|(?<![^\n。])"
_BOILERPLATE = re.compile(rf"(?:{_OPENING})(?:{'|'.join(_KINDS)})", re.MULTILINE)
# Trying the whole pattern at every character is slow. Each branch here opens with a literal, which
# lets the engine skip ahead, and most articles have no boilerplate before their last lines.
_HINT = re.compile(
    r"【|©|http|Copyright|\([Cc]\)|\)\s*+\Z|記者|特派員|編集部|支局|読みたい|"
    + "|".join([f"{word} ?[:=/・]" for word in [*_CREDIT_WORDS, "提供", "構成"]])
    + "".join([f"|{word}の?{_LINK_KIND}" for word in _LINK_WORDS])
)


def boilerplate_spans(tokens: Tokens) -> list[tuple[int, int]]:
    """Bylines, credits, addresses of pages and lists of links in folded text."""
    text = tokens.folded.text
    hint = _HINT.search(text)
    if not hint:
        return []
    line = text.rfind("\n", 0, hint.start()) + 1
    matches = _BOILERPLATE.finditer(text, line)
    return [match.span() for match in matches if not match["signature"] or _is_byline(tokens, match)]


def _is_byline(tokens: Tokens, match: re.Match[str]) -> bool:
    """Closing brackets sign an article with a person or an agency. Anything else, as (熱中症), is content."""
    first, stop = (bisect_left(tokens.offsets, offset) for offset in match.span("signature"))
    return "P" in tokens.codes[first:stop] or match["signature"].endswith(_AGENCIES)
