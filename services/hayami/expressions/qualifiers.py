"""The words around a number that make it a limit or an estimate."""

import re
from dataclasses import dataclass
from typing import Literal

from hayami.types.tables import Bound

_BEFORE = re.compile(
    r"(?:(?P<at_least>(?:少な|すくな)くと?て?も|最低(?:でも|限)?|最[短少小]で?も?|下限)"
    r"|(?P<at_most>(?<!過去)(?<!史上)最[大長多高](?:でも?)?|多くと?て?も|せいぜい|上限|高々"
    r"|(?<![^はが:、。\n (])[~〜]))?"
    r"(?:合?計|総額|[時秒分]速)?、?(?P<hedge>(?<![契予節条公要規制集解婚確])約|お?およそ|凡そ|ほぼ|推定"
    r"|おおむね|概ね|だいたい|大体|ざっと)? ?"
    r"(?:[時秒分]速|毎[時秒分])?\Z"
)
_LAST_CHARACTERS = frozenset("も低限短少小大長多高でい々計額速、約そぼ定ね体と時秒分 ~〜")
_FAR_BEFORE = re.compile(r"少なくとも[一-鿿ァ-ーの、]{1,10}\Z")
_AFTER = re.compile(
    r" ?(?:(?P<at_least>以上|を下回らない?|台(?:[前後]半|半ば)?(?![一-鿿])|(?<=歳)代(?:[前後]半|半ば)?)"
    r"|(?P<at_most>以下|以内|を[超越]え(?:ない?|ず|ぬ)|を(?:上限|限度))"
    r"|(?P<over>超(?:え|過|(?![一-鿿]))|オーバー(?![ァ-ー])"
    r"|を?(?:大きく|大幅に|わずかに|やや)?(?:[超越](?:える?|す)|(?<=を)[超越]し|こえる?|上回[るりっ])|より多)"
    r"|(?P<under>未満|に満た(?:ない?|ず|ぬ)|を(?:大きく|大幅に|わずかに|やや)?(?:下回[るりっ]|割り込|割っ)"
    r"|割れ|より少な)"
    r"|(?P<just_over>余り?(?![一-鿿])|余り|あまり|有余|強(?![一-鿿いくまめ])|ちょっと|少々)"
    r"|(?P<just_under>弱(?![一-鿿いくまめ])|近[くい]|ちかく|[足た]らず)"
    r"|(?P<about>程度|ほど|程(?![一-鿿])|前後|[くぐ]らい|ばかり|内外|見当|そこそこ|位(?![一-鿿])|ごろ|頃)"
    r"|(?P<up_to>まで(?![に]?(?:[上下増減落達伸]|回復|拡大|縮小|低下))|迄)"
    r"|(?P<onwards>[~〜](?! ?[0-9])|(?<=[円歳才ル])(?:から|より)"
    r"(?=[。、\n)]|だ|で[すあ、]|と[なす]|\Z|[販発]売|利用|購入|提供))"
    r"|(?P<increase>の?(?:増加?|上昇|アップ|高(?![一-鿿ぁ-ゖ])|高(?=[のとだで]))(?![一-鿿ァ-ーえやし]))"
    r"|(?P<decrease>の?(?:減少?|下落|低下|ダウン|安(?![いく]))(?![一-鿿ァ-ーらりっ])))"
)
_BOUNDS: dict[str, Bound] = {
    "at_least": "at_least",
    "onwards": "at_least",
    "at_most": "at_most",
    "up_to": "at_most",
    "over": "over",
    "just_over": "over",
    "under": "under",
    "just_under": "under",
}
_ROUGH = frozenset(["just_over", "just_under", "about"])
_MAX_QUALIFIERS = 3


@dataclass(slots=True)
class Qualifiers:
    start: int
    end: int
    approximate: bool = False
    bound: Bound | None = None
    change: Literal["increase", "decrease"] | None = None


def read_qualifiers(text: str, start: int, end: int, floor: int) -> Qualifiers:
    """Those of the quantity `text[start:end]`. What lies before `floor` belongs to another expression."""
    found = Qualifiers(start, end)
    window = max(floor, start - 16)
    if text[start - 1 : start] in _LAST_CHARACTERS and (before := _BEFORE.search(text, window, start)):
        found.approximate = bool(before["hedge"])
        found.bound = "at_least" if before["at_least"] else "at_most" if before["at_most"] else None
        if found.approximate or found.bound:
            found.start = before.start() + text.startswith("、", before.start())
    if text.find("少なくとも", window, start) >= 0 and _FAR_BEFORE.search(text, window, start):
        found.bound = "at_least"
    for _ in range(_MAX_QUALIFIERS):
        if not (after := _AFTER.match(text, found.end)):
            break
        kind = after.lastgroup or ""
        found.end = after.end()
        found.approximate |= kind in _ROUGH
        found.bound = _BOUNDS.get(kind, found.bound)
        if kind in ("increase", "decrease"):
            found.change = "increase" if kind == "increase" else "decrease"
    return found
