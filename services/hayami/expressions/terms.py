"""One number with its sign and unit: a quantity, or one end of a range."""

import re
from dataclasses import dataclass
from decimal import Decimal

from hayami.expressions.numerals import KANJI_DIGITS, NUMBER, NUMERALS, read_number
from hayami.expressions.units import is_discrete, match_noun, match_unit, scale_of

_MINUS = "-−‐‑–—―ー"
_CURRENCIES = {
    **dict.fromkeys(["¥", "\\", "JPY"], "円"),
    **dict.fromkeys(["$", "US$", "USD"], "ドル"),
    **dict.fromkeys(["€", "EUR"], "ユーロ"),
    "£": "英ポンド",
    "A$": "豪ドル",
    "HK$": "香港ドル",
    "NT$": "台湾ドル",
}
_SIGN = rf"(?:[{_MINUS}]|[▲△▼] ?|(?:マイナス|氷点下|零下)の? ?)"
_PREFIXES = (
    r"(?:(?P<ordinal>第|No\. ?)|(?P<magnitude>(?<![A-Za-z])M[wjsJW]? ?|マグニチュード"
    r"(?:\(M[wj]?\))?[はが]? ?)"
    rf"|(?P<intensity>震度)|(?:(?P<sign>{_SIGN})|[+±]|プラス(?:マイナス)?)?"
    rf"(?:(?P<currency>{'|'.join(map(re.escape, _CURRENCIES))}) ?(?P<inner_sign>[-−])?)?)"
)
_PREFIX = re.compile(_PREFIXES)
_PREFIX_BEFORE = re.compile(rf"{_PREFIXES}\Z")
_ENDS_PREFIX = frozenset(f"{_MINUS}第. MwjsJWド)はが度▲△▼ス下の+±¥\\$€£YDR")
_NUMBER = re.compile(
    rf"(?P<number>{NUMBER})?(?P<vague>(?:(?<=[0十百千万億兆])|(?<![{NUMERALS}]))[数何幾]"
    rf"(?![量値字学式])[{NUMERALS}数]*+)?"
    rf"(?(number)(?:分の(?P<numerator>{NUMBER})(?![分時]|(?<!の[1一])秒)"
    rf"|(?P<odd>余り?|有余)(?=[一-鿿ァ-ー]))?)"
)
_PART = re.compile(rf"(?:と|(?<=[m間分]) )?({NUMBER})")
_DECIMALS = re.compile(rf"(?:[0-9]{{1,3}}|[{KANJI_DIGITS}]{{2}})(?![{NUMERALS}]|[.,:/][0-9])")
_HALF = re.compile("半(?![導島ば角額袖径数分身減端壊焼])")
_SUFFIX = re.compile(
    r"目(?![標的指撃安立])|ぶり|振り|(?<=[年月日間週分秒紀半])(?:前(?![後半期倒])|後(?![半期ろ])|まえ)"
    r"|(?<=半)間"
)
_HALVES = re.compile(r"四半世紀|半(年間?|日|月|世紀|時間)")
_SUBUNITS = {
    ("割", "分"): Decimal("0.1"),
    ("割", "厘"): Decimal("0.01"),
    ("尺", "分"): Decimal("0.01"),
    ("寸", "分"): Decimal("0.1"),
    ("度", "分"): Decimal(1) / 60,
    ("度", "秒"): Decimal(1) / 3600,
    ("キロ", "メートル"): Decimal("0.001"),
    ("キロ", "グラム"): Decimal("0.001"),
    ("トン", "キロ"): Decimal("0.001"),
    ("センチ", "ミリ"): Decimal("0.1"),
    **{("歳", month): Decimal(1) / 12 for month in ("か月", "カ月", "ヵ月", "ヶ月", "ケ月")},
}
_PER = frozenset(["日", "週", "週間"])
_OPEN_RANGE = re.compile(r"[~〜\-][0-9]+")
_LEADING_POINT = re.compile(r"[率値約は]\.\Z")
_LINKED = re.compile(rf"(?:[~〜、]|から|ないし)[{NUMERALS}]")
_SIGNED_LABEL = re.compile(r"(?:[約比温益率差支高低度値額長数減計点均]|利回り|スコア|金利|利益|予想|年|月)\Z")
_TIMES = re.compile(r"(?<![A-Zac-fh-ln-z])[xX]")
_SIGNED_UNITS = frozenset(["度", "°C", "度C", "dB"])
# Words that only look like quantities.
_IDIOM = re.compile(
    r"一(?:[部番体方種時世代間通元等次層位期品口発局国条級周丈寸貫]|度[もに]|人(?:ひとり|一人|暮|前|で)"
    r"|つ(?:ひとつ|一つ))"
    r"|十分(?![間後前ほ程以おご])|[百千]里|千[石本両]|[一二三四五六七八九]戸|[一二三四五六七八九十]条"
    r"|[二三四五六八十]日[市町]|[二三六]本[木松]|三国|四国|千歳"
    r"|百人一|八丈|三枚目|二枚目|九十九里|[二三]次|(?<=[一-鿿])一円|三日月|五月[雨晴]|廿日市|[八千]代"
    r"|[二三]分[さしす]|七分|五分(?:五分|の)"
)
_NAMES = frozenset(["七五三", "八百万", "一二三", "九九", "一一", "一六", "三三", "四六", "八百", "一八"])
_JOINS_KANJI = frozenset("統唯同均単画択逐随万")
_AFTER_KANJI_UNIT = re.compile(
    r"[^一-鿿]|\Z|[以未程前後余超強弱半頃近増減目間中分当毎連乗組建死負参余也]|[" + NUMERALS + "]"
)


