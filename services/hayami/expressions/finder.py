"""One pass over a document that finds each date and quantity."""

import datetime
import re

from hayami.expressions.clock import PERIODS
from hayami.expressions.dates import DateReader
from hayami.expressions.expression import Expression
from hayami.expressions.numerals import KANJI_DIGITS, NUMERALS, SMALL_INTEGER
from hayami.expressions.quantities import quantity_at
from hayami.expressions.written_dates import SHIFTS, YEAR_PREFIXES

_KANA_WORDS = "|".join(word for word in SHIFTS if word < "ァ")
_KANJI_WORDS = "|".join(word for word in SHIFTS if word >= "ァ")
_FIRST_LETTERS, _SECOND_LETTERS = ("".join(sorted({word[at] for word in SHIFTS})) for at in (0, 1))
_PERIOD = rf"{PERIODS}|(?<![A-Za-z])(?i:[ap]\.?m\.?)|(?<![一-鿿の])[前後]"
# Addresses of pages, postcodes, telephone numbers and the numbers of items are not quantities.
_CODE = (
    r"https?://[!-~]+|〒 ?[0-9-]+|0[0-9]{1,4}[-−‐(][0-9]{1,4}[-−‐)][0-9]{3,4}"
    r"|(?<![^\n。])[0-9]{1,2}(?:\)|\.(?![0-9]))|(?<![^\n。]\()(?<=\()[0-9]{1,2}\)"
)
# 合同日程 holds no 同日, and 日本年金 no 本年.
_IN_OTHER_WORD = (
    r"(?!(?<=[合共協賛])同|(?<=[以午直事寸駅手])前|(?<=[日資基脚絵熊松山])本|(?<=[説発証判不透表未])明"
    r"|(?<=[以未将従出由外])来)"
)
_WORD = (
    rf"(?=.[{_SECOND_LETTERS}])(?:{_IN_OTHER_WORD}(?:{_KANJI_WORDS})"
    rf"(?![比香曜程齢]|度?同[期月日]|度比|代(?!表))"
    rf"|(?<![ぁ-ゖ](?<![はがものにでとをら]))(?:{_KANA_WORDS})(?=[^ぁ-ゖ]|[のはもにでだ](?!い)|から|まで|\Z))"
    rf"|(?=[^0-9ぁ-ゖ])(?:(?:{_PERIOD})[の ]?(?=(?:午[前後])?{SMALL_INTEGER}"
    rf"(?:時(?!間)|:[0-9]|[~〜\-、][0-9]+時))"
    rf"|正午|元[日旦]|[同翌](?={SMALL_INTEGER}[年月日時]|午[前後])|(?:[旧陰]暦の?|閏)(?={SMALL_INTEGER}月))"
)
_NUMBER = (
    rf"[0-9{KANJI_DIGITS}十百千廿壱弐拾零]|参(?=[拾百千万萬])|元(?=年|[(.][0-9])"
    r"|(?<![前後上下大過夜])半(?=[年日月]|世紀)(?!日本)|(?<=[者客約])数(?=[十百千])"
    r"|(?<![一-鿿])(?:[数何幾](?=[十百千万億])|数(?=[人名日年回件分秒時週%]|か[月所国]|[カヶメキセ]))"
)
_OPENINGS = f"{NUMERALS}{_FIRST_LETTERS}午後未早朝昼夕夜晩深真正元旧陰閏半数何幾hAPap〒廿壱弐参拾零"
# Opening with a set of characters lets the engine skip all others; it then looks again from that character.
_START = re.compile(rf"[{_OPENINGS}](?<=(?=(?P<code>{_CODE})|(?P<word>{_WORD})|(?P<number>{_NUMBER})).)")
_MAY_BE_DATE = re.compile(
    rf"(?:{SMALL_INTEGER}|元)(?:[年月日時:/.・,、(~〜\-‐‑–—―−]|世紀|から| ?[aApP(~〜\-–])|(?<=FY)|(?<=西暦)"
)
# A version, an address, a ratio or a power.
_NOT_A_QUANTITY = re.compile(
    r"[0-9]++(?:([.\-/])[0-9]++(?:\1[0-9]++)++|(?::[0-9]++)++"
    r"|(?:\.[0-9]++)?(?: ?[×x] ?10)?(?:\^-?[0-9]++|[⁰¹²³⁴-⁹⁻]++|[¼-¾⅐-⅞]))"
)
_REST_OF_NUMBER = re.compile(
    rf"{_NOT_A_QUANTITY.pattern}|[0-9]+(?:[.,:\-][0-9]+)*|[{KANJI_DIGITS}十百千万億兆]+|."
)
_ERA_GAP = re.compile(r"(?:_? ?\((?:日本|元号)\)| |(?<=[RHS])\.)\Z")
_ENDS_PREFIX = frozenset(prefix[-1] for prefix in YEAR_PREFIXES) | frozenset(") .")
_COMMON_WORDS = frozenset(
    ["延長", "文化", "天文", "永久", "保安", "治安", "文明", "大同", "民国", "正中", "文中", "安和", "大宝"]
)
_AS_NOWADAYS = re.compile("今日(?:では|でも|まで|的|に至|におい|の(?![0-9午朝昼夕夜]))")
_LATIN_LETTER = re.compile("[A-Za-z]")


def find_expressions(text: str, published: datetime.date | None = None) -> list[Expression]:
    """Each whole date and quantity of normalised text, in order and apart."""
    dates = DateReader(text, published)
    found: list[Expression] = []
    at = floor = 0
    while start := _START.search(text, at):
        at = start.start()
        expression = None
        if start.lastgroup == "word" and not _AS_NOWADAYS.match(text, at):
            expression = dates.read(at, floor)
        elif start.lastgroup == "number":
            expression = _read_number(text, at, floor, dates)
        if expression:
            found.append(expression)
            at = floor = expression.end
        elif start.lastgroup == "number" and (rest := _REST_OF_NUMBER.match(text, at)):
            at = rest.end()
        else:
            at = start.end(start.lastgroup or 0)
    return found


def _read_number(text: str, at: int, floor: int, dates: DateReader) -> Expression | None:
    if _MAY_BE_DATE.match(text, at):
        start = _year_prefix(text, at, floor)
        if start < at and (date := dates.read(start, floor)):
            return date
        is_in_name = at > floor and _LATIN_LETTER.match(text, at - 1) and text[at - 1] != "T"
        if not is_in_name and (date := dates.read(at, floor)):
            return date
    if _NOT_A_QUANTITY.match(text, at):
        return None
    quantity = quantity_at(text, at, floor)
    if quantity and text[quantity.end - 1].isdigit() and _LATIN_LETTER.match(text, quantity.end):
        return quantity if text[quantity.end] in "xX" else None  # Part of a name: 3D, 5G.
    return quantity


def _year_prefix(text: str, at: int, floor: int) -> int:
    """Where the name of an era, 西暦 or the like starts before the number."""
    if text[at - 1 : at] not in _ENDS_PREFIX:
        return at
    gap = _ERA_GAP.search(text, max(floor, at - 6), at)
    end = gap.start() if gap else at
    for start in range(max(floor, end - 4), end):
        prefix, previous = text[start:end], text[start - 1 : start]
        if prefix in YEAR_PREFIXES:
            is_weak = len(prefix) == 1 or prefix in _COMMON_WORDS
            if prefix.isascii():
                return at if previous.isascii() and previous.isalnum() else start
            return (
                at
                if is_weak and ("一" <= previous <= "鿿" or (prefix == "前" and previous.isalpha()))
                else start
            )
    return at
