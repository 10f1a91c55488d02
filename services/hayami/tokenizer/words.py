"""A dictionary entry, and the one-letter code by which patterns match it.

A document's codes form a string with one letter for each token, so a grammar rule is a regular expression.

    nouns      n common   v verbal (発売)   a adverbial (午後)   c countable (時間)   j adjectival (安全)
               P person   L place   O other proper noun   E Latin letters   D numeral   r pronoun
    affixes    p prefix   s noun suffix   u counter suffix   J adjectival suffix (的)
    inflected  V verb   A adjective   x auxiliary
    particles  g が   h は   w を   i に   o の   t と   y や   d で   m も   k から   z まで   e へ   f より
               T conjunctive (て, ば)   q any other
    others     B adverb   C conjunction   R adnominal   ? interjection or unknown
    marks      , comma   . full stop   ( ) brackets   [ ] quotes   * middle dot   - dash or range
               : colon   / slash   _ white space   # any other symbol
"""

import re

from msgspec import Struct

from hayami.types.memo import Memo

_PARTICLES = dict(
    zip(
        ["が", "は", "を", "に", "の", "と", "や", "で", "も", "から", "まで", "へ", "より"],
        "ghwiotydmkzef",
        strict=True,
    )
)
_MARKS = {
    **dict.fromkeys("、,", ","),
    **dict.fromkeys("。.!?", "."),
    **dict.fromkeys("([{〔【〈<", "("),
    **dict.fromkeys(")]}〕】〉>", ")"),
    **dict.fromkeys("「『“《", "["),
    **dict.fromkeys("」』”》", "]"),
    **dict.fromkeys("-‐‑–—―−~〜", "-"),
    **dict.fromkeys("・=゠", "*"),
    ":": ":",
    "/": "/",
    "%": "u",
    "\u3000": "_",
}
_BY_TAG = {
    "数詞": "D",
    "人名": "P",
    "地名": "L",
    "固有名詞": "O",
    "サ変可能": "v",
    "サ変形状詞可能": "v",
    "副詞可能": "a",
    "助数詞可能": "c",
    "形状詞可能": "j",
    "助数詞": "u",
    "形状詞的": "J",
    "動詞的": "x",
    "形容詞的": "x",
    "助動詞語幹": "x",
    "名詞": "n",
    "形状詞": "j",
    "代名詞": "r",
    "接頭辞": "p",
    "接尾辞": "s",
    "動詞": "V",
    "形容詞": "A",
    "助動詞": "x",
    "副詞": "B",
    "接続詞": "C",
    "連体詞": "R",
    "記号": "#",
    "補助記号": "#",
    "空白": "_",
}
_LATIN = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏ]+")
# The dictionary calls these particles or symbols: 霧ヶ丘, ハーバーズ, and hiragana typed for ベ and ペ.
_PART_OF_NAME = re.compile("[ァ-ヺべぺ]")
_LETTERS = re.compile(r"[ァ-ヺ][ァ-ヺー・]+|[一-鿿々]+")


class Word(Struct, frozen=True, gc=False, eq=False):
    """Compared by identity, which makes a tuple of words a cheap key."""

    surface: str
    code: str
    tags: tuple[str, ...]
    """UniDic's four levels of part of speech."""
    conjugation: str
    form: str
    base: str
    """The dictionary form as this text spells it."""
    lemma: str
    key: str
    """The word's name for the embedding stage."""
    known: bool = True
    """False when the dictionary lacks it."""


def read_word(surface: str, features: str) -> Word:
    fields = features.split(",", 11)
    tags, conjugation, form, code = _grammars[tuple(fields[:6])]
    # The dictionary is right about kanji, unless it takes them for a particle or a symbol.
    if code in "#?" or not "一" <= surface[0] <= "鿿":
        code = _code(surface, tags, code)
    known = len(fields) > 10 and "," not in surface
    base = fields[10] if known and fields[10] != surface else surface
    lemma = fields[7].partition("-")[0] if known else surface
    # The lemma of a name is its reading (東京 is トウキョウ), which would find another word.
    other = base.lower() if code == "E" else base if code in "PLO" else lemma
    key = base if other in (base, "") else f"{base}\t{other}"
    return Word(surface, code, tags, conjugation, form, base, base if lemma == base else lemma, key, known)


def _read_grammar(fields: tuple[str, ...]) -> tuple[tuple[str, ...], str, str, str]:
    tags = fields[:4]
    return tags, fields[4], fields[5], next((_BY_TAG[tag] for tag in reversed(tags) if tag in _BY_TAG), "?")


_grammars = Memo(_read_grammar, limit=10_000)
"""Tags, conjugation, form and the tags' code. There are few, so all words share them."""


def _code(surface: str, tags: tuple[str, ...], code: str) -> str:
    if surface in _MARKS:
        return _MARKS[surface]
    if surface.isdecimal():
        return "D"
    if "①" <= surface[0] <= "⓿":
        return "#"
    if _LATIN.fullmatch(surface):
        return "E"
    if (tags[0] == "助詞" or code == "#") and _PART_OF_NAME.fullmatch(surface):
        return "n"
    if tags[0] == "助詞":
        return (
            "T" if tags[1] == "接続助詞" else "q" if tags[1] == "準体助詞" else _PARTICLES.get(surface, "q")
        )
    if code in "#?" and _LETTERS.fullmatch(surface):
        return "n"
    return code if code in "#_" or any(map(str.isalnum, surface)) else "#"