@dataclass(slots=True)
class Term:
    start: int
    end: int
    written: str
    """The number's own characters."""
    number: Decimal | None
    """Without its sign; None where it is vague or in doubt."""
    unit: str | None = None
    suffix: str = ""
    """The 前 of 3年前, or the 目 of 3回目."""
    sign: str = ""
    ordinal: bool = False
    is_vague: bool = False
    has_guessed_unit: bool = False
    """The unit is only the word that follows, so a cell may leave it out."""
    needs_range: bool = False
    """A number only if a range follows: the 二 of 二、三十人."""
    is_odd: bool = False
    """Some more than the number, as in 20余人."""


def term_around(text: str, at: int, floor: int) -> Term | None:
    """The term whose number starts at `at`. Its prefix may reach back to `floor`."""
    prefix = None
    if at > floor and text[at - 1] in _ENDS_PREFIX:
        prefix = _PREFIX_BEFORE.search(text, max(floor, at - 14), at)
    start = prefix.start() if prefix else at
    previous = text[start - 1 : start]
    if previous.isascii() and previous.isalpha() and start > floor and not _TIMES.match(text, start - 1):
        return None  # Part of a name: AKB48, B-52.
    if not (term := _read_term(text, at, prefix)):
        return None
    if previous == "." and term.written.isdigit() and _LEADING_POINT.search(text, max(0, at - 2), at):
        term.start, term.number = at - 1, read_number(f"0.{term.written}")  # 打率.325
    if term.sign and term.sign[0] in _MINUS + "▲△▼":
        _settle_sign(term, text, floor)
    return term


def term_at(text: str, start: int) -> Term | None:
    prefix = _PREFIX.match(text, start)
    return _read_term(text, prefix.end(), prefix) if prefix else None


def _settle_sign(term: Term, text: str, floor: int) -> None:
    """The marks for minus also join names, lengthen vowels and open the items of a list."""
    mark, previous = term.sign[0], text[term.start - 1 : term.start]
    scale = scale_of(term.unit)
    if mark in "▲△▼":
        is_count = bool(term.unit and (is_discrete(term.unit) or (scale and scale.canonical == "s")))
        is_sign = not (previous in "\n。" and (is_count or term.ordinal))
        is_clear = mark != "▼" or not is_sign or previous not in "\n。"
    elif (mark == "ー" and "ァ" <= previous <= "ー") or (term.start == floor and floor):
        is_sign, is_clear = False, True
    elif previous.isalnum() and not "ぁ" <= previous <= "ゖ":
        is_sign = (
            mark == "−"
            or term.unit in _SIGNED_UNITS
            or bool(_SIGNED_LABEL.search(text, max(0, term.start - 3), term.start))
        )
        is_clear = is_sign
    else:
        is_sign = is_clear = previous not in (")", "」", "』") and previous not in tuple(_MINUS)
    if not is_sign:
        term.start += len(term.sign)
        term.sign = ""
    if not is_clear:
        term.number = None


