"""Units as Japanese text spells them, and their sizes in one canonical unit for each kind of measure.

Unit libraries know none of these spellings, and build a registry on every start. So the spellings are listed
here, and SciPy gives the sizes that are not plain from their names, when such a unit is first met.
"""

import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple


class Scale(NamedTuple):
    size: Decimal
    canonical: str


# Each group is a size, then its spellings. A size is a number, a fraction, or a name in `scipy.constants`.
_SIZES = {
    "m": "1 m メートル メーター 米|1e3 km Km KM キロメートル|1e-2 cm CM センチメートル センチ"
    "|1e-3 mm ミリメートル"
    "|1e-6 μm マイクロメートル ミクロン|1e-9 nm ナノメートル|inch インチ|foot フィート ft|yard ヤード"
    "|mile マイル"
    "|nautical_mile 海里 カイリ|10/33 尺|1/33 寸|100/33 丈",
    "m2": "1 m2 平方メートル 平米 平方m 平方米|1e6 km2 平方キロメートル 平方キロ 平方km"
    "|1e-4 cm2 平方センチメートル 平方センチ"
    "|1e-6 mm2 平方ミリメートル|1e4 ha ヘクタール|100 アール|400/121 坪|acre エーカー",
    "m3": "1 m3 立方メートル 立米 立方m kL kl キロリットル|1e-3 L l リットル リッター|1e-4 dL デシリットル"
    "|1e-6 mL ml cc cm3 ミリリットル 立方センチメートル 立方センチ|1e9 km3 立方キロメートル|gallon ガロン"
    "|barrel バレル",
    "kg": "1 kg Kg KG キログラム|1e-3 g グラム|1e-6 mg ミリグラム|1e-9 μg マイクログラム|1e3 t トン|lb lb"
    "|ounce オンス"
    "|carat カラット|3.75 貫|0.00375 匁",
    "s": "1 秒 秒間|1e-3 ms ミリ秒|60 分 分間|3600 時間|86400 日 日間|604800 週 週間"
    "|2629800 か月 カ月 ヵ月 ヶ月 ケ月 箇月 月 か月間 カ月間 ヵ月間 ヶ月間 ケ月間 月間"
    "|31557600 年 年間 か年 カ年 ヵ年 ヶ年|3155760000 世紀",
    "m/s": "1 m/s m/秒 メートル毎秒|5/18 km/h km/時 キロメートル毎時|1e3 km/s|knot ノット kt|mph mph",
    "Pa": "1 Pa パスカル|100 hPa ヘクトパスカル ミリバール|1e3 kPa キロパスカル|1e6 MPa メガパスカル"
    "|atm 気圧",
    "W": "1 W ワット|1e3 kW KW kw キロワット|1e6 MW メガワット|1e9 GW ギガワット|735.49875 馬力 PS",
    "J": "1 J ジュール|1e3 kJ|calorie cal カロリー|4184 kcal キロカロリー|3600 Wh|3.6e6 kWh キロワット時",
    "V": "1 V ボルト|1e3 kV キロボルト",
    "A": "1 アンペア|1e-3 mA ミリアンペア",
    "Ah": "1 Ah|1e-3 mAh",
    "Hz": "1 Hz ヘルツ|1e3 kHz キロヘルツ|1e6 MHz メガヘルツ|1e9 GHz ギガヘルツ",
    "B": "1 バイト|1e3 KB kB キロバイト|1e6 MB メガバイト|1e9 GB ギガバイト|1e12 TB テラバイト",
    "bps": "1 bps|1e3 kbps Kbps|1e6 Mbps|1e9 Gbps",
    "Sv": "1 Sv シーベルト|1e-3 mSv ミリシーベルト|1e-6 μSv マイクロシーベルト",
    "°C": "1 °C 度C",
    "%": "1 % パーセント|10 割|0.1 ‰ パーミル|1e-4 ppm",
    "JPY": "1 円|0.01 銭",
    "USD": "1 ドル 米ドル USドル|0.01 セント",
    "EUR": "1 ユーロ",
    "GBP": "1 英ポンド",
    "CNY": "1 元 人民元",
    "KRW": "1 ウォン",
    "AUD": "1 豪ドル オーストラリアドル",
    "CAD": "1 カナダドル 加ドル",
    "HKD": "1 香港ドル",
    "TWD": "1 台湾ドル 台湾元",
    "SGD": "1 シンガポールドル",
    "CHF": "1 スイスフラン",
    "THB": "1 バーツ",
    "人": "1 人 名",
    "歳": "1 歳 才",
    "か所": "1 か所 カ所 ヵ所 ヶ所 ケ所 箇所 個所",
    "か国": "1 か国 カ国 ヵ国 ヶ国 ケ国 箇国",
    "階": "1 階 階建 階建て",
    "両": "1 両 両編成",
}
_COUNTERS = """
つ 件 台 個 本 枚 冊 回 棟 戸 軒 票 頭 匹 羽 隻 機 基 社 校 店 点 部 巻 話 曲 発 通 席 室 床 石 倍 組 泊 杯
株 口 種 品 作 局 区 県 国 勝 敗 層 畳 世帯 議席 店舗 種類 段階 試合 得点 車線 機種 品目 項目 地点 地域
団体 施設 安打 本塁打 部門 区画 選手 銘柄 路線 車種 部屋 作品 製品 画素 連勝 連敗 連覇 都道府県 都府県
道府県 都県 府県 道県 市区町村 市町村 市町 往復 文字 人乗り 人前 ポイント ページ
"""
_UNCONVERTED = """
度 位 代 世 期 号 番 里 町 間 条 周 周年 年生 回生 丁目 番地 号線 号機 号車 号館 回戦 四半期 等 級 次 歳児
キロ ミリ ポンド ° Ω h min sec N kN kgf dB rpm dpi fps px bit pt Bq ppb mol lx lm Nm
"""
_SPELLINGS = {
    spelling: (size, canonical)
    for canonical, groups in _SIZES.items()
    for size, *spellings in map(str.split, groups.split("|"))
    for spelling in spellings
} | {counter: ("1", counter) for counter in _COUNTERS.split()}
_KNOWN = frozenset([*_SPELLINGS, *_UNCONVERTED.split()])
_LONGEST = max(map(len, _KNOWN))
_PREFIXES = frozenset(unit[:length] for unit in _KNOWN for length in range(1, len(unit) + 1))
_DISCRETE = frozenset(
    [*_COUNTERS.split(), *"人 名 位 号 号機 号車 番 階 年生 丁目 条 日 月 期 代 等".split()]
)

