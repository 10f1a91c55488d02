"""The spaces that typesetting leaves around digits, as in text copied from a PDF."""

import re

_JAPANESE = "^\\x00-\\u3000"
"""For a character class. In NFKC text, little else lies beyond, and a negated class compiles quickly."""
_LATIN_UNIT = r"(?:[kcm]?[mgtlL]|[KMGT]B|[kMG]?(?:W|Hz|V)|ha|cc)(?![A-Za-z])"
_UNIT = (
    r"(?:[年月日時分秒円人名歳才件台個本回階度倍号位]"
    r"(?:(?![一-鿿])|[午前後頃間度目以程未生連当上中下末]|現在)"
    r"|[万億兆%]|千円|[かカヵヶケ][月所国]|メートル|キロ|センチ|ミリ|トン|ドル|[、。]"
    r"|[つのをにはがでと](?![ぁ-ゖ]))"
)
_SPACED_UNIT = re.compile(rf" (?<=[0-9] ){_UNIT}")
_SPACED_WORD = re.compile(
    rf" (?<=[0-9] )(?=(?:[{_JAPANESE}]|\)|{_LATIN_UNIT})[^\n ]{{0,200}}[のをにはがで、。])"
)
_TIGHT_WORD = re.compile(f"[0-9][{_JAPANESE}]")

# The number of an item stays apart from its title: 1 日時, 2 場所.
_ITEM = (
    rf"(?P<item>^ ?\(?[0-9]{{1,2}}[.)]? (?:(?=日[時程本]|年[齢金]|人[事件員]|本[件法]|名称|時期|分野)"
    rf"|(?!{_UNIT}|[.,:/~〜] ?[0-9]|[^\n]{{0,400}}。)))"
)
_AFTER_DIGIT = rf"(?<=[0-9] )(?=[{_JAPANESE}]|[ %°)~,.:;×]|[-−/+(] ?[^ ]|{_LATIN_UNIT})"
_BEFORE_DIGIT = "|".join(
    [
        rf"(?<=[{_JAPANESE}] )|(?<=[()~¥$▲△=×\n] )(?<![(\n][0-9]\) )|(?<![\s\S] )",
        r"(?<=[^0-9]  )",  # One of the two was the writer's.
        r"(?<=[0-9] [-−/+.,:] )|(?<=[^\n ][-−+/] )",
        rf"(?<=[{_JAPANESE}][.,:] )",
        r"(?<=[A-Z] )(?<![A-Za-z]{2} )",  # M 7.1, but not Windows 7.
        r"(?<=m )(?<![A-Za-z]{3} )(?=[23](?![0-9.]| ?[cmk]))",  # km 2
    ]
)
_SPACE = re.compile(rf"{_ITEM}| (?:{_AFTER_DIGIT}|(?=[0-9])(?:{_BEFORE_DIGIT}))", re.MULTILINE)


def typeset_spaces(text: str) -> list[int]:
    """Where they stand in NFKC text. Unless numbers are parted from their units, spaces are the writer's."""
    if not (_SPACED_UNIT.search(text) or (_SPACED_WORD.search(text) and not _TIGHT_WORD.search(text))):
        return []
    return [match.start() for match in _SPACE.finditer(text) if not match["item"]]
