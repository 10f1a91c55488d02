"""Whether 3日, 400年 or 1/2 is a quantity rather than a date. Only the words around it tell."""

import re

from hayami.expressions.numerals import DASHES, NUMERALS, SMALL_INTEGER
from hayami.expressions.units import match_unit
from hayami.expressions.written_dates import WrittenDate

_REST_OF_RANGE = re.compile(rf"(?: ?[{DASHES}] ?|から|[、・,])[{NUMERALS},.]{{1,12}}(?:両?[年月日]|世紀)")
_SURELY_AFTER = re.compile(
    r"間(?![違近])|目(?![標的指撃])|ぶり|振り|半(?![ば導島])|前(?![後半期橋田線])|後(?![半期継任藤])|まえ"
    r"|以[上内下]|未満|程度|ほど|余|あまり|[弱強](?![一-鿿いく])"
    r"|[足た]らず|おき|ごと|毎|[当あ]たり|がかり|にわた|に渡|に及|を[超越経要費]|の(?:歴史|歳月|時を|伝統|間)"
    r"|周期|有余|も(?:の|前|かか|経|続)"
    r"|に[1-9一二三][回度]|(?:近く|[くぐ]らい)(?:前|後|まえ|[に]?わた|かか|続|経)"
)
_LIKELY_AFTER = re.compile(
    r"と?[0-9]+時間|先(?![一-鿿])|連続|少な|多[いくか]|かか[っるり]|かけ[て、]|経[っつち過]|たっ[たて]"
    r"|が(?:経|過ぎ|たっ|たつ)|続[いくけき]|遅[れいく]|早[いく]|延[長び]|短縮|分(?![一-鿿])|前後|[くぐ]らい"
    r"|ばかり"
    r"|近く|単位|限定|契約|保証|勤務|平均|周年|来(?![一-鿿])|生(?![ま産])|[物債制]|越し|計画|以来の"
    r"|の(?:刑|懲役|禁[錮固]|実刑|任期|期間|猶予|休[暇み養]|日程|入院|けが)"
    r"|で(?![あす、のはも]|終了|閉|退|期限|丸|[0-9])"
)
_PER_DAY = re.compile(
    rf"(?:に|の|で)?(?:約|最大|平均)?[{NUMERALS},.]++(?![時年月日:/]|$)|[0-9.]+時間|中(?![一-鿿])|乗車券"
    rf"|の(?:売|平均|利用|摂取)"
)
_SURELY_BEFORE = re.compile(
    r"(?:(?<![契予条公])約|およそ|丸|まる|(?<![設統会時])計|最[大長短低]|わずか|たった|あと|残り|過去|今後"
    r"|直近|全治|休業|加療|延べ|のべ|懲役|禁[錮固]|拘禁刑|猶予|(?<![新改建増移])築|勤続|[泊第]"
    r"|(?<![先今来翌前同々毎])週に?|(?<![一-鿿0-9])[月年]に?|[年月]間|平均|創[業立]から|生後|樹齢"
    r"|少なくとも)で? ?\Z"
)
_LIKELY_BEFORE = re.compile(
    r"(?:期間|工期|[日年]数|寿命|任期|刑期|周期|間隔|所要|[^学経履]歴|経験|在[位任職籍]|滞在|休暇|保証|有効"
    r"|賞味|耐用|長さ|歴史|日持ち)(?:[はがをもで:]|として)?、? ?\Z"
)
_POINT_AFTER = re.compile(
    r"から|まで|より|以[降来後前]|に(?!な|上|達|延|短|し|す|縮|設定|変更)|[、(]|現在|時点|当時|ごろ|頃"
)
_SHORT_YEAR_AFTER = re.compile(r"に(?![なしす]|[上達延短縮]|設定|変更|満た)|から|まで|以[降来]|当時|ごろ|頃")
_MAY_BE_YEAR = re.compile(rf"{_SHORT_YEAR_AFTER.pattern}|[、のは(]|[一-鿿]")
_FRACTION_BEFORE = re.compile(r"(?:約|およそ|さじ|全体の|[量数分積口格]の|(?:率|割合|比|量)[はが:]?|縮尺)\Z")
_FRACTION_AFTER = re.compile(
    r"以[上下]|程度|ほど|未満|に(?:減|縮|な|相当|あた|当た|抑)|を(?:占|超|補助|助成)"
    r"|の(?:量|確率|大きさ|サイズ)|カップ|サイズ|スケール|型"
)
_DATE_BEFORE = re.compile(r"(?:日付?|日[時程]|期[間限]|締め?切り?|[~〜])[はが:】]? ?\Z")
_DATE_AFTER = re.compile(rf" ?[{DASHES}] ?(?:[0-9]{{1,2}}/)?[0-9]|から|まで|より|以降|に(?![減縮])|[発開公]")
_COPULA = re.compile(r"だ|です|であ|。|\Z")
_MONTHS_AFTER = re.compile(r"間(?![違近])|以[内下]|ぶり|余り?|足らず|[前後](?=[、。にのだ]|から)")
_YEARS_AND_MONTHS = re.compile(rf"{SMALL_INTEGER}年{SMALL_INTEGER}月(?![{NUMERALS}])")
_COMMON_DENOMINATORS = (2, 3, 4, 5, 8, 10)


