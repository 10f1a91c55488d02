"""Numbers with their units, ranges and qualifiers."""

import re
from decimal import Decimal

from hayami.expressions.expression import Core, Expression
from hayami.expressions.numerals import DASHES, KANJI_DIGITS, MYRIADS, plain, read_number
from hayami.expressions.qualifiers import Qualifiers, read_qualifiers
from hayami.expressions.terms import Term, term_around, term_at
from hayami.expressions.units import Scale, scale_in_context, scale_of
from hayami.types.tables import Value

_LINK = re.compile(
    rf"(?:(?P<dash> ?[{DASHES}] ?|ー(?<![ァ-ー]ー))|(?P<from>から|ないし|乃至)|(?P<comma>[、,])"
    rf"|(?P<between>以上、?))"
    r"(?:約|[時秒分]速|最大)?"
)
_CHANGED_TO = re.compile(r"に(?!かけ|わた|及|上る|のぼ|達)|へ|まで[引値上下増減]")
_PER = re.compile(
    r"(?<=[年月日間週分秒])に(?=[1-9一二三][回度])|(?<=[ルロドン元円])=|(?<=1ドル)(?=[0-9])"
    r"|(?<=1ユーロ)(?=[0-9])|(?<=(?<![0-9.])[1一]日)(?=[0-9])|(?<=泊)(?=[0-9一二三四五六七八九十]+日)"
)
_SHARE = re.compile(r"/([0-9]{1,4})(?![0-9/.,])")
_NEIGHBOURS = frozenset(KANJI_DIGITS[at : at + 2] for at in range(1, 9))
_ROUGHLY_COUNTED = frozenset("人 名 日 日間 年 年間 回 度 分 時間 個 本 枚 軒 歳".split())
_PLACES = frozenset("階 号 号線 号機 丁目 番地".split())
_YEAR_AND_MONTH = re.compile(r"(?:19|20)[0-9]{2}\.(?:0?[1-9]|1[0-2])")
_MYRIAD = re.compile("([^万億兆]+?)([千百]?)([万億兆]|$)")
_BACK = re.compile("前(?![後半])|後(?!半)|まえ")
_AMOUNT_DIGITS = 12


def quantity_at(text: str, at: int, floor: int) -> Expression | None:
    """The quantity whose first number starts at `at`. What lies before `floor` belongs to another."""
    if not (first := term_around(text, at, floor)):
        return None
    if first.written[:1] == "0" and first.written[1:2].isdigit() and not first.unit:
        return None  # A code.
    if first.written in _NEIGHBOURS and first.unit in _ROUGHLY_COUNTED and not first.ordinal:
        # 二三人 is two or three, or else twenty-three.
        first.number, first.is_vague = None, True
    if not first.unit and _YEAR_AND_MONTH.fullmatch(first.written):
        first.number = None
    if per := _PER.match(text, first.end):
        # In 3日に1回, 1ドル=150円 and 2泊3日, the first number only sets the terms.
        second = term_at(text, per.end())
        is_rate = second and second.unit and (per[0] != "=" or first.number == 1)
        if second and is_rate and (expression := _starting_with(text, second, floor)):
            expression.start = first.start
            return expression
    return _starting_with(text, first, floor)


def _starting_with(text: str, first: Term, floor: int) -> Expression | None:
    if not first.unit and first.number and (share := _SHARE.match(text, first.end)):
        is_fraction = first.number < int(share[1])
        first.number, first.end = first.number / int(share[1]) if is_fraction else None, share.end()
    link = _LINK.match(text, first.end)
    last = link and term_at(text, link.end())
    if link and last and not last.needs_range and (found := _range(text, first, link, last, floor)):
        return found
    return None if first.needs_range else _single(text, first, floor)


def _single(text: str, term: Term, floor: int) -> Expression:
    around = read_qualifiers(text, term.start, term.end, floor)
    if term.ordinal or term.suffix == "目" or term.unit in _PLACES:
        # 3階近く is near the third floor.
        around = Qualifiers(term.start, term.end) if around.approximate and around.bound else around
    elif term.unit == "代" and term.number in range(10, 100, 10):
        around.bound = around.bound or "at_least"  # A person in their twenties.
    scale = scale_in_context(term.unit, text, term.start, term.end) if term.unit else None
    if around.end > term.end and scale and scale.canonical == "s" and (back := _BACK.match(text, around.end)):
        term.suffix, around.end = back[0], back.end()
    value = _value(term, None, around, scale)
    end = term.end - len(f"{term.unit}{term.suffix}") if term.has_guessed_unit else term.end
    return Expression(around.start, around.end, "quantity", value, (Core(term.start, end, value),))


