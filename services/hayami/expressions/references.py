"""同県, 同市, 同国 and 同社, read as the name that came before."""

import re
from collections.abc import Callable
from functools import cache, partial

from hayami.expressions.gazetteer import COUNTRIES, PREFECTURES

_CONTEXT = 1000
_KATAKANA = "ァ-ヺー"
_REFERENCE = re.compile(
    r"同(?:県|府(?!県)|都(?![市道])|市(?![場町])|[区町村](?![域間村])|国(?![際家会税道立宝])|社(?![会寺]))"
)
_PREFECTURE = "|".join(PREFECTURES)
_ENDS_IN_PREFECTURE = re.compile(rf"(?:{_PREFECTURE})\Z")
# A name counts only where it is plain where it starts: after a larger place, or after kana or a mark.
_LOCAL_NAME = re.compile(
    rf"(?:{_PREFECTURE}|同[県市]|[一-鿿]郡(?!.*市)|[一-鿿]市(?=.*区)|(?<![一-鿿{_KATAKANA}・=\d]))"
    rf"((?![旧現元同各両全])(?:(?![県州省])[一-鿿々ヶケノ]){{1,3}}|[{_KATAKANA}・]{{2,15}}"
    r"|さいたま|いわき|つくば).\Z"
)
_NOT_LOCAL = re.compile(r"(?:(?<!京)都|政令|中核|[同各両全のはがをにとやで、。市区町\d]|^)\Z|地\Z")
_COMPANY = re.compile(
    rf"(?:^|(?<=[。、\n])|(?<=[。!]\s)|(?<=\n\s))(?P<name>[{_KATAKANA}一-鿿A-Za-z&・]{{2,24}})"
    rf"(?P<aside>\([^()]*\))?"
    r"(?:は|が)(?P<announces>(?=[^。]{0,200}(?:発表|発売)し))?"
)
_CORPORATE = re.compile(
    r"株式会社.|.(?:株式会社|(?<![会神本同各両支他自当弊])社|自動車|電[機力鉄工器]|製作所|[工産興]業|商事"
    r"|物産|鉄道|航空|製[薬菓鉄紙]"
    r"|ホールディングス|コーポレーション|Inc)$"
)
_SOME_COMPANY = re.compile(r"(?<![同本聞信入退])社(?![長員会内外])|企業|メーカー|業者|ホールディングス")
_DESCRIPTION = re.compile(".*(?:メーカー|大手|会社)・")
_FOREIGN = re.compile(f"[{_KATAKANA}A-Za-z]")
_NOT_A_COMPANY = re.compile("^同|(?:氏|長|さん|省|庁|府|会|者|側|局|団|州|市|県|[のっ])$|・.*・")


def resolve_reference(text: str, start: int, end: int) -> str | None:
    """The phrase with the name written out."""
    if not (reference := _REFERENCE.match(text, start)) or reference.end() > end:
        return None
    before = text[max(0, start - _CONTEXT) : start]
    name = _FINDERS[reference[0][1]](before)
    # 同県警 goes back to the police last named, past any other prefecture.
    if name and text.startswith("警", reference.end()):
        police = before.replace(f"{reference[0]}警", "").rpartition(f"{name[-1]}警")[0]
        if police and not police.endswith(name[:-1]):
            return None
    return name + text[reference.end() : end] if name else None


def _only_place(suffix: str, before: str) -> str | None:
    """The one place of that rank in the same sentence, or else in all the text before."""
    names = _places(suffix, before.rpartition("。")[2]) or _places(suffix, before)
    name = names.pop() if len(names) == 1 else None
    # 山田町長 may be the mayor of any town.
    return name if name and before.count(name) > before.count(f"{name}長") else None


def _places(suffix: str, text: str) -> set[str | None]:
    """None stands for a name that cannot be told from the words before it."""
    names: set[str | None] = set()
    for match in re.finditer(f"{suffix}(?!場)", text):
        at = match.start()
        if known := _ENDS_IN_PREFECTURE.search(text, max(0, at - 3), at + 1):
            names.add(known[0])
        elif suffix not in "府都" and not _NOT_LOCAL.search(text, max(0, at - 2), at):
            local = suffix != "県" and _LOCAL_NAME.search(text, max(0, at - 20), at + 1)
            names.add(local[1] + suffix if local else None)
    return names


@cache
def _countries() -> re.Pattern[str]:
    """A country, or without a group something that may be one: 米政府, 武蔵国."""
    names = "|".join(sorted(COUNTRIES.split(), key=len, reverse=True))
    return re.compile(
        rf"(?<![{_KATAKANA}])({names})(?![{_KATAKANA}語洋製州]|地方)|[米英仏独露韓豪](?:軍|政府|大統領|首相)"
        r"|[一-鿿][^\W\dぁ-ヿ全外帰入出各両同本王和衆民連邦帝カヵ]国(?![一-鿿])"
    )


def _only_country(before: str) -> str | None:
    names = set(_countries().findall(before))
    return names.pop() if len(names) == 1 else None


def _only_company(before: str) -> str | None:
    """A subject that is named like a company or announces something, when no other subject could be one."""
    subjects = [match for match in _COMPANY.finditer(before) if not _NOT_A_COMPANY.search(match["name"])]
    companies = {
        match["name"]
        for match in subjects
        if _CORPORATE.search(match["name"])
        or "本社" in (match["aside"] or "")
        or (match["announces"] is not None and _FOREIGN.search(match["name"]))
    }
    rivals = {match["name"] for match in subjects if _FOREIGN.search(match["name"])}
    if len(companies) != 1 or not rivals <= companies:
        return None
    name = companies.pop()
    elsewhere = before[before.index(name) :].replace(name, "")
    recent = "".join(before.split("。")[-3:])
    is_unclear = _SOME_COMPANY.search(elsewhere) or not (name in recent or "同社" in recent)
    return None if is_unclear else _DESCRIPTION.sub("", name)


_FINDERS: dict[str, Callable[[str], str | None]] = {
    **{suffix: partial(_only_place, suffix) for suffix in "県府都市区町村"},
    "国": _only_country,
    "社": _only_company,
}