_KATAKANA = re.compile("[ァ-ヴ][ァ-ヴー]{1,15}+(?![ァ-ヴー])")
_KANJI_WORD = re.compile(r"(?![以未程前後余超強弱半頃近増減約])[一-鿿]{1,2}?(?=[以未程余超目]|[^一-鿿]|\Z)")
_RATE = re.compile(r"/(?:[A-Za-z]{1,3}[23]?(?![A-Za-z])|時間|[時分秒日週月年人個台本枚泊回](?![一-鿿]))")
# The unit's last character opens another word: 3人気, 2年間違え.
_OTHER_WORD = re.compile(
    r"人[気口]|間[違近]|名[前称古]|本[部社]|日本|分[野類割析けか]|米[国軍]|元[気年日]|つ[いきくけなまもら]"
    r"|生[まれ産活]|前[後半]|月間[賞M]"
)

_WEIGHT = re.compile(r"(?:体重|重[さ量]|質量|荷重|積載|目方|[減増]量|収穫|水揚げ)[^。、]{0,10}\Z")
_WEIGHED = re.compile(r"級|入り|太|痩せ|やせ|[^。、]{0,3}(?:減量|の(?:重|荷|米|コメ|肉|袋)|押収)")
_LENGTH = re.compile(
    r"(?:[深長高厚]さ|距離|[全延総]長|[半直]径|幅|沖合?|[東西南北][へに]?|上空|地下|標高|区間"
    r"|渋滞)[^。、]{0,6}\Z"
)
_MEASURED = re.compile(
    r"[^。、]{0,3}?(?:離れ|先|地点|沖|圏|四方|[東西南北]|走|歩|にわた|区間|渋滞|付近|手前|上空|下[のに])"
)
_SPEED = re.compile(
    r"(?:(時速|毎時|速度|スピード|球速|制限)|(秒速|毎秒|風速)|(分速|毎分))[^。、0-9]{0,5}"
    r"(?:[0-9.]+[^。、0-9]{1,8})?\Z"
)
_LIQUID = re.compile(r"(?:容量|[水湯酒乳汁液]|ボトル|缶|線量)[^。、量]{0,3}\Z")
_TEMPERATURE = re.compile(r"(?:温|熱|氷点下|零下|摂氏|セ氏|猛暑|真夏日)[^。]{0,20}\Z")
_NOT_CELSIUS = re.compile(r"(?:華氏|カ氏|角度|傾斜|[緯経])[^。、]{0,4}\Z")
_SECONDS = (3600, 1, 60)


