"""The parts of an article that are not about its subject: other articles' headlines, and signatures."""

import re

_RELATED = "関連|おすすめ|オススメ|お勧め|注目|人気|最新|新着|最近|過去"
_HEADING = (
    rf"(?:(?:{_RELATED})(?:の|する)?(?:記事|ニュース|トピックス?)|(?:関連|外部|参考)(?:リンク|サイト|ページ)"
    rf"|関連情報"
    r"|[あ合併]わ?せて読みたい|こちらも(?:おすすめ|オススメ|読まれています|注目)|よく読まれている記事"
    r"|(?:アクセス|記事|ニュース)ランキング|記事をもっと[見み]る)"
)
_BULLET = r"[・●○◆◇▼▶►→*\-]"
_HEADING_LINE = (
    rf"^[ -~■●◆◇▼▽☆★【〈《≪ァ-ー]{{0,20}}{_HEADING}(?:一覧|はこちら)?[】〉》≫\]>):■●◆▼☆★= \-]*$"
    rf"|^■[^\n。]{{0,40}}{_HEADING}$|[【〈《<\[]{_HEADING}[】〉》>\]][^\n]{{0,200}}$"
    rf"|^[■▼]?{_HEADING} ?:[^\n]*"
)
# A line without a bullet is a link too, unless it is a sentence or a key and its value.
_LINK_LINE = (
    rf"\n++ *{_BULLET}(?![^\n]{{0,8}}(?:情報|概要)$)[^\n]*"
    r"|\n(?![^\n:]{1,8}:(?!//)|[■【][^\n]{0,12}(?:情報|概要)】?$)[^\n。]{1,200}$"
)
_DATE = r"(?:[0-9]{4}[年/])?[0-9]{1,2}[月/][0-9]{1,2}日?"
_DATED_HEADLINE = rf"{_DATE}(?:\(.\)|付):[^\n。:]{{1,120}}?"
_REPORTER = r"[^()\n]{0,20}(?:記者|特派員|編集部|支局)(?:[・ ][^()\n]{1,10})?"
_WRITER = "(?:記事)?(?:執筆|文責|取材・文|文・写真|ライター|記者)"
_KINDS = [
    rf"(?:{_HEADING_LINE})(?:\n(?=\n[^\n。]{{1,200}}$))?(?:{_LINK_LINE})*+",
    # Text taken from a web page may have lost the breaks between its headlines.
    rf"(?<![^\n。])[^\n。、ぁ-ゖ]{{0,30}}{_HEADING}(?![ぁ-ゖ、。」』\n])"
    r"(?:[^\n。]{10,2000}+(?=\s*\Z)|[^\n。]{30,600}?(?=によると|によれば))",
    rf"(?<=。)(?:{_DATED_HEADLINE}(?={_DATE}(?:\(.\)|付):))++[^\n。]*+(?=。?\s*\Z)",
    # Without a heading, headlines show by their dates, if the article has not announced a list.
    rf"(?<=。)(?<!通り。)(?<!とおり。)(?<!通りです。)(?<!とおりです。)"
    rf"(?:\n++{_BULLET}?(?=[^\n(]*[ 、がで])[^\n。:]{{10,80}}\({_DATE}(?: [0-9:]+)?\)$){{2,}}+(?=\s*\Z)",
    r"(?:©|\([Cc]\) ?(?=[\dA-Z「])|Copyright)[^\n]{0,200}+(?<!。)$",
    rf"(?<![^\n。])(?:\((?:{_REPORTER}|共同|時事|{_WRITER}[:=/・][^)\n]{{1,30}})\)(?= *$)"
    rf"|【[^】\n=]{{1,20}}=[^】\n]{{1,20}}】)",
    rf"(?<![^\n。])[■●◆▼]?{_WRITER} ?[:=/][^\n。]{{1,40}}$",
]
_BOILERPLATE = re.compile(rf"(?:(?=[【〈《<\[(©C])|(?<![^\n。]))(?:{'|'.join(_KINDS)})", re.MULTILINE)
# Trying the whole pattern at every character is slow, and most articles have none of it before their end.
_HINT = re.compile(
    r"記事|ニュース|トピック|リンク|関連|外部サ|参考[サペ]|読みたい|こちらも|ランキング|©|Copyright|\([Cc]\)"
    r"|記者|特派員|編集部|支局"
    r"|共同\)|時事\)|=|執筆|文責|文[・:/]|ライター|\):|付:|日\)\n|[0-9]\)\n"
)


def boilerplate_spans(text: str) -> list[tuple[int, int]]:
    """The spans of normalised text that supply no cells, in order.

    Photo credits, addresses of pages and the lines of a form may be what a column asks for, so they stay.
    """
    if not (hint := _HINT.search(text)):
        return []
    sentence = max(text.rfind("。", 0, hint.start()), 0)
    return [match.span() for match in _BOILERPLATE.finditer(text, sentence)]