def _range(text: str, first: Term, link: re.Match[str], last: Term, floor: int) -> Expression | None:
    """None if the two terms are not the ends of one range."""
    kind, is_tilde = link.lastgroup, bool(link[0].strip()[:1] in "~〜")
    if kind == "from" and _CHANGED_TO.match(text, last.end):
        return None
    if kind == "between" and not text.startswith(("以下", "未満", "以内"), last.end):
        return None
    if kind == "comma" and (first.unit or not last.unit):
        return None
    if not last.unit and not is_tilde and not first.unit:
        # A score, an address or a model: 3-5.
        return _unread(first, last) if kind == "dash" else None
    ratio = _ratio(first, last)
    if ratio is None or (first.unit and not last.unit and not is_tilde):
        return None
    if first.number is None or last.number is None:
        return _unread(first, last) if kind != "comma" else None
    low, high = (
        (first.number, last.number * ratio) if first.unit else _share_places(first, last, kind == "comma")
    )
    if ratio < 1 and high < 1 < low and int(low) + high > low:
        high += int(low)  # 150円20銭~30銭
    if kind == "comma" and not _are_neighbours(low, high):
        return None
    if first.sign in ("氷点下", "零下"):
        last.sign = first.sign
    elif first.sign and not last.sign and low < high and not first.unit and first.sign not in "-−":
        return _unread(first, last)  # ▲3~5% leaves the second sign in doubt.
    if low >= high and not (first.sign or last.sign):
        if not first.unit:
            return _unread(first, last)
        if not is_tilde:
            return None
    first.number, last.number = low, high
    first.unit = last.unit = first.unit or last.unit
    first.suffix = last.suffix = last.suffix or first.suffix
    around = read_qualifiers(text, first.start, last.end, floor)
    around.bound = None
    scale = scale_in_context(first.unit, text, first.start, last.end) if first.unit else None
    cores = (
        Core(first.start, first.end, _value(first, None, around, scale)),
        Core(last.start, last.end, _value(last, None, around, scale), ends_range=True),
    )
    value = _value(first, last, around, scale)
    if kind == "comma":  # 5、6人 is one rough number.
        return Expression(around.start, around.end, "quantity", value, (Core(first.start, last.end, value),))
    return Expression(around.start, around.end, "quantity", value, cores)


def _unread(first: Term, last: Term) -> Expression:
    return Expression(first.start, last.end, "quantity", None, (Core(first.start, last.end, None),))


def _ratio(first: Term, last: Term) -> Decimal | None:
    """The size of the last end's unit in the first's: 60 for 30分~1時間."""
    if not first.unit or not last.unit or first.unit == last.unit:
        return Decimal(1)
    low, high = scale_of(first.unit), scale_of(last.unit)
    return high.size / low.size if low and high and low.canonical == high.canonical else None


def _share_places(first: Term, last: Term, is_rough: bool) -> tuple[Decimal, Decimal]:
    """One end may leave out places that the other has: 3~5万5000円, 1万2000~3000円, 十二、三人."""
    low, high = first.number or Decimal(0), last.number or Decimal(0)
    top = _MYRIAD.match(last.written)
    if top and (top[2] or top[3]) and not any(myriad in first.written for myriad in MYRIADS):
        myriad, count = MYRIADS.get(top[3], 1), read_number(top[1]) or 0
        if top[2] and low < count:
            return low * myriad * (1000 if top[2] == "千" else 100), high
        if low * myriad < high:
            return low * myriad, high
    if high < low and (is_rough or any(myriad in first.written for myriad in MYRIADS)):
        place = 10 ** len(str(int(high)))
        if (completed := low // place * place + high) > low:
            return low, completed
    if is_rough and low < 10 and str(high).rstrip("0") == str(low + 1) and high >= 20:
        return low * high / (low + 1), high  # 二、三十人
    return low, high


def _are_neighbours(low: Decimal, high: Decimal) -> bool:
    step = high - low
    return step >= 1 and str(int(step)).rstrip("0") == "1" and low % step == 0


def _value(first: Term, last: Term | None, around: Qualifiers, scale: Scale | None) -> Value | None:
    unit = first.unit and first.unit + first.suffix
    if first.number is None:
        return Value(unit=unit, approximate=True) if first.is_vague else None
    ordinal = first.ordinal or first.suffix == "目" or first.unit == "位"
    number = -first.number if first.sign else first.number
    end_number = None if last is None or last.number is None else -last.number if last.sign else last.number
    scale = None if ordinal else scale
    return Value(
        number=plain(number),
        end_number=None if end_number is None else plain(end_number),
        unit=unit,
        approximate=around.approximate or first.is_odd or None,
        bound=around.bound or ("over" if first.is_odd else None),
        ordinal=ordinal or None,
        amount=_amount(number, scale),
        end_amount=_amount(end_number, scale),
        canonical_unit=scale.canonical if scale else None,
        change=around.change,
    )


def _amount(number: Decimal | None, scale: Scale | None) -> int | float | None:
    if number is None or scale is None:
        return None
    # Rounded, so that a third of an hour is 1200 seconds.
    return plain(number if scale.size == 1 else Decimal(f"{number * scale.size:.{_AMOUNT_DIGITS}g}"))
