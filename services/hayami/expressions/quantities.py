"""Numbers with their units."""

import re
from decimal import Decimal
from functools import lru_cache

from hayami.expressions.numerals import KANJI_DIGITS, NUMERALS, fold_phrase, read_number
from hayami.types.tables import Bound, Value

_NUMBER = rf"[{NUMERALS}零](?:[{NUMERALS}]|[.,・、](?=[{NUMERALS}]))*+"
_MEASURE = (
    r"(?:平方|立方|米|豪)?[ァ-ヴ][ァ-ヴー]*|[A-Za-zμΩ°%‰]+[23]?(?:/(?:[A-Za-z]+[23]?|[時分秒日月年人]))?"
    r"|[円度倍秒割坪畳]|画素|気圧|馬力"
)
_COUNTER = (
    r"(?:[かカヵヶケ箇個][月年国所条]|時間|週間|[年月日分秒]間|世帯|議席|店舗|種類|段階|試合|得点|連[勝敗覇]"
    r"|周年|車線|機種|品目|項目|地[点域]|団体|施設|安打|本塁打"
    r"|[学年]生|部屋|[作製]品|[都道府県市区町村]{2,4}|[階両]建て?|両編成|人乗り"
    r"|[つ人名歳才件台個本枚冊回階棟戸軒年月日週分票位代世期頭匹羽隻機両基社校"
    r"店点部巻話曲発通席室床石里町尺間号番])"
    r"(?:間|目|ぶり|後|前)?"
)
_UNIT = rf"{_MEASURE}|{_COUNTER}|(?<=[0-9])[^\W\dA-Za-zぁ-ヿ{NUMERALS}数余半超何幾]"
_LABEL = "(?:[一-鿿]{1,4}[さ高長幅径額率数量速積温価格]|[幅径]|1[株個台本枚泊口](?:[あ当]たり)?)(?=[0-9約])"
_HEDGE = "約|およそ|おおよそ|ほぼ|推定"
_QUANTITY = re.compile(
    rf"(?:(?P<scale>M[wjJW]?|マグニチュード)|(?:最大)?震度|享年|{_LABEL})??"
    rf"(?P<limit>最大|最長|最多|最低|最短|少なくとも)?(?:合?計|総額|全|満|税込み?|税[別抜])?で? ?"
    rf"(?P<hedge>{_HEDGE})? ?"
    r"(?P<ordinal>(?:[南北]朝)?第)?(?P<sign>[-−▲]|マイナス|氷点下|零下)?(?:\+|プラス)?(?P<currency>[¥$€£])?"
    rf"(?:(?P<low>{_NUMBER})(?P<low_unit>{_UNIT})? ?(?P<dash>[~\-–]|から) ?)?"
    rf"(?P<number>{_NUMBER})(?P<odd>余り?)? ?(?P<unit>{_UNIT})??(?P<half>半)?(?P<when>後|前)??"
    r"(?P<tail>以上|以下|以内|未満|超|まで|から|~|弱|強|余り?|あまり|近く|足らず|程度|ほど|程|前後|くらい|ぐらい)?"
    r"(?: ?\([^()]*\))?"
)
_IS_MEASURE = re.compile(_MEASURE)
_BOUNDS: dict[str | None, Bound] = {
    **dict.fromkeys(["以上", "から", "~", "最低", "最短", "少なくとも"], "at_least"),
    **dict.fromkeys(["以下", "以内", "まで", "最大", "最長", "最多"], "at_most"),
    **dict.fromkeys(["超", "強", "余", "余り", "あまり"], "over"),
    **dict.fromkeys(["未満", "弱", "近く", "足らず"], "under"),
}
_EXACT_TAILS = frozenset([None, "以上", "以下", "以内", "未満", "超", "まで", "から", "~"])
_CURRENCIES = {"¥": "円", "$": "ドル", "€": "ユーロ", "£": "ポンド"}
_HALVES = frozenset(["時間", "年", "日", "分", "歳", "倍", "週間", "か月", "カ月", "ヶ月", "ヵ月", "ケ月"])
_NEIGHBOURS = "|".join(KANJI_DIGITS[at : at + 2] for at in range(1, 9))
# Words that only look like quantities, a code with a leading zero, and 二三人 (two or three).
_NOT_A_NUMBER = re.compile(
    rf"(?:一[部番度体面方種時世代間通]|十分|[百千]里)$|(?<![0-9.,・、万億兆])0[0-9]"
    rf"|(?<![{KANJI_DIGITS}・.、,])(?:{_NEIGHBOURS})(?![{KANJI_DIGITS}・])"
)
_MULTIPLE = re.compile("(.+?)([千百]?[万億兆]|[千百])")
_DURATION = re.compile("間|[後前目]$|ぶり|[かカヵヶケ箇]月")
_CUT_BEFORE = re.compile(
    rf"(?:[{NUMERALS}][.．・,，/／]?|[数何幾]|分の|マイナス|氷点下|零下|[▲△]|(?<![\w%％])[-−－])\Z"
)
_CUT_AFTER = re.compile(
    rf"(?<=[{NUMERALS}])(?:[.．・,，/／]?[{NUMERALS}]|[数強弱]|分の)|(?<=分)の\d|半(?![導島ばで])"
)
_LARGEST = 2**53  # Past this, JSON readers round.