def match_unit(text: str, at: int) -> str | None:
    """The known unit that starts there."""
    unit = None
    for end in range(at + 1, at + _LONGEST + 1):
        if (candidate := text[at:end]) not in _PREFIXES or end > len(text):
            break
        if candidate in _KNOWN and _ends_word(text, end) and not _OTHER_WORD.match(text, end - 1):
            unit = candidate
    if unit and text.startswith("/", at + len(unit)) and (rate := _RATE.match(text, at + len(unit))):
        return unit + rate[0]
    return unit


def _ends_word(text: str, end: int) -> bool:
    last, following = text[end - 1], text[end : end + 1]
    if last.isascii() and last.isalnum():
        # The 2 of 1m20 and of 1m2cm is no exponent.
        return not (following.isascii() and (following.isalnum() if last.isdigit() else following.isalpha()))
    # 5トントラック counts tons, and 5トンネル does not.
    return not ("ァ" <= last <= "ー" and "ァ" <= following <= "ー") or len(_katakana(text, end)) >= 3


def _katakana(text: str, at: int) -> str:
    word = _KATAKANA.match(text, at)
    return word[0] if word else ""


def match_noun(text: str, at: int) -> str | None:
    """Any word may count things after Arabic digits: 2ファイル, 5銘柄."""
    word = _KATAKANA.match(text, at) or _KANJI_WORD.match(text, at)
    return word[0] if word else None


def is_discrete(unit: str) -> bool:
    return unit in _DISCRETE and unit not in ("倍", "ポイント", "点", "畳")


@cache
def _scale(size: str, canonical: str) -> Scale:
    if size[0].isalpha():
        from scipy import constants

        return Scale(Decimal(f"{getattr(constants, size):.12g}"), canonical)
    numerator, _, denominator = size.partition("/")
    return Scale(Decimal(numerator) / Decimal(denominator or 1), canonical)


def scale_of(unit: str | None) -> Scale | None:
    known = _SPELLINGS.get(unit or "")
    return _scale(*known) if known else None


def scale_in_context(unit: str, text: str, start: int, end: int) -> Scale | None:
    """キロ, ミリ and 度 mean what the words around the quantity say; a length after 時速 is a speed."""
    scale = scale_of(unit)
    if scale and scale.canonical != "m":
        return scale
    before = text[max(0, start - 24) : start]
    if unit == "度":
        is_celsius = _TEMPERATURE.search(before + text[start : start + 3]) and not _NOT_CELSIUS.search(before)
        return scale_of("°C") if is_celsius else None
    speed = _SPEED.search(before) if "速" in before or "毎" in before or "ピード" in before else None
    if unit == "キロ":
        is_weight = bool(_WEIGHT.search(before) or _WEIGHED.match(text, end))
        is_length = bool(speed or _LENGTH.search(before) or _MEASURED.match(text, end))
        scale = None if is_weight == is_length else scale_of("kg" if is_weight else "km")
    elif unit == "ミリ" and not _LIQUID.search(before):
        return scale_of("mm")
    elif unit == "M":
        return scale_of("m") if _LENGTH.search(before) else None
    if speed and scale and scale.canonical == "m" and (scale.size >= 1000 or speed[2] or speed[3]):
        return Scale(scale.size / _SECONDS[(speed.lastindex or 1) - 1], "m/s")
    return scale
