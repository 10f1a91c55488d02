"""The tokens' codes as the phrase rules read them."""

import re
from bisect import bisect_left

from hayami.tokenizer.phrases import lexicon
from hayami.tokenizer.tokens import Tokens

NOUN = "[nvacjPLOEDpsuJ]"
BRACKETS = r"\((?:[^()_]|\([^()_]{0,20}\)){0,80}\)"
# Each branch looks back past the token's own code, so that the search can skip to a candidate.
_DOUBTFUL = re.compile(
    rf"[_qB#?CRrVAx](?:(?<=[_B])|(?<=q)(?={NOUN})"
    rf"|(?<={NOUN}[q#?CRr])|(?<=(?:{NOUN}|\*)[VAx])(?![xT])|(?<=[VA?#CR])(?={NOUN}|[*gwoh]))"
)
_NO_HIRAGANA = re.compile(r"[一-鿿々ァ-ヺー]+")
_NOT_NOUN = re.compile(rf"(?!{NOUN}|[*o]).")
_HEADWORD = re.compile(r"([^\n。、()「『]{2,20}?) ?\(([ぁ-ゖ][ぁ-ゖァ-ー ・]{1,60})[、,)/]")
_CLAUSE = re.compile(f"{NOUN}[ghw]")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_BEFORE_PHRASE = ",.([_:ghwiotydmkze"
_RECODED = {"°": "u", "およそ": "p", "$": "p", "¥": "p"} | dict.fromkeys(lexicon.FIRST_TIME, "n")


def layout_codes(tokens: Tokens) -> str:
    """The tokens' codes, with ~ for a space within a line, and nouns where the dictionary misses them."""
    codes = list(tokens.codes)
    text, offsets, words = tokens.folded.text, tokens.offsets, tokens.words
    for match in _DOUBTFUL.finditer(tokens.codes):
        token = match.start()
        if codes[token] == "_":
            codes[token] = "~" if text[offsets[token]] == " " else "_"
        elif words[token].surface in _RECODED:
            codes[token] = _RECODED[words[token].surface]
        elif words[token].surface == "ほど" and codes[token - 1] in "Dcus":
            codes[token] = "u"
        elif _is_noun_in_disguise(tokens, token):
            codes[token] = "n"
    for first, stop in _headwords(tokens):
        codes[first:stop] = _NOT_NOUN.sub("n", "".join(codes[first:stop]))
    for _, stop in tokens.sentences:
        if codes[stop - 1] == "~":
            codes[stop - 1] = "_"
    return "".join(codes)


def _is_noun_in_disguise(tokens: Tokens, token: int) -> bool:
    """Part of a rare name (a lone kanji read as a verb), or a verb's stem used as a noun (吊り上げ作業)."""
    word = tokens.words[token]
    code, surface = word.code, word.surface
    if _NO_HIRAGANA.fullmatch(surface):
        return code not in "BCRr" or (len(surface) == 1 and surface not in "又尚")
    following = tokens.codes[token + 1 : token + 2]
    if code in "q?":
        return _opens_hiragana_name(tokens, token)
    if code == "A":
        return following == "s" and word.form.startswith("語幹")
    is_stem = code == "V" and word.form == "連用形-一般" and len(surface) > 1 and surface[0] > "ー"
    return is_stem and (
        following in "gwoh" or (following in "nv" and tokens.codes[token - 1] not in "gwitdh")
    )


def _opens_hiragana_name(tokens: Tokens, token: int) -> bool:
    """A lone kana where no particle can stand, which the dictionary split from the name after it."""
    words = tokens.words
    if token and tokens.codes[token - 1] not in _BEFORE_PHRASE and words[token - 1].surface != "の":
        return False
    surface = words[token].surface
    following = words[token + 1].surface if token + 1 < len(words) else ""
    return len(surface) == 1 and surface != "の" and bool(_HIRAGANA.match(following))


def _headwords(tokens: Tokens) -> list[tuple[int, int]]:
    """What opens a sentence and is then spelt out in brackets is one name: 泥かぶり(どろかぶり)."""
    headwords = []
    for first, _ in tokens.sentences:
        match = _HEADWORD.match(tokens.folded.text, tokens.offsets[first])
        if match and _is_reading_of(match[2], match[1]):
            stop = bisect_left(tokens.offsets, match.end(1))
            if not _CLAUSE.search(tokens.codes, first, stop):
                headwords.append((first, stop))
    return headwords


def _is_reading_of(reading: str, spelling: str) -> bool:
    """A reading is no shorter than its spelling, and repeats its hiragana in order."""
    unread = iter(reading)
    return len(reading) >= len(spelling) and all(kana in unread for kana in _HIRAGANA.findall(spelling))
