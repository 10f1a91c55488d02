"""Keys that the spellings of one thing share.

Each rule removes a difference of notation or of grammar, and none compares meanings: word vectors and edit
distances would join 右前輪 to 左前輪.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from hayami.expressions import find_expressions
from hayami.text import normalise
from hayami.tokenizer.tokens import tokenize
from hayami.tokenizer.words import Word
from hayami.types.word_classes import COMPOUND_PARTS, NAMES, WordClass

_MAX_LENGTH = 60  # Anything longer is a sentence, which nobody respells.
_KANJI = re.compile("[一-鿿々]")
_JAPANESE = re.compile("[ぁ-ヺ一-鿿]")
_NUMERAL = re.compile("[0-9〇一二三四五六七八九十百千]")
# A mark between digits, or a hyphen that may be a sign, is part of a number.
_SEPARATORS = re.compile(
    r"[「」『』“”\"]|[。、]\Z|(?<![0-9])[\s・=゠]+|[\s・=゠]+(?![0-9])|(?<=[^\W0-9])[-‐‑–]|株式会社|\(株\)"
)
_OLD_KANJI = str.maketrans("髙﨑嵜濱濵國學會澤廣櫻鐵龍ヶヵ", "高崎崎浜浜国学会沢広桜鉄竜ケカ")
_SMALL_KANA = str.maketrans("ァィゥェォヂヅ", "アイウエオジズ")
_V_SOUNDS = {"ヴァ": "バ", "ヴィ": "ビ", "ヴェ": "ベ", "ヴォ": "ボ", "ヴ": "ブ"}
_V_SOUND = re.compile("|".join(_V_SOUNDS))
_KATAKANA_WORD = re.compile("[ァ-ヺー]{2,}")
_GLIDE = re.compile("(?<=[イキギシジチニヒビピミリエケゲセゼテデネヘベペメレ])ヤ")  # コンベヤ, ギヤ
_LONG_VOWEL = re.compile("(?<=[エケゲセゼテデネヘベペメレ])イ|(?<=[オコゴソゾトドノホボポモヨョロ])ウ")
_SHORT_WORD = 3  # Within it, a long vowel tells words apart: ビル and ビール.
_INNER_OKURIGANA = re.compile("(?<=[一-鿿])[いきぎしちびみりえけげせてべめれ](?=[一-鿿ァ-ヺ])")

_DEVERBAL = re.compile("[一-鿿][ぁ-ん]?[いきぎしちびみりえけげせてべめれ]$")
_CONTINUATIVE = str.maketrans("うくぐすつぬぶむる", "いきぎしちにびみり")

_DURING = frozenset({"時", "中", "際", "作業"})
_LIGHT_VERBS = frozenset({"為る", "行う"})
_NOMINALISERS = frozenset({"物", "事"})
_ASPECTS = frozenset({"居る", "仕舞う", "おる"})
_TENSE_AND_STYLE = frozenset({"た", "ます", "だ", "です", "てる", "ちゃう"})
_MEANING_OF_AUXILIARY = {"られる": "れる", "させる": "せる", "ず": "ない"}
_PREDICATES = frozenset({WordClass.VERB, WordClass.ADJECTIVE, WordClass.AUXILIARY})


def name_key(text: str) -> str:
    """The same whatever the width, case, spacing and dots."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return _SEPARATORS.sub("", text).translate(_OLD_KANJI) or text


def spelling_keys(text: str) -> set[str]:
    """Two spellings are of one thing if they share a key.

    The tokenizer may cut two spellings differently, so one key does without it.
    """
    if len(text) > _MAX_LENGTH:
        return {name_key(text)}
    text = _with_plain_quantities(normalise(text).text)
    keys = {_notation_key(text)}
    if _JAPANESE.search(text) and (stems := _stems(text)):
        keys.add(_notation_key(stems))
    return keys


def _notation_key(text: str) -> str:
    return _KATAKANA_WORD.sub(lambda word: _katakana_key(word[0]), name_key(text))


