"""Whether a sentence puts a date in the past or in the future."""

import re
from enum import Enum, auto


class Tense(Enum):
    PAST = auto()
    FUTURE = auto()
    NEAR_PAST = auto()
    """The sentence is in the past, but the date may be that of something else: 10日の会議に備えた."""
    UNKNOWN = auto()


_REST = re.compile(r"[^。\n]{0,300}")
_ASIDES = re.compile(r"\([^()]*\)|「[^「」]*」|『[^『』]*』")
_COPULA = re.compile(r"(?:だった|でした|であった|だ|です|である)?\Z")
_ATTRIBUTIVE = re.compile(r"の|(?!付)[一-鿿ァ-ー]{2,4}の")
_BINDS_NEXT_VERB = re.compile(r"に(?!かけ)|付け?で|から|まで|より|を|以降")
_PLAN = "予定|見込み|見通し|方針|計画"
_PREDICATE = re.compile(
    rf"(?P<future>{_PLAN}|(?:[うくぐすつぶむる]|ます)(?:と(?![もき])|こと|よう|ため|\Z|が、|ので|。))"
    rf"(?<!ている)(?<!ています)"
    r"|(?P<past>(?<=[しっいれきえけめみりちげびねべせてでじ来見出得])た|(?<=[んい])だ(?![ろけ])"
    r"|[てで]い(?:る|ます)|[てで]おり)"
)
_ENDS_IN_PAST = re.compile(
    r"(?:た|[んい]だ|[てで]い(?:る|ます))(?:という|そうだ|とのこと|ものだ|もの|模様|のだ|ようだ)?(?:です)?\Z"
)
_ENDS_IN_FUTURE = re.compile(
    rf"(?:{_PLAN}|[うくぐすつぶむる])(?<!です)(?<!ある)(?<!いう)(?:だ|です|である|という)?\Z"
)
# What a headline or a note ends in when it tells of something that no one schedules.
_UNPLANNED = ("死去", "死亡", "逝去", "永眠", "発生", "逮捕", "出火", "全焼", "負傷", "判明", "目撃", "観測")
_PLANNED = re.compile(f"{_PLAN}|に(?:向け|控え|迫)|延期|変更|決[まめ定]")


def tense_after(text: str, end: int) -> Tense:
    """Of the date that ends there."""
    found = _REST.match(text, end)
    rest = _ASIDES.sub("", found[0]).rstrip("」』) ") if found else ""
    if _COPULA.match(rest):
        return Tense.UNKNOWN  # 締め切りは5日だった says nothing of today.
    is_past = bool(_ENDS_IN_PAST.search(rest[-12:]))
    if _ATTRIBUTIVE.match(rest):
        return Tense.NEAR_PAST if is_past else Tense.UNKNOWN
    if _BINDS_NEXT_VERB.match(rest) and (predicate := _PREDICATE.search(rest)):
        if predicate["future"]:
            return (
                Tense.NEAR_PAST
                if rest.startswith(("だった", "してい", "されてい"), predicate.end())
                else Tense.FUTURE
            )
        return Tense.NEAR_PAST if _PLANNED.search(rest, 0, predicate.end()) else Tense.PAST
    if is_past or rest.endswith(_UNPLANNED):
        return Tense.PAST
    return Tense.FUTURE if _ENDS_IN_FUTURE.search(rest[-12:]) else Tense.UNKNOWN
