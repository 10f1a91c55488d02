"""The parts of an article that are not about its subject."""

import re

_CREDIT = r"(?:記事)?(?:執筆|文|取材|構成|編集|撮影|写真|画像|翻訳|出典|引用元?|文責|ライター|記者)"
_LINKS = (
    r"(?:関連|おすすめ|オススメ|お勧め|注目|人気|参考|外部)の?"
    r"(?:記事|リンク|ニュース|サイト|情報|URL|ページ)|[あ合]わせて読みたい"
)
_BOILERPLATE = re.compile(
    "|".join(
        [
            r"【[^】\n]{0,40}】",
            r"https?://[!-~]+",
            r"(?:©|\([Cc]\) ?(?=[\dA-Z])|Copyright)[^\n]{0,200}",
            rf"\((?:{_CREDIT}|提供)(?:・{_CREDIT}|提供)?[:=/・][^)\n]{{0,60}}\)",
            r"\([^()\n]{0,20}(?:記者|特派員|編集部|支局)\)",
            r"(?<=。) ?\([一-鿿]{2,6}(?:[ 、・][一-鿿]{1,6}){0,3}\)(?=\s*\Z)",
            rf"(?:^|(?<=。)) *[■●◆▼]?{_CREDIT}(?:・{_CREDIT}|提供)? ?[:=/][^\n。]{{0,60}}$",
            # A heading of links, and the lines under it until prose resumes.
            rf"^[^\n。]{{0,20}}(?:{_LINKS})[】\]>:■ ]*(?:\n+[^\n]{{0,200}}(?<!。)$|\n+[・■●▼-][^\n]*)*$",
            rf"[【■▼<\[](?:{_LINKS})[^\n]*(?:\n+[・■●▼-][^\n]*)*",
        ]
    ),
    re.MULTILINE,
)
_HINT = re.compile(
    rf"[【©]|http|Copyright|\([Cc]\)|記者|特派員|編集部|支局|(?:{_CREDIT}|提供) ?[:=/・]|{_LINKS}|\)\s*\Z"
)


def boilerplate_spans(text: str) -> list[tuple[int, int]]:
    """Bylines, credits, addresses of pages and lists of links in folded text."""
    if not _HINT.search(text):
        return []
    return [match.span() for match in _BOILERPLATE.finditer(text)]