def is_quantity(text: str, date: WrittenDate) -> bool:
    before = text[max(0, date.start - 8) : date.start]
    if date.short_year is not None and _YEARS_AND_MONTHS.match(text, date.start):
        is_term = _SURELY_BEFORE.search(before) or text.startswith(("間", "の実刑", "の懲役"), date.end)
        return bool(is_term or (_LIKELY_BEFORE.search(before) and _COPULA.match(text, date.end)))
    if not date.is_bare:
        return False
    if date.month and date.day:
        unit = match_unit(text, date.end)
        return bool(unit or _FRACTION_BEFORE.search(before) or _FRACTION_AFTER.match(text, date.end))
    is_open = text[date.end - 1] not in "年月日紀"
    rest = _REST_OF_RANGE.match(text, date.end)
    end = rest.end() if rest and (is_open or rest[0][0] not in "、・,") else date.end
    if date.in_doubt:
        return True
    if date.month:
        return bool(_MONTHS_AFTER.match(text, end)) or before.endswith(("懲役", "禁錮", "禁固"))
    if rest and rest[0].startswith("から") and not is_open and not _is_alike(text, date, rest):
        end = date.end  # 1990年から3年間
    if _SURELY_AFTER.match(text, end) or _SURELY_BEFORE.search(before):
        return True
    is_point = bool(_POINT_AFTER.match(text, end))
    is_labelled = bool(_LIKELY_BEFORE.search(before)) and not is_point
    if date.period or (date.year or 0) >= 1000:
        is_round = date.period or (date.year or 0) % 100 == 0
        return bool((is_labelled and is_round) or (text[end - 2] in "千百" and not is_point))
    if is_labelled:
        return True
    if date.short_year is not None:
        is_two_figures = text[date.start : date.start + 2].isdigit()
        if is_two_figures and (text[date.start] == "0" or _DATE_BEFORE.search(before)):
            return False
        return not is_two_figures or bool(_LIKELY_AFTER.match(text, end)) or not _MAY_BE_YEAR.match(text, end)
    if text[date.start : end] == "一日" and not _DATE_BEFORE.search(before):
        return not is_point
    if date.day and date.day < 10 and is_open and not _DATE_BEFORE.search(before):
        return not (is_point or text.startswith("の", end) or text[end - 2] == "両")  # 2~3日
    return bool(_LIKELY_AFTER.match(text, end) or (date.day == 1 and _PER_DAY.match(text, end)))


def _is_alike(text: str, date: WrittenDate, rest: re.Match[str]) -> bool:
    """Whether what follows から can be the other end of a range of lengths: 10年から20年."""
    return (
        (date.year or 0) < 1000
        and rest[0][-1] == text[date.end - 1]
        and not text.startswith("間", rest.end())
    )


def is_ambiguous(text: str, date: WrittenDate) -> bool:
    """25年 and 3/4 are dates only where something says so."""
    if date.is_bare and date.short_year is not None:
        is_labelled = _DATE_BEFORE.search(text, max(0, date.start - 6), date.start)
        return not (
            text[date.start] == "0"
            or is_labelled
            or _SHORT_YEAR_AFTER.match(text, date.end)
            or _REST_OF_RANGE.match(text, date.end)
        )
    if not (
        date.is_bare and date.month and date.day in _COMMON_DENOMINATORS and date.month < (date.day or 0)
    ):
        return False
    is_padded = "0" in (text[date.start], text[date.end - 2])
    return not (
        is_padded
        or _DATE_AFTER.match(text, date.end)
        or _DATE_BEFORE.search(text, max(0, date.start - 6), date.start)
    )