@lru_cache(maxsize=10_000)
def _katakana_key(word: str) -> str:
    word = _V_SOUND.sub(lambda sound: _V_SOUNDS[sound[0]], word)
    word = _LONG_VOWEL.sub("ー", _GLIDE.sub("ア", word.replace("ェイ", "ェー").translate(_SMALL_KANA)))
    return word[:_SHORT_WORD] + word[_SHORT_WORD:].replace("ー", "")


def _with_plain_quantities(text: str) -> str:
    """三名 as 3人, and 150cm as 1.5m."""
    for found in reversed(find_expressions(text, None) if _NUMERAL.search(text) else []):
        value = found.value
        if value and value.amount is not None and value.end_amount is None:
            start, end = found.parts[0].start, found.parts[-1].end
            # 約 is dropped, but a bound such as 以上 makes another thing.
            start = start if value.bound or value.change else found.start
            text = f"{text[:start]}{value.amount:.15g}{value.canonical_unit}{text[end:]}"
    return text


def _stems(text: str) -> str:
    """The words in one form, less those that only join or inflect them. Voice and negation stay."""
    words = tokenize(text).words
    if words and text.endswith("れ") and words[-1].form.startswith(("命令形", "仮定形")):
        words = tokenize(text + "た").words  # Out of its sentence, はさまれ is read as an imperative.
    kept = words[:1]
    for previous, word in pairwise(words):
        if not _is_grammar(word, previous, kept[-1], is_last=word is words[-1]):
            kept.append(word)
    if len(kept) > 2 and kept[-1].lemma == "成る" and kept[-2].surface in ("に", "と"):
        del kept[-2:]  # 下敷きになった
    return _INNER_OKURIGANA.sub("", "".join(map(_stem, kept)))


def _is_grammar(word: Word, previous: Word, head: Word, *, is_last: bool) -> bool:
    """`head` is the last word before it that was kept."""
    match word.word_class:
        case WordClass.NO:  # But 東京の大学 is not 東京大学.
            return head.word_class not in NAMES and head.word_class is not WordClass.NUMERAL
        case WordClass.WO:
            return True
        case WordClass.CONJUNCTIVE_PARTICLE:
            return word.lemma == "て"
        case WordClass.AUXILIARY:
            return word.lemma in _TENSE_AND_STYLE
        case WordClass.VERB if previous.word_class is WordClass.CONJUNCTIVE_PARTICLE:
            return word.lemma in _ASPECTS
        case WordClass.VERB:
            return word.lemma in _LIGHT_VERBS and head.word_class in COMPOUND_PARTS
    if word.lemma in _NOMINALISERS:
        return is_last and previous.word_class in _PREDICATES and not previous.form.startswith("連用形")
    return word.surface in _DURING and _is_action(head)


def _is_action(word: Word) -> bool:
    is_deverbal = word.word_class is WordClass.COMMON_NOUN and _DEVERBAL.search(word.lemma)
    return bool(is_deverbal) or word.word_class is WordClass.VERBAL_NOUN or word.word_class in _PREDICATES


@lru_cache(maxsize=20_000)
def _stem(word: Word) -> str:
    if word.word_class is WordClass.AUXILIARY:
        return _MEANING_OF_AUXILIARY.get(word.lemma, word.lemma)
    if word.word_class in NAMES or word.word_class is WordClass.NUMERAL:
        return word.surface
    # A lemma also joins words that are not one thing: 脚 and 足, グラス and ガラス.
    is_respelling = _KANJI.search(word.lemma) and all(k in word.lemma for k in _KANJI.findall(word.surface))
    base = word.lemma if is_respelling else word.base
    if word.word_class is not WordClass.VERB:
        return base
    # The continuative form is also the verb's noun: 締め付ける and 締め付け.
    return base[:-1] + (base[-1].translate(_CONTINUATIVE) if word.conjugation.startswith("五段") else "")