def quantity_value(text: str, start: int, end: int) -> Value | None:
    """A phrase that is only part of a number, such as the 2800円 of 1万2800円, has no value."""
    value = _read_quantity(text[start:end])
    if value is None or _CUT_AFTER.match(text, end):
        return None
    starts_bare = text[start].isnumeric()
    return None if starts_bare and _CUT_BEFORE.search(text, max(0, start - 4), start) else value


def duration_value(text: str, start: int, end: int) -> Value | None:
    value = quantity_value(text, start, end)
    return value if value and _DURATION.search(value.unit or "") else None


@lru_cache(maxsize=20_000)
def _read_quantity(phrase: str) -> Value | None:
    phrase = fold_phrase(phrase)
    if not (match := _QUANTITY.fullmatch(phrase)) or _NOT_A_NUMBER.search(phrase.partition("(")[0]):
        return None
    unit, tail = match["unit"], match["tail"] or match["odd"]
    if (numbers := _read_numbers(match)) is None:
        return None
    if unit is None and tail in ("強", "弱") and numbers[0] < 10:
        unit, tail = tail, None  # A step of the seismic intensity scale.
    if match["when"]:
        unit = (unit or "") + match["when"]
    is_range = len(numbers) == 2
    return Value(
        number=_plain(numbers[0]),
        end_number=_plain(numbers[1]) if is_range else None,
        unit=unit or _CURRENCIES.get(match["currency"]) or ("M" if match["scale"] else None),
        approximate=bool(match["hedge"]) or tail not in _EXACT_TAILS or None,
        bound=None if is_range else _BOUNDS.get(tail) or _BOUNDS.get(match["limit"]),
        ordinal=bool(match["ordinal"]) or (unit or "").endswith(("目", "位")) or None,
    )


def _read_numbers(match: re.Match[str]) -> list[Decimal] | None:
    """One number, or the two ends of a range."""
    written, unit = match["number"], match["unit"]
    number = read_number(written)
    if number is None or number > _LARGEST:
        return None
    # Before a counter, a middle dot lists: 3・4号機.
    if "・" in written and unit and written[-1] not in "万億兆" and not _IS_MEASURE.fullmatch(unit):
        return None
    if match["half"]:
        if unit not in _HALVES:
            return None
        number += Decimal("0.5")
    sign = -1 if match["sign"] else 1
    if not match["low"]:
        return [sign * number]
    low = read_number(match["low"])
    # A bare 3-5 may be a score or an address, and 氷点下3~5度 leaves the second sign in doubt.
    if low is None or sign < 0 or match["low_unit"] not in (None, unit) or not (unit or match["dash"] == "~"):
        return None
    if not match["low_unit"] and not _MULTIPLE.match(match["low"]) and (high := _MULTIPLE.fullmatch(written)):
        scaled = read_number(match["low"] + high[2])  # 10~20万円, but not 5000~1万円.
        low = scaled if scaled is not None and scaled < number else low
    return [low, number] if low < number else None


def _plain(number: Decimal) -> int | float:
    return int(number) if number == int(number) else float(number)
