"""Where dates and quantities lie in folded text. What they mean is read later, and only for cells."""

import re

from hayami.types.statements import word_set

_DIGITS = r"\d+(?:,\d{3})*(?:[.・]\d+)?"
_NUMBER = (
    rf"(?:(?:{_DIGITS}[十百千万億兆]*)+|[〇一二三四五六七八九十百千数][〇一二三四五六七八九十百千万億兆]*)"
)
_SMALL = r"(?:\d{1,2}|[〇一二三四五六七八九十]{1,3})"

_YEAR = (
    r"(?:(?:紀元前|西暦)?(?:\d{3,4}|[一二][〇一二三四五六七八九]{3})年(?!間|ぶり|以上)"
    rf"|(?P<era>[一-鿿]{{2}}(?:天皇|景雲)?|天平[一-鿿]{{2}}|同)(?:{_SMALL}|元)年"
    r"(?!間|ぶり|以上|目|生|連続|半|後|前)"
    rf"|\d\d年(?={_SMALL}月)|(?:[今昨去来同翌前本]|一昨|再来)年)(?:度|代)?"
)
_MONTH = rf"(?:閏?{_SMALL}(?:[-~〜]{_SMALL})?月(?!間)|[今先来同翌前]月|正月)"
_DAY = (
    rf"(?:[同翌]?{_SMALL}日(?!間|目|ぶり|後|以内|本|(?<!\d日)[町市])|[同翌前本昨元]日|[今明]日(?=[\d午])"
    r"|きょう|きのう|あす|第[1-5一二三四五][月火水木金土日]曜日?)"
)
_PERIOD = r"(?:[上中下初]旬|第[1-4]四半期|[上下]半?期|年?末|初め|初頭|[春夏秋冬](?![一-鿿]))"
_HALF_DAY = r"(?:午前|午後|未明|早朝|深夜|夕方|正午|[朝昼夜夕](?:(?![一-鿿])|(?=[\d過頃]|前(?![一-鿿]))))"
_CLOCK = rf"(?:同?(?:{_SMALL}|零)時(?!間|代)(?:{_SMALL}分(?:{_SMALL}秒)?|半)?|\d{{1,2}}:\d\d(?::\d\d)?)"
_AGE = (
    r"(?:(?:紀元前)?\d{1,2}世紀|(?:旧石器|縄文|弥生|古墳|飛鳥|奈良|平安|鎌倉|南北朝"
    r"|室町|戦国|安土桃山|桃山|江戸|明治|大正|昭和|平成)(?:時代|(?=[初前中後末]?期))"
    r"|幕末|古代(?![一-鿿])|中世|近世)(?:[初前中後末]?期|初頭|中頃|[前後]半|末)?"
)

DATE = re.compile(
    rf"(?P<age>{_AGE})|(?P<numeric>\d{{4}}[/.-]\d{{1,2}}[/.-]\d{{1,2}})"
    rf"|(?P<year>{_YEAR})?(?P<month>{_MONTH})?(?P<day>{_DAY})?(?(year){_PERIOD}?|(?(month){_PERIOD}?))"
    rf"(?P<time>(?(day)(?:(?:日本|現地)時間(?=[\d午]))?)(?:{_HALF_DAY}{_CLOCK}?|{_CLOCK}))?"
)
RANK = re.compile("贈?[正従][一二三四五六七八九1-9]位[上下]?")
HINT = re.compile("[年月日曜時世期代幕朝昼夜夕午明位きあ:/.-]")
"""Every date and court rank holds one of these, and most runs hold none."""
DATE_TAIL = re.compile(r"ごろ|ころ|頃|過ぎ|すぎ|前後|前(?![一-鿿])|(?<=月)[期号]")
NUMBER = re.compile(rf"{_NUMBER}(?:\.\d+)*(?:[-~〜×]{_NUMBER})*")
QUANTITY_PREFIXES = frozenset(["約", "およそ", "第", "最大", "最長", "計", "全", "マイナス", "$", "¥"])
QUANTITY_TAILS = word_set(
    "以上 以下 未満 以内 程度 ほど 程 前後 余り あまり 余 弱 強 超 近く 半 目 間 ぶり 後 増 減"
)

_SAME_UNIT = {
    "人": "名 人分 名分",
    "歳": "才",
    "km": "キロ キロメートル",
    "m": "メートル",
    "cm": "センチ センチメートル",
    "mm": "ミリ ミリメートル",
    "g": "グラム",
    "kg": "キログラム",
    "t": "トン",
    "m2": "平方メートル 平米",
    "km2": "平方キロメートル 平方キロ",
    "ha": "ヘクタール",
    "%": "パーセント",
    "か月": "ヶ月 カ月 ヵ月 ケ月 箇月",
    "か所": "ヶ所 カ所 ヵ所 箇所",
}
USUAL_UNIT = {other: unit for unit, others in _SAME_UNIT.items() for other in [unit, *others.split()]}