def _read_term(text: str, at: int, prefix: re.Match[str] | None) -> Term | None:
    if halves := _HALVES.match(text, at):
        number = Decimal("0.5") if halves[1] else Decimal(25)
        return _add_suffix(Term(at, halves.end(), "半", number, halves[1] or "年"), text)
    match = _NUMBER.match(text, at)
    if not match or not match[0]:
        return None
    written = match["number"] or ""
    if " " in written and read_number(written) is None:  # Two numbers side by side: 100万 200万円.
        match = _NUMBER.match(text, at, at + written.rindex(" ")) or match
        written = match["number"]
    term = Term(prefix.start() if prefix else at, match.end(), written, None, is_odd=bool(match["odd"]))
    term.is_vague = bool(match["vague"])
    term.number = None if term.is_vague else read_number(written)
    if match["numerator"]:
        numerator = read_number(match["numerator"])
        if term.number and numerator is not None and (numerator <= term.number or term.number < 5):
            term.number = numerator / term.number
            term.unit = match_unit(text, term.end)
            term.end += len(term.unit or "")
            return term
        term.end = match.end("number")
    is_marked = bool(prefix and prefix[0]) and _add_prefix(term, prefix, text)
    if not is_marked:
        _add_unit(term, text)
    if is_marked or "0" <= written[:1] <= "9" or _is_kanji_quantity(term, text, at):
        return term
    term.needs_range = True
    return term if not term.unit and _LINKED.match(text, term.end) else None


def _add_prefix(term: Term, prefix: re.Match[str] | None, text: str) -> bool:
    """True if the prefix takes the place of a unit."""
    if not prefix:
        return False
    term.sign = prefix["sign"] or prefix["inner_sign"] or ""
    term.ordinal = bool(prefix["ordinal"])
    if prefix["magnitude"]:
        term.unit = "M"
        if prefix["magnitude"][0] != "M":
            term.start = prefix.end()
        elif (
            not term.number
            or term.number >= 10
            or not (
                "." in term.written
                or "・" in term.written
                or text.startswith(("級", "クラス", "以上", "の地震", "程度"), term.end)
            )
        ):
            term.number = term.unit = None  # The name of a model: M16.
        return True
    if prefix["intensity"]:
        term.start = prefix.end()
        if text.startswith(("強", "弱"), term.end):
            term.unit, term.end = text[term.end], term.end + 1
        return True
    if prefix["currency"]:
        term.unit = _CURRENCIES[prefix["currency"]]
        term.end += len(term.unit) * text.startswith(term.unit, term.end)
        if text.startswith(("M", "B", "K", "k", "m", "bn", " million", " billion"), term.end):
            term.number = None
        return True
    return False


def _add_unit(term: Term, text: str) -> None:
    at = term.end
    unit = match_unit(text, at)
    if not unit and text.startswith(" ", at) and (spaced := match_unit(text, at + 1)):
        # After a space, only a unit that stands alone: 5 kg, but not the item 1 日時.
        following = text[at + 1 + len(spaced) : at + 2 + len(spaced)]
        if not "一" <= following <= "鿿":
            unit, at = spaced, at + 1
    if not unit and text[term.start : at][-1:].isdigit() and text.startswith(("強", "弱", "M"), at):
        is_step = text[at] != "M" and term.number in (5, 6)
        unit = text[at] if is_step or (text[at] == "M" and not text[at + 1 : at + 2].isascii()) else None
    if not unit:
        if term.written[:1].isascii() and term.written and (noun := match_noun(text, at)):
            term.unit, term.end, term.has_guessed_unit = noun, at + len(noun), True
            if noun[0] == "京" or ("・" in term.written and term.written[-1].isdigit()):
                term.number = None  # Too large, or a list.
            _add_suffix(term, text)
        return
    term.unit, term.end = unit, at + len(unit)
    if "・" in term.written and is_discrete(unit) and term.written[-1] not in "万億兆":
        term.number = None  # Before a counter, a middle dot lists: 3・4号機.
    if term.number is not None and text[term.end : term.end + 1] not in "、。のをにはがで":
        _add_smaller_units(term, text)
    _add_suffix(term, text)


