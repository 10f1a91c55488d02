"""The prefecture and municipality of a place."""

import re

from hayami.expressions.gazetteer import MUNICIPALITIES, PREFECTURES
from hayami.types.tables import Value

_LONGEST = 7
_SHORT_NAMES = {prefecture[:-1]: prefecture for prefecture in PREFECTURES if prefecture != "北海道"}
_PREFECTURE = re.compile("|".join(PREFECTURES))
_PREFECTURE_BEFORE = re.compile(rf"(?:{_PREFECTURE.pattern})(?:[一-鿿]{{1,4}}郡)?\Z")
_SHORT_NAME = re.compile(rf"({'|'.join(_SHORT_NAMES)})(?:・|\Z)")
_NAME = r"(?![のでにとはがをやから内警庁立])(?:(?![県警庁])[一-鿿々ぁ-ゖァ-ー]){1,6}?"
_TOWN = re.compile(rf"(?:[一-鿿]{{1,4}}郡(?!山市))?({_NAME}[市町村])(?![市町村場])")
_TOWN_IN_COUNTY = re.compile(rf"[一-鿿]{{1,4}}郡({_NAME}[町村])(?![町村])")
_AREA = re.compile(r"(?:[一-鿿]{1,3}区)?[内沖]?(?:[東西南北中]{1,2}部)?")
_SHARED_WARDS = frozenset(["中央区", "港区", "北区"])
"""Other cities have wards of these names."""
_SHARED_CITIES = frozenset(["府中市", "伊達市"])
_HOMES = {name: prefecture for prefecture, names in MUNICIPALITIES.items() for name in names}


def place_value(text: str, start: int, end: int, resolved: str | None, *, is_place: bool) -> Value | None:
    """`resolved` is the phrase with its 同県 written out. Unless `is_place`, only an address counts."""
    phrase = resolved or text[start:end]
    prefecture, at = _prefecture(phrase, is_place)
    if not prefecture and (before := _PREFECTURE_BEFORE.search(text, max(0, start - 9), start)):
        stated = _PREFECTURE.match(before[0])
        municipality, at = _municipality(phrase, 0, stated and stated[0])
        prefecture = stated[0] if stated and municipality else None
    else:
        municipality, at = _municipality(phrase, at, prefecture)
    if not prefecture and municipality in _SHARED_WARDS:
        municipality = None
    if municipality and not prefecture and municipality not in _SHARED_CITIES:
        prefecture = _HOMES.get(municipality.replace("ヶ", "ケ"))
    is_address = (
        is_place
        or _AREA.fullmatch(phrase, at)
        or (municipality and _PREFECTURE.match(phrase) and phrase[at] not in "立役長議")
    )
    if not is_address or any(other != prefecture for other in _PREFECTURE.findall(phrase, at)):
        prefecture = municipality = None
    elif _names_another(phrase, at):
        prefecture, municipality = _prefecture(phrase, is_place)[0], None
    if not (resolved or prefecture or municipality):
        return None
    return Value(text=resolved, prefecture=prefecture, municipality=municipality)


def _prefecture(phrase: str, is_place: bool) -> tuple[str | None, int]:
    if match := _PREFECTURE.match(phrase):
        return match[0], match.end()
    if is_place and (match := _SHORT_NAME.match(phrase)):
        return _SHORT_NAMES[match[1]], match.end()
    return None, 0


def _municipality(phrase: str, at: int, prefecture: str | None) -> tuple[str | None, int]:
    after_link = at + bool(at and phrase.startswith(("の", "・", " "), at))
    if city := _listed(phrase, after_link):
        return city, after_link + len(city)
    # Without a prefecture or county before it, a 町 is as likely a part of a city.
    town = (_TOWN if prefecture else _TOWN_IN_COUNTY).match(phrase, at)
    return (town[1], town.end()) if town else (None, at)


def _listed(phrase: str, at: int) -> str | None:
    for end in range(min(len(phrase), at + _LONGEST), at, -1):
        if phrase[at:end].replace("ヶ", "ケ") in _HOMES and not phrase.startswith("場", end):
            return phrase[at:end]
    return None


def _names_another(phrase: str, at: int) -> bool:
    return any(
        _listed(phrase, link.end())
        for link in re.finditer("[と、・や~〜]|から|および", phrase)
        if link.start() >= at > 0
    )
