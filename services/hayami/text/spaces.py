"""The spaces that typesetting leaves around digits, as in text copied from a PDF."""

import re

_JAPANESE = "、-〕〜ぁ-ゖァ-ー一-鿿"
_LATIN_UNIT = r"(?:[kcm]?[mgtlL]|[KMGT]B|[kMG]?(?:W|Hz|V)|ha|cc)(?![A-Za-z])"
_UNIT = (
    r"(?:[年月日時分秒円人名歳才件台個本回階度倍号位]"
    r"(?:(?![一-鿿])|[午前後頃間度目以程未生連当上中下末]|現在)|[万億兆%]|千円"
    r"|[かカヵヶケ][月所国]|メートル|キロ|センチ|ミリ|トン|ドル|[、。]|[つのをにはがでと](?![ぁ-ゖ]))"
)
_SPACED_UNIT = re.compile(rf" (?<=[0-9] ){_UNIT}")
_SPACED_WORD = re.compile(
    rf" (?<=[0-9] )(?=(?:[{_JAPANESE})]|{_LATIN_UNIT})[^\n ]{{0,200}}[のをにはがで、。])"
)
_TIGHT_WORD = re.compile(f"[0-9][{_JAPANESE}]")
_SPACE = re.compile(
    # The number of an item stays apart from its title: 1 日時, 2 場所.
    rf"(?P<item>^ *\(?[0-9]{{1,2}}[.)]? (?!{_UNIT}|[.,:/~〜] ?[0-9]|日[深早未]"
    rf"|[^日年月時分本人名][^\n]{{0,400}}。))"
    rf"| (?:(?<=[0-9] )(?=[{_JAPANESE}%°)~,.:;×]|[-−/+(] ?[^ ]|{_LATIN_UNIT})"
    rf"|(?=[0-9])(?:(?<=[{_JAPANESE}()~¥$▲△=×] )|(?<=m )(?<![A-Za-z]{3} )(?=[23](?![0-9]))"
    rf"|(?<=[0-9] [-−/+.,:] )|(?<=[^\n ][-−+/] )|(?<=[{_JAPANESE})][.,:] )"
    r"|(?<=[A-Z] )(?<![A-Za-z]{2} ))(?<![(\n][0-9]\) ))",
    re.MULTILINE,
)


def typeset_spaces(text: str) -> list[int]:
    """Where they stand in NFKC text. Unless numbers are parted from their units, spaces are the writer's."""
    if not (_SPACED_UNIT.search(text) or (_SPACED_WORD.search(text) and not _TIGHT_WORD.search(text))):
        return []
    return [match.start() for match in _SPACE.finditer(text) if not match["item"]]