def _add_smaller_units(term: Term, text: str) -> None:
    """3m43cm, 2時間15分 and 9秒58 are one number in their first unit."""
    number, unit = term.number or Decimal(0), term.unit or ""
    room = Decimal(1)
    last = unit
    while (part := _PART.match(text, term.end)) and (count := read_number(part[1])) is not None:
        smaller = "厘" if text.startswith("厘", part.end()) else match_unit(text, part.end())
        if not smaller and (rest := _OPEN_RANGE.match(text, part.end())):
            smaller = match_unit(text, rest.end())  # 150円20~30銭
        is_rate = number == 1 and unit in _PER and part[0][0] != "と"  # 1日8時間
        share = _share(unit, last, smaller) if smaller and not is_rate else None
        if (
            unit == "度"
            and smaller == "分"
            and 34 <= number <= 42
            and count < 10
            and text[term.start - 1] not in "緯経"
        ):
            share = Decimal("0.1")  # A body temperature.
        if not share or not smaller or count * share >= room:
            break
        number, room, last = number + count * share, share, smaller
        term.end = part.end() + len(smaller) * text.startswith(smaller, part.end())
    decimals = _DECIMALS.match(text, term.end)
    if decimals and not match_unit(text, decimals.end()) and (count := read_number(decimals[0])) is not None:
        if last == "秒" or (last in ("m", "メートル") and len(decimals[0]) == 2):
            number, term.end = number + room * count / 10 ** len(decimals[0]), decimals.end()
        elif last in ("キロ", "m", "メートル", "センチ"):
            term.number, term.end = None, decimals.end()
            return
    if _HALF.match(text, term.end):
        number, term.end = number + room / 2, term.end + 1
    term.number = number


def _share(unit: str, last: str, smaller: str) -> Decimal | None:
    """How much of `unit` the smaller one is, if it may come after `last`."""
    if share := _SUBUNITS.get((unit, smaller)):
        return share
    large, middle, small = scale_of(unit), scale_of(last), scale_of(smaller)
    if not large or not middle or not small or large.canonical != small.canonical:
        return None
    # Only neighbours add up: 1年365日 and 3年2時間 are two quantities.
    is_neighbour = large.canonical != "s" or middle.size / small.size <= (3600 if last == "時間" else 60)
    return small.size / large.size if is_neighbour and small.size < large.size else None


def _add_suffix(term: Term, text: str) -> Term:
    if suffix := _SUFFIX.match(text, term.end):
        term.suffix, term.end = suffix[0], suffix.end()
    return term


def _stands_alone(term: Term, text: str, at: int) -> bool:
    previous = text[at - 1 : at]
    if len(term.written) < 2:
        return previous == "は" and text.startswith(("だ", "です", "であ"), term.end)
    if term.number is None or term.written in _NAMES or "一" <= text[term.end : term.end + 1] <= "鿿":
        return False
    return term.written[-1] in "万億兆" or previous in ("", "は", "が", "約", ":", "を")


def _is_kanji_quantity(term: Term, text: str, at: int) -> bool:
    """Kanji numerals also spell names and idioms, so they need a unit that ends the word."""
    if not term.unit:
        return bool(term.sign) or _stands_alone(term, text, at)
    if term.ordinal or len(term.written) > 3 or term.sign:
        return not text.startswith("人者", term.end - 1)
    previous = text[at - 1 : at]
    if previous != "約" and (_IDIOM.match(text, at) or (previous in _JOINS_KANJI and text[at] == "一")):
        return False
    return bool(_AFTER_KANJI_UNIT.match(text, term.end)) or (
        term.unit in ("人", "円") and len(term.written) > 1
    )
